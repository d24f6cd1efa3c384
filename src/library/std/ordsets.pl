% Sets as lists in the standard order of terms, without duplicates.

:- module(ordsets,
          [ is_ordset/1, list_to_ord_set/2, ord_empty/1, ord_memberchk/2, ord_add_element/3,
            ord_del_element/3, ord_selectchk/3, ord_subset/2, ord_seteq/2, ord_disjoint/2,
            ord_intersect/2, ord_intersect/3, ord_intersection/2, ord_intersection/3,
            ord_intersection/4, ord_subtract/3, ord_symdiff/3, ord_union/2, ord_union/3,
            ord_union/4
          ]).

%!  is_ordset(@Term) is semidet.
%   Term is a list in strictly ascending standard order.

is_ordset(Term) :-
    is_list(Term),
    sort(Term, Sorted),
    Sorted == Term.

%!  list_to_ord_set(+List, -Set) is det.
%   Set is the ordered set of the elements of List.

list_to_ord_set(List, Set) :-
    sort(List, Set).

%!  ord_empty(?Set) is semidet.
%   Set has no elements.

ord_empty([]).

%!  ord_memberchk(@Item, +Set) is semidet.
%   Item is identical to an element of Set.

ord_memberchk(Item, [First|Rest]) :-
    (   Item @> First
    ->  ord_memberchk(Item, Rest)
    ;   Item == First
    ).

%!  ord_add_element(+Set, +Item, -Larger) is det.
%   Larger is Set with Item in it.

ord_add_element(Set, Item, Larger) :-
    ord_union(Set, [Item], Larger).

%!  ord_del_element(+Set, +Item, -Smaller) is det.
%   Smaller is Set without Item.

ord_del_element(Set, Item, Smaller) :-
    ord_subtract(Set, [Item], Smaller).

%!  ord_selectchk(+Item, ?Set, ?Rest) is semidet.
%   Set is Rest with Item, which Rest does not have.

ord_selectchk(Item, Set, Rest) :-
    (   is_list(Set)
    ->  ord_memberchk(Item, Set),
        ord_del_element(Set, Item, Rest)
    ;   \+ ord_memberchk(Item, Rest),
        ord_add_element(Rest, Item, Set)
    ).

%!  ord_subset(+Subset, +Set) is semidet.
%   Every element of Subset is in Set.

ord_subset([], _).
ord_subset([A|As], [B|Bs]) :-
    (   A @> B
    ->  ord_subset([A|As], Bs)
    ;   A == B,
        ord_subset(As, Bs)
    ).

%!  ord_seteq(+Set1, +Set2) is semidet.
%   The two sets have the same elements.

ord_seteq(Set1, Set2) :-
    Set1 == Set2.

%!  ord_disjoint(+Set1, +Set2) is semidet.
%   The two sets have no element in common.

ord_disjoint(Set1, Set2) :-
    \+ ord_intersect(Set1, Set2).

%!  ord_intersect(+Set1, +Set2) is semidet.
%   The two sets have an element in common.

ord_intersect([A|As], [B|Bs]) :-
    (   A @< B
    ->  ord_intersect(As, [B|Bs])
    ;   A == B
    ->  true
    ;   ord_intersect([A|As], Bs)
    ).

%!  ord_intersect(+Set1, +Set2, -Common) is det.
%   The older name of ord_intersection/3.

ord_intersect(Set1, Set2, Common) :-
    ord_intersection(Set1, Set2, Common).

%!  ord_intersection(+Sets, -Common) is semidet.
%   Common is the elements that are in all of Sets, of which there is at least one.

ord_intersection([First|Sets], Common) :-
    foldl(ord_intersection, Sets, First, Common).

%!  ord_intersection(+Set1, +Set2, -Common) is det.
%   Common is the elements that are in both sets.

ord_intersection([], _, []).
ord_intersection([A|As], Set, Common) :-
    intersect_with(Set, A, As, Common).

intersect_with([], _, _, []).
intersect_with([B|Bs], A, As, Common) :-
    (   A == B
    ->  Common = [A|Rest],
        ord_intersection(As, Bs, Rest)
    ;   A @< B
    ->  intersect_with(As, B, Bs, Common)
    ;   intersect_with(Bs, A, As, Common)
    ).

%!  ord_intersection(+Set1, +Set2, -Common, -Others) is det.
%   Common is the elements that are in both sets, and Others is the rest of Set2.

ord_intersection(Set1, Set2, Common, Others) :-
    ord_intersection(Set1, Set2, Common),
    ord_subtract(Set2, Set1, Others).

%!  ord_subtract(+Set, +Unwanted, -Rest) is det.
%   Rest is the elements of Set that are not in Unwanted.

ord_subtract([], _, []).
ord_subtract([A|As], Unwanted, Rest) :-
    subtract_from(Unwanted, A, As, Rest).

subtract_from([], A, As, [A|As]).
subtract_from([B|Bs], A, As, Rest) :-
    (   A == B
    ->  ord_subtract(As, Bs, Rest)
    ;   A @< B
    ->  Rest = [A|Kept],
        ord_subtract(As, [B|Bs], Kept)
    ;   subtract_from(Bs, A, As, Rest)
    ).

%!  ord_symdiff(+Set1, +Set2, -Difference) is det.
%   Difference is the elements that are in exactly one of the two sets.

ord_symdiff(Set1, Set2, Difference) :-
    ord_subtract(Set1, Set2, Only1),
    ord_subtract(Set2, Set1, Only2),
    ord_union(Only1, Only2, Difference).

%!  ord_union(+Sets, -Union) is det.
%   Union is the elements that are in any of Sets.

ord_union(Sets, Union) :-
    append(Sets, Items),
    sort(Items, Union).

%!  ord_union(+Set1, +Set2, -Union) is det.
%   Union is the elements that are in either set.

ord_union([], Set, Set).
ord_union([A|As], Set, Union) :-
    unite_with(Set, A, As, Union).

unite_with([], A, As, [A|As]).
unite_with([B|Bs], A, As, [Least|Union]) :-
    (   A @< B
    ->  Least = A,
        unite_with(As, B, Bs, Union)
    ;   A == B
    ->  Least = A,
        ord_union(As, Bs, Union)
    ;   Least = B,
        unite_with(Bs, A, As, Union)
    ).

%!  ord_union(+Set1, +Set2, -Union, -New) is det.
%   Union is the elements that are in either set, and New is those that Set1 lacks.

ord_union(Set1, Set2, Union, New) :-
    ord_union(Set1, Set2, Union),
    ord_subtract(Set2, Set1, New).
