% The limits on the work of a diagnosis, and of each goal that it runs.

:- module(work_limits,
          [afresh/2, with_deadline/1, with_budget/2, has_budget/0, bounded/3, bounded/4]).

:- use_module(guards).

:- meta_predicate
    afresh(0, 0),
    with_deadline(0),
    with_budget(+, 0),
    bounded(0, +, -),
    bounded(0, +, -, -).

:- dynamic budget/2.        % budget(Inferences, Seconds): when work must stop. The latest is first

% Work is measured in inferences. The clock only guards against work that makes few of them.
most_seconds(4.2).

%!  afresh(:Tidy, :Goal) is semidet.
%   Runs Goal once, with Tidy after it, and before it too, as an interrupt runs no cleanup.

afresh(Tidy, Goal) :-
    setup_call_cleanup(Tidy, once(Goal), Tidy).

%!  with_deadline(:Goal) is semidet.
%   Runs Goal once, as one diagnosis with a limit on its processor time.

with_deadline(Goal) :-
    most_seconds(Seconds),
    Deadline is cputime + Seconds,
    within(budget(inf, Deadline), Goal).

%!  with_budget(+Inferences, :Goal) is semidet.
%   Runs Goal once. There, has_budget/0 fails after so many Inferences, if not before.

with_budget(Inferences, Goal) :-
    once(budget(Outer, Deadline)),
    statistics(inferences, Now),
    Last is min(Outer, Now + Inferences),
    within(budget(Last, Deadline), Goal).

within(Budget, Goal) :-
    setup_call_cleanup(asserta(Budget, Reference), once(Goal), erase(Reference)).

%!  has_budget is semidet.
%   There are inferences and time left.

has_budget :-
    once(budget(Last, Deadline)),
    statistics(inferences, Now),
    Now < Last,
    cputime < Deadline.

%!  bounded(:Goal, +Calls, -Outcome) is det.
%   Runs Goal once and in silence. Outcome is succeeded, failed, unfinished, threw(Ball),
%   or whatever Reason Goal gives by throwing '$trial'(Reason).

bounded(Goal, Calls, Outcome) :-
    bounded(Goal, Calls, Outcome, _).

%!  bounded(:Goal, +Calls, -Outcome, -Cause) is det.
%   Cause is held_up if Goal was stopped only because the processor was busy with other work.

bounded(Goal, Calls, Outcome, Cause) :-
    once(budget(_, Deadline)),
    Start is cputime,
    Seconds is 0.2 + min(Calls / 250_000, max(0, Deadline - Start)),
    with_output_to(string(_),
                   catch(alarmed(Goal, Calls, Seconds, Ending), Ball, stopped(Ball, Ending))),
    (   Ending \== late
    ->  Outcome-Cause = Ending-own
    ;   cputime - Start < Seconds / 2
    ->  Outcome-Cause = unfinished-held_up
    ;   Outcome-Cause = unfinished-own
    ).

alarmed(Goal, Calls, Seconds, Outcome) :-
    '$level'(Outside),
    Inside is Outside + 1,
    call_cleanup(( '$alarm'(inferences(Calls), '$trial'(unfinished)),
                   '$alarm'(seconds(Seconds), '$trial'(late)),
                   (   call(Goal)
                   ->  Outcome = succeeded
                   ;   Outcome = failed
                   )
                 ),
                 '$cancel_alarms'(Inside)).

stopped(Ball, Outcome) :-
    (   is_meant_for_tool(Ball)
    ->  arg(1, Ball, Outcome)
    ;   Ball == time_limit_exceeded
    ->  throw(Ball)
    ;   Outcome = threw(Ball)
    ).
