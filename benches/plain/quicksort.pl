% List recursion with a test and a cut: quicksort.

main :-
    numbers(200, 42, List),
    forall(between(1, 4000, _), sorted(List, _, [])),
    sorted(List, [First, Second|_], []),
    write(First-Second),
    nl.

numbers(0, _, []) :-
    !.
numbers(Count, Seed, [Next|Rest]) :-
    Next is (Seed * 1103 + 12345) mod 65536,
    Left is Count - 1,
    numbers(Left, Next, Rest).

sorted([], Rest, Rest).
sorted([Pivot|Items], Sorted, Rest) :-
    split(Items, Pivot, Small, Large),
    sorted(Large, Upper, Rest),
    sorted(Small, Sorted, [Pivot|Upper]).

split([Item|Items], Pivot, [Item|Small], Large) :-
    Item =< Pivot,
    !,
    split(Items, Pivot, Small, Large).
split([Item|Items], Pivot, Small, [Item|Large]) :-
    split(Items, Pivot, Small, Large).
split([], _, [], []).
