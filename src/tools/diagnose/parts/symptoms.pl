% What the run of a failing example says about where the fault is, without changing the program.
%
% A clue is clue(Kind, Place, Weight, Reason), and a reason is Format-Terms.

:- module(symptoms, [symptom/5]).

:- use_module(library(phrasing)).
:- use_module(example_runs).
:- use_module(mended_text).
:- use_module(nearest).
:- use_module(rule_edits).
:- use_module(source_terms).
:- use_module(trials).
:- use_module(work_limits).
:- use_module(written_rules).

% A part of the program that runs for so many inferences is taken to loop as the whole does.
loop_calls(20_000).

%!  symptom(+Run, +Label, -Kind, -Clues, -Lines) is semidet.
%   Lines show more of the symptom of Run, whose example is called Label.

symptom(run(_, threw(Ball), _, _, Record), _, error, Clues, []) :-
    memberchk(running(Site), Record),
    message_to_string(Ball, Message),
    split_string(Message, "\n", " .", [First|_]),
    findall(clue(error, Place, 4.5, "~w raises an error: ~w"-[Goal, text(First)]),
            site_goal(Site, Goal, Place),
            Clues).
symptom(run(Number, unfinished, _, _, Record), Label, loop, Clues, Lines) :-
    looping_part(Number, Record, Part),
    Part \== [],
    findall(Clue, loop_clue(Part, Record, Clue), All),
    (   include([clue(_, _, Weight, _)]>>(Weight > 5), All, [Generator|_])
    ->  Clues = [Generator]
    ;   Clues = All
    ),
    foldl(part_lines, Part, Rows, []),
    format(string(Heading), "This much of the program is enough to keep ~w from ending:", [Label]),
    Lines = [Heading|Rows].
symptom(run(_, differs(Found, Wanted), _, _, Record), Label, Kind, Clues, Lines) :-
    (   duplicate(Found, Wanted, Answer, One, Other),
        parting(One, Other, Shared, Left, Right)
    ->  Kind = duplicate,
        parting_clues(Shared, Left, Right, Clues),
        parting_lines(Label, Answer, Shared, Left, Right, Lines)
    ;   member(Answer-Steps, Found),
        \+ ( member(Right, Wanted), Right =@= Answer )
    ->  Kind-Lines = wrong-[],
        findall(Clue, proof_clue(Steps, Label, Clue), Clues)
    ;   Kind-Lines = failure-[],
        memberchk(furthest(Site, Event), Record),
        findall(Clue, failure_clue(Event, Site, Clue), Clues)
    ).

site_goal(site(Key, Number), Goal, Place) :-
    site_place(site(Key, Number), Place),
    own_rule(Key, Rule),
    Rule = rule(Neck, Head, _),
    leaves(Rule, Leaves),
    nth0(Number, [Neck-Head|Leaves], _-Goal).

% Failures and wrong answers

failure_clue(goal(Goal), Site, clue(failure, Place, 1.2, Reason)) :-
    site_goal(Site, _, Place),
    Reason = "the search gets furthest here, where ~w fails"-[value(Goal)].
failure_clue(call(Predicate, Goal), Site, clue(failure, Place, Weight, Reason)) :-
    (   site_place(site(Predicate-1, 0), Place),
        Weight = 3,
        Reason = "a clause is missing, it seems: none matches ~w"-[value(Goal)]
    ;   site_goal(Site, _, Place),
        Weight = 1,
        Reason = "no clause matches this call, which comes as ~w"-[value(Goal)]
    ;   predicate_clauses(Predicate, Clauses),
        nearest_clause(Goal, [], Clauses, clause(_, _, Place, _, _), Difference),
        site_place(site(Predicate-_, 0), Place),
        Weight = 2,
        Reason = "this head does not match ~w: ~w"-[value(Goal), text(Difference)]
    ).
failure_clue(goal(_), site(Predicate-_, _), clue(failure, Place, 1.3, Reason)) :-
    site_place(site(Predicate-1, 0), Place),
    written_indicator(Predicate, Indicator),
    Reason = "a clause is missing, it seems: the search gets furthest in ~w"-[Indicator].

