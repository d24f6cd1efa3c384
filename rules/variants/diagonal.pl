% Diagonal sudoku, or Sudoku X: no value is repeated on either of the two long diagonals.
%
%     ?- sudoku(diagonal, 9, diagonal1, Solution).

:- module(diagonal, [sudoku/3]).

:- use_module('../grid').
:- use_module('../clp', [sudoku_model/2, distinct_groups/3, complete_grid/3]).

%!  sudoku(+Base, +Puzzle, -Solution) is nondet.
%   Solution completes Puzzle, and has every value on both of its diagonals.
sudoku(Base, Puzzle, Solution) :-
    puzzle_givens(Base, Puzzle, Givens),
    sudoku_model(Base, Solution),
    findall(X/X, between(1, Base, X), Falling),
    findall(X/Y, (between(1, Base, X), Y is Base + 1 - X), Rising),
    distinct_groups(Base, [Falling, Rising], Solution),
    complete_grid(Base, Givens, Solution).
