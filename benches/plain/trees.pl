% Building trees through many small clauses: insertion into red-black trees.

main :-
    forall(between(1, 20, _), height_after(10000, _)),
    height_after(10000, Height),
    write(Height),
    nl.

height_after(Count, Height) :-
    fill(Count, leaf, Tree),
    height(Tree, Height).

fill(0, Tree, Tree) :-
    !.
fill(Count, Before, After) :-
    Key is Count * 7919 mod 10007,
    insert(Before, Key, node(_, Left, Root, Right)),
    Fewer is Count - 1,
    fill(Fewer, node(black, Left, Root, Right), After).

insert(leaf, Key, node(red, leaf, Key, leaf)).
insert(node(Colour, Left, Here, Right), Key, Tree) :-
    compare(Order, Key, Here),
    descend(Order, Colour, Left, Here, Right, Key, Tree).

descend(=, Colour, Left, Here, Right, _, node(Colour, Left, Here, Right)).
descend(<, Colour, Left, Here, Right, Key, Tree) :-
    insert(Left, Key, Grown),
    balance(Colour, Grown, Here, Right, Tree).
descend(>, Colour, Left, Here, Right, Key, Tree) :-
    insert(Right, Key, Grown),
    balance(Colour, Left, Here, Grown, Tree).

balance(black, Left, Key, Right, node(red, node(black, A, X, B), Y, node(black, C, Z, D))) :-
    two_reds(Left, Key, Right, A, X, B, Y, C, Z, D),
    !.
balance(Colour, Left, Key, Right, node(Colour, Left, Key, Right)).

two_reds(node(red, node(red, A, X, B), Y, C), Z, D, A, X, B, Y, C, Z, D).
two_reds(node(red, A, X, node(red, B, Y, C)), Z, D, A, X, B, Y, C, Z, D).
two_reds(A, X, node(red, node(red, B, Y, C), Z, D), A, X, B, Y, C, Z, D).
two_reds(A, X, node(red, B, Y, node(red, C, Z, D)), A, X, B, Y, C, Z, D).

height(leaf, 0).
height(node(_, Left, _, Right), Height) :-
    height(Left, OnLeft),
    height(Right, OnRight),
    Height is 1 + max(OnLeft, OnRight).
