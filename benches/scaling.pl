% Work that should take ten times as long at ten times the size.

:- use_module(library(clpfd)).

:- dynamic entry/3, visited/1, visited/2.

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

%!  characters(+Length) is semidet.
%   Picks each character of a string and of an atom by its position. Not all are ASCII.
characters(Length) :-
    length(Chars, Length),
    foldl(alternate, Chars, é-a, _),
    string_chars(String, Chars),
    atom_chars(Atom, Chars),
    forall(between(1, Length, Position),
           (   Before is Position - 1,
               string_code(Position, String, Code),
               sub_string(String, Before, 1, _, Piece),
               sub_atom(Atom, Before, 1, _, Char),
               char_code(Char, Code),
               string_length(String, Length),
               atom_string(Char, Piece)
           )).

alternate(This, This-Next, Next-This).

%!  states(+Count) is semidet.
%   Notes so many places as visited, by a list and by two arguments, unless they are already.
states(Count) :-
    Side is truncate(sqrt(Count)),
    forall(( between(1, Side, X), between(1, Side, Y) ),
           (   \+ visited([X, Y]),
               assertz(visited([X, Y])),
               \+ visited(X, Y),
               assertz(visited(X, Y))
           )).

%!  difference(+Length) is semidet.
%   Binds two lists that must differ, an item at a time. Only their last items do.
difference(Length) :-
    numlist(1, Length, Numbers),
    same_length(Numbers, Left),
    same_length(Numbers, Right),
    append(Left, [a], Longer),
    append(Right, [Last], Other),
    dif(Longer, Other),
    maplist(=, Left, Numbers),
    maplist(=, Right, Numbers),
    \+ Last = a.

%!  waiting(+Length) is semidet.
%   Binds a list an item at a time, while a goal waits for it to be ground.
waiting(Length) :-
    numlist(1, Length, Numbers),
    same_length(Numbers, List),
    when(ground(List), Woken = true),
    maplist(=, List, Numbers),
    Woken == true.

%!  first_fail(+Count) is semidet.
%   Labels a row of variables in which neighbours differ, the smallest domain first.
first_fail(Count) :-
    length([First|Rest], Count),
    [First|Rest] ins 1..9,
    foldl(differs, Rest, First, _),
    once(labeling([ff], [First|Rest])).

differs(Next, Previous, Next) :-
    Next #\= Previous.

%!  long_sum(+Count) is semidet.
%   Labels so many digits that have a given sum.
long_sum(Count) :-
    length(Digits, Count),
    Digits ins 0..9,
    sum(Digits, #=, 4 * Count),
    once(label(Digits)).

%!  holes(+Count) is semidet.
%   Takes so many values out of one domain, and goes through those that are left.
holes(Count) :-
    Most is 2 * Count,
    X in 0..Most,
    numlist(1, Count, Numbers),
    maplist(not_odd(X), Numbers),
    aggregate_all(count, indomain(X), Left),
    Left =:= Count + 1.

not_odd(X, N) :-
    X #\= 2 * N - 1.
