% Thermo sudoku: the values along a thermo(Cells) rise strictly from its bulb, the first cell.
%
%     ?- sudoku(clp, 9, thermo1, Solution).

:- module(thermometers, []).

:- use_module(library(clpfd)).

clue_constraint(thermo(Cells), _, chain(Cells, #<)).

clue_title(thermo(_), thermometer).

clue_shape(thermo(Cells), _, line(Cells, grey, 0.3)).
clue_shape(thermo([Bulb|_]), _, disc(Bulb, grey, 0.38)).
