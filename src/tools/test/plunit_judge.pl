% Running the tests of a unit, and comparing what they do with what their options expect.
%
% A test is test(Name, File, Line, Options, Body, VariableNames). Its verdict is
% Status-Details, where Details is a list of Label-Text.

:- module(plunit_judge, [judge_unit/5]).

:- use_module(library(phrasing)).
:- use_module(library(snapshot)).

:- meta_predicate
    judge_unit(+, +, 1, -, -).

% A grader has no program here to diagnose, and takes the first of these away.
:- dynamic diagnoses_failures/0, notes_coverage/0.

diagnoses_failures.

% A test that is stopped after so many answers more than it expects is taken to have no last one.
endless_surplus(100).

% A report shows so many characters of a text that may be of any length.
longest_detail(2000).

%!  judge_unit(+Context, +Options, :Tests, -Test, -Verdict) is nondet.
%   Runs each Test that call(Tests, Test) gives, in context(Module, Seconds), for plunit.

judge_unit(Context, Options, Tests, Test, Verdict) :-
    prepare(Context, Options, Readiness),
    (   Readiness == ready
    ->  call_cleanup(( call(Tests, Test), judge(Context, Test, Verdict) ),
                     clean_up(Context, Options))
    ;   call(Tests, Test),
        Verdict = Readiness
    ).

% Readiness is ready once the setup has run, or else the verdict that stands in for a run.
prepare(_, Options, skipped-[blocked-Text]) :-
    blocked(Options, Reason),
    !,
    format(string(Text), "~w", [Reason]).
prepare(Context, Options, Readiness) :-
    run_option(Context, condition, Options, Condition),
    (   Condition == failed
    ->  Readiness = skipped-[]
    ;   broken(condition, Condition, Verdict)
    ->  Readiness = Verdict
    ;   run_option(Context, setup, Options, Setup),
        (   broken(setup, Setup, Verdict)
        ->  Readiness = Verdict
        ;   Readiness = ready
        )
    ).

blocked(Options, Reason) :-
    (   memberchk(blocked(Reason), Options)
    ->  true
    ;   memberchk(fixme(Reason), Options)
    ).

clean_up(Context, Options) :-
    run_option(Context, cleanup, Options, _).

run_option(Context, Name, Options, Outcome) :-
    Option =.. [Name, Goal],
    (   memberchk(Option, Options)
    ->  covered_attempt(Context, Goal, Outcome, _)
    ;   Outcome = succeeded(det)
    ).

broken(Stage, Outcome, failed-[Stage-Text]) :-
    Outcome \= succeeded(_),
    outcome_text(Outcome, Text).

judge(context(Module, Allowed), test(_, _, _, Options, Body, Names), Verdict) :-
    option(timeout(Wanted), Options, Allowed),
    Seconds is min(Wanted, Allowed),
    Context = context(Module, Seconds),
    (   unknown_option(Options, Names, Text)
    ->  Verdict = failed-[option-Text, problem-"this is not an option of a test"]
    ;   memberchk(forall(Generator), Options),
        \+ memberchk(blocked(_), Options)
    ->  judge_each(Context, Generator, Options, Body, Names, Verdict)
    ;   judge_once(Context, Options, Body, Names, Verdict)
    ).

unknown_option(Options, Names, Text) :-
    member(Option, Options),
    \+ known(Option),
    shown(Option, Names, Text).

known(Option) :-
    callable(Option),
    (   expectation(Option, _)
    ->  true
    ;   Option = points(Points)
    ->  number(Points),
        Points >= 0,
        Points =< 1_000_000
    ;   functor(Option, Name, _),
        memberchk(Name, [nondet, forall, setup, cleanup, condition, blocked, fixme, timeout, sto])
    ).

judge_each(Context, Generator, Options, Body, Names, Verdict) :-
    term_variables(Generator, Variables),
    covered_attempt(Context, findall(Variables, Generator, Instances), Outcome, _),
    (   broken(forall, Outcome, Broken)
    ->  Verdict = Broken
    ;   member(Variables, Instances),
        shown(Generator, Names, Instance),
        judge_once(Context, Options, Body, Names, Status-Details),
        (   Details == []
        ->  Verdict = Status-[]
        ;   Verdict = Status-[for-Instance|Details]
        )
    ).

judge_once(Context, Options, Body, Names, Verdict) :-
    prepare(Context, Options, Readiness),
    (   Readiness == ready
    ->  convlist(expectation, Options, Expectations),
        run_body(Context, Expectations, Options, Body, Names, Verdict),
        clean_up(Context, Options)
    ;   Verdict = Readiness
    ).

expectation(true, holds(true)).
expectation(true(Check), holds(Check)).
expectation(fail, fails).
expectation(false, fails).
expectation(throws(Ball), throws(Ball)).
expectation(exception(Ball), throws(Ball)).
expectation(error(Formal), throws(error(Formal, _))).
expectation(error(Formal, Context), throws(error(Formal, Context))).
expectation(all(Check), answers(=, Check)).
expectation(set(Check), answers(sort, Check)).
expectation(Check, holds(Check)) :-
    comparison(Check, _, _, _).

