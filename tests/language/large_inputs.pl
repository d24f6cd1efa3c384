% Inputs that are large enough for the engine to handle them another way than small ones.

:- use_module(library(clpfd)).

:- dynamic seen/1, cell/3.

% Characters of one to four bytes, in a pattern that is out of step with any block size.
mixed(Length, Chars) :-
    findall(Char,
            (   between(1, Length, N),
                Index is N * N mod 7,
                nth0(Index, [a, é, '€', b, '𝄞', c, d], Char)
            ),
            Chars).

picks_each(Text, Chars) :-
    length(Chars, Length),
    string_length(Text, Length),
    forall(nth0(Before, Chars, Char),
           (   sub_atom(Text, Before, 1, After, Char),
               After =:= Length - Before - 1,
               Position is Before + 1,
               string_code(Position, Text, Code),
               char_code(Char, Code)
           )),
    findall(At, sub_atom(Text, At, _, _, '𝄞'), Places),
    findall(At, nth0(At, Chars, '𝄞'), Places).

fill_grid :-
    forall((between(1, 9, X), between(1, 9, Y)),
           (   assertz(seen([X, Y])),
               assertz(cell(X, Y, "empty"))
           )).

% A row in which neighbours differ, so that each decision changes which variable is next.
row(Length, [First|Rest]) :-
    numlist(1, Length, Numbers),
    maplist(ranged, Numbers, [First|Rest]),
    foldl(differs, Rest, First, _).

ranged(N, X) :-
    Low is N mod 3,
    High is 4 + N * N mod 5,
    X in Low..High.

differs(X, Before, X) :-
    X #\= Before.

% Listing each variable many times makes the list long, and leaves the order of answers as it is.
labels_alike(Options) :-
    row(100, Row),
    length(Copies, 11),
    maplist(=(Row), Copies),
    append(Copies, Long),
    findall(Row, limit(300, labeling(Options, Row)), Answers),
    findall(Row, limit(300, labeling(Options, Long)), Answers).

digits(Count, Digits) :-
    length(Digits, Count),
    Digits ins 0..9.

% Takes out the multiples of three, in a scattered order and each under a choice point.
without_thirds(X) :-
    X in 0..602,
    numlist(1, 200, Numbers),
    maplist(without_third(X), Numbers).

without_third(X, N) :-
    (   X #\= 3 * (N * 77 mod 201)
    ;   fail
    ).

values(X, Values) :-
    findall(X, indomain(X), Values).

case(forall((member(N, [0, 50, 64, 127, 128, 400]), mixed(N, Cs)),
            (atom_chars(A, Cs), picks_each(A, Cs), string_chars(S, Cs), picks_each(S, Cs))),
     true).
case((mixed(300, Cs), string_chars(S, Cs), findall(S, true, [T]), string_chars(T, Ds)),
     S-Cs == T-Ds).
case((mixed(300, Cs), string_chars(S, Cs), string_code(301, S, _)), fails).

case((fill_grid, seen([4, 7])), det(true)).
case(seen([4, 10]), fails).
case(seen([4, Y]), all(Y, [1, 2, 3, 4, 5, 6, 7, 8, 9])).
case(cell(4, 7, C), det(C == "empty")).
case((asserta(cell(4, _, wall)), assertz(cell(4, 7, key)), cell(4, 7, C)),
     all(C, [wall, "empty", key])).
case((retract(seen([4, 7])), assertz(seen([4|_])), findall(x, seen([4, 7]), L)), L == [x]).
case((L = [4|L], seen(L)), true).

case(forall(member(Options, [[ff], [ffc], [min], [max, down], [ff, enum], [ff, bisect]]),
            labels_alike(Options)),
     true).

case((digits(300, Ds), sum(Ds, #=, 2700)), maplist(==(9), Ds)).
case((digits(300, Ds), sum(Ds, #>, 2700)), fails).
case((digits(300, Ds), sum(Ds, #=, 1234), once(label(Ds))), sum_list(Ds, 1234)).
case((digits(300, [D|Ds]), sum([D|Ds], #=, S), maplist(=(1), Ds), D #\= 4, fd_dom(S, Dom)),
     Dom == 299..302\/304..308).
case((digits(300, Ds), sum(Ds, #=, 2), limit(500, label(Ds)), sum_list(Ds, S), S =\= 2), fails).

case((without_thirds(X), values(X, L)),
     findall(N, (between(0, 602, N), (N =:= 0 ; N mod 3 > 0)), L)).
case((without_thirds(X), fd_dom(X, D), \+ \+ (X #\= 4, X #\= 5, X #\= 599, X #> 9), fd_dom(X, E)),
     D == E).
case((without_thirds(X), X #> 299, X #< 306, fd_dom(X, D)), D == 301..302\/304..305).
