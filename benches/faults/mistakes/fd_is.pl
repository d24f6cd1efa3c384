:- use_module(library(clpfd)).

triple([A, B, C]) :-
    [A, B, C] ins 1..13,
    A #< B,
    C * C =:= A * A + B * B, % fault
    label([A, B, C]).

:- begin_tests(fd_is).
test(all, set(T == [[3, 4, 5], [5, 12, 13], [6, 8, 10]])) :- triple(T).
:- end_tests(fd_is).
