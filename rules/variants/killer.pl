% Killer sudoku: the grid is cut into cages, whose values are distinct and add up to a given sum.
% The puzzle lists each as cage(Sum, Positions), and seldom needs any ordinary givens.
%
%     ?- sudoku(killer, 9, killer1, Solution).

:- module(killer, [sudoku/3]).

:- use_module(library(clpfd)).
:- use_module('../grid').
:- use_module('../clp', [sudoku_model/2, complete_grid/3]).

%!  sudoku(+Base, +Puzzle, -Solution) is nondet.
%   Solution completes Puzzle, and the values in each of its cages make the cage's sum.
sudoku(Base, Puzzle, Solution) :-
    puzzle_clues(Puzzle, Clues),
    partition(is_cage, Clues, Cages, Cells),
    puzzle_givens(Base, Cells, Givens),
    sudoku_model(Base, Solution),
    maplist(adds_up(Base, Solution), Cages),
    complete_grid(Base, Givens, Solution).

is_cage(cage(_, _)).

adds_up(Base, Grid, cage(Sum, Positions)) :-
    must_be(list, Positions),
    maplist(cell, Positions, Values, Cells),
    puzzle_givens(Base, Cells, _),
    subset(Cells, Grid),
    all_distinct(Values),
    sum(Values, #=, Sum).

cell(Position, Value, Position/Value).
