% XV sudoku: two neighbours add up to 10 with xv(x, [A, B]), and to 5 with xv(v, [A, B]). The clue
% negative(xv) says that every such pair is marked.
%
%     ?- sudoku(clp, 4, [xv(v, [1/1, 2/1]), 1/1/2], Solution).

:- module(xv_sums, []).

:- use_module(library(clpfd)).
:- use_module('../geometry').

clue_constraint(xv(Letter, [A, B]), _, A + B #= Sum) :-
    numeral(Letter, Sum, _).
clue_constraint(negative(xv), _, true).
clue_constraint(negative(xv), puzzle(Base, Clues), (A + B #\= 5, A + B #\= 10)) :-
    cells_apart(Base, 0, 1, A, B),
    \+ memberchk(xv(_, [A, B]), Clues),
    \+ memberchk(xv(_, [B, A]), Clues).

numeral(v, 5, "V").
numeral(x, 10, "X").

clue_title(xv(Letter, _), Capital) :-
    numeral(Letter, _, Capital).
clue_title(negative(xv), "missing X or V").

clue_shape(xv(Letter, Cells), _, label(Cells, Capital, 0.34)) :-
    numeral(Letter, _, Capital).
clue_shape(negative(xv), _, caption("Neighbours without an X or a V add up to neither 10 nor 5.")).