% A rule is more often wrong than a fact.
proof_clue(Steps, Label, clue(wrong, Place, Weight, Reason)) :-
    setof(Site, Serial^Step^( member(Serial-Step, Steps), step_site(Step, Site) ), Sites),
    member(Site, Sites),
    Site = site(Predicate-_, _),
    once(( own_rule(Predicate-_, Rule), Rule \= rule(_, _, true) )),
    site_place(Site, Place),
    Site = site(Key, _),
    (   site_place(site(Key, 1), _)
    ->  Weight = 0.8
    ;   Weight = 0.75
    ),
    Reason = "the proof of the wrong answer in ~w uses this line"-[text(Label)].

step_site(entered(Key), site(Key, 0)).
step_site(started(Site), Site).
step_site(answered(Site), Site).

% Duplicates

duplicate(Found, Wanted, Answer, One, Other) :-
    append(_, [Answer-One|Later], Found),
    member(Same-Other, Later),
    Same =@= Answer,
    include(=@=(Answer), Wanted, Times),
    Times \= [_, _|_],
    \+ ( Times == [], Wanted \== [], \+ ground(Answer) ),
    !.

% Shared has the steps that both proofs start with, newest first.
parting(One, Other, Shared, Left, Right) :-
    reverse(One, First),
    reverse(Other, Second),
    parting(First, Second, [], Shared, Left, Right).

parting([Step|First], [Next|Second], Before, Shared, Left, Right) :-
    (   Step == Next
    ->  Step = _-Taken,
        parting(First, Second, [Taken|Before], Shared, Left, Right)
    ;   Shared = Before,
        Step-Next = (_-Left)-(_-Right)
    ).

parting_clues(Shared, Left, Right, Clues) :-
    findall(Clue, parting_clue(Shared, Left, Right, Clue), Clues).

parting_clue([started(Site)|_], _, Right, clue(duplicate, Place, Weight, Reason)) :-
    site_goal(Site, Goal, Place),
    (   Right = entered(Key),
        Key = Predicate-_,
        own_rule(Predicate-_, Rule),
        Rule \= rule(_, _, true)
    ->  Weight = 0.5
    ;   Weight = 3
    ),
    Reason = "~w holds in two ways, which lead to the same answer"-[Goal].
parting_clue(_, Left, Right, clue(duplicate, Place, Weight, Reason)) :-
    Left \== Right,
    member(Own-Other-Weight, [Right-Left-2.5, Left-Right-2]),
    maplist(step_site, [Own, Other], Sites),
    maplist(site_place, Sites, [Place, OtherPlace]),
    place_name(OtherPlace, Name),
    Reason = "this and ~w both apply, and lead to the same answer"-[text(Name)].

parting_lines(Label, Answer, Shared, Left, Right, [Heading|Rows]) :-
    goal_text(Answer, [], 50, Text),
    (   Shared = [started(Site)|_],
        site_goal(Site, Goal, Place)
    ->  source_text(Goal, Written),
        place_name(Place, Name),
        format(string(Where), " at `~w`, ~w", [Written, Name])
    ;   Where = ""
    ),
    format(string(Heading), "In ~w, the answer ~w comes twice. Its two proofs part~w:",
           [Label, Text, Where]),
    (   Left == Right
    ->  Rows = ["  that goal has more than one answer"]
    ;   convlist(step_row, [Left, Right], Rows)
    ).

step_row(Step, Row) :-
    step_site(Step, Site),
    site_place(Site, Place),
    place_rows(Place, "", [Row|_], []).

% Loops
%
% A clause that is made to fail at some point can do no more than it did. So if the example still
% does not end, then what comes after that point has no part in the loop.

% Part has a Key-Count for each rule that is needed, with how many of its goals are.
looping_part(Number, Record, Part) :-
    findall(Key, ( member(reached(site(Key, 0)), Record), own_rule(Key, _) ), Keys),
    partition([Key]>>own_rule(Key, rule(:-, _, true)), Keys, Facts, Rules),
    partition(is_finished(Record), Rules, Finished, Unfinished),
    append([Finished, Unfinished, Facts], InOrder),
    foldl(cut_short(Number), InOrder, []-[], _-Needed),
    map_list_to_pairs([Key-_, Place]>>site_place(site(Key, 0), Place), Needed, Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Part).

