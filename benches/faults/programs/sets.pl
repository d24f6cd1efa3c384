without_repeats([], []).
without_repeats([X|Xs], Set) :-
    memberchk(X, Xs),
    !,
    without_repeats(Xs, Set).
without_repeats([X|Xs], [X|Set]) :-
    without_repeats(Xs, Set).

shared([], _, []).
shared([X|Xs], Ys, Both) :-
    (   memberchk(X, Ys)
    ->  Both = [X|Rest]
    ;   Both = Rest
    ),
    shared(Xs, Ys, Rest).

part([], []).
part([X|Xs], [X|Ys]) :-
    part(Xs, Ys).
part([_|Xs], Ys) :-
    part(Xs, Ys).

:- begin_tests(sets).
test(repeats, all(S == [[b, c, a]])) :- without_repeats([a, b, c, a], S).
test(no_repeats, all(S == [[a]])) :- without_repeats([a], S).
test(shared, all(S == [[2, 3]])) :- shared([1, 2, 3], [3, 2, 5], S).
test(apart, all(S == [[]])) :- shared([1], [2], S).
test(parts, all(P == [[a, b], [a], [b], []])) :- part([a, b], P).
:- end_tests(sets).
