% Marks one test at a time, in the engine that holds the tests and not the submission.

:- module(marking, []).

:- use_module(library(plunit), []).
:- use_module(library(plunit_judge), []).
:- use_module(library(requirements), []).

:- dynamic
    listed/3,               % listed(Number, Unit, Test)
    opened/2.               % opened(Options, Readiness), for the unit whose setup has run

% Numbers the tests from 0. Each entry is entry(Unit, Name, File, Line, Points, Seconds, Problem).
list_tests(Entries) :-
    retractall(plunit_judge:diagnoses_failures),
    findall(Unit-Test, unblocked_test(Unit, Test), Tests),
    forall(nth0(Number, Tests, Unit-Test), assertz(listed(Number, Unit, Test))),
    maplist(entry, Tests, Entries).

unblocked_test(Unit, Test) :-
    plunit:unit(Unit, UnitOptions),
    \+ plunit_judge:blocked(UnitOptions, _),
    unit_context(Unit, _, context(Module, _)),
    plunit:numbered_test(Module, _, _, Test),
    arg(4, Test, Options),
    \+ plunit_judge:blocked(Options, _).

entry(Unit-test(Name, File, Line, Options, _, Names), Entry) :-
    Entry = entry(Unit, Title, File, Line, Points, Seconds, Problem),
    format(string(Title), "~w", [Name]),
    option(points(Points), Options, 1),
    option(timeout(Seconds), Options, none),
    (   plunit_judge:unknown_option(Options, Names, Text)
    ->  Problem = Text
    ;   Problem = ""
    ).

unit_context(Unit, Seconds, context(Module, Seconds)) :-
    atom_concat(plunit_, Unit, Module).

declarations(Required, Forbidden, Provided, Routed) :-
    requirements:declarations(required, Required),
    requirements:declarations(forbidden, Forbidden),
    requirements:declarations(provided, Indicators),
    maplist(provided_clauses, Indicators, Provided),
    remote_calls:routed_builtins(Routed).

provided_clauses(Name/Arity, Name/Arity-Clauses) :-
    functor(Head, Name, Arity),
    (   current_predicate(user:Name/Arity)
    ->  findall(Clause, ( clause(user:Head, Body), rule_or_fact(Head, Body, Clause) ), Clauses)
    ;   Message = 'tests_provide/1 names it, so the tests must define it outside their units',
        throw(error(existence_error(definition, Name/Arity), context(_, Message)))
    ).

rule_or_fact(Head, Body, Clause) :-
    (   Body == true
    ->  Clause = Head
    ;   Clause = (Head :- Body)
    ).

open_unit(Unit, Seconds) :-
    retractall(opened(_, _)),
    plunit:unit(Unit, Options),
    unit_context(Unit, Seconds, Context),
    plunit_judge:prepare(Context, Options, Readiness),
    assertz(opened(Options, Readiness)).

close_unit(Unit, Seconds) :-
    retract(opened(Options, ready)),
    unit_context(Unit, Seconds, Context),
    plunit_judge:clean_up(Context, Options).

% A test with forall has a result for each instance.
mark(Number, Seconds, Result, Text) :-
    listed(Number, Unit, Test),
    unit_context(Unit, Seconds, Context),
    set_random(seed(Number)),
    (   opened(_, ready)
    ->  (   plunit_judge:judge(Context, Test, Judged)
        *-> true
        ;   Judged = failed-[forall-"there is no instance to try"]
        )
    ;   opened(_, Judged)
    ->  true
    ;   Judged = failed-[setup-"it was cut short"]
    ),
    (   '$take_breach'(Breach)
    ->  Verdict = failed-[got-Breach]
    ;   Verdict = Judged
    ),
    result(Number, Verdict, Result, Text).

cut_short(Number, Reason, Result, Text) :-
    result(Number, failed-[got-Reason], Result, Text).

result(Number, Status-Whole, Result, Text) :-
    maplist(plunit_judge:abridged, Whole, Details),
    listed(Number, Unit, test(Name, File, Line, _, _, _)),
    Result = result(Unit, Name, File, Line, Status, Details),
    plunit:result_text(Result, Text).
