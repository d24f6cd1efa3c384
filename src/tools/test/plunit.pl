% Unit tests in the syntax of SWI-Prolog's plunit:
%
%     :- begin_tests(lists).
%     test(reverses, Reversed == [b, a]) :-
%         reverse([a, b], Reversed).
%     :- end_tests(lists).
%
% The loader puts the clauses of a unit into the module plunit_<unit>.

:- module(plunit,
          [ begin_tests/1, begin_tests/2, end_tests/1, run_tests/0, run_tests/1,
            set_test_options/1
          ]).

:- dynamic
    unit/2,                 % unit(Unit, Options)
    started/2,              % started(Test, Result): the tests of this run, newest first
    time_limit/1.

default_time_limit(10).

%!  begin_tests(+Unit) is det.
%   Starts a unit: the clauses of test/1 and test/2 up to end_tests/1 are its tests.

begin_tests(Unit) :-
    begin_tests(Unit, []).

%!  begin_tests(+Unit, +Options) is det.
%   As begin_tests/1, with setup(Goal), cleanup(Goal), condition(Goal) or blocked(Reason).

begin_tests(Unit, Options) :-
    must_be(list, Options),
    retractall(unit(Unit, _)),
    assertz(unit(Unit, Options)).

%!  end_tests(+Unit) is det.
%   Ends the unit that begin_tests/1 started.

end_tests(Unit) :-
    require_unit(Unit).

require_unit(Unit) :-
    (   unit(Unit, _)
    ->  true
    ;   existence_error(unit_test, Unit)
    ).

%!  set_test_options(+Options) is det.
%   The option timeout(Seconds) sets the time that run_tests/0 allows each test.

set_test_options(Options) :-
    (   option(timeout(Seconds), Options)
    ->  must_be(number, Seconds),
        asserta(time_limit(Seconds))
    ;   true
    ).

%!  run_tests is semidet.
%   Runs every loaded test, reports on those that fail, and succeeds if none does.

run_tests :-
    run_tests(_).

%!  run_tests(?Which) is semidet.
%   As run_tests/0, for a Unit, for Unit:Test, or for a list of these.

run_tests(Which) :-
    (   time_limit(Seconds)
    ->  true
    ;   default_time_limit(Seconds)
    ),
    start_run,
    findall(Verdict, reported_verdict(Which, Seconds, Verdict), Verdicts),
    maplist(arg(3), Verdicts, Statuses),
    (   memberchk(failed, Statuses)
    ->  diagnose:tests_diagnosis(Verdicts, Diagnosis),
        write(Diagnosis)
    ;   true
    ),
    print_totals(Statuses),
    \+ memberchk(failed, Statuses).

reported_verdict(Which, Seconds, verdict(File, Line, Status, Got)) :-
    run_result(Which, [], Seconds, Result),
    print_result(Result),
    flush_output,
    Result = result(_, _, File, Line, Status, Details),
    once(( member(got-Got, Details) ; Got = "" )).

% Results
%
% Each is result(Unit, Name, File, Line, Status, Details), where Status is passed, failed or
% skipped, and Details is a list of Label-Text. The toplevel reads them from here too.

start_run :-
    retractall(started(_, _)),
    retractall(plunit_judge:notes_coverage).

% A run of all the tests starts with the requirements that the program does not meet.
run_result(Which, Patterns, Seconds, Result) :-
    (   var(Which),
        Patterns == [],
        \+ started(_, _),
        requirements:breaches(Breaches),
        member(breach(Predicate, File, Line, Text), Breaches),
        Result = result(requirements, Predicate, File, Line, failed, [got-Text])
    ;   test_result(Which, Patterns, Seconds, Result)
    ).

