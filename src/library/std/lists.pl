% Lists, and lists used as unordered sets.

:- module(lists,
          [ member/2, append/3, append/2, prefix/2, select/3, selectchk/3, select/4,
            selectchk/4, nextto/3, delete/3, nth0/3, nth1/3, nth0/4, nth1/4, last/2,
            same_length/2, proper_length/2, reverse/2, permutation/2, flatten/2, clumped/2,
            max_member/2, min_member/2, max_member/3, min_member/3, sum_list/2, sumlist/2,
            max_list/2, min_list/2, numlist/3, is_set/1, list_to_set/2, intersection/3,
            union/3, subset/2, subtract/3
          ]).

:- meta_predicate
    max_member(2, -, +),
    min_member(2, -, +).

%!  member(?Item, ?List) is nondet.
%   Item is an element of List.

member(Item, List) :-
    (   var(Item)
    ->  List = [First|Rest],
        member(Rest, First, Item)
    ;   '$member'(Item, List)
    ).

% Looking one element ahead leaves no choice point after the last one.
member(_, Item, Item).
member([Next|Rest], _, Item) :-
    member(Rest, Next, Item).

%!  append(?Front, ?Back, ?List) is nondet.
%   List is the elements of Front followed by those of Back.

append([], Back, Back).
append([Item|Front], Back, [Item|List]) :-
    append(Front, Back, List).

%!  append(+Lists, ?List) is nondet.
%   List is all of Lists joined end to end.

append(Lists, List) :-
    require_list(Lists),
    append_all(Lists, List).

append_all([], []).
append_all([Front|Lists], List) :-
    append(Front, Back, List),
    append_all(Lists, Back).

% Testing first spares most programs the loading of the error module.
require_list(List) :-
    (   is_list(List)
    ->  true
    ;   must_be(list, List)
    ).

%!  prefix(?Front, ?List) is nondet.
%   List begins with the elements of Front.

prefix(Front, List) :-
    append(Front, _, List).

%!  select(?Item, ?List, ?Rest) is nondet.
%   Rest is List without one occurrence of Item.

select(Item, [First|Others], Rest) :-
    select_from(Others, First, Item, Rest).

select_from(Rest, Item, Item, Rest).
select_from([Next|Others], Kept, Item, [Kept|Rest]) :-
    select_from(Others, Next, Item, Rest).

%!  selectchk(?Item, +List, -Rest) is semidet.
%   Rest is List without the first element that unifies with Item.

selectchk(Item, List, Rest) :-
    select(Item, List, Remaining),
    !,
    Rest = Remaining.

%!  select(?Old, ?OldList, ?New, ?NewList) is nondet.
%   NewList is OldList with New in place of one occurrence of Old.

select(Old, [Old|Rest], New, [New|Rest]).
select(Old, [Kept|OldRest], New, [Kept|NewRest]) :-
    select(Old, OldRest, New, NewRest).

%!  selectchk(?Old, ?OldList, ?New, ?NewList) is semidet.
%   NewList is OldList with New in place of the first occurrence of Old.

selectchk(Old, OldList, New, NewList) :-
    select(Old, OldList, New, NewList),
    !.

%!  nextto(?Left, ?Right, ?List) is nondet.
%   Right comes directly after Left in List.

nextto(Left, Right, [Left, Right|_]).
nextto(Left, Right, [_|Rest]) :-
    nextto(Left, Right, Rest).

%!  delete(+List, @Pattern, -Rest) is det.
%   Rest is List without the elements that could unify with Pattern.

delete([], _, []).
delete([Item|Items], Pattern, Rest) :-
    (   Item \= Pattern
    ->  Rest = [Item|Kept],
        delete(Items, Pattern, Kept)
    ;   delete(Items, Pattern, Rest)
    ).

%!  nth0(?Index, ?List, ?Item) is nondet.
%   Item is at position Index of List, counting from 0.

nth0(Index, List, Item) :-
    nth(Index, 0, List, Item).

%!  nth1(?Index, ?List, ?Item) is nondet.
%   Item is at position Index of List, counting from 1.

nth1(Index, List, Item) :-
    nth(Index, 1, List, Item).

nth(Index, Base, List, Item) :-
    (   integer(Index)
    ->  Skip is Index - Base,
        Skip >= 0,
        '$nth'(Skip, List, Item)
    ;   var(Index)
    ->  List = [First|Rest],
        numbered_member(Rest, First, Item, Base, Index)
    ;   must_be(integer, Index)
    ).

numbered_member(_, Item, Item, Index, Index).
numbered_member([Next|Rest], _, Item, Here, Index) :-
    There is Here + 1,
    numbered_member(Rest, Next, Item, There, Index).

%!  nth0(?Index, ?List, ?Item, ?Rest) is nondet.
%   Item is at position Index of List, counting from 0, and Rest is the other elements.

