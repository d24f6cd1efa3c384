common([], _, []).
common([X|Xs], Ys, [X|Zs]) :-
    member(X, Ys), % fault
    common(Xs, Ys, Zs).
common([X|Xs], Ys, Zs) :-
    \+ member(X, Ys),
    common(Xs, Ys, Zs).

:- begin_tests(subset_duplicates).
test(repeat, all(Z == [[a]])) :- common([a, b], [a, c, a], Z).
test(plain, all(Z == [[b]])) :- common([a, b], [b], Z).
:- end_tests(subset_duplicates).
