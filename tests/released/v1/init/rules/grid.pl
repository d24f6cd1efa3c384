% A grid is a list of X/Y/Value cells. X is the column and Y the row, both counted from 1, and a
% blank has a variable for its value. Base is the length of a side: 9 for the usual puzzle.
%
% Because each cell carries its position, a pattern is enough to take a grid apart: 3/_/_ matches
% the cells of the third column, and _/_/7 every seven.
%
%     ?- given(s1, 1/Y/Value).
%     ?- s1(Grid), row(_/2, Grid, Row).
%     ?- print_su(s1).

:- module(grid,
          [ column/3,
            row/3,
            box/4,
            box_shape/3,
            box_bounds/4,
            box_number/3,
            house_positions/3,
            empty_grid/2,
            grid_base/2,
            grid_rows/2,
            grid_index/3,
            value_at/3,
            given/2,
            puzzle_clues/2,
            puzzle_givens/3,
            agrees_with_givens/2,
            print_su/1
          ]).

% puzzle(Name, Givens) holds the puzzles that load_puzzles/1 has read.
:- multifile puzzle/2.
:- dynamic puzzle/2.


% Columns, rows and boxes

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
    check_base(Base),
    squarest_shape(Base, Height, Width),
    (   Height > 1
    ->  true
    ;   refuse(domain_error(grid_size, Base), box_shape/3,
               'a grid of prime size cannot be divided into boxes', [])
    ).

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


% Whole grids

%!  empty_grid(+Base, -Grid) is det.
%   Grid has a blank for every position, column by column: 1/1, 1/2 and so on.
empty_grid(Base, Grid) :-
    check_base(Base),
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

%!  grid_base(+Puzzle, -Base) is det.
%   Base is the side of a whole grid, or else of the smallest sudoku with room for Puzzle.
grid_base(Puzzle, Base) :-
    puzzle_clues(Puzzle, Cells),
    findall(Number, number_in(Cells, Number), Numbers),
    max_list([1|Numbers], Largest),
    length(Cells, Count),
    (   Count =:= Largest * Largest,
        Count > 1
    ->  Base = Largest
    ;   size_with_boxes(Largest, Base)
    ).

number_in(Cells, Number) :-
    member(X/Y/Value, Cells),
    (   member(Number, [X, Y, Value])
    ;   is_list(Value),
        member(Number, Value)
    ),
    integer(Number).

size_with_boxes(AtLeast, Base) :-
    check_base(AtLeast),
    (   squarest_shape(AtLeast, 1, _)
    ->  Larger is AtLeast + 1,
        size_with_boxes(Larger, Base)
    ;   Base = AtLeast
    ).

%!  grid_rows(?Grid, ?Rows) is semidet.
%   Rows is the values of Grid as a list of rows, sharing its blanks. Give either one.
grid_rows(Grid, Rows) :-
    var(Grid),
    !,
    must_be(list, Rows),
    length(Rows, Base),
    maplist(check_row(Base), Rows),
    empty_grid(Base, Grid),
    maplist(cell_in_rows(Rows), Grid).
grid_rows(Grid, Rows) :-
    grid_base(Grid, Base),
    puzzle_clues(Grid, Cells),
    maplist(check_position(Base), Cells),
    length(Rows, Base),
    maplist(same_length(Rows), Rows),
    maplist(cell_in_rows(Rows), Cells).

cell_in_rows(Rows, X/Y/Value) :-
    nth1(Y, Rows, Row),
    nth1(X, Row, Value).


% Puzzles

%!  given(+Puzzle, ?Cell) is nondet.
%   Cell is an X/Y/Value that Puzzle gives. Puzzle is a name or a list.
given(Puzzle, X/Y/Value) :-
    puzzle_clues(Puzzle, Clues),
    member(X/Y/Given, Clues),
    nonvar(Given),
    Value = Given.

%!  puzzle_clues(+Puzzle, -Clues) is det.
%   Clues is Puzzle itself if that is a list, or else the list that a fact of that name holds.
puzzle_clues(Puzzle, Clues) :-
    (   is_list(Puzzle)
    ->  Clues = Puzzle
    ;   var(Puzzle)
    ->  refuse(instantiation_error, puzzle_clues/2,
               'a puzzle is needed: a name, or a list of X/Y/Value', [])
    ;   \+ atom(Puzzle)
    ->  refuse(type_error(puzzle, Puzzle), puzzle_clues/2,
               'a puzzle is a name, or a list of X/Y/Value', [])
    ;   named_puzzle(Puzzle, Found),
        is_list(Found)
    ->  Clues = Found
    ;   refuse(existence_error(puzzle, Puzzle), puzzle_clues/2,
               'no fact ~q([X/Y/Value, ...]) is loaded', [Puzzle])
    ).

