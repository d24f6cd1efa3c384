% A mistyped puzzle would simply have no solution, which says nothing about the mistake. Each of
% these checks either succeeds, or raises an error that names what is wrong.
%
%     ?- catch(must_be_given(4, 1/1/5), Error, true).

:- module(grid_checks,
          [must_be_puzzle/1, must_be_base/1, must_be_row/2, must_be_given/2, must_be_cell/2]).

%!  must_be_puzzle(@Puzzle) is det.
%   Puzzle is a list or a name.
must_be_puzzle(Puzzle) :-
    (   (   is_list(Puzzle)
        ;   atom(Puzzle)
        )
    ->  true
    ;   var(Puzzle)
    ->  refuse(instantiation_error, puzzle_clues/2,
               'a puzzle is needed: a name, or a list of X/Y/Value', [])
    ;   refuse(type_error(puzzle, Puzzle), puzzle_clues/2,
               'a puzzle is a name, or a list of X/Y/Value', [])
    ).

%!  must_be_base(@Base) is det.
%   Base is a possible length for the side of a grid.
must_be_base(Base) :-
    (   within(100, Base)
    ->  true
    ;   must_be(integer, Base),
        refuse(domain_error(grid_size, Base), empty_grid/2,
               'the side of a grid is between 1 and 100 cells long', [])
    ).

%!  must_be_row(+Base, @Row) is det.
%   Row is a list of Base values.
must_be_row(Base, Row) :-
    (   is_list(Row),
        length(Row, Base)
    ->  true
    ;   refuse(domain_error(grid_row, Row), grid_rows/2,
               'each of ~d rows must be a list of ~d values', [Base, Base])
    ).

%!  must_be_given(+Base, @Cell) is det.
%   Cell lies in the grid, and holds a value, a blank or pencil marks.
must_be_given(Base, Cell) :-
    must_be_cell(Base, Cell),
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

%!  must_be_cell(+Base, @Cell) is det.
%   Cell is an X/Y/Value that lies in the grid.
must_be_cell(Base, Cell) :-
    (   callable(Cell),
        Cell \= _/_
    ->  refuse(type_error(cell, Cell), puzzle_givens/3,
               'these rules take only X/Y/Value: clp, eliminate and human obey other clues', [])
    ;   Cell \= _/_/_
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
