deal([], [], []). % fault
deal([A, B|T], [A|As], [B|Bs]) :-
    deal(T, As, Bs).

:- begin_tests(split_odd).
test(even, all(X-Y == [[1, 3]-[2, 4]])) :- deal([1, 2, 3, 4], X, Y).
test(odd, all(X-Y == [[1, 3]-[2]])) :- deal([1, 2, 3], X, Y).
:- end_tests(split_odd).