named_puzzle(Name, Clues) :-
    puzzle(Name, Clues).
named_puzzle(Name, Clues) :-
    Goal =.. [Name, Clues],
    predicate_property(user:Goal, number_of_clauses(_)),
    \+ library_code(Goal),
    call(user:Goal).

% A name such as halt or listing must never be run in the hope that it is a puzzle.
library_code(Goal) :-
    predicate_property(user:Goal, built_in).
library_code(Goal) :-
    predicate_property(user:Goal, imported_from(_)),
    \+ predicate_property(user:Goal, number_of_rules(0)).

%!  puzzle_givens(+Base, +Puzzle, -Givens) is det.
%   Givens are the cells of Puzzle, checked to fit the grid. Each holds a value, a variable for a
%   blank, or pencil marks: a list of the values that are still allowed there.
puzzle_givens(Base, Puzzle, Givens) :-
    check_base(Base),
    puzzle_clues(Puzzle, Clues),
    maplist(check_given(Base), Clues),
    Givens = Clues.

%!  agrees_with_givens(+Givens, +Grid) is semidet.
%   The solved Grid keeps to the values and pencil marks of Givens, whose blanks it fills in.
agrees_with_givens(Givens, Grid) :-
    maplist(agrees_with(Grid), Givens).

agrees_with(Grid, X/Y/Given) :-
    memberchk(X/Y/Value, Grid),
    (   is_list(Given)
    ->  memberchk(Value, Given)
    ;   Given = Value
    ).


% Printing

%!  print_su(+Grid) is det.
%   Prints a grid of any size, or a puzzle by name, with _ for each cell that has no value yet.
print_su(Grid) :-
    must_be(nonvar, Grid),
    grid_rows(Grid, Rows),
    length(Rows, Base),
    squarest_shape(Base, Height, Width),
    atom_length(Base, Digits),
    maplist(row_text(Digits, Width), Rows, Lines),
    forall(nth0(Above, Lines, Line),
           print_line(Height, Above, Line)).

row_text(Digits, Width, Row, Text) :-
    maplist(value_text(Digits), Row, Values),
    box_texts(Values, Width, Boxes),
    atomic_list_concat(Boxes, ' ## ', Text).

value_text(Digits, Value, Text) :-
    (   atomic(Value),
        Value \== []
    ->  Shown = Value
    ;   Shown = '_'
    ),
    format(atom(Text), '~t~w~*|', [Shown, Digits]).

box_texts([], _, []).
box_texts([Value|Values], Width, [Text|Texts]) :-
    length(InBox, Width),
    append(InBox, Others, [Value|Values]),
    atomic_list_concat(InBox, '  ', Text),
    box_texts(Others, Width, Texts).

print_line(Height, Above, Line) :-
    (   Height > 1,
        Above > 0,
        Above mod Height =:= 0
    ->  atom_length(Line, Length),
        format('=~*c~n', [Length, 0'=])
    ;   true
    ),
    writeln(Line).


% Checks

check_base(Base) :-
    (   within(100, Base)
    ->  true
    ;   must_be(integer, Base),
        refuse(domain_error(grid_size, Base), empty_grid/2,
               'the side of a grid is between 1 and 100 cells long', [])
    ).

check_row(Base, Row) :-
    (   is_list(Row),
        length(Row, Base)
    ->  true
    ;   refuse(domain_error(grid_row, Row), grid_rows/2,
               'each of ~d rows must be a list of ~d values', [Base, Base])
    ).

check_given(Base, Cell) :-
    check_position(Base, Cell),
    Cell = _/_/Given,
    (   (   var(Given)
        ;   within(Base, Given)
        ;   is_list(Given),
            maplist(within(Base), Given)
        )
    ->  true
    ;   refuse(domain_error(cell_value, Cell), puzzle_givens/3,
               'values run from 1 to ~d', [Base])
    ).

check_position(Base, Cell) :-
    (   Cell \= _/_/_
    ->  refuse(type_error(cell, Cell), puzzle_givens/3, 'a cell is written X/Y/Value', [])
    ;   Cell = X/Y/_,
        within(Base, X),
        within(Base, Y)
    ->  true
    ;   refuse(domain_error(cell_position, Cell), puzzle_givens/3,
               'columns and rows run from 1 to ~d', [Base])
    ).

within(Base, Number) :-
    integer(Number),
    Number >= 1,
    Number =< Base.

refuse(Formal, Predicate, Format, Arguments) :-
    format(atom(Message), Format, Arguments),
    throw(error(Formal, context(Predicate, Message))).
