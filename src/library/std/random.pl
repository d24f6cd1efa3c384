% Random numbers and choices. set_random(seed(N)) makes them repeatable.

:- module(random,
          [ random/1, random/3, random_between/3, random_member/2, random_select/3,
            random_permutation/2, random_subseq/3, random_numlist/4, randseq/3, randset/3,
            maybe/0, maybe/1, maybe/2
          ]).

%!  random(-Float) is det.
%   Float is a random number between 0.0 and 1.0.

random(Float) :-
    Float is random_float.

%!  random(+Low, +High, -Number) is det.
%   Number is at least Low and below High, and is an integer if both of them are.

random(Low, High, Number) :-
    (   integer(Low),
        integer(High)
    ->  Number is Low + random(High - Low)
    ;   must_be(number, Low),
        must_be(number, High),
        Number is Low + (High - Low) * random_float
    ).

%!  random_between(+Low, +High, -Integer) is semidet.
%   Integer is a random one from Low to High, both included.

random_between(Low, High, Integer) :-
    (   integer(Low),
        integer(High)
    ->  Low =< High,
        Integer is Low + random(High - Low + 1)
    ;   must_be(integer, Low),
        must_be(integer, High)
    ).

%!  random_member(-Item, +List) is semidet.
%   Item is a random element of List.

random_member(Item, List) :-
    must_be(list, List),
    length(List, Length),
    random_between(1, Length, Index),
    nth1(Index, List, Item).

%!  random_select(?Item, ?List, ?Rest) is semidet.
%   Item is at a random place in List, whose other elements are Rest.

random_select(Item, List, Rest) :-
    (   is_list(List)
    ->  length(List, Length)
    ;   must_be(list, Rest),
        length([Item|Rest], Length)
    ),
    random_between(1, Length, Index),
    nth1(Index, List, Item, Rest).

%!  random_permutation(?List, ?Shuffled) is det.
%   Shuffled has the elements of List in a random order.

random_permutation(List, Shuffled) :-
    (   is_list(List)
    ->  shuffle(List, Shuffled)
    ;   is_list(Shuffled)
    ->  shuffle(Shuffled, List)
    ;   must_be(list, List)
    ).

shuffle(List, Shuffled) :-
    map_list_to_pairs(random_key, List, Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Shuffled).

random_key(_, Key) :-
    Key is random(1 << 58).

%!  random_subseq(+List, -Chosen, -Rest) is det.
%   Each element of List goes to Chosen or to Rest, with even odds.

random_subseq(List, Chosen, Rest) :-
    partition(chosen(0.5), List, Chosen, Rest).

%!  random_numlist(+Probability, +Low, +High, -List) is det.
%   List has each integer from Low to High with the given Probability.

random_numlist(Probability, Low, High, List) :-
    findall(N, ( between(Low, High, N), maybe(Probability) ), List).

chosen(Probability, _) :-
    maybe(Probability).

%!  randset(+Count, +Max, -Set) is semidet.
%   Set is Count different random integers from 1 to Max, in ascending order.

randset(Count, Max, Set) :-
    must_be(nonneg, Count),
    Count =< Max,
    First is Max - Count + 1,
    findall(Limit, between(First, Max, Limit), Limits),
    empty_assoc(None),
    foldl(draw_another, Limits, None, Drawn),
    assoc_to_keys(Drawn, Set).

% Floyd's sampling: a number that was drawn before gives way to the limit, which cannot have been.
draw_another(Limit, Before, After) :-
    random_between(1, Limit, Number),
    (   get_assoc(Number, Before, _)
    ->  put_assoc(Limit, Before, drawn, After)
    ;   put_assoc(Number, Before, drawn, After)
    ).

%!  randseq(+Count, +Max, -List) is semidet.
%   List is Count different random integers from 1 to Max, in a random order.

randseq(Count, Max, List) :-
    randset(Count, Max, Set),
    shuffle(Set, List).

%!  maybe is semidet.
%   Succeeds half of the time.

maybe :-
    random(2) =:= 0.

%!  maybe(+Probability) is semidet.
%   Succeeds with the given Probability, from 0.0 to 1.0.

maybe(Probability) :-
    must_be(between(0.0, 1.0), Probability),
    random_float < Probability.

%!  maybe(+Times, +OutOf) is semidet.
%   Succeeds so many Times in OutOf calls, on average.

maybe(Times, OutOf) :-
    random(OutOf) < Times.
