% The second clause calls itself on the same list, and so never ends.

distinct([]).
distinct([Item|Items]) :-
    \+ member(Item, Items),
    distinct([Item|Items]).
