% The two groups of a clone(Cells, Copies) hold the same values, cell for cell.
%
%     ?- sudoku(clp, 4, [clone([1/1, 2/1], [3/3, 4/3])], Solution).

:- module(clones, []).

:- use_module(library(clpfd)).

clue_constraint(clone(Cells, Copies), _, maplist(#=, Cells, Copies)) :-
    same_length(Cells, Copies).

clue_shape(clone(Cells, _), _, shade(Cells, orange)).
clue_shape(clone(_, Copies), _, shade(Copies, orange)).
