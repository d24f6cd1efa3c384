% Collection under load: a large search tree stays live while updates make garbage of its paths.

main :-
    grow(400000, 1, leaf, Tree),
    size(Tree, Size),
    write(Size),
    nl.

grow(0, _, Tree, Tree) :-
    !.
grow(Count, Seed, Before, After) :-
    Next is Seed * 48271 mod 2147483647,
    Key is Next mod 100000,
    stored(Before, Key, [Count, Seed], Between),
    Left is Count - 1,
    grow(Left, Next, Between, After).

stored(leaf, Key, Value, node(leaf, Key, Value, leaf)).
stored(node(Left, Own, Old, Right), Key, Value, Tree) :-
    compare(Order, Key, Own),
    stored(Order, Left, Own, Old, Right, Key, Value, Tree).

stored(=, Left, Own, _, Right, _, Value, node(Left, Own, Value, Right)).
stored(<, Left, Own, Old, Right, Key, Value, node(NewLeft, Own, Old, Right)) :-
    stored(Left, Key, Value, NewLeft).
stored(>, Left, Own, Old, Right, Key, Value, node(Left, Own, Old, NewRight)) :-
    stored(Right, Key, Value, NewRight).

size(leaf, 0).
size(node(Left, _, _, Right), Size) :-
    size(Left, LeftSize),
    size(Right, RightSize),
    Size is LeftSize + RightSize + 1.
