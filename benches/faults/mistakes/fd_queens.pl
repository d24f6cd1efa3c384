:- use_module(library(clpfd)).

queens(N, Qs) :-
    length(Qs, N),
    Qs ins 1..N,
    safe(Qs),
    label(Qs).

safe([]).
safe([Q|Qs]) :-
    clear(Q, Qs, 1),
    safe(Qs).

clear(_, [], _).
clear(Q, [R|Rs], D) :-
    Q #\= R,
    abs(Q - R) #\= D,
    clear(Q, Rs, D). % fault

:- begin_tests(fd_queens).
test(four, all(Qs == [[2, 4, 1, 3], [3, 1, 4, 2]])) :- queens(4, Qs).
test(one, all(Qs == [[1]])) :- queens(1, Qs).
test(three, fail) :- queens(3, _).
:- end_tests(fd_queens).