% A test that has been started is passed over, so a run that was cut short can be taken up again.
test_result(Which, Patterns, Seconds, result(Unit, Name, File, Line, Status, Details)) :-
    selection(Which, Unit, Name),
    unit(Unit, Options),
    atom_concat(plunit_, Unit, Module),
    findall(Number-Test, numbered_test(Module, Name, Number, Test), All),
    include(is_named(Patterns, Unit), All, Named),
    exclude(has_started(Unit), Named, Waiting),
    Waiting \== [],
    judge_unit(context(Module, Seconds), Options, start(Unit, Waiting), Test, Status-Details),
    Test = test(Name, File, Line, _, _, _).

% A pattern is the text of Unit, of Name or of Unit:Name. With none, every test is meant.
is_named([], _, _) :-
    !.
is_named(Patterns, Unit, _-test(Name, _, _, _, _, _)) :-
    member(Format, ["~w~i", "~i~w", "~w:~w"]),
    format(string(Pattern), Format, [Unit, Name]),
    memberchk(Pattern, Patterns),
    !.

has_started(Unit, Number-_) :-
    started(Unit:Number, _).

start(Unit, Tests, Test) :-
    member(Number-Test, Tests),
    Test = test(Name, File, Line, _, _, _),
    asserta(started(Unit:Number, result(Unit, Name, File, Line, failed, _))).

first_result(Seconds, Patterns, NotesCoverage, Result, Text) :-
    start_run,
    (   NotesCoverage == true
    ->  assertz(plunit_judge:notes_coverage)
    ;   true
    ),
    next_result(Seconds, Patterns, Result, Text).

next_result(Seconds, Patterns, Result, Text) :-
    run_result(_, Patterns, Seconds, Result),
    result_text(Result, Text).

% The result of the test that was running when the run was cut short.
cut_short(Reason, Result, Text) :-
    started(Test, Result),
    !,
    \+ started(blamed(Test), _),
    assertz(started(blamed(Test), none)),
    arg(6, Result, [got-Reason]),
    result_text(Result, Text).

selection(Which, Unit, Name) :-
    (   var(Which)
    ->  true
    ;   is_list(Which)
    ->  member(One, Which),
        selection(One, Unit, Name)
    ;   Which = Unit:Names
    ->  require_unit(Unit),
        flatten(Names, Flat),
        member(Name, Flat)
    ;   require_unit(Which),
        Unit = Which
    ).

numbered_test(Module, Name, Number, Test) :-
    findall(Stored, stored_test(Module, Stored), Tests),
    sort(3, @=<, Tests, ByLine),
    nth1(Number, ByLine, Test),
    arg(1, Test, Name).

stored_test(Module, test(Name, File, Line, Options, Body, Names)) :-
    member(Head-Written, [test(Name)-[], test(Name, Written)-Written]),
    clause(Module:Head, _, Reference),
    '$clause_names'(Reference, Head, Body, Names),
    clause_property(Reference, file(File)),
    clause_property(Reference, line_count(Line)),
    flatten(Written, Options).

% Reporting

result_text(Result, Text) :-
    with_output_to(string(Text), print_result(Result)).

print_result(result(_, _, _, _, _, [])) :-
    !.
print_result(result(Unit, Name, File, Line, Status, Details)) :-
    format("~N~w:~d: test ~q:~q ~w~n", [File, Line, Unit, Name, Status]),
    maplist(print_detail, Details).

% One diagnosis of all the failures is printed in place of these.
print_detail(why-_) :-
    !.
print_detail(Label-Text) :-
    split_string(Text, "", "\n", [Trimmed]),
    split_string(Trimmed, "\n", "", [First|Rest]),
    format("    ~w: ~t~14|~w~n", [Label, First]),
    forall(member(Line, Rest), format("~t~14|~w~n", [Line])).

print_totals(Statuses) :-
    occurrences_of_var(passed, Statuses, Passed),
    occurrences_of_var(failed, Statuses, Failed),
    occurrences_of_var(skipped, Statuses, Skipped),
    format("~d passed, ~d failed, ~d skipped~n", [Passed, Failed, Skipped]).
