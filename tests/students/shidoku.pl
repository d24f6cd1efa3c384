% Sudoku of side 4 with constraints. One version has a mistake in a box.
:- use_module(library(clpfd)).

faulty(Rows) :-
    Rows = [[A, B, C, D], [E, F, G, _], [I, J, K, L], [M, N, O, P]],
    lines(Rows),
    all_distinct([A, B, E, F]),
    all_distinct([C, D, G, G]),
    all_distinct([I, J, M, N]),
    all_distinct([K, L, O, P]),
    maplist(label, Rows).

sound(Rows) :-
    Rows = [[A, B, C, D], [E, F, G, H], [I, J, K, L], [M, N, O, P]],
    lines(Rows),
    maplist(all_distinct, [[A, B, E, F], [C, D, G, H], [I, J, M, N], [K, L, O, P]]),
    maplist(label, Rows).

lines(Rows) :-
    append(Rows, Cells),
    Cells ins 1..4,
    maplist(all_distinct, Rows),
    transpose(Rows, Columns),
    maplist(all_distinct, Columns).

problem([[1, _, _, 4], [_, 4, _, _], [_, 3, 4, _], [_, _, _, 4]]).
