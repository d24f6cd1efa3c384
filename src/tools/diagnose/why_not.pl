% Explaining why a goal fails.
%
% The goal is first watched as it runs, which finds the furthest point that it reaches. If it has
% no side effects it is then tried in many versions: with less data, with the usual mistakes mended,
% and, if it is pure, with fewer goals and more general arguments.

:- module(why_not, [why_not/0, why_not/1]).

:- use_module(library(dead_end)).
:- use_module(library(endless)).
:- use_module(library(fragment)).
:- use_module(library(furthest)).
:- use_module(library(hints)).
:- use_module(library(phrasing)).
:- use_module(library(repairs)).
:- use_module(library(shrink)).
:- use_module(library(slice)).
:- use_module(library(snapshot)).
:- use_module(library(trials)).

:- meta_predicate
    why_not(0).

% A goal that has no result within this is said not to finish.
budget(20_000_000, 3).

% For each kind of trial.
seconds_for_trials(3).

%!  why_not is det.
%   Explains the latest query that had no answer.

why_not :-
    (   '$failed_query'(Text)
    ->  term_string(Goal, Text, [variable_names(Names)]),
        print_diagnosis(user:Goal, Names)
    ;   format("No query has failed yet. why_not(Goal) explains any goal.~n")
    ).

%!  why_not(:Goal) is det.
%   Prints why Goal fails, or else that it succeeds, throws or does not finish.

why_not(Goal) :-
    '$query_names'(Names),
    print_diagnosis(Goal, Names).

print_diagnosis(Goal, Names) :-
    diagnosis(Goal, Names, _, Lines),
    format("~N"),
    forall(member(Line, Lines), writeln(Line)).

% Outcome is what came of watching the goal.
diagnosis(Qualified, Names, Outcome, Lines) :-
    strip_module(Qualified, Module, Written),
    must_be(callable, Written),
    without_tool(Written, Goal),
    Version = [query(Module)-clause(true, Goal, none, Names, [])],
    unobserved(findall(Outcome-Lines, once(diagnosis(Version, Outcome, Lines)), [Outcome-Lines])).

% After why(Goal) has failed, it is Goal that needs explaining.
without_tool(Written, Goal) :-
    (   Written =.. [Name, Inner|_],
        memberchk(Name, [why, trace, profile, time]),
        callable(Inner),
        '$goal_kind'(Written, user, library, _)
    ->  Goal = Inner
    ;   Goal = Written
    ).

diagnosis(Version, Outcome, Lines) :-
    Version = [query(_)-clause(_, Goal, _, Names, _)],
    goal_text(Goal, Names, 70, Text),
    watched(Version, Outcome, Ending),
    % phrase/2 would refuse a query that has a cyclic term.
    outcome_lines(Outcome, Version, Text, Ending, Lines, []).

% Ending is ending(Rows, Hints), made while the database is as the run has left it.
watched(Version, Outcome, ending(Rows, Hints)) :-
    memberchk(query(Module)-clause(_, Goal, _, Names, _), Version),
    restoring_database(( watched_outcome(Module:Goal, Names, Outcome, DeadEnd),
                         dead_end_rows(DeadEnd, Rows),
                         dead_end_hints(DeadEnd, Goal, Hints)
                       )).

outcome_lines(succeeded, [_-clause(_, Goal, _, Names, _)], Text, _) -->
    { goal_text(Goal, Names, 70, Answer) },
    (   { Answer == Text }
    ->  line("~w does not fail: it succeeds.", [Text])
    ;   line("~w does not fail. It succeeds, first as~n  ~w", [Text, Answer])
    ),
    ["why/1 shows the proof."].
outcome_lines(threw(error(resource_error(memory), _)), _, Text, _) -->
    line("~w ran out of memory while it was watched, which takes many times its own.", [Text]),
    ["Run it by itself to see whether it ends."].
outcome_lines(threw(Ball), _, Text, _) -->
    { message_to_string(Ball, Message) },
    line("~w does not fail: it throws an exception.~n  ~w", [Text, Message]),
    ["Run it by itself to see where."].
outcome_lines(halts, _, Text, _) -->
    line("~w does not fail: it calls halt or abort.", [Text]).
outcome_lines(endless(Cycle), Version, Text, Ending) -->
    (   { Cycle = cycle(variant, _, _) }
    ->  endless_lines(Text, Cycle)
    ;   long_run_lines(Version, Text, Ending, Cycle)
    ).
outcome_lines(unfinished, Version, Text, Ending) -->
    long_run_lines(Version, Text, Ending, none).
outcome_lines(failed, Version, Text, Ending) -->
    (   { Version = [query(_)-clause(_, Goal, _, _, _)],
          cyclic_term(Goal)
        }
    ->  { Findings = findings(whole, furthest(failed), []) }
    ;   { tried(Version, _, Findings) }
    ),
    failure_lines(Findings, Text, Ending).

