merged([], L, L).
merged([X|Xs], [], [X|Xs]).
merged([X|Xs], [Y|Ys], [X|Zs]) :-
    X =< Y,
    merged(Xs, Ys, Zs). % fault
merged([X|Xs], [Y|Ys], [Y|Zs]) :-
    X > Y,
    merged(Xs, Ys, Zs). % fault

:- begin_tests(merge_drops).
test(both, all(L == [[1, 2, 3, 4]])) :- merged([1, 3], [2, 4], L).
test(right, all(L == [[1, 5]])) :- merged([5], [1], L).
test(empty, all(L == [[1]])) :- merged([], [1], L).
:- end_tests(merge_drops).
