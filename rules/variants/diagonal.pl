% Diagonal sudoku as a strategy, which adds the clue that diagonals.pl gives its meaning.
%
%     ?- sudoku(diagonal, 9, diagonal1, Solution).

:- module(diagonal, [sudoku/3]).

:- use_module('../grid').
:- use_module('../clp', []).
:- use_module(diagonals).

%!  sudoku(+Base, +Puzzle, -Solution) is nondet.
%   Solution completes Puzzle, and has every value on both of its diagonals.
sudoku(Base, Puzzle, Solution) :-
    puzzle_clues(Puzzle, Clues),
    clp:sudoku(Base, [diagonal|Clues], Solution).
