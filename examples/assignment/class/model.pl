% A solution with full marks. Grade one first, to test the tests.

last([Item], Item).
last([_|Items], Item) :-
    last(Items, Item).

without(Item, [Item|Rest], Rest).
without(Item, [Other|Items], [Other|Rest]) :-
    without(Item, Items, Rest).

distinct([]).
distinct([Item|Items]) :-
    maplist(dif(Item), Items),
    distinct(Items).
