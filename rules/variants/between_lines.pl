% The inner values of a between_line(Cells) lie strictly between those at its two ends.
%
%     ?- sudoku(clp, 4, [between_line([1/1, 2/1, 3/1, 4/1])], Solution).

:- module(between_lines, []).

:- use_module(library(clpfd)).

clue_constraint(between_line(Cells), _, lie_between(First, Last, Inner)) :-
    append([First|Inner], [Last], Cells).

lie_between(First, Last, Inner) :-
    Low #= min(First, Last),
    High #= max(First, Last),
    maplist(#<(Low), Inner),
    maplist(#>(High), Inner).

clue_shape(between_line(Cells), _, line(Cells, blue, 0.1)).
clue_shape(between_line([First|Others]), _, pill([End], blue)) :-
    last(Others, Last),
    member(End, [First, Last]).
