% Writing changes back into the source, so that whatever they leave alone keeps its layout.

:- module(mended_text, [replacements/2, change_place/2, source_text/2]).

:- use_module(source_terms).
:- use_module(written_rules).

%!  replacements(+Changes, -Replacements) is det.
%   Replacements has a Place-Text for each of Changes.

replacements(Changes, Replacements) :-
    maplist(replacement, Changes, Plain),
    maplist(with_line_endings, Plain, Replacements).

with_line_endings(Place-Plain, Place-Text) :-
    '$whole_lines'(Place, Lines),
    '$place_source'(Lines, Source),
    (   string_concat(_, "\r\n", Source)
    ->  split_string(Plain, "\n", "\r", Parts),
        atomic_list_concat(Parts, '\r\n', Joined),
        atom_string(Joined, Text)
    ;   Text = Plain
    ).

replacement(Key-none, Gap-"") :-
    rule_source(Key, _, at(File, Start, _)-_, End),
    !,
    '$whole_lines'(at(File, Start, End), Lines),
    (   is_alone(at(File, Start, End), Lines)
    ->  Gap = Lines
    ;   Gap = at(File, Start, End)
    ).
replacement(Key-Rule, Place-Text) :-
    rule_source(Key, _, Place-_, _),
    !,
    rule_text(Key, Rule, Text).
replacement((Predicate-Position)-Rule, at(File, Offset, Offset)-Text) :-
    Number is max(1, floor(Position)),
    rule_source(Predicate-Number, _, at(File, Start, _)-_, End),
    (   Rule == none
    ->  Offset-Text = Start-""
    ;   rule_text(Predicate-Number, Rule, New),
        '$whole_lines'(at(File, Start, End), at(_, _, Last)),
        (   Position < 1
        ->  Offset = Start,
            string_concat(New, ".\n", Text)
        ;   '$place_source'(at(File, End, Last), Rest),
            split_string(Rest, "", " \t\r", [Trailing]),
            sub_string(Trailing, 0, 1, _, First),
            memberchk(First, ["%", "\n"]),
            sub_string(Trailing, _, 1, 0, "\n")
        ->  Offset = Last,
            string_concat(New, ".\n", Text)
        ;   Offset = End,
            atomics_to_string(["\n", New, "."], Text)
        )
    ).

is_alone(Place, Lines) :-
    '$place_source'(Place, Own),
    '$place_source'(Lines, All),
    split_string(All, "", " \t\r\n", [Own]).

% The text is read again, and written afresh if it does not say what it should.
rule_text(Key, Rule, Text) :-
    rule_term(Rule, New),
    Key = Predicate-_,
    (   own_rule(Predicate-Number, Rule)
    ->  rule_source(Predicate-Number, _, Place-_, _),
        '$place_source'(Place, Text)
    ;   rule_source(Key, Old, Layout, _),
        findall(Part-Place, reusable(Old, Layout, Part, Place), Parts),
        member(Reused, [Parts, [], [bracketed|Parts]]),
        rewritten(Old, Layout, New, Reused, Text),
        reads_as(Text, New)
    ->  true
    ;   source_text(New, Text)
    ).

reads_as(Text, Ground) :-
    catch(term_string(Read, Text), error(_, _), fail),
    with_variables(Ground, _, Term),
    (   Read =@= Term
    ->  true
    ;   sub_string(Text, _, _, _, "\"")
    ).

reusable(Term, Place-Layouts, Part, PartPlace) :-
    Term \= '$VAR'(_),
    (   Layouts = [_|_],
        Term \= [_|_],
        Part-PartPlace = Term-Place
    ;   parts(Term, Layouts, Pairs),
        member(Inner-Layout, Pairs),
        reusable(Inner, Layout, Part, PartPlace)
    ).

% The rest of a list has no text that could stand alone, so the parts of a list are its items.
parts(Term, Layouts, Pairs) :-
    (   Term = [Item|Rest],
        Layouts = [Layout, RestLayout]
    ->  Pairs = [Item-Layout|More],
        (   Rest = [_|_]
        ->  RestLayout = _-Inner,
            parts(Rest, Inner, More)
        ;   Rest == []
        ->  More = []
        ;   More = [Rest-RestLayout]
        )
    ;   Term =.. [_|Arguments],
        pairs_keys_values(Pairs, Arguments, Layouts)
    ).

