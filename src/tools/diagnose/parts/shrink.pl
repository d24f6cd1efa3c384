% Cutting down the data of a failing query, such as the givens of a puzzle.
%
% This is an experiment and no deduction, so it suits any program without side effects. It is
% reported only if the failure does hang on the data: with none of it, the query must not fail.

:- module(shrink, [shrunk/4]).

:- use_module(library(phrasing)).
:- use_module(minimal).
:- use_module(source_terms).
:- use_module(trials).
:- use_module(work_limits).

most_items(2000).
most_listed(8).

%!  shrunk(+Version, -Smaller, -Few, -Sentence) is semidet.
%   Smaller fails too, with only Few items in a list of the query or of a fact, or only Few facts.

shrunk(Version, Smaller, Few, Sentence) :-
    (   shorter_list(Version, Smaller, Few, Sentence)
    ->  true
    ;   fewer_facts(Version, Smaller, Few, Sentence)
    ).

is_worth_telling(Kept, Count) :-
    length(Kept, Few),
    Few < Count,
    Few =< max(4, Count // 2).

% Less data may only make the same failure take longer to find. If even a long trial with none
% does not end, then nothing but a plain clash is believed.
is_to_blame(succeeded, _, _).
is_to_blame(unfinished, Empty, Kept) :-
    long_trial(Empty, Outcome),
    (   Outcome == unfinished
    ->  Kept \= [_, _, _|_]
    ;   Outcome == succeeded
    ).

% Facts

fewer_facts(Version, Smaller, Few, Sentence) :-
    entered_clauses(lenient, Version, Keys),
    setof(Predicate, Number^member(Predicate-Number, Keys), Predicates),
    member(Predicate, Predicates),
    predicate_clauses(Predicate, Facts),
    length(Facts, Count),
    Count >= 3,
    forall(member(Fact, Facts), arg(2, Fact, true)),
    with_facts(Version, Predicate, Facts, [], Empty),
    trial(lenient, Empty, Outcome),
    memberchk(Outcome, [succeeded, unfinished]),
    numlist(1, Count, Numbers),
    fewest_or_pair(Numbers, fails_with_facts(Version, Predicate, Facts), Kept),
    Kept = [_, _|_],
    is_worth_telling(Kept, Count),
    !,
    is_to_blame(Outcome, Empty, Kept),
    with_facts(Version, Predicate, Facts, Kept, Smaller),
    picked(Facts, 1, Kept, Staying),
    maplist(fact_text, Staying, Texts),
    listed(Texts, Text),
    length(Kept, Few),
    Predicate = _:Indicator,
    format(string(Sentence), "It still fails with only ~d of the ~d facts of ~q:~n  ~w",
           [Few, Count, Indicator, Text]).

with_facts(Version, Predicate, Facts, Kept, Smaller) :-
    findall((Predicate-Number)-clause(Head, fail, Place, [], []),
            (   nth1(Number, Facts, clause(Head, _, Place, _, _)),
                \+ memberchk(Number, Kept)
            ),
            Disabled),
    append(Version, Disabled, Smaller).

fails_with_facts(Version, Predicate, Facts, Kept) :-
    has_budget,
    with_facts(Version, Predicate, Facts, Kept, Smaller),
    still_fails(lenient, Smaller).

fact_text(clause(Head, _, Place, Names, _), Text) :-
    goal_text(Head, Names, 60, Fact),
    place_label(Place, " at ~w", Where),
    string_concat(Fact, Where, Text).

% Lists

shorter_list(Version, Smaller, Few, Sentence) :-
    holder(Version, Key, Clause),
    data_list(Clause, List, Hole, Around),
    reduction(List, Reduction, Count),
    changed(Version, Key, Around, Smaller),
    trial_with(Smaller, Hole, Reduction, [], Outcome),
    memberchk(Outcome, [succeeded, unfinished]),
    numlist(1, Count, Numbers),
    fewest_or_pair(Numbers, fails_with(Smaller, Hole, Reduction), Kept),
    is_worth_telling(Kept, Count),
    !,
    \+ \+ ( reduced(Reduction, [], Hole),
            is_to_blame(Outcome, Smaller, Kept)
          ),
    reduced(Reduction, Kept, Hole),
    length(Kept, Few),
    sentence(Reduction, Kept, Count, Clause, Sentence).

holder(Version, query(Module), Clause) :-
    memberchk(query(Module)-Clause, Version).
holder(Version, Key, Clause) :-
    entered_clauses(lenient, Version, Keys),
    member(Key, Keys),
    version_clause(Version, Key, Clause),
    Clause = clause(_, Body, _, _, _),
    (   Body == true
    ->  true
    ;   subsumes_term(_ = [_|_], Body)
    ).

data_list(clause(Head, Body, Place, Names, _), List, Hole, Around) :-
    outer_list(Head-Body, 12, List, Hole, NewHead-NewBody),
    length(List, Length),
    most_items(Most),
    between(3, Most, Length),
    Around = clause(NewHead, NewBody, Place, Names, []).

outer_list(Term, Depth, List, Hole, Around) :-
    (   is_list(Term)
    ->  List = Term,
        Around = Hole
    ;   compound(Term),
        Depth > 0,
        Deeper is Depth - 1,
        compound_name_arguments(Term, Name, Arguments),
        append(Before, [Argument|After], Arguments),
        outer_list(Argument, Deeper, List, Hole, Inner),
        append(Before, [Inner|After], Changed),
        compound_name_arguments(Around, Name, Changed)
    ).

% The values of a table, or of a list that has blanks, are blanked. Other items are dropped.
reduction(List, Reduction, Count) :-
    (   maplist(is_list, List)
    ->  Rows = List,
        Shape = table
    ;   Rows = [List],
        Shape = row
    ),
    append(Rows, Entries),
    \+ ( member(Entry, Entries),
         compound(Entry)
       ),
    blank_of(Entries, Shape, Blank),
    findall(Row/Column-Value,
            (   nth1(Row, Rows, Values),
                nth1(Column, Values, Value),
                nonvar(Value),
                Value \== Blank
            ),
            Filled),
    length(Filled, Count),
    Count >= 2,
    Reduction = blanking(Shape, Rows, Blank, Filled).
reduction(List, dropping(List), Count) :-
    length(List, Count),
    (   Count >= 5
    ->  maplist(nonvar, List)
    ;   maplist(compound, List)
    ).

blank_of(Entries, Shape, Blank) :-
    (   \+ ground(Entries)
    ->  true
    ;   member(Blank, [0, '.', -, '_', x]),
        occurrences_of_var(Blank, Entries, Count),
        Count >= 2
    ->  true
    ;   Shape == (table)
    ).

reduced(dropping(List), Kept, Items) :-
    picked(List, 1, Kept, Items).
reduced(blanking(Shape, Rows, Blank, Filled), Kept, List) :-
    picked(Filled, 1, Kept, Staying),
    foldl(blanked_row(Blank, Staying), Rows, Blanked, 1, _),
    (   Shape == row
    ->  Blanked = [List]
    ;   List = Blanked
    ).

picked([], _, _, []).
picked([Item|Items], Number, Numbers, Picked) :-
    Next is Number + 1,
    (   Numbers = [Number|Later]
    ->  Picked = [Item|More],
        picked(Items, Next, Later, More)
    ;   picked(Items, Next, Numbers, Picked)
    ).

blanked_row(Blank, Staying, Values, Blanked, Row, Next) :-
    foldl(blanked_value(Blank, Staying, Row), Values, Blanked, 1, _),
    Next is Row + 1.

blanked_value(Blank, Staying, Row, Value, Blanked, Column, Next) :-
    (   (   var(Value)
        ;   memberchk(Row/Column-_, Staying)
        )
    ->  Blanked = Value
    ;   copy_term(Blank, Blanked)
    ),
    Next is Column + 1.

trial_with(Version, Hole, Reduction, Kept, Outcome) :-
    findall(Found,
            (   reduced(Reduction, Kept, Hole),
                trial(lenient, Version, Found)
            ),
            [Outcome]).

fails_with(Version, Hole, Reduction, Kept) :-
    has_budget,
    trial_with(Version, Hole, Reduction, Kept, Outcome),
    Outcome == failed.

sentence(Reduction, Kept, Count, clause(_, _, Place, Names, _), Sentence) :-
    length(Kept, Few),
    (   place_name(Place, Name)
    ->  format(string(Where), "the list at ~w", [Name])
    ;   Where = "its list"
    ),
    kept_text(Reduction, Kept, Names, Noun, Text),
    format(string(Sentence), "It still fails with only ~d of the ~d ~w in ~w:~n  ~w",
           [Few, Count, Noun, Where, Text]).

kept_text(dropping(List), Kept, Names, items, Text) :-
    picked(List, 1, Kept, Items),
    goal_text(Items, Names, 90, Text).
kept_text(blanking(Shape, _, _, Filled), Kept, _, values, Text) :-
    picked(Filled, 1, Kept, Staying),
    maplist(value_text(Shape), Staying, Texts),
    listed(Texts, Text).

listed(All, Text) :-
    most_listed(Most),
    length(First, Most),
    (   append(First, [_|_], All)
    ->  append(First, ["..."], Texts)
    ;   Texts = All
    ),
    (   Texts = [_, _, _|_]
    ->  atomic_list_concat(Texts, '\n  ', Text)
    ;   atomic_list_concat(Texts, ' and ', Text)
    ).

value_text(row, _/Position-Value, Text) :-
    format(string(Text), "~q at position ~d", [Value, Position]).
value_text(table, Row/Column-Value, Text) :-
    format(string(Text), "~q in row ~d, column ~d", [Value, Row, Column]).
