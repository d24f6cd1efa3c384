% Finding out why a goal fails.
%
% The goal is first watched as it runs, which finds the furthest point that it reaches. It is then
% the one example of a diagnosis, and is tried with less data and, if it is pure, with fewer goals.

:- module(why_not, [why_not/0, why_not/1]).

:- use_module(library(dead_end)).
:- use_module(library(endless)).
:- use_module(library(fragment)).
:- use_module(library(furthest)).
:- use_module(library(phrasing)).
:- use_module(library(shrink)).
:- use_module(library(slice)).
:- use_module(library(snapshot)).
:- use_module(library(source_terms)).
:- use_module(library(suspect_report)).
:- use_module(library(suspects)).
:- use_module(library(test_examples)).
:- use_module(library(trials)).
:- use_module(library(work_limits)).
:- use_module(library(written_rules)).

:- meta_predicate
    why_not(0).

% In inferences. A goal that has no result within its most calls is said not to finish.
most_calls(endless(_), 2_000_000) :-
    !.
most_calls(_, 20_000_000).

share(data, 40_000_000).
share(slice, 10_000_000).

%!  why_not is det.
%   Says why the latest query that had no answer failed.

why_not :-
    (   '$failed_query'(Text)
    ->  term_string(Goal, Text, [variable_names(Names)]),
        print_reasons(user:Goal, Names)
    ;   format("No query has failed yet. why_not(Goal) looks into any goal.~n")
    ).

%!  why_not(:Goal) is det.
%   Prints why Goal fails, or else that it succeeds, throws or does not finish.

why_not(Goal) :-
    '$query_names'(Names),
    print_reasons(Goal, Names).

print_reasons(Goal, Names) :-
    '$keep_suspects'([]),
    reasons(full, Goal, Names, _, Lines),
    print_lines(Lines).

% For a unit test, which leaves the rest to the diagnosis of them all.
diagnosis(Goal, Names, Outcome, Lines) :-
    reasons(brief, Goal, Names, Outcome, Lines).

% Outcome is what came of watching the goal.
reasons(Depth, Qualified, Names, Outcome, Lines) :-
    strip_module(Qualified, Module, Written),
    must_be(callable, Written),
    without_tool(Written, Goal),
    Version = [query(Module)-clause(true, Goal, none, Names, [])],
    unobserved(findall(Outcome-Lines,
                       with_deadline(reasons(Depth, Version, Outcome, Lines)),
                       [Outcome-Lines])).

% After why(Goal) has failed, it is Goal that is in question.
without_tool(Written, Goal) :-
    (   Written =.. [Name, Inner|_],
        memberchk(Name, [why, trace, profile, time]),
        callable(Inner),
        '$goal_kind'(Written, user, library, _)
    ->  Goal = Inner
    ;   Goal = Written
    ).

% The trials take the query apart, which cannot be done to a cyclic term.
reasons(Depth, Version, Watched, Lines) :-
    Version = [query(_)-clause(_, Goal, _, Names, _)],
    goal_text(Goal, Names, 70, Text),
    watched(Version, Watched, Rows),
    (   Depth == full,
        acyclic_term(Goal),
        \+ memberchk(Watched, [succeeded, halts])
    ->  with_copies(tried(Version, Watched, Outcome, Findings))
    ;   Outcome = Watched,
        Findings = findings([], whole, furthest(none))
    ),
    goal_text(Goal, Names, 70, Answer),
    outcome_lines(Outcome, Text, Answer, Lines, Suspects),
    Findings = findings(Found, Data, Method),
    append(Found, Rest, Suspects),
    detail_lines(Outcome, Data, Method, Rows, Rest, []).

% The rows are made while the database is as the run has left it.
watched(Version, Outcome, Rows) :-
    memberchk(query(Module)-clause(_, Goal, _, Names, _), Version),
    restoring_database(( watched_outcome(Module:Goal, Names, Outcome, DeadEnd),
                         dead_end_rows(DeadEnd, Rows)
                       )).

outcome_lines(succeeded, Text, Answer) -->
    (   { Answer == Text }
    ->  line("~w does not fail: it succeeds.", [Text])
    ;   line("~w does not fail. It succeeds, first as~n  ~w", [Text, Answer])
    ),
    ["why/1 shows the proof."].
outcome_lines(threw(error(resource_error(memory), _)), Text, _) -->
    line("~w ran out of memory while it was watched, which takes many times its own.", [Text]),
    ["Run it by itself to see whether it ends."].
outcome_lines(threw(Ball), Text, _) -->
    { message_to_string(Ball, Message) },
    line("~w does not fail: it throws an exception.~n  ~w", [Text, Message]).
outcome_lines(halts, Text, _) -->
    line("~w does not fail: it calls halt or abort.", [Text]).
outcome_lines(Outcome, Text, _) -->
    { memberchk(Outcome, [endless(_), unfinished]) },
    line("~w does not finish within the budget of why_not.", [Text]).
outcome_lines(Outcome, Text, _) -->
    { memberchk(Outcome, [failed, failed_late]) },
    line("~w fails.", [Text]).

% The trials
%
% They give findings(Lines, Data, Method). The lines are those of the diagnosis, Data is whole or
% smaller(Version, Sentence), and Method is slice(Lines) or furthest(Obstacle).