nth0(Index, List, Item, Rest) :-
    (   var(Index)
    ->  numbered_select(List, Item, Rest, 0, Index)
    ;   must_be(nonneg, Index),
        select_after(Index, List, Item, Rest)
    ).

%!  nth1(?Index, ?List, ?Item, ?Rest) is nondet.
%   Item is at position Index of List, counting from 1, and Rest is the other elements.

nth1(Index, List, Item, Rest) :-
    (   var(Index)
    ->  numbered_select(List, Item, Rest, 1, Index)
    ;   must_be(positive_integer, Index),
        Skip is Index - 1,
        select_after(Skip, List, Item, Rest)
    ).

select_after(Skip, List, Item, Rest) :-
    (   Skip =:= 0
    ->  List = [Item|Rest]
    ;   List = [Kept|Items],
        Rest = [Kept|Others],
        Fewer is Skip - 1,
        select_after(Fewer, Items, Item, Others)
    ).

numbered_select([Item|Rest], Item, Rest, Index, Index).
numbered_select([Kept|Items], Item, [Kept|Rest], Here, Index) :-
    There is Here + 1,
    numbered_select(Items, Item, Rest, There, Index).

%!  last(?List, ?Last) is nondet.
%   Last is the final element of List.

last([First|Rest], Last) :-
    last(Rest, First, Last).

last([], Last, Last).
last([Next|Rest], _, Last) :-
    last(Rest, Next, Last).

%!  same_length(?List1, ?List2) is nondet.
%   The two lists have equally many elements.

same_length([], []).
same_length([_|Rest1], [_|Rest2]) :-
    same_length(Rest1, Rest2).

%!  proper_length(@List, -Length) is semidet.
%   List is a complete list of Length elements.

proper_length(List, Length) :-
    '$skip_list'(Count, List, Tail),
    Tail == [],
    Length = Count.

%!  reverse(?List, ?Reversed) is semidet.
%   Reversed has the elements of List in the opposite order.

reverse(List, Reversed) :-
    (   is_list(List)
    ->  true
    ;   same_length(List, Reversed)
    ),
    reverse_onto(List, [], Reversed).

reverse_onto([], Reversed, Reversed).
reverse_onto([Item|Items], Seen, Reversed) :-
    reverse_onto(Items, [Item|Seen], Reversed).

%!  permutation(?List, ?Permuted) is nondet.
%   Permuted has the elements of List in some order.

permutation(List, Permuted) :-
    '$skip_list'(Length1, List, Tail1),
    '$skip_list'(Length2, Permuted, Tail2),
    require_list_end(Tail1, List),
    require_list_end(Tail2, Permuted),
    (   Tail1 == []
    ->  length(Permuted, Length1)
    ;   Tail2 == []
    ->  length(List, Length2)
    ;   same_length(List, Permuted)
    ),
    permute(List, Permuted).

require_list_end(Tail, List) :-
    (   var(Tail)
    ->  true
    ;   require_list(List)
    ).

permute([], []).
permute([First|Others], [Item|Permuted]) :-
    select_from(Others, First, Item, Rest),
    permute(Rest, Permuted).

%!  flatten(+Nested, -Flat) is det.
%   Flat lists the elements of Nested and of the lists within it, at any depth.

flatten(Nested, Flat) :-
    leaves(Nested, Leaves, []),
    Flat = Leaves.

leaves(Term, Leaves, Tail) :-
    (   var(Term)
    ->  Leaves = [Term|Tail]
    ;   Term = [First|Rest]
    ->  leaves(First, Leaves, Middle),
        leaves(Rest, Middle, Tail)
    ;   Term == []
    ->  Leaves = Tail
    ;   Leaves = [Term|Tail]
    ).

%!  clumped(+Items, -Runs) is det.
%   Runs has a pair Item-Count for each run of identical neighbours in Items.

clumped([], []).
clumped([Item|Items], [Item-Count|Runs]) :-
    run_length(Items, Item, 1, Count, Rest),
    clumped(Rest, Runs).

run_length(Items, Item, Seen, Count, Rest) :-
    (   Items = [Next|Others],
        Next == Item
    ->  More is Seen + 1,
        run_length(Others, Item, More, Count, Rest)
    ;   Count = Seen,
        Rest = Items
    ).

%!  max_member(-Max, +List) is semidet.
%   Max is the last element of List in the standard order of terms.

max_member(Max, [First|Rest]) :-
    last_in_order(Rest, First, Max).

last_in_order([], Max, Max).
last_in_order([Item|Items], Best, Max) :-
    (   Item @=< Best
    ->  last_in_order(Items, Best, Max)
    ;   last_in_order(Items, Item, Max)
    ).

%!  min_member(-Min, +List) is semidet.
%   Min is the first element of List in the standard order of terms.

min_member(Min, [First|Rest]) :-
    first_in_order(Rest, First, Min).

first_in_order([], Min, Min).
first_in_order([Item|Items], Best, Min) :-
    (   Best @=< Item
    ->  first_in_order(Items, Best, Min)
    ;   first_in_order(Items, Item, Min)
    ).

