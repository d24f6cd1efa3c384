% Printing what is left of a program that has been sliced.

:- module(fragment, [fragment_lines/4]).

:- use_module(library(phrasing)).
:- use_module(source_terms).
:- use_module(trials).

most_lines(24).

%!  fragment_lines(+Version, +Predicates, +Suspects, -Lines) is det.
%   Lines show the query of Version and all the clauses of Predicates, as the fault may be in a head
%   that never matched. So do the clauses at the places in Suspects, in case they have strayed.

fragment_lines(Version, Called, Suspects, Lines) :-
    memberchk(query(_)-Query, Version),
    query_row(Query, QueryRow),
    findall(Predicate, ( member(Place, Suspects), home(Place, Predicate) ), Homes),
    append(Called, Homes, Repeated),
    list_to_set(Repeated, Predicates),
    foldl(predicate_rows(Version), Predicates, AllRows, []),
    shortened(AllRows, Rows),
    foldl(wider, Rows, 0, Width),
    maplist(row_line(Width), [QueryRow|Rows], Lines).

home(at(File, Offset, _), Predicate) :-
    '$program_predicates'(Predicates),
    member(Predicate-user, Predicates),
    predicate_clauses(Predicate, Clauses),
    member(clause(_, _, at(File, Start, End), _, _), Clauses),
    between(Start, End, Offset).

% A row is Place-Text, where Place is a text too.
query_row(clause(_, Body, _, Names, _), ""-Text) :-
    comma_list(Body, All),
    exclude(==('$dropped'), All, Goals),
    goal_texts(Goals, Names, 70, Texts),
    with_gaps(All, Texts, Pieces),
    pairs_values(Pieces, Shown),
    atomic_list_concat(Shown, ', ', Joined),
    string_concat("?- ", Joined, Start),
    with_full_stop(Start, Text).

with_full_stop(Start, Text) :-
    (   string_concat(_, "...", Start)
    ->  Text = Start
    ;   string_concat(Start, ".", Text)
    ).

predicate_rows(Version, Predicate, Rows, Rest) :-
    predicate_clauses(Predicate, Own),
    (   Own = [clause(Head, _, Place, _, _), _, _|_],
        forall(member(Clause, Own), arg(2, Clause, true))
    ->  length(Own, Count),
        predicate_text(Head, Name),
        format(string(Text), "% the ~D facts of ~w", [Count, Name]),
        place_label(Place, "~w", Label),
        Rows = [Label-Text|Rest]
    ;   findall(Number, nth1(Number, Own, _), Shown),
        foldl(numbered_rows(Version, Predicate), Shown, Rows, Rest)
    ).

numbered_rows(Version, Predicate, Number, Rows, Rest) :-
    version_clause(Version, Predicate-Number, Clause),
    clause_rows(Clause, Own),
    append(Own, Rest, Rows).

clause_rows(Clause, [Label-Text]) :-
    is_grammar_rule(Clause),
    !,
    arg(3, Clause, Place),
    place_label(Place, "~w", Label),
    '$place_text'(Place, Written),
    (   sub_string(Written, 0, 76, Left, Start),
        Left > 0
    ->  string_concat(Start, " ...", Text)
    ;   split_string(Written, "", ".", [Bare]),
        string_concat(Bare, ".", Text)
    ).
clause_rows(clause(Head, true, Place, Names, _), [Label-Text]) :-
    !,
    place_label(Place, "~w", Label),
    goal_text(Head, Names, 76, HeadText),
    string_concat(HeadText, ".", Text).
clause_rows(Clause, Rows) :-
    Clause = clause(Head, Body, Place, Names, _),
    comma_list(Body, All),
    exclude(==('$dropped'), All, Goals),
    goal_texts([Head|Goals], Names, 70, [HeadText|Texts]),
    with_gaps(All, Texts, Pieces),
    place_label(Place, "~w", Label),
    string_concat(HeadText, " :-", Start),
    body_rows(Pieces, Clause, Label-Start, " ", Rows).

% Each piece is Goal-Text, and one piece stands for any dropped goals in a row.
with_gaps([], [], []).
with_gaps([Goal|Goals], Texts, Pieces) :-
    (   Goal \== '$dropped'
    ->  Texts = [Text|Later],
        Pieces = [Goal-Text|More]
    ;   Goals = [Next|_],
        Next == '$dropped'
    ->  Later = Texts,
        Pieces = More
    ;   Later = Texts,
        Pieces = [Goal-"..."|More]
    ),
    with_gaps(Goals, Later, More).

% A goal starts a new row if it is on a new line in the source.
body_rows([], _, Label-Start, _, [Label-Text]) :-
    with_full_stop(Start, Text).
body_rows([Goal-Text|Pieces], Clause, Label-Start, Separator, Rows) :-
    goal_place(Clause, Goal, Place),
    place_label(Place, "~w", Own),
    atomics_to_string([Start, Separator, Text], Longer),
    (   (   Goal == '$dropped'
        ;   Own == Label,
            string_length(Longer, Length),
            Length =< 80
        )
    ->  body_rows(Pieces, Clause, Label-Longer, ", ", Rows)
    ;   split_string(Separator, "", " ", [Comma]),
        string_concat(Start, Comma, Ended),
        string_concat("    ", Text, Indented),
        Rows = [Label-Ended|Later],
        body_rows(Pieces, Clause, Own-Indented, ", ", Later)
    ).

shortened(All, Rows) :-
    most_lines(Most),
    length(First, Most),
    (   append(First, Others, All),
        Others = [_, _|_]
    ->  pairs_keys(Others, Labels),
        list_to_set(Labels, Places),
        atomic_list_concat(Places, ', ', Joined),
        string_concat("% and ", Joined, Text),
        append(First, [""-Text], Rows)
    ;   Rows = All
    ).

wider(Label-_, Before, Width) :-
    string_length(Label, Length),
    Width is max(Before, Length + 2).

row_line(Width, Label-Text, Line) :-
    Column is Width + 2,
    format(string(Line), "  ~w~t~*|~w", [Label, Column, Text]).
