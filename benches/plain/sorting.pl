% findall/3, setof/3 and the sorting builtins.

main :-
    forall(between(1, 14, _), census(_)),
    census(Summary),
    write(Summary),
    nl.

census(Distinct-Groups-Least) :-
    findall(Key-item(N, Colour), item(N, Key, Colour), Pairs),
    keysort(Pairs, _),
    msort(Pairs, [Least|_]),
    findall(Key, item(_, Key, _), Keys),
    sort(Keys, Set),
    length(Set, Distinct),
    findall(Colour, setof(Key, N^item(N, Key, Colour), _), Colours),
    length(Colours, Groups).

item(N, Key, Colour) :-
    between(1, 20000, N),
    Key is N * 7919 mod 10007,
    Index is N mod 4,
    colour(Index, Colour).

colour(0, red).
colour(1, green).
colour(2, blue).
colour(3, amber).
