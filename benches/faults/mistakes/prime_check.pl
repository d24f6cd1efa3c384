prime(2).
prime(N) :-
    N > 2,
    \+ has_factor(N, 2).

has_factor(N, F) :-
    N mod F =:= 0.
has_factor(N, F) :- % fault
    G is F + 1, % fault
    has_factor(N, G).

:- begin_tests(prime_check).
test(seven, nondet) :- prime(7).
test(nine, fail) :- prime(9).
test(two, nondet) :- prime(2).
test(thirteen, nondet) :- prime(13).
:- end_tests(prime_check).
