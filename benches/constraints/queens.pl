% Every way to place ten queens.

:- use_module(library(clpfd)).

main :-
    findall(Queens, queens(10, Queens), All),
    length(All, Count),
    write(Count),
    nl.

queens(N, Queens) :-
    length(Queens, N),
    Queens ins 1..N,
    are_safe(Queens),
    labeling([ff], Queens).

are_safe([]).
are_safe([Queen|Queens]) :-
    foldl(keep_apart(Queen), Queens, 1, _),
    are_safe(Queens).

keep_apart(Queen, Other, Distance, Further) :-
    Queen #\= Other,
    abs(Queen - Other) #\= Distance,
    Further is Distance + 1.
