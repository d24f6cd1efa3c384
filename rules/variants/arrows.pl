% Arrow sudoku: the values along an arrow add up to the number in its circle. In the clue
% arrow(Circle, Line), Circle is a list of cells, which spell that number in reading order. Line
% starts in one of them, and that first cell is no part of the sum.
%
%     ?- sudoku(clp, 9, arrow1, Solution).

:- module(arrows, []).

:- use_module(library(clpfd)).

clue_constraint(arrow(Circle, [_|Shaft]), _, sum(Shaft, #=, Number)) :-
    sort(Circle, ByColumns),
    sort(2, @=<, ByColumns, [First|Others]),
    foldl(next_digit, Others, First, Number).

next_digit(Digit, Number, 10 * Number + Digit).

clue_shape(arrow(_, Line), _, arrow(Line, grey)).
clue_shape(arrow(Circle, _), _, pill(Circle, grey)).
