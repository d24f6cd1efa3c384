% Running the examples of what should and should not hold, and measuring how far each is off.
%
% An example is example(Module, Goal, Expectation, Names). The expectation is holds(Check), for the
% first answer, or fails, or throws(Ball), or answers(Arrange, Comparison, Template, List).
%
% Its result is passed, unfinished, threw(Ball), impure(What, Place) or differs(Found, Wanted).
% There, Wanted is a list of answers, and Found has an Answer-Steps for each that it had.

:- module(example_runs,
          [with_examples/2, example/2, run_example/3, record_example/4, closeness/2]).

:- use_module(guards).
:- use_module(probes).
:- use_module(source_terms).
:- use_module(trials).
:- use_module(work_limits).

:- meta_predicate
    with_examples(+, 0).

:- dynamic
    example/2,
    guarded/3.              % guarded(Number, Goal, Expectation)

%!  with_examples(+Examples, :Goal) is semidet.
%   Runs Goal once, with Examples numbered from 1.

with_examples(Examples, Goal) :-
    afresh(maplist(retractall, [example(_, _), guarded(_, _, _)]),
           ( forall(nth1(Number, Examples, Example), store(Number, Example)), Goal )).

%!  example(?Number, -Example) is nondet.
%   Example is one of those of with_examples/2.

store(Number, example(Module, Written, Expected, _)) :-
    copy_term(Written-Expected, Plain-Expectation, Constraints),
    append(Constraints, [Plain], Goals),
    comma_list(Goal, Goals),
    assertz(example(Number, example(Module, Plain, Expectation, []))),
    guarded_goal(Module, Goal, Guarded),
    (   Expectation = holds(Check)
    ->  guarded_goal(Module, Check, GuardedCheck),
        assertz(guarded(Number, Guarded, holds(Check, GuardedCheck)))
    ;   assertz(guarded(Number, Guarded, Expectation))
    ).

%!  run_example(+Number, +Calls, -Result) is det.
%   Runs an example on the installed version, for so many Calls at most.

run_example(Number, Calls, Result) :-
    guarded(Number, Goal, Expectation),
    attempt(judged(Expectation, Goal, Judged), Calls, Outcome),
    result(Outcome, Expectation, Judged, Result),
    !.

%!  record_example(+Number, +Calls, -Result, -Record) is det.
%   As run_example/3, with the Record of recording/2.

record_example(Number, Calls, Result, Record) :-
    guarded(Number, Goal, Expectation),
    recorded_attempt(judged(Expectation, Goal, Judged), Calls, Outcome, Record),
    result(Outcome, Expectation, Judged, Result),
    !.

result(succeeded, _, Judged, Result) :-
    copy_term_nat(Judged, Result).
result(threw(Ball), throws(Wanted), _, passed) :-
    subsumes_term(Wanted, Ball).
result(threw(error(resource_error(_), _)), _, _, unfinished).
result(Outcome, _, _, Outcome).

judged(fails, Goal, Result) :-
    (   call(Goal)
    ->  proof_steps(Steps),
        Result = differs([true-Steps], [])
    ;   Result = passed
    ).
judged(throws(Ball), Goal, differs(Found, [Ball])) :-
    (   call(Goal)
    ->  proof_steps(Steps),
        Found = [true-Steps]
    ;   Found = []
    ).
judged(holds(Check, Guarded), Goal, Result) :-
    (   call(Goal)
    ->  proof_steps(Steps),
        (   call(Guarded)
        ->  Result = passed
        ;   Check =.. [_, Actual, Wanted]
        ->  Result = differs([Actual-Steps], [Wanted])
        ;   Result = differs([Check-Steps], [true])
        )
    ;   Result = differs([], [true])
    ).
judged(answers(Arrange, Comparison, Template, List), Goal, Result) :-
    call(Arrange, List, Wanted),
    (   Arrange == (=)
    ->  length(List, Count),
        Most is Count + 3,
        findall(Template-Steps, ( limit(Most, Goal), proof_steps(Steps) ), Found)
    ;   findall(Template-Steps, ( call(Goal), proof_steps(Steps) ), All),
        sort(1, @<, All, Found)
    ),
    pairs_keys(Found, Actual),
    (   catch(call(Comparison, Actual, Wanted), error(_, _), fail)
    ->  Result = passed
    ;   Result = differs(Found, Wanted)
    ).

%!  closeness(+Result, -Closeness) is det.
%   Closeness is 1 for a pass, 0 for a run that does not end well, and between for a wrong answer.

closeness(Result, Closeness) :-
    (   Result == passed
    ->  Closeness = 1
    ;   Result = differs(Found, Wanted)
    ->  (   (   Found == []
            ;   Wanted == []
            )
        ->  Closeness = 0.1
        ;   pairs_keys(Found, Actual),
            likeness(4, Actual, Wanted, Likeness),
            Closeness is 0.15 + 0.5 * Likeness
        )
    ;   Closeness = 0
    ).

likeness(Depth, Actual, Wanted, Likeness) :-
    (   Actual == Wanted
    ->  Likeness = 1
    ;   var(Actual)
    ->  Likeness = 0.3
    ;   Depth > 0,
        parts(Actual, Name, Parts),
        parts(Wanted, Name, WantedParts)
    ->  Deeper is Depth - 1,
        in_place(Parts, WantedParts, Deeper, 0, InPlace),
        include(is_among(Parts), WantedParts, Shared),
        maplist(length, [Parts, WantedParts, Shared], [Count, WantedCount, SharedCount]),
        Likeness is 0.1 + (0.6 * InPlace + 0.3 * SharedCount) / max(1, max(Count, WantedCount))
    ;   number(Actual),
        number(Wanted)
    ->  Likeness = 0.3
    ;   Likeness = 0
    ).

parts(Term, Name, Parts) :-
    (   is_list(Term)
    ->  Name = list,
        Parts = Term
    ;   compound(Term),
        compound_name_arguments(Term, Name, Parts)
    ).

in_place(Parts, WantedParts, Depth, Before, Sum) :-
    (   Parts = [Part|More],
        WantedParts = [Wanted|MoreWanted]
    ->  likeness(Depth, Part, Wanted, Likeness),
        After is Before + Likeness,
        in_place(More, MoreWanted, Depth, After, Sum)
    ;   Sum = Before
    ).

is_among(Terms, Term) :-
    member(Other, Terms),
    Other == Term,
    !.