% What is too long to watch may yet end at full speed.
long_run_lines(Version, Text, Ending, Cycle) -->
    { tried(Version, Outcome, Findings) },
    (   { Outcome == failed }
    ->  failure_lines(Findings, Text, Ending),
        (   { Findings = findings(whole, furthest(_), _) }
        ->  ["The search is long, and only its start was watched."]
        ;   []
        )
    ;   { Outcome == succeeded }
    ->  line("~w does not fail: it succeeds, after a long search.", [Text])
    ;   { Outcome = threw(Ball),
          Ball \= error(resource_error(_), _)
        }
    ->  outcome_lines(Outcome, Version, Text, Ending)
    ;   endless_lines(Text, Cycle)
    ).

% The trials take the query apart, which cannot be done to a cyclic term.
tried(Version, Outcome, Findings) :-
    budget(Calls, Seconds),
    (   Version = [query(Module)-clause(_, Goal, _, _, _)],
        cyclic_term(Goal)
    ->  restoring_database(bounded(\+ \+ Module:Goal, Calls, Seconds, Outcome)),
        Findings = findings(whole, furthest(Outcome), [])
    ;   with_copies(( first_trial(Version, Calls, Seconds, Outcome),
                      findings(Outcome, Version, Findings)
                    ))
    ).

endless_lines(Text, Cycle) -->
    line("~w does not finish within the budget of why_not.", [Text]),
    (   { Cycle == none }
    ->  ["No endless recursion was seen, so it may be a long search. profile/1 counts its work."]
    ;   { cycle_text(Cycle, Note, Help) },
        [Note],
        { string_concat(Help, ".", Hint) },
        hint_lines([Hint])
    ).

% The trials
%
% They give findings(Data, Method, Hints). Data is whole or smaller(Version, Sentence), and Method
% is slice(Lines) or furthest(Obstacle).

findings(failed, Version, findings(Data, Method, Hints)) :-
    !,
    seconds_for_trials(Seconds),
    allow_seconds(Seconds),
    trial(strict, Version, Strict),
    repair_hints(Version, Hints),
    allow_seconds(Seconds),
    (   shrunk(Version, Smaller, Sentence)
    ->  Data = smaller(Smaller, Sentence)
    ;   Data = whole,
        Smaller = Version
    ),
    allow_seconds(Seconds),
    (   Strict == failed,
        still_fails(strict, Smaller)
    ->  sliced(Smaller, General, Keys),
        fragment_lines(General, Keys, Lines),
        Method = slice(Lines)
    ;   trial(control, Version, Plainer),
        Plainer = impure(_, _)
    ->  Method = furthest(Plainer)
    ;   Method = furthest(Strict)
    ).
findings(Outcome, _, findings(whole, furthest(Outcome), [])).

failure_lines(findings(Data, Method, Repairs), Text, Whole) -->
    line("~w fails.", [Text]),
    (   { Data = smaller(Version, Sentence) }
    ->  [Sentence],
        { with_version(Version, watched(Version, _, ending(Rows, Hints))) }
    ;   { Whole = ending(Rows, Hints) }
    ),
    method_lines(Method, Rows),
    (   { Repairs == [] }
    ->  hint_lines(Hints)
    ;   hint_lines(Repairs)
    ).

method_lines(slice(Lines), AllRows) -->
    ["Method: dropping goals and generalising arguments. This much still fails:"],
    Lines,
    { exclude(is_context, AllRows, Rows) },
    (   { Rows == [] }
    ->  []
    ;   ["The search got furthest here:"],
        row_lines(Rows)
    ).
method_lines(furthest(Obstacle), Rows) -->
    (   { Obstacle = impure(What, Place) }
    ->  { (   place_name(Place, Name)
          ->  format(string(Where), "~w at ~w", [What, Name])
          ;   Where = What
          )
        },
        line("Method: the furthest point reached (~w makes dropping goals unsound).", [Where])
    ;   ["Method: the furthest point reached."]
    ),
    row_lines(Rows).

is_context(through-_).
is_context('in the call'-_).

row_lines([]) -->
    [].
row_lines([Label-Text|Rows]) -->
    line("  ~w~t~15|~w", [Label, Text]),
    row_lines(Rows).

hint_lines([]) -->
    [].
hint_lines([Hint|Hints]) -->
    { split_string(Hint, "\n", "", Parts),
      atomic_list_concat(Parts, '\n      ', Indented)
    },
    line("Hint: ~w", [Indented]),
    hint_lines(Hints).

line(Format, Arguments) -->
    { format(string(Line), Format, Arguments) },
    [Line].
