merge_sort([], []).
merge_sort([X], [X]).
merge_sort([A, B|Rest], Sorted) :-
    halves([A, B|Rest], Left, Right),
    merge_sort(Left, SortedLeft),
    merge_sort(Right, SortedRight),
    merged(SortedLeft, SortedRight, Sorted).

halves([], [], []).
halves([X|Xs], [X|Left], Right) :-
    halves(Xs, Right, Left).

merged([], Ys, Ys).
merged([X|Xs], [], [X|Xs]).
merged([X|Xs], [Y|Ys], [X|Zs]) :-
    X =< Y,
    merged(Xs, [Y|Ys], Zs).
merged([X|Xs], [Y|Ys], [Y|Zs]) :-
    X > Y,
    merged([X|Xs], Ys, Zs).

:- begin_tests(merge_sort).
test(empty, all(S == [[]])) :- merge_sort([], S).
test(one, all(S == [[4]])) :- merge_sort([4], S).
test(two, all(S == [[1, 2]])) :- merge_sort([2, 1], S).
test(five, all(S == [[1, 3, 3, 5, 8]])) :- merge_sort([3, 8, 1, 5, 3], S).
test(merged, all(S == [[1, 2, 3]])) :- merged([1, 3], [2], S).
:- end_tests(merge_sort).
