% A puzzle is a list of givens, or the name of a fact that holds one. Once monday([3/1/3, 6/1/5]) is
% loaded, monday will do wherever a puzzle is wanted.
%
%     ?- given(s1, 1/Y/Value).
%     ?- grid_rows(size4, Rows).

:- module(puzzle_givens,
          [ given/2, puzzle_clues/2, puzzle_givens/3, agrees_with_givens/2,
            grid_base/2, grid_rows/2
          ]).

:- use_module(grid, [empty_grid/2, squarest_shape/3]).
:- use_module(grid_checks).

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
    must_be_puzzle(Puzzle),
    (   is_list(Puzzle)
    ->  Clues = Puzzle
    ;   named_puzzle(Puzzle, Found),
        is_list(Found)
    ->  Clues = Found
    ;   format(atom(Why), 'no fact ~q([X/Y/Value, ...]) is loaded', [Puzzle]),
        throw(error(existence_error(puzzle, Puzzle), context(puzzle_clues/2, Why)))
    ).

named_puzzle(Name, Clues) :-
    grid:puzzle(Name, Clues).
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
    must_be_base(Base),
    puzzle_clues(Puzzle, Clues),
    maplist(must_be_given(Base), Clues),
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

%!  grid_base(+Puzzle, -Base) is det.
%   Base is the side of a whole grid, or else of the smallest sudoku with room for Puzzle, unless
%   that has size(Base) or a map of regions among its clues.
grid_base(Puzzle, Base) :-
    puzzle_clues(Puzzle, Items),
    partition(is_clue, Items, Clues, Cells),
    findall(Number, number_in(Cells, Number), Numbers),
    max_list([1|Numbers], Largest),
    length(Cells, Count),
    (   memberchk(size(Size), Clues)
    ->  Base = Size
    ;   memberchk(regions(Map), Clues)
    ->  length(Map, Base)
    ;   Count =:= Largest * Largest,
        Count > 1
    ->  Base = Largest
    ;   findall(Place, place_in(Clues, Place), Places),
        max_list([Largest|Places], Furthest),
        size_with_boxes(Furthest, Base)
    ).

is_clue(Item) :-
    callable(Item),
    Item \= _/_.

place_in(Clues, Place) :-
    sub_term(Term, Clues),
    subsumes_term(_/_, Term),
    arg(_, Term, Place),
    integer(Place).

number_in(Cells, Number) :-
    member(X/Y/Value, Cells),
    (   member(Number, [X, Y, Value])
    ;   is_list(Value),
        member(Number, Value)
    ),
    integer(Number).

size_with_boxes(AtLeast, Base) :-
    must_be_base(AtLeast),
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
    maplist(must_be_row(Base), Rows),
    empty_grid(Base, Grid),
    maplist(cell_in_rows(Rows), Grid).
grid_rows(Grid, Rows) :-
    grid_base(Grid, Base),
    puzzle_clues(Grid, Items),
    exclude(is_clue, Items, Cells),
    maplist(must_be_cell(Base), Cells),
    length(Rows, Base),
    maplist(same_length(Rows), Rows),
    maplist(cell_in_rows(Rows), Cells).

cell_in_rows(Rows, X/Y/Value) :-
    nth1(Y, Rows, Row),
    nth1(X, Row, Value).
