% The magic squares of order four that have 1 in the top left corner.

:- use_module(library(clpfd)).

main :-
    findall(Cells, square(Cells), All),
    length(All, Count),
    write(Count),
    nl.

square(Cells) :-
    Rows = [[1, _, _, D], [_, F, G, _], [_, J, K, _], [M, _, _, P]],
    append(Rows, Cells),
    Cells ins 1..16,
    all_different(Cells),
    transpose(Rows, Columns),
    append([Rows, Columns, [[1, F, K, P], [D, G, J, M]]], Lines),
    maplist(is_magic, Lines),
    labeling([ff], Cells).

is_magic(Line) :-
    sum(Line, #=, 34).
