% A sort with one mistake in it. Run the tests, or ask why the first query has no answer, and let
% gridlog look for the faulty line.
%
%     ?- sorted([3, 1, 2], [1, 2, 3]).
%     ?- sorted([3, 1, 2], List).

sorted([], []).
sorted([First|Rest], Sorted) :-
    sorted(Rest, Others),
    inserted(First, Others, Sorted).

% inserted(Item, Sorted, Longer): Longer is Sorted with Item in its place.
inserted(Item, [], [Item]).
inserted(Item, [First|Rest], [Item, First|Rest]) :-
    Item =< First.
inserted(Item, [First|Rest], [Item|Longer]) :-
    Item > First,
    inserted(Item, Rest, Longer).


:- begin_tests(sorting).

test(an_empty_list_is_sorted, List == []) :-
    sorted([], List).

test(a_sorted_list_stays_as_it_is, List == [1, 2, 3]) :-
    sorted([1, 2, 3], List).

test(a_large_item_moves_to_the_end, List == [1, 2, 3]) :-
    sorted([3, 1, 2], List).

:- end_tests(sorting).
