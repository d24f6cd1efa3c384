% An assignment on lists. Write these without the library's last/2 and reverse/2:
%
%     last(List, Item)          Item is the last of List
%     without(Item, List, Rest) Rest is List less one occurrence of Item
%     distinct(List)            no two items of List are the same
%
% Try:  gridlog grade examples/assignment/tests.pl examples/assignment/class/*

:- must_define([last/2, without/3, distinct/1]).
:- must_not_use([reverse/2, select/3]).

:- begin_tests(lists).

test(last_of_three, [nondet, Item == c]) :-
    last([a, b, c], Item).

test(last_of_none, fail) :-
    last([], _).

test(each_way_out, [points(2), set(Item-Rest == [1-[2, 3], 2-[1, 3], 3-[1, 2]])]) :-
    without(Item, [1, 2, 3], Rest).

test(one_shorter, [nondet, forall(between(1, 5, Length))]) :-
    numlist(1, Length, List),
    without(Length, List, Rest),
    is_one_longer(List, Rest).

test(distinct, [points(2), nondet]) :-
    distinct([1, 2, 3, 4]).

test(repeat_far_apart, [points(3), fail]) :-
    distinct([1, 2, 3, 1]).

is_one_longer([_|Items], Others) :-
    same_length(Items, Others).

:- end_tests(lists).
