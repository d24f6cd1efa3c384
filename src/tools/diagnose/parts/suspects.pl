% Ranking the lines of a program by all that is known against them.
%
% The clues of library(symptoms) are joined by those of corrections, of edits that help, of coverage
% and of what looks odd. A line scores the best clue of each kind.

:- module(suspects, [diagnosis/3, goals_diagnosis/4, example_label/3, states_result/1]).

:- use_module(library(phrasing)).
:- use_module(corrections).
:- use_module(example_runs).
:- use_module(guards).
:- use_module(mended_text).
:- use_module(oddities).
:- use_module(symptoms).
:- use_module(term_edits).
:- use_module(trials).
:- use_module(version_runs).
:- use_module(work_limits).
:- use_module(written_rules).

most_suspects(3).

% A line is not named if it scores so much less than the first.
margin(3.5).

%!  goals_diagnosis(+Examples, +Wishes, +Options, -Diagnosis) is det.
%   As diagnosis/3, for examples that are named by their goals.

goals_diagnosis(Examples, Wishes, Options, Diagnosis) :-
    install([]),
    set_strictness(lenient),
    append(Examples, Wishes, All),
    findall(Number, nth1(Number, Examples, _), Numbers),
    length(Examples, Count),
    Own = [wishes(Granted), label(suspects:example_label(Examples))|Options],
    with_examples(All, ( findall(Number, granted_wish(Count, Number), Granted),
                         diagnosis(Numbers, Own, Diagnosis)
                       )).

granted_wish(Count, Number) :-
    example(Number, _),
    Number > Count,
    run_example(Number, 20_000, passed).

%!  example_label(+Examples, +Number, -Label) is det.
%   Label is the goal of that example.

example_label(Examples, Number, Label) :-
    nth1(Number, Examples, example(_, Goal, _, Names)),
    goal_text(Goal, Names, 70, Label).

%!  diagnosis(+Numbers, +Options, -Diagnosis) is det.
%   Diagnosis is diagnosis(Runs, Suspects, Lines), from the examples that have these Numbers. Each
%   suspect(Place, Reason, Replacements) has a correction or []. Lines show more of a symptom.
%   The options are:
%     - wishes(Numbers), for examples that are likely but not sure to be meant;
%     - known(Teller), where call(Teller, Number, Ending) says how an example really goes, as
%       passed, failed or endless;
%     - label(Namer), where call(Namer, Number, Text) names an example.

diagnosis(Numbers, Options, diagnosis(Runs, Suspects, Lines)) :-
    option(known(Teller), Options, suspects:any_ending),
    first_runs(Numbers, All),
    convlist(believed(Teller), All, Believed),
    map_list_to_pairs(arg(4), Believed, Pairs),
    keysort(Pairs, CheapestFirst),
    pairs_values(CheapestFirst, Runs),
    (   include(is_failing, Runs, Failing),
        Failing \== []
    ->  option(label(Namer), Options),
        with_budget(3_000_000, symptoms(Failing, Namer, Symptoms, Lines)),
        option(wishes(Wishes), Options, []),
        dearest(Runs, Dearest),
        corrections(Runs, Wishes, Dearest, Found),
        findall(Clue, clue(Runs, Found, Dearest, Symptoms, Clue), Clues),
        ranked(Clues, Suspects)
    ;   Suspects-Lines = []-[]
    ).

any_ending(_, _).

% An example may go differently in a trial, if it is long or relies on another's side effects.
believed(Teller, run(Number, Tried, Closeness, Used, Record), Run) :-
    (   Tried == passed
    ->  Endings = [passed-passed]
    ;   Tried == unfinished
    ->  Endings = [endless-unfinished, failed-slow]
    ;   Endings = [failed-Tried, endless-Tried]
    ),
    member(Ending-Result, Endings),
    call(Teller, Number, Ending),
    !,
    Run = run(Number, Result, Closeness, Used, Record).

% A careless edit satisfies a single example too, so then only cheap ones count. That is all the
% more so if the example says little, or if breaking anything under a negation would do.
dearest(Runs, Cost) :-
    (   Runs = [run(Number, _, _, _, Record)],
        example(Number, example(_, Goal, Expectation, _)),
        memberchk(Expectation, [fails, holds(true)])
    ->  (   memberchk(furthest(_, goal(Last)), Record),
            memberchk(Last, [\+ _, not(_)]),
            Expectation \== fails
        ->  Cost = 4
        ;   Expectation \== fails,
            states_result(Goal)
        ->  Cost = 8
        ;   Cost = 5.4
        )
    ;   Cost = 20
    ).

