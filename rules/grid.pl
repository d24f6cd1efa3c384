% A grid is a list of X/Y/Value cells. X is the column and Y the row, both counted from 1, and a
% blank has a variable for its value. Base is the length of a side: 9 for the usual puzzle.
%
% Because each cell carries its position, a pattern is enough to take a grid apart: 3/_/_ matches
% the cells of the third column, and _/_/7 every seven.
%
%     ?- s1(Grid), row(_/2, Grid, Row).
%     ?- s1(Grid), box(9, 1/1, Grid, Box).

:- module(grid,
          [ column/3, row/3, box/4,
            box_shape/3, squarest_shape/3, box_bounds/4, box_number/3, house_positions/3,
            empty_grid/2, grid_index/3, value_at/3,
            given/2, puzzle_clues/2, puzzle_givens/3, agrees_with_givens/2,
            grid_base/2, grid_rows/2, print_su/1
          ]).

%!  column(+Position, +Grid, -Column) is det.
%   Column is the filled cells of Grid in the same column as the X/Y Position.
column(X/_, Grid, Column) :-
    findall(X/Y/Value, filled(X/Y/Value, Grid), Column).

%!  row(+Position, +Grid, -Row) is det.
%   Row is the filled cells of Grid in the same row as the X/Y Position.
row(_/Y, Grid, Row) :-
    findall(X/Y/Value, filled(X/Y/Value, Grid), Row).

%!  box(+Base, +Position, +Grid, -Box) is det.
%   Box is the filled cells of Grid in the same box as the X/Y Position.
box(Base, Position, Grid, Box) :-
    box_bounds(Base, Position, Left/Top, Right/Bottom),
    findall(X/Y/Value,
            (   between(Left, Right, X),
                filled(X/Y/Value, Grid),
                Y >= Top,
                Y =< Bottom
            ),
            Box).

filled(X/Y/Value, Grid) :-
    member(X/Y/Value, Grid),
    integer(Value).

%!  box_shape(+Base, -Height, -Width) is det.
%   A box is Height rows by Width columns, as near a square as Base allows: 2 by 3 for 6.
box_shape(Base, Height, Width) :-
    must_be_base(Base),
    squarest_shape(Base, Height, Width),
    (   Height > 1
    ->  true
    ;   Why = 'a grid of prime size cannot be divided into boxes',
        throw(error(domain_error(grid_size, Base), context(box_shape/3, Why)))
    ).

%!  squarest_shape(+Base, -Height, -Width) is det.
%   Like box_shape/3, but a prime Base gives one row.
squarest_shape(Base, Height, Width) :-
    Root is floor(sqrt(Base)),
    largest_divisor(Base, Root, Height),
    Width is Base // Height.

largest_divisor(Base, Limit, Divisor) :-
    (   Base mod Limit =:= 0
    ->  Divisor = Limit
    ;   Lower is Limit - 1,
        largest_divisor(Base, Lower, Divisor)
    ).

%!  box_bounds(+Base, +Position, -TopLeft, -BottomRight) is det.
%   TopLeft and BottomRight are the corners of the box that holds the X/Y Position.
box_bounds(Base, X/Y, Left/Top, Right/Bottom) :-
    box_shape(Base, Height, Width),
    Left is X - (X - 1) mod Width,
    Top is Y - (Y - 1) mod Height,
    Right is Left + Width - 1,
    Bottom is Top + Height - 1.

%!  box_number(+Shape, +Position, -Number) is det.
%   Position lies in box Number, counting in reading order. Shape is a box's Height-Width.
box_number(Height-Width, X/Y, Number) :-
    Number is (Y - 1) // Height * Height + (X - 1) // Width + 1.

%!  house_positions(+Base, ?House, -Positions) is nondet.
%   House is a row(Y), column(X) or box(Number), and Positions are the X/Y places in it.
house_positions(Base, row(Y), Positions) :-
    between(1, Base, Y),
    rectangle(1/Y, Base/Y, Positions).
house_positions(Base, column(X), Positions) :-
    between(1, Base, X),
    rectangle(X/1, X/Base, Positions).
house_positions(Base, box(Number), Positions) :-
    box_shape(Base, Height, Width),
    between(1, Base, Number),
    Left is (Number - 1) mod Height * Width + 1,
    Top is (Number - 1) // Height * Height + 1,
    box_bounds(Base, Left/Top, TopLeft, BottomRight),
    rectangle(TopLeft, BottomRight, Positions).

rectangle(Left/Top, Right/Bottom, Positions) :-
    findall(X/Y,
            (   between(Left, Right, X),
                between(Top, Bottom, Y)
            ),
            Positions).

%!  empty_grid(+Base, -Grid) is det.
%   Grid has a blank for every position, column by column: 1/1, 1/2 and so on.
empty_grid(Base, Grid) :-
    must_be_base(Base),
    findall(X/Y/_,
            (   between(1, Base, X),
                between(1, Base, Y)
            ),
            Grid).

%!  grid_index(+Base, +Grid, -Index) is det.
%   Index lets value_at/3 reach any cell of Grid in one step. Grid is in empty_grid/2's order.
grid_index(Base, Grid, index(Base, Cells)) :-
    Cells =.. [cells|Grid].

%!  value_at(+Index, +Position, ?Value) is semidet.
%   Value is at the X/Y Position of the grid that grid_index/3 made Index from.
value_at(index(Base, Cells), X/Y, Value) :-
    Place is (X - 1) * Base + Y,
    arg(Place, Cells, Cell),
    Cell = _/Value.

% The rest of what this module exports is passed on from files of its own.
:- use_module(puzzle_givens).
:- use_module(grid_printing).
:- use_module(grid_checks).

% puzzle(Name, Givens) holds the puzzles that load_puzzles/1 has read.
:- multifile puzzle/2.
:- dynamic puzzle/2.
