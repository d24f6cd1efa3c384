% Lists of Key-Value pairs.

:- module(pairs,
          [ pairs_keys_values/3, pairs_keys/2, pairs_values/2, group_pairs_by_key/2,
            transpose_pairs/2, map_list_to_pairs/3
          ]).

:- meta_predicate
    map_list_to_pairs(2, +, -).

%!  pairs_keys_values(?Pairs, ?Keys, ?Values) is det.
%   Pairs joins each of Keys to the value at the same position of Values.

pairs_keys_values([], [], []).
pairs_keys_values([Key-Value|Pairs], [Key|Keys], [Value|Values]) :-
    pairs_keys_values(Pairs, Keys, Values).

%!  pairs_keys(?Pairs, ?Keys) is det.
%   Keys is the left sides of Pairs.

pairs_keys([], []).
pairs_keys([Key-_|Pairs], [Key|Keys]) :-
    pairs_keys(Pairs, Keys).

%!  pairs_values(?Pairs, ?Values) is det.
%   Values is the right sides of Pairs.

pairs_values([], []).
pairs_values([_-Value|Pairs], [Value|Values]) :-
    pairs_values(Pairs, Values).

%!  group_pairs_by_key(+Pairs, -Groups) is det.
%   Groups has a pair Key-Values for each run of Pairs with identical keys.

group_pairs_by_key([], []).
group_pairs_by_key([Key-Value|Pairs], [Key-[Value|Values]|Groups]) :-
    values_of_run(Pairs, Key, Values, Rest),
    group_pairs_by_key(Rest, Groups).

values_of_run(Pairs, Key, Values, Rest) :-
    (   Pairs = [Next-Value|Others],
        Next == Key
    ->  Values = [Value|More],
        values_of_run(Others, Key, More, Rest)
    ;   Values = [],
        Rest = Pairs
    ).

%!  transpose_pairs(+Pairs, -Transposed) is det.
%   Transposed is Pairs with keys and values swapped, sorted on the new keys.

transpose_pairs(Pairs, Transposed) :-
    pairs_keys_values(Pairs, Keys, Values),
    pairs_keys_values(Swapped, Values, Keys),
    keysort(Swapped, Transposed).

%!  map_list_to_pairs(:KeyOf, +Values, -Pairs) is nondet.
%   Pairs gives each of Values the key that call(KeyOf, Value, Key) finds.

map_list_to_pairs(KeyOf, Values, Pairs) :-
    keyed(Values, KeyOf, Pairs).

keyed([], _, []).
keyed([Value|Values], KeyOf, [Key-Value|Pairs]) :-
    call(KeyOf, Value, Key),
    keyed(Values, KeyOf, Pairs).
