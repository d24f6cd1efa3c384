% Calling a goal on each element of a list.
%
% Each predicate hands over to a loop that takes the list first, where it selects the clause.

:- module(apply,
          [ maplist/2, maplist/3, maplist/4, maplist/5, maplist/6, maplist/7,
            foldl/4, foldl/5, foldl/6, foldl/7, scanl/4, scanl/5,
            include/3, exclude/3, partition/4, partition/5, convlist/3
          ]).

:- meta_predicate
    maplist(1, ?),
    maplist(2, ?, ?),
    maplist(3, ?, ?, ?),
    maplist(4, ?, ?, ?, ?),
    maplist(5, ?, ?, ?, ?, ?),
    maplist(6, ?, ?, ?, ?, ?, ?),
    foldl(3, ?, +, -),
    foldl(4, ?, ?, +, -),
    foldl(5, ?, ?, ?, +, -),
    foldl(6, ?, ?, ?, ?, +, -),
    scanl(3, ?, +, -),
    scanl(4, ?, ?, +, -),
    include(1, +, -),
    exclude(1, +, -),
    partition(1, +, -, -),
    partition(2, +, -, -, -),
    convlist(2, +, -).

%!  maplist(:Goal, ?List) is nondet.
%   Goal holds for each element of List.

maplist(Goal, As) :-
    map(As, Goal).

map([], _).
map([A|As], Goal) :-
    call(Goal, A),
    map(As, Goal).

%!  maplist(:Goal, ?List1, ?List2) is nondet.
%   Goal holds between the elements at each position of two lists.

maplist(Goal, As, Bs) :-
    map(As, Bs, Goal).

map([], [], _).
map([A|As], [B|Bs], Goal) :-
    call(Goal, A, B),
    map(As, Bs, Goal).

%!  maplist(:Goal, ?List1, ?List2, ?List3) is nondet.
%   Goal holds between the elements at each position of three lists.

maplist(Goal, As, Bs, Cs) :-
    map(As, Bs, Cs, Goal).

map([], [], [], _).
map([A|As], [B|Bs], [C|Cs], Goal) :-
    call(Goal, A, B, C),
    map(As, Bs, Cs, Goal).

%!  maplist(:Goal, ?List1, ?List2, ?List3, ?List4) is nondet.
%   Goal holds between the elements at each position of four lists.

maplist(Goal, As, Bs, Cs, Ds) :-
    map(As, Bs, Cs, Ds, Goal).

map([], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], Goal) :-
    call(Goal, A, B, C, D),
    map(As, Bs, Cs, Ds, Goal).

%!  maplist(:Goal, ?List1, ?List2, ?List3, ?List4, ?List5) is nondet.
%   Goal holds between the elements at each position of five lists.

maplist(Goal, As, Bs, Cs, Ds, Es) :-
    map(As, Bs, Cs, Ds, Es, Goal).

map([], [], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], Goal) :-
    call(Goal, A, B, C, D, E),
    map(As, Bs, Cs, Ds, Es, Goal).

%!  maplist(:Goal, ?List1, ?List2, ?List3, ?List4, ?List5, ?List6) is nondet.
%   Goal holds between the elements at each position of six lists.

maplist(Goal, As, Bs, Cs, Ds, Es, Fs) :-
    map(As, Bs, Cs, Ds, Es, Fs, Goal).

map([], [], [], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], [F|Fs], Goal) :-
    call(Goal, A, B, C, D, E, F),
    map(As, Bs, Cs, Ds, Es, Fs, Goal).

%!  foldl(:Goal, ?List, +Start, -End) is nondet.
%   End comes from Start by call(Goal, Item, Before, After) on each element, from the left.

foldl(Goal, As, Start, End) :-
    fold(As, Goal, Start, End).

fold([], _, End, End).
fold([A|As], Goal, Before, End) :-
    call(Goal, A, Before, After),
    fold(As, Goal, After, End).

%!  foldl(:Goal, ?List1, ?List2, +Start, -End) is nondet.
%   As foldl/4, over two lists in step.

foldl(Goal, As, Bs, Start, End) :-
    fold(As, Bs, Goal, Start, End).

