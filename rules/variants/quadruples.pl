% A quadruple(Values, Cells) sits where four cells meet, and lists values that they must hold. A
% value that is listed twice is there at least twice.
%
%     ?- sudoku(clp, 4, [quadruple([1, 1], [2/2, 3/2, 2/3, 3/3])], Solution).

:- module(quadruples, []).

:- use_module(library(clpfd)).

clue_constraint(quadruple(Values, Cells), _, maplist(held_by(Cells), Counts)) :-
    msort(Values, Sorted),
    clumped(Sorted, Counts).

held_by(Cells, Value-Count) :-
    maplist(is_value(Value), Cells, Truths),
    sum(Truths, #>=, Count).

is_value(Value, Cell, Truth) :-
    Cell #= Value #<==> Truth.

clue_shape(quadruple(Values, Cells), _, dot(Cells, white, Label)) :-
    atomic_list_concat(Values, ' ', Label).