% Two terms of one shape differ only inside their parts.
same_shape(Old, New, NewParts) :-
    compound(Old),
    Old \= '$VAR'(_),
    (   Old = [_|_]
    ->  list_shape(Old, New, NewParts)
    ;   Old =.. [Name|Parts],
        New =.. [Name|NewParts],
        same_length(Parts, NewParts)
    ).

list_shape(Old, New, Parts) :-
    (   Old = [_|Rest]
    ->  New = [Item|NewRest],
        Parts = [Item|More],
        list_shape(Rest, NewRest, More)
    ;   Old == []
    ->  New-Parts = []-[]
    ;   \+ memberchk(New, [[], [_|_]]),
        Parts = [New]
    ).

rewritten(Old, Place-_, Old, _, Text) :-
    !,
    '$place_source'(Place, Text).
rewritten((Head :- _), _-[HeadLayout, _], New, Reused, Text) :-
    New \= (_ :- _),
    !,
    rewritten(Head, HeadLayout, New, Reused, Text).
rewritten(Old, Layout, (Head :- Body), Reused, Text) :-
    Old \= (_ :- _),
    !,
    rewritten(Old, Layout, Head, Reused, HeadText),
    comma_list(Body, Goals),
    maplist(fresh_text(Reused), Goals, Texts),
    atomic_list_concat(Texts, ',\n    ', BodyText),
    atomics_to_string([HeadText, " :-\n    ", BodyText], Text).
rewritten(Old, Layout, New, Reused, Text) :-
    memberchk((_, _), [Old, New]),
    !,
    placed_goals(Old, Layout, Placed),
    comma_list(New, Goals),
    Layout = at(File, Start, End)-_,
    Placed = [_-(at(_, First, _)-_)|_],
    last(Placed, _-(at(_, _, Last)-_)),
    phrase(( source(at(File, Start, First)),
             goals(Placed, Goals, Reused),
             source(at(File, Last, End))
           ),
           Pieces),
    atomics_to_string(Pieces, Text).
rewritten(Old, at(File, Start, End)-Layouts, New, Reused, Text) :-
    same_shape(Old, New, NewParts),
    parts(Old, Layouts, Pairs),
    !,
    phrase(spliced(Pairs, NewParts, Reused, at(File, Start, End)), Pieces),
    atomics_to_string(Pieces, Text).
rewritten(Old, at(File, Start, End)-[at(_, _, From)-_, at(_, To, _)-_], New, _, Text) :-
    Old =.. [Operator, Left, Right],
    New =.. [Other, Left, Right],
    current_op(_, _, Other),
    maplist('$place_source', [at(File, Start, From), at(File, From, To), at(File, To, End)],
            [Before, Between, After]),
    atomics_to_string([" ", Operator, " "], Between),
    !,
    atomics_to_string([Before, " ", Other, " ", After], Text).
rewritten(_, _, New, Reused, Text) :-
    fresh_text(Reused, New, Text).

spliced([], [], _, Rest) -->
    source(Rest).
spliced([Old-Layout|Pairs], [New|Parts], Reused, at(File, From, To)) -->
    { Layout = at(_, Start, End)-_ },
    source(at(File, From, Start)),
    part(Old-Layout, New, Reused),
    spliced(Pairs, Parts, Reused, at(File, End, To)).

source(Place) -->
    { '$place_source'(Place, Text) },
    [Text].

part(Old-Layout, New, Reused) -->
    { rewritten(Old, Layout, New, Reused, Text) },
    [Text].

placed_goals(Body, Layout, Placed) :-
    (   Body = (Goal, Rest)
    ->  Layout = _-[First, Later],
        Placed = [Goal-First|More],
        placed_goals(Rest, Later, More)
    ;   Placed = [Body-Layout]
    ).

