% Running all the examples on a version of the program, and comparing it with another.
%
% A run is run(Number, Result, Closeness, Calls, Record), with the result of library(example_runs),
% the inferences that it took, and the record of library(probes).

:- module(version_runs,
          [ first_runs/2,
            later_runs/3,
            rerun/5,
            is_failing/1,
            suspicion/3,
            gain/3,
            mended/3,
            waste/4
          ]).

:- use_module(example_runs).
:- use_module(trials).
:- use_module(work_limits).
:- use_module(written_rules).

% In inferences, for an example on the program as it stands.
first_calls(150_000).
longest_calls(1_500_000).

%!  first_runs(+Numbers, -Runs) is det.
%   Runs are those of the examples with these Numbers, on the program as it stands.

first_runs(Numbers, Runs) :-
    install([]),
    first_calls(Calls),
    maplist(measured(Calls), Numbers, Short),
    longest_calls(Longest),
    foldl(given_longer(Longest), Short, Measured, finite, _),
    recorded([], Measured, Runs).

measured(Calls, Number, run(Number, Result, Closeness, Used, _)) :-
    statistics(inferences, Before),
    run_example(Number, Calls, Result),
    statistics(inferences, After),
    closeness(Result, Closeness),
    (   Result == unfinished
    ->  Used = 0
    ;   Used is After - Before
    ).

% Once one example has been found to be endless, the others get no more time.
given_longer(Calls, Short, Long, Earlier, Next) :-
    (   Earlier == finite,
        Short = run(Number, unfinished, _, _, _),
        has_budget
    ->  measured(Calls, Number, Long),
        (   arg(2, Long, unfinished)
        ->  Next = endless
        ;   Next = finite
        )
    ;   Long-Next = Short-Earlier
    ).

recorded(Changes, Measured, Runs) :-
    probed_version(Changes, Version),
    install(Version),
    maplist(recorded, Measured, Runs).

% Only the steps of its proofs are new in the result of a recorded run, if that gets as far.
recorded(run(Number, Plain, Closeness, Used, _), run(Number, Result, Closeness, Used, Record)) :-
    Calls is min(1_500_000, 20_000 + 30 * Used),
    record_example(Number, Calls, Probed, Record),
    (   Plain-Probed = differs(_, _)-differs(_, _)
    ->  Result = Probed
    ;   Result = Plain
    ).

%!  is_failing(+Run) is semidet.
%   The example of Run does not hold.

is_failing(run(_, Result, _, _, _)) :-
    Result \== passed.

%!  suspicion(+Runs, +Note, -Suspicion) is det.
%   From 0 to 1, how far the runs that have Note in their records are just the failing ones. This is
%   the Ochiai coefficient.

suspicion(Runs, Note, Suspicion) :-
    include(is_failing, Runs, Failing),
    include(has_note(Note), Runs, Using),
    include(is_failing, Using, Both),
    maplist(length, [Failing, Using, Both], [FailingCount, UsingCount, BothCount]),
    Suspicion is BothCount / sqrt(max(1, FailingCount * UsingCount)).

has_note(Note, run(_, _, _, _, Record)) :-
    memberchk(Note, Record).

%!  later_runs(+Changes, +Earlier, -Runs) is det.
%   Runs are those of the same examples as Earlier, once Changes are made.

later_runs(Changes, Earlier, Runs) :-
    install_plain(Changes),
    findall(Run,
            (   member(run(Number, _, _, Used, _), Earlier),
                Calls is 30_000 + 30 * Used,
                measured(Calls, Number, Run)
            ),
            Measured),
    recorded(Changes, Measured, Runs).

%!  rerun(+Changes, +Made, +Runs, +Patience, -Outcome) is det.
%   Outcome is better(Results), with a Number-Closeness for each example, or else unfinished or
%   no_better. Only the examples that the changes Made can affect are run.

rerun(Changes, Made, Runs, Patience, Outcome) :-
    (   catch(install_plain(Changes), error(_, _), fail)
    ->  foldl(most_used, Runs, 0, Most),
        partition(is_failing, Runs, Failing, Passing),
        append(Failing, Passing, InOrder),
        reruns(InOrder, trial(Made, Most, Patience), 0, [], Outcome)
    ;   Outcome = no_better
    ).

