put(X, nil, t(nil, X, nil)).
put(X, t(L, V, R), t(L1, V, R)) :-
    X < V,
    put(X, L, L1).
put(X, t(L, V, R), R1) :- % fault
    X > V,
    put(X, R, R1).

:- begin_tests(tree_insert).
test(left, all(T == [t(t(nil, 1, nil), 2, nil)])) :- put(1, t(nil, 2, nil), T).
test(right, all(T == [t(nil, 2, t(nil, 3, nil))])) :- put(3, t(nil, 2, nil), T).
:- end_tests(tree_insert).
