% A model answer to exercises/7_constraints.pl.

:- use_module(library(clpfd)).

magic(Cells, Sum) :-
    Cells = [A, B, C, D, E, F, G, H, I],
    Cells ins 1..9,
    all_distinct(Cells),
    A + B + C #= Sum,
    D + E + F #= Sum,
    G + H + I #= Sum,
    A + D + G #= Sum,
    B + E + H #= Sum,
    C + F + I #= Sum,
    A + E + I #= Sum,
    C + E + G #= Sum.
