take(0, _, []).
take(N, [X|Xs], [X|Ys]) :-
    N > 0,
    M is N - 1,
    take(M, Xs, Ys).

rotate(Items, 0, Items).
rotate([X|Xs], N, Rotated) :-
    N > 0,
    append(Xs, [X], Once),
    M is N - 1,
    rotate(Once, M, Rotated).

largest([X|Xs], Largest) :-
    largest(Xs, X, Largest).

largest([], Best, Best).
largest([X|Xs], Best, Largest) :-
    Better is max(X, Best),
    largest(Xs, Better, Largest).

:- begin_tests(slices).
test(take, all(L == [[a, b]])) :- take(2, [a, b, c], L).
test(too_many, fail) :- take(2, [a], _).
test(rotate, all(L == [[c, d, a, b]])) :- rotate([a, b, c, d], 2, L).
test(still, all(L == [[a]])) :- rotate([a], 0, L).
test(largest, all(M == [9])) :- largest([3, 9, 4], M).
test(first, all(M == [-1])) :- largest([-1, -5], M).
:- end_tests(slices).
