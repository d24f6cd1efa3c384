% Sorting by a comparison of one's own.

:- module(sort, [predsort/3]).

:- meta_predicate
    predsort(3, +, -).

%!  predsort(:Compare, +List, -Sorted) is semidet.
%   Sorts by call(Compare, Order, A, B), keeping only the first of elements that compare as =.

predsort(Compare, List, Sorted) :-
    length(List, Length),
    sort_front(Length, Compare, List, _, Result),
    !,
    Sorted = Result.

sort_front(0, _, Rest, Rest, []) :-
    !.
sort_front(1, _, [Item|Rest], Rest, [Item]) :-
    !.
sort_front(Length, Compare, List, Rest, Sorted) :-
    Half is Length // 2,
    OtherHalf is Length - Half,
    sort_front(Half, Compare, List, Middle, As),
    sort_front(OtherHalf, Compare, Middle, Rest, Bs),
    merge(As, Bs, Compare, Sorted).

merge([], Bs, _, Bs) :-
    !.
merge(As, [], _, As) :-
    !.
merge([A|As], [B|Bs], Compare, Merged) :-
    call(Compare, Order, A, B),
    !,
    merge(Order, A, As, B, Bs, Compare, Merged).

merge(<, A, As, B, Bs, Compare, [A|Merged]) :-
    merge(As, [B|Bs], Compare, Merged).
merge(=, A, As, _, Bs, Compare, [A|Merged]) :-
    merge(As, Bs, Compare, Merged).
merge(>, A, As, B, Bs, Compare, [B|Merged]) :-
    merge([A|As], Bs, Compare, Merged).
