ascending([]).
ascending([_]).
ascending([A, B|T]) :-
    A =< B,
    ascending(T). % fault

:- begin_tests(sorted_pairs).
test(yes, nondet) :- ascending([1, 2, 3]).
test(no, fail) :- ascending([1, 5, 2, 6]).
test(down, fail) :- ascending([2, 1]).
:- end_tests(sorted_pairs).
