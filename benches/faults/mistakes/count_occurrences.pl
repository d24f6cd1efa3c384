occurs(_, [], 0).
occurs(X, [X|T], N) :-
    occurs(X, T, M),
    N is M + 1.
occurs(X, [_|T], N) :- % fault
    occurs(X, T, N).

:- begin_tests(count_occurrences).
test(two, all(N == [2])) :- occurs(a, [a, b, a], N).
test(none, all(N == [0])) :- occurs(z, [a, b], N).
:- end_tests(count_occurrences).
