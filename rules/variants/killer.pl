% Killer sudoku as a strategy. What a cage means is stated in killer_cages.pl.
%
%     ?- sudoku(killer, 9, killer1, Solution).

:- module(killer, [sudoku/3]).

:- use_module('../clp', []).
:- use_module(killer_cages).

%!  sudoku(+Base, +Puzzle, -Solution) is nondet.
%   Solution completes Puzzle, and the values in each of its cages make the cage's sum.
sudoku(Base, Puzzle, Solution) :-
    clp:sudoku(Base, Puzzle, Solution).
