% Steps in words. A cell is named by row and then column, as solvers do: 5/3 is r3c5.
%
%     ?- step_sentence(place(5/3/4), because("the only place for ~w in ~w", [4, box(2)]), Text).

:- module(wording, [step_sentence/3, technique_title/2, spell_values/1, value_symbol/2]).

:- dynamic symbol/2.

%!  step_sentence(+Effect, +Reason, -Text) is det.
%   Text says what a step does and why. Reason is because(Format, Parts), as for format/2, where
%   a part may be a value, an X/Y position, a house, or a list of parts. A list of reasons is
%   written one to a line.
step_sentence(Effect, Reason, Text) :-
    effect_words(Effect, What),
    reason_words(Reason, Why),
    format(string(Text), "~w: ~w", [What, Why]).

reason_words(Reason, Why) :-
    (   Reason = because(Format, Parts),
        is_list(Parts)
    ->  maplist(words, Parts, Words),
        format(string(Why), Format, Words)
    ;   is_list(Reason)
    ->  maplist(reason_words, Reason, Lines),
        atomic_list_concat(Lines, '\n  ', Why)
    ;   Message = 'a reason is because(Format, Parts), as for format/2, or a list of those',
        throw(error(domain_error(reason, Reason), context(deduction/5, Message)))
    ).

effect_words(place(Position/Value), Words) :-
    maplist(words, [Position, Value], Parts),
    format(string(Words), "~w is ~w", Parts).
effect_words(eliminate(Victims), Words) :-
    findall(Values-Position, bagof(Value, member(Position/Value, Victims), Values), Losses),
    findall(Denial,
            (   bagof(Position, member(Values-Position, Losses), Positions),
                denial(Positions, Values, Denial)
            ),
            Denials),
    atomic_list_concat(Denials, '; ', Words).

denial(Positions, Values, Words) :-
    sort(2, @=<, Positions, RowByRow),
    words(RowByRow, Cells),
    maplist(value_symbol, Values, Symbols),
    series(Symbols, or, Alternatives),
    format(string(Words), "~w cannot be ~w", [Cells, Alternatives]).

words(Part, Words) :-
    (   Part = X/Y,
        integer(X)
    ->  format(string(Words), "r~wc~w", [Y, X])
    ;   Part = extra(Name)
    ->  Words = Name
    ;   house(Part, Kind, _, Number)
    ->  format(string(Words), "~w ~w", [Kind, Number])
    ;   \+ is_list(Part)
    ->  value_symbol(Part, Words)
    ;   Part = [_, _|_],
        maplist(house_number(Kinds), Part, Numbers)
    ->  series(Numbers, and, Series),
        format(string(Words), "~w ~w", [Kinds, Series])
    ;   maplist(words, Part, Items),
        series(Items, and, Words)
    ).

house(row(Y), row, rows, Y).
house(column(X), column, columns, X).
house(box(Number), box, boxes, Number).
house(region(Number), region, regions, Number).

house_number(Kinds, House, Number) :-
    house(House, _, Kinds, Number).

series(Items, Conjunction, Words) :-
    (   append([First|Middle], [Last], Items)
    ->  atomic_list_concat([First|Middle], ', ', Front),
        format(string(Words), "~w ~w ~w", [Front, Conjunction, Last])
    ;   atomic_list_concat(Items, Words)
    ).

%!  spell_values(+Symbols) is det.
%   From now on, explanations write the values 1, 2 and so on as Symbols, such as [a, b, c, d].
spell_values(Symbols) :-
    retractall(symbol(_, _)),
    forall(nth1(Value, Symbols, Symbol), assertz(symbol(Value, Symbol))).

%!  value_symbol(+Value, -Symbol) is det.
%   Symbol is how Value is written in an explanation: as itself, unless spell_values/1 was used.
value_symbol(Value, Symbol) :-
    (   symbol(Value, Spelt)
    ->  Symbol = Spelt
    ;   Symbol = Value
    ).

%!  technique_title(+Technique, -Title) is det.
%   Title is the name of Technique as it is printed: xy_wing is "XY-wing", naked_pair "naked pair".
technique_title(Technique, Title) :-
    format(atom(Name), "~w", [Technique]),
    atomic_list_concat(Words, '_', Name),
    title_parts(Words, Parts),
    atomic_list_concat(Parts, Joined),
    atom_string(Joined, Title).

title_parts([Word], [Word]) :-
    !.
title_parts([Word|Words], [Written, Gap|Parts]) :-
    (   memberchk(Word, [w, x, xy, xyz, wxyz])
    ->  upcase_atom(Word, Written),
        Gap = (-)
    ;   Word == two
    ->  Written = Word,
        Gap = (-)
    ;   Written = Word,
        Gap = ' '
    ),
    title_parts(Words, Parts).
