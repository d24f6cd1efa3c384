apart(Xs, Ys) :-
    member(X, Xs), % fault
    \+ member(X, Ys). % fault

:- begin_tests(disjoint_any).
test(yes, nondet) :- apart([a, b], [c]).
test(overlap, fail) :- apart([a, b], [b, c]).
test(empty, nondet) :- apart([], [a]).
:- end_tests(disjoint_any).
