% without/3 loses the items that it passes, and distinct/1 compares only neighbours.

last([Item], Item).
last([_|Items], Item) :-
    last(Items, Item).

without(Item, [Item|Rest], Rest).
without(Item, [_|Items], Rest) :-
    without(Item, Items, Rest).

distinct([]).
distinct([_]).
distinct([First, Second|Items]) :-
    First \== Second,
    distinct([Second|Items]).
