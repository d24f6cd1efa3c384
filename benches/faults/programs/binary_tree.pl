build([], Tree, Tree).
build([X|Xs], Before, After) :-
    insert(X, Before, Middle),
    build(Xs, Middle, After).

insert(X, nil, node(nil, X, nil)).
insert(X, node(Left, X, Right), node(Left, X, Right)).
insert(X, node(Left, Key, Right), node(New, Key, Right)) :-
    X < Key,
    insert(X, Left, New).
insert(X, node(Left, Key, Right), node(Left, Key, New)) :-
    X > Key,
    insert(X, Right, New).

keys(nil, []).
keys(node(Left, Key, Right), Keys) :-
    keys(Left, Smaller),
    keys(Right, Larger),
    append(Smaller, [Key|Larger], Keys).

depth(nil, 0).
depth(node(Left, _, Right), Depth) :-
    depth(Left, A),
    depth(Right, B),
    Depth is max(A, B) + 1.

:- begin_tests(binary_tree).
test(leaf, all(T == [node(nil, 1, nil)])) :- insert(1, nil, T).
test(keys, all(K == [[1, 2, 5, 7]])) :- build([5, 2, 7, 1], nil, T), keys(T, K).
test(again, all(K == [[1, 3, 4]])) :- build([3, 4, 1, 3], nil, T), keys(T, K).
test(depth, all(D == [3])) :- build([2, 1, 3, 4], nil, T), depth(T, D).
test(no_keys, all(K == [[]])) :- keys(nil, K).
:- end_tests(binary_tree).
