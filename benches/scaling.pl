% Work that should take ten times as long at ten times the size.

:- dynamic entry/3.

%!  facts(+Count) is semidet.
%   Stores so many facts, and looks each one up by each of its arguments.
facts(Count) :-
    forall(numbered(Count, First, Second, Third), assertz(entry(First, Second, Third))),
    forall(numbered(Count, First, Second, Third),
           (   entry(First, _, _),
               entry(_, Second, _),
               entry(_, _, Third)
           )).

numbered(Count, N, Opposite, key(N)) :-
    between(1, Count, N),
    Opposite is -N.

%!  lists(+Length) is semidet.
%   Builds, maps, reverses, copies and sorts a list of this length.
lists(Length) :-
    numlist(1, Length, List),
    maplist(succ, List, Raised),
    reverse(Raised, Reversed),
    findall(Item, member(Item, Reversed), Copy),
    msort(Copy, Sorted),
    append(List, Sorted, Both),
    sum_list(Both, Sum),
    Sum =:= Length * (Length + 2).
