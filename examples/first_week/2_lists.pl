% Lists, taken apart and put together by the same clauses. A list is empty, [], or it is a first
% item and the rest, [First|Rest].
%
%     ?- joined([a, b], [c], Whole).
%     ?- joined(Front, Back, [a, b, c]).
%     ?- item_of(Item, [red, green, blue]).
%     ?- backwards([1, 2, 3], List).
%     ?- shuffled([a, b, c, d], List).

item_of(Item, [Item|_]).
item_of(Item, [_|Rest]) :-
    item_of(Item, Rest).

% joined(Front, Back, Whole): Whole is Front followed by Back.
joined([], Back, Back).
joined([First|Front], Back, [First|Whole]) :-
    joined(Front, Back, Whole).

backwards([], []).
backwards([First|Rest], List) :-
    backwards(Rest, Front),
    joined(Front, [First], List).

% taken(Item, List, Rest): Rest is List without one Item.
taken(Item, [Item|Rest], Rest).
taken(Item, [First|List], [First|Rest]) :-
    taken(Item, List, Rest).

shuffled([], []).
shuffled(List, [First|Others]) :-
    taken(First, List, Rest),
    shuffled(Rest, Others).