most_used(run(_, _, _, Used, _), Before, Most) :-
    Most is max(Before, min(Used, 2000)).

% It gives up as soon as nothing is gained and something is lost, or time is wasted.
reruns([], _, Gain, Results, Outcome) :-
    (   Gain > 0
    ->  msort(Results, Sorted),
        Outcome = better(Sorted)
    ;   Outcome = no_better
    ).
reruns([Run|Runs], Trial, Before, Results, Outcome) :-
    Run = run(Number, Earlier, Old, Used, _),
    (   Earlier == passed,
        Before =< 0
    ->  Outcome = no_better
    ;   is_affected(Trial, Run)
    ->  Trial = trial(_, Most, Patience),
        Calls is min(3_000_000, Patience * (700 + 3 * max(Used, Most))),
        run_example(Number, Calls, Result),
        closeness(Result, Closeness),
        Gain is Before + Closeness - Old,
        (   Result == unfinished,
            (   Gain =< 0
            ;   Old > 0
            )
        ->  Outcome = unfinished
        ;   Gain < 0
        ->  Outcome = no_better
        ;   reruns(Runs, Trial, Gain, [Number-Closeness|Results], Outcome)
        )
    ;   reruns(Runs, Trial, Before, [Number-Old|Results], Outcome)
    ).

% A rule that changes its head may affect any example.
is_affected(trial(Made, _, _), Run) :-
    member((Predicate-_)-Rule, Made),
    (   has_note(called(Predicate), Run)
    ;   Rule = rule(Neck, Head, _),
        rule_predicate(Neck, Head, Indicator),
        Predicate \= _:Indicator
    ),
    !.

%!  gain(+Runs, +Results, -Gain) is det.
%   Gain is how much nearer Results are than Runs, as a part of all that there was to gain.

gain(Runs, Results, Gain) :-
    aggregate_all(sum(Closeness), member(run(_, _, Closeness, _, _), Runs), Old),
    aggregate_all(sum(Closeness), member(_-Closeness, Results), New),
    length(Runs, Count),
    Gain is (New - Old) / (Count - Old).

%!  mended(+Runs, +Results, -Count) is det.
%   Count more examples hold, provided that none has been broken.

mended(Runs, Results, Count) :-
    (   member(run(Number, passed, _, _, _), Runs),
        \+ memberchk(Number-1, Results)
    ->  Count = 0
    ;   include(is_failing, Runs, Failing),
        aggregate_all(count,
                      ( member(run(Own, _, _, _, _), Failing), memberchk(Own-1, Results) ),
                      Count)
    ).

%!  waste(+Changes, +First, +Wishes, -Waste) is det.
%   Waste is the cost of the rules that Changes leave out of use, and of the Wishes that they break.

waste(Changes, First, Wishes, Waste) :-
    findall(run(Number, passed, 1, 2000, _), member(Number, Wishes), Wished),
    install_plain(Changes),
    aggregate_all(count, ( member(Number, Wishes), is_broken(Number) ), Broken),
    append(First, Wished, Measured),
    recorded(Changes, Measured, Runs),
    aggregate_all(sum(Weight), idle_rule(Changes, First, Runs, Weight), Idle),
    Waste is 1.5 * Broken + min(6, Idle).

% A wish leaves an argument open, which a correct program may need to be given.
is_broken(Wish) :-
    run_example(Wish, 20_000, Result),
    \+ memberchk(Result, [passed, threw(error(instantiation_error, _))]).

install_plain(Changes) :-
    version_of(Changes, Version),
    install(Version).

idle_rule(Changes, First, Runs, Weight) :-
    current_rule(Changes, Key, Rule),
    Key = Predicate-_,
    once(( member(Run, First), has_note(called(Predicate), Run) )),
    (   Rule = rule(:-, _, true)
    ->  once(( current_rule(Changes, Predicate-_, Other), Other \= rule(:-, _, true) )),
        Note = reached(site(Key, 0))
    ;   Note = passed(site(Key, end))
    ),
    \+ ( member(Later, Runs), has_note(Note, Later) ),
    (   memberchk(Key-_, Changes)
    ->  Weight = 3
    ;   Weight = 1
    ).
