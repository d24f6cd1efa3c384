remove_all(_, [], []).
remove_all(X, [X|T], T). % fault
remove_all(X, [H|T], [H|R]) :-
    X \= H,
    remove_all(X, T, R).

:- begin_tests(remove_first_only).
test(twice, all(R == [[b, c]])) :- remove_all(a, [a, b, a, c], R).
test(absent, all(R == [[b]])) :- remove_all(a, [b], R).
test(last, all(R == [[b]])) :- remove_all(a, [b, a], R).
:- end_tests(remove_first_only).