comparison(Check, Operator, Actual, Expected) :-
    compound(Check),
    Check =.. [Operator, Actual, Expected],
    memberchk(Operator, [=, ==, =:=, =@=]).

% Running

run_body(Context, Expectations, Options, Body, Names, Verdict) :-
    plan(Expectations, Body, Goal, Expected),
    (   diagnoses_failures
    ->  database_state(Before)
    ;   Before = none
    ),
    Rerun = rerun(Body, Before),
    covered_attempt(Context, Goal, Outcome, Printed),
    abridged(output-Printed, Output),
    (   fault(Expected, Outcome, Context, Rerun, Names, Details)
    ->  missing_answers(Expected, Context, Rerun, Names, Why),
        append(Details, [why-Why, Output], All),
        exclude(empty_detail, All, Given),
        Verdict = failed-Given
    ;   Outcome == succeeded(nondet),
        \+ memberchk(nondet, Options)
    ->  Verdict = passed-[warning-"it left a choice point; add the option nondet if that is meant"]
    ;   Verdict = passed-[]
    ).

% A test of all answers that finds none has a failure to look into as well.
missing_answers(Expected, Context, Rerun, Names, Why) :-
    (   Expected = answers(Check, _),
        arg(1, Check, Found),
        Found == []
    ->  diagnosis(failed, Context, Rerun, Names, Why)
    ;   Why = ""
    ).

empty_detail(_-"").

abridged(Label-Text, Label-Abridged) :-
    longest_detail(Longest),
    (   sub_string(Text, 0, Longest, Left, Start),
        Left > 0
    ->  format(string(Abridged), "~w... (and ~D more characters)", [Start, Left])
    ;   Abridged = Text
    ).

% A test of all answers is a test of the one answer of findall/3.
plan(Expectations, Body, Goal, answers(Check, Counter)) :-
    memberchk(answers(Arrange, Written), Expectations),
    Written =.. [Operator, Template, List],
    !,
    Counter = count(0),
    Goal = ( findall(Template, ( Body, plunit_judge:count_answer(Counter) ), Found),
             call(Arrange, Found, Actual)
           ),
    call(Arrange, List, Expected),
    Check =.. [Operator, Actual, Expected].
plan(Expectations, Body, Body, Expected) :-
    member(Expected, [fails, throws(_)]),
    memberchk(Expected, Expectations),
    !.
plan(Expectations, Body, Body, holds(Checks)) :-
    maplist(arg(1), Expectations, Checks).

count_answer(Counter) :-
    arg(1, Counter, Count),
    Next is Count + 1,
    nb_setarg(1, Counter, Next).

covered_attempt(Context, Goal, Outcome, Output) :-
    (   notes_coverage
    ->  Context = context(Module, _),
        '$coverage_listener'(Handle),
        attempt(Context, ports:listen(Module:Goal, Handle), Outcome, Output)
    ;   attempt(Context, Goal, Outcome, Output)
    ).

attempt(context(Module, Seconds), Goal, Outcome, Output) :-
    with_output_to(string(Output),
                   ( '$limit_output'(Limit),
                     timed_outcome(Module:Goal, Seconds, Ending)
                   )),
    (   string_length(Output, Length),
        Length > Limit
    ->  Outcome = flooded(Limit)
    ;   Outcome = Ending
    ).

timed_outcome(Goal, Seconds, Outcome) :-
    catch(call_with_time_limit(Seconds, first_outcome(Goal, Outcome)),
          Ball,
          thrown(Ball, Seconds, Outcome)).

first_outcome(Goal, Outcome) :-
    (   call_cleanup(Goal, Exhausted = true),
        (   Exhausted == true
        ->  Outcome = succeeded(det)
        ;   Outcome = succeeded(nondet)
        )
    ->  true
    ;   Outcome = failed
    ).

thrown(Ball, Seconds, Outcome) :-
    (   Ball == time_limit_exceeded
    ->  Outcome = timed_out(Seconds)
    ;   Outcome = threw(Ball)
    ).

% Comparing

fault(fails, Outcome, _, _, _, [expected-"failure", got-Text]) :-
    Outcome \== failed,
    outcome_text(Outcome, Text).
fault(throws(Ball), Outcome, _, _, Names, [expected-Expected, got-Text]) :-
    \+ subsumes_term(threw(Ball), Outcome),
    \+ ( Ball == time_limit_exceeded, Outcome = timed_out(_) ),
    shown(Ball, Names, Shown),
    string_concat("the exception ", Shown, Expected),
    outcome_text(Outcome, Text).
