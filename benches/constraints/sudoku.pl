% The textbook model over rows, posted afresh for each of a few puzzles.

:- use_module(library(clpfd)).
:- use_module('../../puzzles/classic').

main :-
    forall(( member(Name, [s1, s2, s3, fiendish]), between(1, 3, _) ), show_solution(Name)).

show_solution(Name) :-
    model(Rows),
    call(Name, Givens),
    maplist(place(Rows), Givens),
    append(Rows, Cells),
    labeling([ff], Cells),
    write(Cells),
    nl.

model(Rows) :-
    length(Rows, 9),
    maplist(same_length(Rows), Rows),
    append(Rows, Cells),
    Cells ins 1..9,
    maplist(all_distinct, Rows),
    transpose(Rows, Columns),
    maplist(all_distinct, Columns),
    bands(Rows).

bands([]).
bands([Top, Middle, Bottom|Rows]) :-
    boxes(Top, Middle, Bottom),
    bands(Rows).

boxes([], [], []).
boxes([A, B, C|Top], [D, E, F|Middle], [G, H, I|Bottom]) :-
    all_distinct([A, B, C, D, E, F, G, H, I]),
    boxes(Top, Middle, Bottom).

place(Rows, X/Y/Value) :-
    nth1(Y, Rows, Row),
    nth1(X, Row, Value).