%!  max_member(:AtMost, -Max, +List) is semidet.
%   Max is the greatest element of List, where AtMost compares two elements as @=< does.

max_member(AtMost, Max, [First|Rest]) :-
    greatest(Rest, AtMost, First, Max).

greatest([], _, Max, Max).
greatest([Item|Items], AtMost, Best, Max) :-
    (   call(AtMost, Item, Best)
    ->  greatest(Items, AtMost, Best, Max)
    ;   greatest(Items, AtMost, Item, Max)
    ).

%!  min_member(:AtMost, -Min, +List) is semidet.
%   Min is the least element of List, where AtMost compares two elements as @=< does.

min_member(AtMost, Min, [First|Rest]) :-
    least(Rest, AtMost, First, Min).

least([], _, Min, Min).
least([Item|Items], AtMost, Best, Min) :-
    (   call(AtMost, Best, Item)
    ->  least(Items, AtMost, Best, Min)
    ;   least(Items, AtMost, Item, Min)
    ).

%!  sum_list(+Numbers, -Sum) is det.
%   Sum is the total of Numbers.

sum_list(Numbers, Sum) :-
    sum_list(Numbers, 0, Sum).

sum_list([], Sum, Sum).
sum_list([Number|Numbers], Before, Sum) :-
    After is Before + Number,
    sum_list(Numbers, After, Sum).

%!  sumlist(+Numbers, -Sum) is det.
%   The older name of sum_list/2.

sumlist(Numbers, Sum) :-
    sum_list(Numbers, 0, Sum).

%!  max_list(+Numbers, -Max) is semidet.
%   Max is the largest of Numbers.

max_list([First|Numbers], Max) :-
    max_list(Numbers, First, Max).

max_list([], Max, Max).
max_list([Number|Numbers], Before, Max) :-
    After is max(Before, Number),
    max_list(Numbers, After, Max).

%!  min_list(+Numbers, -Min) is semidet.
%   Min is the smallest of Numbers.

min_list([First|Numbers], Min) :-
    min_list(Numbers, First, Min).

min_list([], Min, Min).
min_list([Number|Numbers], Before, Min) :-
    After is min(Before, Number),
    min_list(Numbers, After, Min).

%!  numlist(+Low, +High, -List) is semidet.
%   List is the integers from Low to High, of which there is at least one.

numlist(Low, High, List) :-
    (   integer(Low),
        integer(High)
    ->  Low =< High,
        count_up(Low, High, List)
    ;   must_be(integer, Low),
        must_be(integer, High)
    ).

count_up(Low, High, [Low|Rest]) :-
    (   Low =:= High
    ->  Rest = []
    ;   Next is Low + 1,
        count_up(Next, High, Rest)
    ).

%!  is_set(@Term) is semidet.
%   Term is a list with no two identical elements.

is_set(Term) :-
    proper_length(Term, Length),
    sort(Term, Distinct),
    length(Distinct, Length).

%!  list_to_set(+List, -Set) is det.
%   Set is List without the elements that are identical to an earlier one.

list_to_set(List, Set) :-
    require_list(List),
    with_positions(List, 0, Placed),
    sort(1, @<, Placed, Firsts),
    sort(2, @<, Firsts, InOrder),
    without_positions(InOrder, Set).

with_positions([], _, []).
with_positions([Item|Items], Here, [Item-Here|Placed]) :-
    Next is Here + 1,
    with_positions(Items, Next, Placed).

without_positions([], []).
without_positions([Item-_|Placed], [Item|Items]) :-
    without_positions(Placed, Items).

%!  intersection(+Set1, +Set2, -Common) is det.
%   Common is the elements of Set1 that unify with one of Set2.

intersection([], _, []).
intersection([Item|Items], Set, Common) :-
    (   memberchk(Item, Set)
    ->  Common = [Item|Rest],
        intersection(Items, Set, Rest)
    ;   intersection(Items, Set, Common)
    ).

%!  union(+Set1, +Set2, -Union) is det.
%   Union is the elements of Set1 that are not in Set2, followed by Set2.

union([], Set, Set).
union([Item|Items], Set, Union) :-
    (   memberchk(Item, Set)
    ->  union(Items, Set, Union)
    ;   Union = [Item|Rest],
        union(Items, Set, Rest)
    ).

%!  subset(+Subset, +Set) is semidet.
%   Each element of Subset is unified with the first element of Set that it matches.

subset([], _).
subset([Item|Items], Set) :-
    memberchk(Item, Set),
    subset(Items, Set).

%!  subtract(+Set, +Unwanted, -Rest) is det.
%   Rest is the elements of Set that unify with none of Unwanted.

subtract([], _, []).
subtract([Item|Items], Unwanted, Rest) :-
    (   memberchk(Item, Unwanted)
    ->  subtract(Items, Unwanted, Rest)
    ;   Rest = [Item|Kept],
        subtract(Items, Unwanted, Kept)
    ).