fault(answers(Check, count(Count)), Outcome, Context, Rerun, Names, Details) :-
    (   Count > 0,
        is_unfinished(Outcome)
    ->  arg(2, Check, Expected),
        shown(Expected, Names, Text),
        unfinished_answers(Count, Expected, Outcome, Context, Rerun, Names, Others),
        Details = [expected-Text|Others]
    ;   fault(holds([Check]), Outcome, Context, Rerun, Names, Details)
    ).
fault(holds(Checks), succeeded(_), Context, _, Names, Details) :-
    unmet(Checks, Context, Check),
    (   comparison(Check, _, Actual, Expected)
    ->  shown(Expected, Names, ExpectedText),
        shown(Actual, Names, ActualText),
        Details = [expected-ExpectedText, got-ActualText]
    ;   shown(Check, Names, Text),
        Details = [expected-Text, got-"it does not hold"]
    ).
fault(holds(_), Outcome, Context, Rerun, Names, [expected-"success", got-Text, why-Why]) :-
    Outcome \= succeeded(_),
    outcome_text(Outcome, Text),
    (   (   Outcome == failed
        ;   is_unfinished(Outcome)
        )
    ->  diagnosis(Outcome, Context, Rerun, Names, Why)
    ;   Why = ""
    ).

is_unfinished(timed_out(_)).
is_unfinished(flooded(_)).
is_unfinished(threw(error(resource_error(_), _))).

unfinished_answers(Count, Expected, Outcome, Context, rerun(Body, Before), Names, Details) :-
    counted(Count, answer, Answers),
    endless_surplus(Surplus),
    (   is_list(Expected),
        length(Expected, Wanted),
        Count > Wanted + Surplus
    ->  format(string(Text), "answers that never seem to end: it was stopped after ~w", [Answers]),
        Details = [got-Text]
    ;   outcome_text(Outcome, Ending),
        format(string(Text), "~w, and then ~w", [Answers, Ending]),
        diagnosis(Outcome, Context, rerun((Body, fail), Before), Names, Why),
        Details = [got-Text, why-Why]
    ).

% The body runs again on the database that it first met, and not on the one that it has left.
diagnosis(_, _, _, _, "") :-
    \+ diagnoses_failures,
    !.
diagnosis(Outcome, Context, rerun(Body, Before), Names, Text) :-
    Context = context(Module, _),
    Diagnose = why_not:diagnosis(Module:Body, Names, Again, Lines),
    restoring_database(( restore_database(Before),
                         attempt(Context, Diagnose, Ending, _)
                       )),
    (   Ending \= succeeded(_)
    ->  Text = ""
    ;   Outcome == failed,
        memberchk(Again, [succeeded, threw(_), halts])
    ->  Text = "a second run went differently, so it depends on chance, input or a file"
    ;   with_output_to(string(Text), maplist(writeln, Lines))
    ).

unmet([Check|Checks], Context, Unmet) :-
    covered_attempt(Context, Check, Outcome, _),
    (   Outcome = succeeded(_)
    ->  unmet(Checks, Context, Unmet)
    ;   Unmet = Check
    ).

outcome_text(succeeded(_), "success").
outcome_text(failed, "failure").
outcome_text(timed_out(Seconds), Text) :-
    format(string(Text), "no result within the time limit of ~w s", [Seconds]).
outcome_text(flooded(Limit), Text) :-
    format(string(Text), "a flood of output: more than ~D characters", [Limit]).
outcome_text(threw(Ball), Text) :-
    (   subsumes_term(error(assertion_error(_, _), _), Ball)
    ->  Ball = error(assertion_error(Reason, Goal), _),
        assertion_text(Reason, Goal, Text)
    ;   subsumes_term(error(_, _), Ball)
    ->  arg(1, Ball, Formal),
        shown(Formal, [], Shown),
        message_to_string(Ball, Message),
        (   sub_string(Message, _, _, _, Shown)
        ->  format(string(Text), "the error ~w", [Message])
        ;   format(string(Text), "the error ~w~n~w", [Shown, Message])
        )
    ;   shown(Ball, [], Shown),
        string_concat("the exception ", Shown, Text)
    ).

assertion_text(Reason, Goal, Text) :-
    strip_module(Goal, _, Plain),
    goal_text(Plain, [], 70, Shown),
    (   Reason == fail
    ->  format(string(Text), "the assertion ~w does not hold", [Shown])
    ;   outcome_text(threw(Reason), Error),
        format(string(Text), "in the assertion ~w, ~w", [Shown, Error])
    ).

% Variables go by the names they have in the test, and otherwise by _.
shown(Term, Names, Text) :-
    copy_term_nat(Term-Names, Copy-Bindings),
    maplist(apply_name, Bindings),
    term_variables(Copy, Nameless),
    maplist(=('$VAR'('_')), Nameless),
    format(string(Text), "~W", [Copy, [quoted(true), numbervars(true), spacing(next_argument)]]).

apply_name(Name = Variable) :-
    ignore(Variable = '$VAR'(Name)).
