% Sudoku as constraints. Say what must hold: each cell is a number from 1 to Base, and the cells
% of each row, column and box are all distinct. The constraints then strike out values by
% themselves whenever a cell is filled, and labelling guesses at whatever is left.
%
%     ?- sudoku(clp, 9, s3, Solution).
%     ?- sudoku_model(9, Grid), fiendish(Givens), place_givens(9, Givens, Grid).

:- module(clp,
          [ sudoku/3,
            sudoku_model/2,
            variant_model/3,
            distinct_groups/3,
            place_givens/3,
            complete_grid/3
          ]).

:- use_module(library(clpfd)).
:- use_module(grid).
:- use_module(clues).
:- use_module(dialect).

%!  sudoku(+Base, +Puzzle, -Solution) is nondet.
%   Solution completes Puzzle. It is found by posting constraints and labelling.
sudoku(Base, Puzzle, Solution) :-
    puzzle_parts(Base, Puzzle, Givens, Clues),
    % Posting the constraints costs more than solving an easy puzzle, so a batch does it only once.
    reused(variant_model(Base, Clues), Solution),
    complete_grid(Base, Givens, Solution).

%!  sudoku_model(+Base, -Grid) is semidet.
%   Grid is blank, and constrained by the rules of sudoku. Backtracking empties it again, so one
%   model serves for any number of puzzles.
sudoku_model(Base, Grid) :-
    reused(variant_model(Base, []), Grid).

%!  variant_model(+Base, +Clues, -Grid) is semidet.
%   The same with Clues such as anti_knight, each of which adds the constraints that it stands for.
variant_model(Base, Clues, Grid) :-
    clue_constraints(Base, Clues, Constraints),
    plain_houses(Base, Clues, Named),
    pairs_values(Named, Houses),
    empty_grid(Base, Grid),
    maplist(cell_value, Grid, Values),
    Values ins 1..Base,
    distinct_groups(Base, Houses, Grid),
    grid_index(Base, Grid, Index),
    maplist(impose_constraint(Index), Constraints).

cell_value(_/_/Value, Value).

%!  distinct_groups(+Base, +Groups, +Grid) is semidet.
%   No value of Grid is repeated within any of Groups, each a list of X/Y positions.
distinct_groups(Base, Groups, Grid) :-
    grid_index(Base, Grid, Index),
    maplist(distinct_group(Index), Groups).

distinct_group(Index, Positions) :-
    maplist(value_at(Index), Positions, Values),
    all_distinct(Values).

%!  complete_grid(+Base, +Givens, +Grid) is nondet.
%   Fills the constrained Grid: first with Givens, then by labelling.
complete_grid(Base, Givens, Grid) :-
    place_givens(Base, Givens, Grid),
    term_variables(Grid, Blanks),
    cleverest_labeling(Options),
    labeling(Options, Blanks).

%!  place_givens(+Base, +Givens, +Grid) is semidet.
%   Writes Givens into the constrained Grid, which narrows the other cells but guesses nothing.
place_givens(Base, Givens, Grid) :-
    grid_index(Base, Grid, Index),
    cells_and_values(Givens, Index, Cells, Values),
    % A single unification, so that the constraints run once and not after every given.
    Cells = Values.

cells_and_values([], _, [], []).
cells_and_values([Position/Given|Givens], Index, [Cell|Cells], [Value|Values]) :-
    value_at(Index, Position, Cell),
    (   is_list(Given)
    ->  one_of(Given, Value)
    ;   Value = Given
    ),
    cells_and_values(Givens, Index, Cells, Values).

one_of([Mark|Marks], Value) :-
    foldl(widen, Marks, Mark, Domain),
    Value in Domain.

widen(Mark, Domain, Domain \/ Mark).
