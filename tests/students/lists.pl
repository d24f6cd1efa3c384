% List and number predicates, most with one of the usual mistakes.
len([], 0).
len([_|Tail], N) :-
    len(Tail, M),
    N = M+1.

count([_|Tail], N) :-
    count(Tail, M),
    N is M+1.

total([], 0).
total([Head|Tail], Sum) :-
    total(Tail, Rest),
    Sum is Head+Rest.

factorial(0, 1).
factorial(N, F) :-
    N > 0,
    factorial(N-1, G),
    F is N*G.

first(Item, List) :-
    member(Item, List),
    !.

big(Item) :-
    first(Item, [1, 2, 3]),
    Item > 1.

even(N) :-
    M is N-1,
    odd(M),
    N > 0.
odd(N) :-
    M is N-1,
    even(M),
    N > 0.

:- dynamic seen/1.
visit(Place) :-
    \+ seen(Place),
    write(visiting),
    assertz(seen(Place)).

sentence --> [the], noun, [sleeps].
noun --> [cat].
noun --> [dgo].
