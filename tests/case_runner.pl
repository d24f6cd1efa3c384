% Runs the facts case(Goal, Expected) of a file in language/, loaded beside this one:
%
%     gridlog tests/case_runner.pl tests/language/lists.pl -g run_cases
%
% Expected is one of
%
%     fails                 Goal has no answer
%     error(Formal)         Goal throws error(Formal, _)
%     throws(Ball)          Goal throws Ball
%     prints(String)        Goal succeeds and prints String
%     all(Template, List)   findall(Template, Goal) gives a variant of List
%     det(Check)            Goal succeeds, leaves no choice point, and then Check holds
%     Check                 any other goal: it holds after the first answer of Goal

:- module(case_runner, [run_cases/0, case_holds/2]).

%!  run_cases is semidet.
%   Prints each case that goes wrong, and succeeds if there are cases and none does.

run_cases :-
    once(user:case(_, _)),
    findall(Goal, wrong_case(Goal), []).

wrong_case(Goal) :-
    user:case(Goal, Expected),
    copy_term(Goal-Expected, Written),
    outcome(Goal, Expected, Outcome),
    \+ acceptable(Expected, Outcome),
    report(Written, Goal, Outcome).

%!  case_holds(+Goal, +Expected) is semidet.
%   Goal behaves as Expected says.

case_holds(Goal, Expected) :-
    outcome(Goal, Expected, Outcome),
    acceptable(Expected, Outcome).

outcome(Goal, Expected, Outcome) :-
    (   catch(observe(Expected, user:Goal, Outcome), Ball, Outcome = threw(Ball))
    ->  true
    ;   Outcome = failed
    ).

observe(prints(_), Goal, printed(Text)) :-
    !,
    with_output_to(string(Text), Goal).
observe(all(Template, _), Goal, found(Answers)) :-
    !,
    findall(Template, Goal, Answers).
observe(det(_), Goal, Outcome) :-
    !,
    call_cleanup(Goal, Exhausted = true),
    (   Exhausted == true
    ->  Outcome = succeeded
    ;   Outcome = left_a_choice
    ).
observe(_, Goal, succeeded) :-
    call(Goal).

acceptable(fails, Outcome) :-
    !,
    Outcome == failed.
acceptable(error(Formal), Outcome) :-
    !,
    subsumes_term(threw(error(Formal, _)), Outcome).
acceptable(throws(Ball), Outcome) :-
    !,
    subsumes_term(threw(Ball), Outcome).
acceptable(prints(Text), Outcome) :-
    !,
    Outcome == printed(Text).
acceptable(all(_, Answers), Outcome) :-
    !,
    Outcome =@= found(Answers).
acceptable(det(Check), Outcome) :-
    !,
    acceptable(Check, Outcome).
acceptable(Check, succeeded) :-
    catch(user:Check, error(_, _), fail).

report(Goal-Expected, Answer, Outcome) :-
    numbervars(Goal-Expected, 0, _),
    format("~q~n    expected ~q~n", [Goal, Expected]),
    (   Outcome == succeeded
    ->  format("    but gave ~q~n", [Answer])
    ;   format("    but ~q~n", [Outcome])
    ).