is_finished(Record, Key) :-
    memberchk(passed(site(Key, end)), Record).

cut_short(Number, Key, Changes-Needed, NewChanges-NewNeeded) :-
    own_rule(Key, rule(Neck, Head, Body)),
    comma_list(Body, Goals),
    (   append(Kept, Dropped, Goals),
        \+ memberchk(!, Dropped),
        has_budget,
        (   Neck == (-->)
        ->  append(Kept, [{fail}], Failing)
        ;   append(Kept, [fail], Failing)
        ),
        sequence(Neck, Failing, Shorter),
        NewChanges = [Key-rule(Neck, Head, Shorter)|Changes],
        version_of(NewChanges, Version),
        install(Version),
        loop_calls(Calls),
        run_example(Number, Calls, unfinished)
    ->  length(Kept, Count)
    ;   NewChanges = Changes,
        Count = all
    ),
    (   Count == 0
    ->  NewNeeded = Needed
    ;   NewNeeded = [Key-Count|Needed]
    ).

% The last goal that a rule needs is one that does not end, and most likely where it recurs.
loop_clue(Part, Record, clue(loop, Place, Weight, Reason)) :-
    member(Key-Count, Part),
    own_rule(Key, Rule),
    Rule = rule(Neck, Head, Body),
    comma_list(Body, Goals),
    (   Count == all
    ->  Kept = Body
    ;   length(Start, Count),
        append(Start, _, Goals),
        comma_list(Kept, Start)
    ),
    Kept \== true,
    leaves(rule(Neck, Head, Kept), Leaves),
    nth1(Number, Leaves, _-Goal),
    memberchk(reached(site(Key, Number)), Record),
    site_place(site(Key, Number), Place),
    (   same_predicate(Goal, Head)
    ->  Weight = 4,
        recursion_reason(Goal, Reason)
    ;   Count \== all,
        length(Leaves, Number)
    ->  (   Key = (Module:_)-_,
            nth1(Number, Leaves, (:-)-_),
            '$goal_kind'(Goal, Module, library, _)
        ->  Weight = 5.5,
            Reason = "~w does not end, or has no last answer"-[Goal]
        ;   memberchk(passed(site(Key, Number)), Record)
        ->  Weight = 4.6,
            Reason = "~w has answers, but the search for more of them does not end"-[Goal]
        ;   Weight = 3,
            Reason = "the search does not end inside ~w"-[Goal]
        )
    ;   Count == all,
        Weight = 0.5,
        Reason = "~w is part of a search that does not end"-[Goal]
    ).

recursion_reason(Goal, Reason) :-
    (   unworked_step(Goal, Sum)
    ->  Reason = "~w is passed on unevaluated, so the recursion never reaches a number"-[Sum]
    ;   Reason = "the recursion through ~w does not end"-[Goal]
    ).

part_lines(Key-Count, Rows, Rest) :-
    rule_source(Key, _, at(File, Start, End)-Layouts, _),
    (   integer(Count),
        Layouts = [_, Layout],
        own_rule(Key, rule(_, _, Body)),
        Body \== true,
        goal_end(Count, Body, Layout, Last)
    ->  place_rows(at(File, Start, Last), ", ...", Rows, Rest)
    ;   place_rows(at(File, Start, End), ".", Rows, Rest)
    ).

% Fails for the last goal.
goal_end(Count, (_, Body), _-[at(_, _, Own)-_, Layout], End) :-
    (   Count =:= 1
    ->  End = Own
    ;   Fewer is Count - 1,
        goal_end(Fewer, Body, Layout, End)
    ).

place_rows(Place, Ending, Rows, Rest) :-
    '$place_source'(Place, Source),
    string_concat(Source, Ending, Text),
    split_string(Text, "\n", "\r", Lines),
    place_line(Place, File, First),
    findall(Row,
            (   nth0(Offset, Lines, Line),
                Number is First + Offset,
                line_name(File, Number, Name),
                format(string(Row), "  ~w  ~w", [Name, Line])
            ),
            Rows,
            Rest).