% What lies between two goals stays where it is, with any comment in it.
goals([Old|Placed], [New|Goals], Reused) -->
    { length(Placed, Had),
      length(Goals, Has),
      Old = Goal-(Place-_)
    },
    (   { Has > Had,
          \+ is_kept(Goal, New, Placed, Goals)
        }
    ->  { fresh_text(Reused, New, Text) },
        [Text],
        separator(Place),
        goals([Old|Placed], Goals, Reused)
    ;   { Has < Had,
          \+ is_kept(Goal, New, Placed, Goals)
        }
    ->  goals(Placed, [New|Goals], Reused)
    ;   part(Old, New, Reused),
        later_goals(Placed, Goals, Place, Reused)
    ).

later_goals(_, [], _, _) -->
    !.
later_goals([], [New|Goals], Place, Reused) -->
    separator(Place),
    { fresh_text(Reused, New, Text) },
    [Text],
    later_goals([], Goals, Place, Reused).
later_goals([Next|Placed], Goals, at(File, _, End), Reused) -->
    { Next = _-(at(_, Start, _)-_) },
    source(at(File, End, Start)),
    goals([Next|Placed], Goals, Reused).

is_kept(Old, New, Placed, Goals) :-
    (   Old == New
    ->  true
    ;   same_predicate(Old, New),
        \+ memberchk(Old, Goals),
        \+ memberchk(New-_, Placed)
    ).

% A new goal gets a line of its own if its neighbour has one.
separator(at(File, Start, _)) -->
    { '$whole_lines'(at(File, Start, Start), at(_, From, _)),
      '$place_source'(at(File, From, Start), Before)
    },
    (   { split_string(Before, "", " \t", [""]) }
    ->  [",\n", Before]
    ;   [", "]
    ).

% A part that the old text has is written as a variable whose name is that text. With `bracketed`
% among them, a new operand gets brackets.
fresh_text(Reused, Term, Text) :-
    mapsubterms(quoted_part(Reused), Term, Quoted),
    source_text(Quoted, Plain),
    (   memberchk(Term, [(_ ; _), (_ -> _)]),
        Quoted \= '$VAR'(_)
    ->  atomics_to_string(["( ", Plain, " )"], Text)
    ;   memberchk(bracketed, Reused),
        Term =.. [Operator, _, _],
        current_op(_, _, Operator)
    ->  atomics_to_string(["(", Plain, ")"], Text)
    ;   Text = Plain
    ).

quoted_part(Reused, Part, '$VAR'(Name)) :-
    memberchk(Part-Place, Reused),
    '$place_source'(Place, Text),
    atom_string(Name, Text).

%!  source_text(+Ground, -Text) is det.
%   Text is a part of a rule, with spaces as a person would put them.

source_text(Ground, Text) :-
    with_variables(Ground, Names, Term),
    once(length(Names, _)),
    term_variables(Names, Named),
    term_variables(Named-Term, All),
    append(Named, Anonymous, All),
    maplist(=(Blank), Anonymous),
    '$brief'([Term], ['_' = Blank|Names], 100_000, [Text]).

%!  change_place(+Change, -Place) is det.
%   Place is where a rule first differs from what it was. For a new one, its predicate starts there.

change_place(Key-Rule, Place) :-
    (   rule_source(Key, Old, Layout, _)
    ->  (   Rule == none
        ->  Layout = Place-_
        ;   rule_term(Rule, New),
            difference(Old, Layout, New, Place)
        )
    ;   Key = Predicate-_,
        own_rule(Predicate-Number, _)
    ->  rule_source(Predicate-Number, _, Place-_, _)
    ).

difference(Old, Whole-Layouts, New, Place) :-
    (   same_shape(Old, New, NewParts),
        parts(Old, Layouts, Pairs),
        nth1(Number, Pairs, Part-Layout),
        nth1(Number, NewParts, NewPart),
        Part \== NewPart
    ->  difference(Part, Layout, NewPart, Place)
    ;   Old-New = (Kept, _)-Kept
    ->  Layouts = [_, Place-_]
    ;   Place = Whole
    ).
