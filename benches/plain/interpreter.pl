% A meta-interpreter over clause/2, which runs an insertion sort.

:- dynamic(insertion_sort/2).
:- dynamic(inserted/3).

main :-
    findall(N, ( between(1, 40, Step), N is Step * 17 mod 41 ), List),
    forall(between(1, 800, _), prove(insertion_sort(List, _))),
    prove(insertion_sort(List, Sorted)),
    write(Sorted),
    nl.

prove(true) :-
    !.
prove((First, Second)) :-
    !,
    prove(First),
    prove(Second).
prove(Goal) :-
    is_primitive(Goal),
    !,
    call(Goal).
prove(Goal) :-
    clause(Goal, Body),
    prove(Body).

is_primitive(_ =< _).
is_primitive(_ > _).

insertion_sort([], []).
insertion_sort([Item|Items], Sorted) :-
    insertion_sort(Items, Rest),
    inserted(Rest, Item, Sorted).

inserted([], Item, [Item]).
inserted([Head|Tail], Item, [Item, Head|Tail]) :-
    Item =< Head.
inserted([Head|Tail], Item, [Head|Rest]) :-
    Item > Head,
    inserted(Tail, Item, Rest).