fold([], [], _, End, End).
fold([A|As], [B|Bs], Goal, Before, End) :-
    call(Goal, A, B, Before, After),
    fold(As, Bs, Goal, After, End).

%!  foldl(:Goal, ?List1, ?List2, ?List3, +Start, -End) is nondet.
%   As foldl/4, over three lists in step.

foldl(Goal, As, Bs, Cs, Start, End) :-
    fold(As, Bs, Cs, Goal, Start, End).

fold([], [], [], _, End, End).
fold([A|As], [B|Bs], [C|Cs], Goal, Before, End) :-
    call(Goal, A, B, C, Before, After),
    fold(As, Bs, Cs, Goal, After, End).

%!  foldl(:Goal, ?List1, ?List2, ?List3, ?List4, +Start, -End) is nondet.
%   As foldl/4, over four lists in step.

foldl(Goal, As, Bs, Cs, Ds, Start, End) :-
    fold(As, Bs, Cs, Ds, Goal, Start, End).

fold([], [], [], [], _, End, End).
fold([A|As], [B|Bs], [C|Cs], [D|Ds], Goal, Before, End) :-
    call(Goal, A, B, C, D, Before, After),
    fold(As, Bs, Cs, Ds, Goal, After, End).

%!  scanl(:Goal, ?List, +Start, -Values) is nondet.
%   Values is Start and every value after it that foldl/4 passes through.

scanl(Goal, As, Start, [Start|Values]) :-
    scan(As, Goal, Start, Values).

scan([], _, _, []).
scan([A|As], Goal, Before, [After|Values]) :-
    call(Goal, A, Before, After),
    scan(As, Goal, After, Values).

%!  scanl(:Goal, ?List1, ?List2, +Start, -Values) is nondet.
%   As scanl/4, over two lists in step.

scanl(Goal, As, Bs, Start, [Start|Values]) :-
    scan(As, Bs, Goal, Start, Values).

scan([], [], _, _, []).
scan([A|As], [B|Bs], Goal, Before, [After|Values]) :-
    call(Goal, A, B, Before, After),
    scan(As, Bs, Goal, After, Values).

%!  include(:Test, +List, -Passed) is det.
%   Passed is the elements of List for which Test holds.

include(Test, List, Passed) :-
    split(List, Test, Passed, _).

%!  exclude(:Test, +List, -Failed) is det.
%   Failed is the elements of List for which Test does not hold.

exclude(Test, List, Failed) :-
    split(List, Test, _, Failed).

%!  partition(:Test, +List, -Passed, -Failed) is det.
%   Passed is the elements of List for which Test holds, and Failed is the others.

partition(Test, List, Passed, Failed) :-
    split(List, Test, Passed, Failed).

split([], _, [], []).
split([Item|Items], Test, Passed, Failed) :-
    (   call(Test, Item)
    ->  Passed = [Item|Rest],
        split(Items, Test, Rest, Failed)
    ;   Failed = [Item|Rest],
        split(Items, Test, Passed, Rest)
    ).

%!  partition(:Compare, +List, -Less, -Equal, -Greater) is semidet.
%   Splits List by whether call(Compare, Item, Order) gives <, = or >.

partition(Compare, List, Less, Equal, Greater) :-
    split(List, Compare, Less, Equal, Greater).

split([], _, [], [], []).
split([Item|Items], Compare, Less, Equal, Greater) :-
    call(Compare, Item, Order),
    (   Order == (<)
    ->  Less = [Item|Rest],
        split(Items, Compare, Rest, Equal, Greater)
    ;   Order == (=)
    ->  Equal = [Item|Rest],
        split(Items, Compare, Less, Rest, Greater)
    ;   must_be(oneof([<, =, >]), Order),
        Greater = [Item|Rest],
        split(Items, Compare, Less, Equal, Rest)
    ).

%!  convlist(:Goal, +List, -Results) is det.
%   As maplist/3, leaving out the elements for which Goal fails.

convlist(Goal, List, Results) :-
    convert(List, Goal, Results).

convert([], _, []).
convert([Item|Items], Goal, Results) :-
    (   call(Goal, Item, Result)
    ->  Results = [Result|Rest],
        convert(Items, Goal, Rest)
    ;   convert(Items, Goal, Results)
    ).