tried(Version, Watched, Outcome, findings(Lines, Data, Method)) :-
    most_calls(Watched, Calls),
    (   Watched = endless(cycle(variant, _, _))
    ->  Trial = unfinished
    ;   first_trial(Version, Calls, Trial)
    ),
    settled(Watched, Trial, Outcome),
    (   Trial == failed
    ->  share(data, ForData),
        with_budget(ForData, ignore(shrunk(Version, Smaller, Few, Sentence)))
    ;   true
    ),
    (   var(Sentence)
    ->  Data = whole
    ;   Data = smaller(Smaller, Sentence)
    ),
    with_rules(is_under_test([]), suspected(Version, Trial, Found, Report)),
    (   is_clash(Few),
        Found \= [suspect(_, _, [_|_])|_]
    ->  Suspects-Lines = []-[],
        '$keep_suspects'([])
    ;   Suspects-Lines = Found-Report
    ),
    share(slice, ForSlice),
    with_budget(ForSlice, method(Trial, Version, Suspects, Method)).

% Items that cannot go together account for a failure better than a guess about the program does.
is_clash(Few) :-
    nonvar(Few),
    Few > 1.

% What is too long to watch may yet end at full speed.
settled(Watched, Trial, Outcome) :-
    (   memberchk(Watched, [endless(_), unfinished]),
        member(Trial-Outcome, [failed-failed_late, succeeded-succeeded, threw(_)-Trial]),
        Trial \= threw(error(resource_error(_), _))
    ->  true
    ;   Outcome = Watched
    ).

suspected(Version, Trial, Suspects, Lines) :-
    Version = [query(Module)-clause(_, Goal, _, Names, _)],
    (   memberchk(Trial, [succeeded, impure(_, _)])
    ->  Suspects-Lines = []-[]
    ;   Trial == failed,
        misspelt_query(Version, Line)
    ->  Suspects-Lines = []-[Line]
    ;   Example = example(Module, Goal, holds(true), Names),
        findall(example(Module, Other, fails, []), other_result(Goal, Other), Wishes),
        goals_diagnosis([Example], Wishes, [known(why_not:ending(Trial))], Diagnosis),
        arg(2, Diagnosis, Suspects),
        report(Diagnosis, query, Lines)
    ).

% A correction had better give the result that is stated, and not let any result through.
other_result(Goal, Other) :-
    states_result(Goal),
    Goal =.. Parts,
    once(append(Inputs, [Result], Parts)),
    mapsubterms(other_constant, Result, Wrong),
    Wrong \== Result,
    append(Inputs, [Wrong], OtherParts),
    Other =.. OtherParts.

other_constant(Constant, Other) :-
    (   number(Constant)
    ->  Other is Constant + 101
    ;   atom(Constant),
        Constant \== [],
        Other = '$other'
    ).

ending(Trial, _, Ending) :-
    (   Trial == unfinished
    ->  Ending = endless
    ;   Ending = failed
    ).

% A name that the program uses several times is likelier to be right than one that it never does.
misspelt_query([Key-clause(_, Goal, _, Names, _)], Line) :-
    findall(Name, ( own_rule(_, Rule), sub_term(Name, Rule), atom(Name) ), Repeated),
    msort(Repeated, Sorted),
    clumped(Sorted, Counts),
    '$abridge'(Goal, _, true),
    inside(Goal, Word, Meant, Respelt),
    atom(Word),
    \+ memberchk(Word-_, Counts),
    member(Meant-Count, Counts),
    Count > 1,
    '$misspelling'(Word, Meant),
    trial(lenient, [Key-clause(true, Respelt, none, Names, [])], succeeded),
    format(string(Line), "Is ~q in the query meant to be ~q? It then succeeds.", [Word, Meant]).

method(Trial, Version, Suspects, Method) :-
    (   Trial \== failed
    ->  Method = furthest(Trial)
    ;   trial(strict, Version, Strict),
        (   Strict == failed
        ->  sliced(Version, General, Predicates),
            maplist(arg(1), Suspects, Places),
            fragment_lines(General, Predicates, Places, Lines),
            Method = slice(Lines)
        ;   trial(control, Version, Plainer),
            Plainer = impure(_, _)
        ->  Method = furthest(Plainer)
        ;   Method = furthest(Strict)
        )
    ).

detail_lines(failed, Data, Method, Whole) -->
    !,
    (   { Data = smaller(Version, Sentence) }
    ->  [Sentence],
        { with_version(Version, watched(Version, _, Rows)) }
    ;   { Rows = Whole }
    ),
    method_lines(Method, Rows).
detail_lines(failed_late, Data, Method, Rows) -->
    !,
    detail_lines(failed, Data, Method, Rows),
    (   { Data-Method = whole-furthest(_) }
    ->  ["The search is long, and only its start was watched."]
    ;   []
    ).
detail_lines(endless(Cycle), _, _, _) -->
    !,
    { cycle_text(Cycle, Note, Help),
      split_string(Help, "\n", "", Parts),
      atomic_list_concat(Parts, '\n      ', Indented)
    },
    [Note],
    line("Hint: ~w.", [Indented]).
detail_lines(unfinished, _, _, _) -->
    !,
    ["No endless recursion was seen, so it may be a long search. profile/1 counts its work."].
detail_lines(_, _, _, _) -->
    [].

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
    ->  { place_label(Place, " at ~w", Where) },
        line("Method: the furthest point reached (~w~w makes dropping goals unsound).",
             [What, Where])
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

line(Format, Arguments) -->
    { format(string(Line), Format, Arguments) },
    [Line].
