% A folder is one submission, and all its files are loaded.

last(List, Item) :-
    append(_, [Item], List).

without(Item, List, Rest) :-
    append(Before, [Item|After], List),
    append(Before, After, Rest).
