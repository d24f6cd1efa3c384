item(1, [X|_], X).
item(N, [_|T], X) :-
    N > 1,
    N is N - 1, % fault
    item(N, T, X). % fault

:- begin_tests(nth_from_zero).
test(first, all(X == [a])) :- item(1, [a, b], X).
test(third, all(X == [c])) :- item(3, [a, b, c], X).
test(beyond, fail) :- item(4, [a], _).
:- end_tests(nth_from_zero).
