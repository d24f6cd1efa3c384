power(_, 0, 0). % fault
power(B, E, P) :-
    E > 0,
    E1 is E - 1,
    power(B, E1, Q),
    P is B * Q.

:- begin_tests(power_base).
test(cube, all(P == [8])) :- power(2, 3, P).
test(square, all(P == [25])) :- power(5, 2, P).
:- end_tests(power_base).