%!  states_result(+Goal) is semidet.
%   The last argument of Goal looks like a result that has been written out.

states_result(Goal) :-
    ground(Goal),
    Goal =.. [_, _|Arguments],
    last(Arguments, Result),
    \+ atom(Result).

% Only the first symptom of each kind is shown.
symptoms(Failing, Namer, Clues, Lines) :-
    findall(Kind-(Own-Shown),
            (   limit(6, distinct(Sort, ( member(Run, Failing), sort_of(Run, Sort) ))),
                arg(1, Run, Number),
                call(Namer, Number, Label),
                once(symptom(Run, Label, Kind, Own, Shown))
            ),
            Symptoms),
    findall(Clue, ( member(_-(Own-_), Symptoms), member(Clue, Own) ), Clues),
    sort(1, @<, Symptoms, Kinds),
    findall(Line, ( member(_-(_-Shown), Kinds), member(Line, Shown) ), Lines).

sort_of(run(Number, Result, _, _, _), Sort) :-
    (   Result == unfinished
    ->  Sort = loop
    ;   Sort = Number
    ).

clue(_, _, _, Symptoms, Clue) :-
    member(Clue, Symptoms).
clue(_, Found, Dearest, _, clue(edit, Place, Weight, Reason)) :-
    limit(30, member(found(Cost, Steps, Changes, complete), Found)),
    Cost =< Dearest + 1,
    aggregate_all(sum(Own), member(edit(Own, _, _), Steps), Plain),
    min(Cost, Plain) =< Dearest,
    is_plausible(Cost, Steps),
    last(Steps, First),
    member(Step, Steps),
    step_place(Step, Place),
    arg(3, Step, Why),
    (   Step == First
    ->  Weight is 80 - 3 * Cost
    ;   Weight is 79.5 - 3 * Cost
    ),
    Reason = corrected(Why, Changes).
clue(Runs, Found, _, _, clue(edit, Place, Weight, Reason)) :-
    limit(300, member(found(Cost, Steps, _, partial(Gain, Mended)), Found)),
    last(Steps, Step),
    step_place(Step, Place),
    length(Steps, Count),
    Weight is (min(Mended, 1) + 4 * Gain) * 5 / (Cost + 2),
    arg(3, Step, Why),
    include(is_failing, Runs, Failing),
    length(Failing, All),
    (   Count =:= 1,
        Mended > 0
    ->  Reason = helps(Why, Mended, All)
    ;   Reason = none
    ).
clue(Runs, _, _, _, clue(Kind, Place, Weight, Reason)) :-
    own_rule(Key, Rule),
    Key = Predicate-_,
    suspicion(Runs, called(Predicate), Called),
    Called > 0,
    (   Kind = coverage,
        leaves(Rule, Leaves),
        nth0(Number, [head|Leaves], _),
        suspicion(Runs, reached(site(Key, Number)), Reached),
        (   Number =:= 0
        ->  Weight is max(2 * Reached, Called)
        ;   Weight is 2 * Reached
        ),
        Reason = "the examples that go wrong depend on this line"-[]
    ;   Kind = barren,
        leaves(Rule, Leaves),
        nth1(Number, Leaves, _-Goal),
        is_barren(Runs, site(Key, Number)),
        Weight = 1,
        Reason = "~w never succeeds"-[Goal]
    ;   Kind = odd,
        oddity(Key, Rule, Number, Oddness, Reason),
        Weight is (0.7 + 0.7 * sign(Number)) * Oddness
    ),
    site_place(site(Key, Number), Place).

% A correction may turn out dearer than its edits looked.
is_plausible(Cost, Steps) :-
    length(Steps, Count),
    Cost =< 6.5 + 4 * Count.

is_barren(Runs, Site) :-
    suspicion(Runs, reached(Site), Reached),
    Reached > 0,
    \+ ( member(run(_, _, _, _, Record), Runs), memberchk(passed(Site), Record) ).

