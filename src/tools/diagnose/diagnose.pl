% Finding the faulty line, from examples of what should and should not hold.
%
% Small corrections are proposed from a table of edits, and one is shown only when every example
% then holds. Where there is none, the lines are ranked by how the examples use them.

:- module(diagnose, [diagnose/1, why_wrong/1]).

:- use_module(library(example_runs)).
:- use_module(library(phrasing)).
:- use_module(library(proof_walk)).
:- use_module(library(suspect_report)).
:- use_module(library(suspects)).
:- use_module(library(test_examples)).
:- use_module(library(trials)).
:- use_module(library(work_limits)).
:- use_module(library(written_rules)).

:- meta_predicate
    diagnose(:),
    why_wrong(0).

%!  diagnose(:Examples) is det.
%   Prints the likeliest fault, given goals that should hold and \+ goals that should not.

diagnose(Qualified) :-
    strip_module(Qualified, Module, Goals),
    must_be(list, Goals),
    must_be(acyclic, Goals),
    maplist(must_be(callable), Goals),
    '$query_names'(Names),
    maplist(goal_example(Module, Names), Goals, Examples),
    session(is_under_test([]), goals_diagnosis(Examples, [], [], Diagnosis), Diagnosis),
    Diagnosis = diagnosis(Runs, _, _),
    convlist(failure_line(Examples), Runs, Failures),
    (   Failures == []
    ->  print_lines(["Every example holds."])
    ;   print_lines(Failures)
    ),
    report(Diagnosis, example, Lines),
    print_lines(Lines).

goal_example(Module, Names, Written, example(Module, Goal, Expectation, Names)) :-
    (   memberchk(Written, [\+ Goal, not(Goal)])
    ->  Expectation = fails
    ;   Written = findall(Template, Goal, List),
        is_list(List)
    ->  Expectation = answers(=, =, Template, List)
    ;   Goal-Expectation = Written-holds(true)
    ).

failure_line(Examples, run(Number, Result, _, _, _), Line) :-
    Result \== passed,
    example_label(Examples, Number, Label),
    once(result_text(Result, Text)),
    format(string(Line), "~w ~w.", [Label, Text]).

result_text(unfinished, "does not finish").
result_text(impure(What, _), Text) :-
    format(string(Text), "cannot be tried, as ~w has a side effect", [What]).
result_text(threw(Ball), Text) :-
    message_to_string(Ball, Message),
    format(string(Text), "throws an exception: ~w", [Message]).
result_text(differs(Found, Wanted), Text) :-
    (   Found == []
    ->  Text = "fails, and should not"
    ;   Wanted == []
    ->  Text = "holds, and should not"
    ;   pairs_keys(Found, Answers),
        goal_texts([Answers, Wanted], [], 40, Texts),
        format(string(Text), "has the answers ~w, and not ~w", Texts)
    ).

%!  why_wrong(:Goal) is det.
%   Prints the likeliest reason why Goal holds, when it should not. On a terminal it may ask which
%   steps of the proof should hold.

why_wrong(Qualified) :-
    strip_module(Qualified, Module, Goal),
    must_be(callable, Goal),
    must_be(acyclic, Goal),
    '$query_names'(Names),
    Examples = [example(Module, Goal, fails, Names)],
    findall(example(Module, Open, holds(true), []), opened(Goal, Open), Wishes),
    session(is_under_test([]), goals_diagnosis(Examples, Wishes, [], Diagnosis), Diagnosis),
    Diagnosis = diagnosis([Run], Suspects, _),
    (   failure_line(Examples, Run, Line)
    ->  print_lines([Line]),
        (   Run = run(_, differs(_, _), _, _, _),
            \+ is_certain(Diagnosis),
            stream_property(user_input, tty(true)),
            walk_proof(Module:Goal, Names, Place, Reason, Judged)
        ->  after_walk(Module, Place, Reason, Judged, Lines)
        ;   report(Diagnosis, goal, Lines)
        )
    ;   example_label(Examples, 1, Label),
        format(string(Line), "~w does not hold. why_not/1 says why.", [Label]),
        '$keep_suspects'(Suspects),
        Lines = [Line]
    ),
    print_lines(Lines).

% A wrong answer is seldom meant to give way to none at all, to one of another type, or to blanks.
opened(Goal, (Open, Test, ( ground(Argument) -> ground(Other) ; true ))) :-
    compound(Goal),
    Goal =.. [Name|Arguments],
    \+ is_control(Goal),
    select(Argument, Arguments, Other, Others),
    nonvar(Argument),
    Open =.. [Name|Others],
    once(( member(Type, [is_list, number, atom, atomic, nonvar]), call(Type, Argument) )),
    Test =.. [Type, Other].

% The replies are examples too, and only the clause that they have led to is open to change.
after_walk(Module, Place, Reason, Judged, Lines) :-
    maplist(goal_example(Module, []), Judged, Examples),
    session(is_at(Place), goals_diagnosis(Examples, [], [], Diagnosis), Diagnosis),
    (   Diagnosis = diagnosis(_, [suspect(_, _, [_|_])|_], _),
        is_certain(Diagnosis)
    ->  report(Diagnosis, example, Later)
    ;   '$keep_suspects'([suspect(Place, Reason, [])]),
        Later = []
    ),
    place_name(Place, Name),
    format(string(Line), "The fault is in the clause at ~w: ~w.", [Name, Reason]),
    Lines = [Line|Later].

is_at(Place, _-Place).

% What the trials bind and build is gone afterwards, but for Result.
session(IsOpen, Goal, Result) :-
    unobserved(findall(Result, with_deadline(with_copies(with_rules(IsOpen, Goal))), [Result])).

% Unit tests

% The toplevel and run_tests/0 call this, with a verdict(File, Line, Status, Got) for each test.
tests_diagnosis(Verdicts, Text) :-
    test_files(Files),
    session(is_under_test(Files), tests_diagnosed(Verdicts, Diagnosis), Diagnosis),
    Diagnosis = diagnosis(Runs, _, _),
    exclude([verdict(_, _, skipped, _)]>>true, Verdicts, Counted),
    (   same_length(Runs, Counted)
    ->  Subject = test
    ;   Subject = tried_test
    ),
    report(Diagnosis, Subject, Lines),
    with_output_to(string(Text), maplist(writeln, Lines)).

tests_diagnosed(Verdicts, Diagnosis) :-
    test_examples(Verdicts, Pairs),
    pairs_keys_values(Pairs, Tests, Examples),
    findall(Number, nth1(Number, Examples, _), Numbers),
    Options = [known(diagnose:test_ending(Tests)), label(diagnose:test_label(Tests))],
    with_examples(Examples, diagnosis(Numbers, Options, Diagnosis)).

test_ending(Tests, Number, Ending) :-
    nth1(Number, Tests, test(_, Endings)),
    memberchk(Ending, Endings).

test_label(Tests, Number, Label) :-
    nth1(Number, Tests, test(Name, _)),
    format(string(Label), "the test `~q`", [Name]).