% A missing test of the arguments is a fault of the head, which matches too much.
step_place(edit(_, [Change|_], Why), Place) :-
    Change = Key-Rule,
    (   memberchk(Why, [missing(Goal), near(_, missing(Goal))]),
        Rule = rule(_, Head, _),
        Key = (Module:_)-_,
        '$goal_kind'(Goal, Module, library, _),
        \+ memberchk(Goal, [_ is _, _ = _, label(_), all_different(_)]),
        named_variables(Head, Arguments),
        named_variables(Goal, [Used|Others]),
        subset([Used|Others], Arguments),
        site_place(site(Key, 0), Found)
    ->  Place = Found
    ;   Why = near(Goal, _),
        own_rule(Key, Own),
        leaves(Own, Leaves),
        nth1(Number, Leaves, _-Leaf),
        memberchk(Goal, [Leaf, {Leaf}]),
        site_place(site(Key, Number), Found)
    ->  Place = Found
    ;   change_place(Change, Place)
    ).

ranked(Clues, Suspects) :-
    findall(File-Line-Clue,
            (   member(Clue, Clues),
                arg(2, Clue, Place),
                place_line(Place, File, Line)
            ),
            Keyed),
    keysort(Keyed, Sorted),
    group_pairs_by_key(Sorted, Lines),
    maplist(scored, Lines, Scored),
    sort(1, @>=, Scored, Best),
    most_suspects(Most),
    findall(Suspect, limit(Most, near_the_top(Best, Suspect)), Suspects).

scored(_-Clues, Score-Telling) :-
    sort(3, @>=, Clues, HeaviestFirst),
    sort(1, @<, HeaviestFirst, OfEachKind),
    aggregate_all(sum(Weight), counted_clue(OfEachKind, Weight), Score),
    exclude([clue(_, _, _, none)]>>true, HeaviestFirst, Spoken),
    partition([clue(coverage, _, _, _)]>>true, Spoken, Vague, Precise),
    append(Precise, Vague, InOrder),
    (   InOrder = [Telling|_]
    ->  true
    ;   HeaviestFirst = [clue(_, Place, _, _)|_],
        Telling = clue(edit, Place, 0, "a change here brings the answers nearer"-[])
    ).

% The cost of a correction has allowed for coverage and for what is odd.
counted_clue(Clues, Weight) :-
    member(clue(Kind, _, Weight, _), Clues),
    \+ ( memberchk(Kind, [coverage, odd]),
         memberchk(clue(_, _, _, corrected(_, _)), Clues)
       ).

% Beside a correction, only other corrections are worth a mention.
near_the_top([Top-First|Others], suspect(Place, Text, Replacements)) :-
    margin(Margin),
    exclude([_-clue(coverage, _, _, _)]>>true, Others, Precise),
    member(Score-clue(_, Place, _, Reason), [Top-First|Precise]),
    (   Reason = corrected(_, Changes)
    ->  (   First = clue(_, _, _, corrected(_, Changes))
        ->  true
        ;   Score >= Top - Margin
        ),
        replacements(Changes, Replacements)
    ;   First \= clue(_, _, _, corrected(_, _)),
        Score >= Top - Margin,
        Replacements = []
    ),
    reason_text(Reason, Text).

% Text is a sentence, without its full stop.
reason_text(corrected(Why, _), Text) :-
    reason_text(Why, Text).
reason_text(near(_, Why), Text) :-
    reason_text(Why, Text).
reason_text(helps(Why, Mended, All), Text) :-
    reason_text(Why, Start),
    format(string(Text), "~w (that mends ~d of the ~d failures)", [Start, Mended, All]).
reason_text(changed(Old, New, Note), Text) :-
    (   note_text(Note, Mistake)
    ->  reason_text("~w should be ~w: ~w"-[Old, New, text(Mistake)], Text)
    ;   reason_text("~w should be ~w"-[Old, New], Text)
    ).
reason_text(missing(Goal), Text) :-
    reason_text("the goal ~w is missing"-[Goal], Text).
reason_text(lacks(Predicate), Text) :-
    once(( written_indicator(Predicate, Indicator) ; Predicate = _:Indicator )),
    format(string(Text), "a clause is missing from ~q", [Indicator]).
reason_text(Format-Terms, Text) :-
    maplist(term_text, Terms, Texts),
    format(string(Text), Format, Texts).

term_text(Term, Text) :-
    (   Term = text(Text)
    ->  true
    ;   (   Term = value(Value)
        ->  goal_text(Value, [], 60, Plain)
        ;   source_text(Term, Plain)
        ),
        atomics_to_string(["`", Plain, "`"], Text)
    ).
