% Trying a query on a changed program, within a budget and without a trace.
%
% Guarded copies of the program's predicates stand in for them meanwhile. A version of the problem
% is a list of Key-Clause, and has the clauses that differ from the program's own. The query is
% the body of a clause with the key query(Module), and any other key is Predicate-Number.

:- module(trials,
          [ with_copies/1,
            with_version/2,
            bounded/4,
            first_trial/4,
            trial/3,
            long_trial/2,
            still_fails/2,
            now_succeeds/1,
            entered_clauses/3,
            was_negated/1,
            allow_seconds/1,
            has_time/0,
            version_clause/3,
            changed/4,
            forget_tables/0
          ]).

:- use_module(guards).
:- use_module(source_terms).

:- meta_predicate
    with_copies(0),
    with_version(+, 0),
    bounded(0, +, +, -).

:- dynamic
    copied/2,               % copied(Predicate, Changes): its copy has these Number-Clause
    budget/2,               % budget(Calls, Seconds) for each trial
    deadline/1,
    is_recording/0,
    entered/1,
    negated/1.

% A changed program may do so many times the work of the program as it is, and at least so much.
leeway(4).
least_budget(30_000, 0.25).
long_budget(10_000_000, 3).

%!  with_copies(:Goal) is semidet.
%   Runs Goal once, and lets it make trials.

with_copies(Goal) :-
    setup_call_cleanup(true, ( copy_program, once(Goal) ), drop_copies).

%!  with_version(+Version, :Goal) is semidet.
%   Runs Goal once, with only those predicates replaced that Version changes.

with_version(Version, Goal) :-
    setup_call_cleanup(true, ( install(Version), once(Goal) ), drop_copies).

% Guarding a clause may load a module of rules, which then needs copying too.
copy_program :-
    '$program_predicates'(Predicates),
    findall(Predicate,
            (   member(Predicate-_, Predicates),
                \+ copied(Predicate, _),
                copy_predicate(Predicate, [])
            ),
            Copied),
    (   Copied == []
    ->  true
    ;   copy_program
    ).

copy_predicate(Predicate, Changes) :-
    predicate_clauses(Predicate, Clauses),
    copy_head(Predicate, Name, Head),
    retractall(Head),
    forall(nth1(Number, Clauses, Own),
           (   memberchk(Number-Changed, Changes)
           ->  copy_clause(Predicate-Number, Name, Changed)
           ;   copy_clause(Predicate-Number, Name, Own)
           )),
    functor(Head, _, Arity),
    '$stand_in'(Predicate, trials:Name/Arity),
    retractall(copied(Predicate, _)),
    assertz(copied(Predicate, Changes)).

copy_head(Module:Original/Arity, Name, Head) :-
    atomic_list_concat([Module, Original], :, Name),
    functor(Head, Name, Arity).

copy_clause(Key, Name, Clause) :-
    Key = (Module:_)-_,
    Clause = clause(Head, Body, _, _, _),
    Head =.. [_|Arguments],
    Copy =.. [Name|Arguments],
    guarded_body(Clause, Module, Body, Guarded),
    assertz((Copy :- enter(Key), Module:Guarded)).

enter(Key) :-
    (   is_recording
    ->  remember(entered(Key)),
        Key = Predicate-_,
        forall(is_negated, remember(negated(Predicate)))
    ;   true
    ).

remember(Fact) :-
    (   call(Fact)
    ->  true
    ;   assertz(Fact)
    ).

drop_copies :-
    '$drop_stand_ins',
    forall(retract(copied(Predicate, _)),
           (   copy_head(Predicate, _, Head),
               retractall(Head)
           )),
    forget_tables.

install(Version) :-
    findall(Predicate,
            (   member((Predicate-_)-_, Version)
            ;   copied(Predicate, [_|_])
            ),
            Found),
    sort(Found, Predicates),
    forall(member(Predicate, Predicates), install(Version, Predicate)).

install(Version, Predicate) :-
    findall(Number-Clause, member((Predicate-Number)-Clause, Version), Changes),
    (   copied(Predicate, Installed),
        Installed =@= Changes
    ->  true
    ;   copy_predicate(Predicate, Changes)
    ).

%!  forget_tables is det.
%   Empties the tables, whose answers may be those of another version.

forget_tables :-
    (   current_module(tabling)
    ->  catch(abolish_all_tables, error(permission_error(_, _, _), _), true)
    ;   true
    ).

% Versions

%!  version_clause(+Version, +Key, -Clause) is semidet.
%   Clause is what Version has under Key.

version_clause(Version, Key, Clause) :-
    (   memberchk(Key-Changed, Version)
    ->  Clause = Changed
    ;   Key = Predicate-Number,
        predicate_clauses(Predicate, Clauses),
        nth1(Number, Clauses, Clause)
    ).

%!  changed(+Version, +Key, +Clause, -Changed) is det.
%   Changed is Version with Clause under Key.

changed(Version, Key, Clause, [Key-Clause|Others]) :-
    (   selectchk(Key-_, Version, Rest)
    ->  Others = Rest
    ;   Others = Version
    ).

% Running

%!  bounded(:Goal, +Calls, +Seconds, -Outcome) is det.
%   Runs Goal once and in silence. Outcome is succeeded, failed, unfinished, threw(Ball),
%   or whatever Reason Goal gives by throwing '$trial'(Reason).

bounded(Goal, Calls, Seconds, Outcome) :-
    with_output_to(string(_),
                   catch(alarmed(Goal, Calls, Seconds, Outcome), Ball, stopped(Ball, Outcome))).

alarmed(Goal, Calls, Seconds, Outcome) :-
    '$level'(Outside),
    Inside is Outside + 1,
    call_cleanup(( '$alarm'(inferences(Calls), '$trial'(unfinished)),
                   '$alarm'(seconds(Seconds), '$trial'(unfinished)),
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

%!  first_trial(+Version, +Calls, +Seconds, -Outcome) is det.
%   A lenient trial within these limits, whose cost sets the budget of the trials after it.

first_trial(Version, Calls, Seconds, Outcome) :-
    set_budget(Calls, Seconds),
    statistics(inferences, CallsBefore),
    get_time(Started),
    run_trial(lenient, Version, Outcome),
    statistics(inferences, CallsAfter),
    get_time(Ended),
    leeway(Leeway),
    least_budget(LeastCalls, LeastSeconds),
    AllowedCalls is max(LeastCalls, Leeway * (CallsAfter - CallsBefore)),
    AllowedSeconds is max(LeastSeconds, Leeway * (Ended - Started)),
    set_budget(AllowedCalls, AllowedSeconds).

set_budget(Calls, Seconds) :-
    retractall(budget(_, _)),
    assertz(budget(Calls, Seconds)).

%!  allow_seconds(+Seconds) is det.
%   After so many more Seconds, trials end as unfinished before they begin.

allow_seconds(Seconds) :-
    get_time(Now),
    Deadline is Now + Seconds,
    retractall(deadline(_)),
    assertz(deadline(Deadline)).

%!  has_time is semidet.
%   The time of allow_seconds/1 has not run out.

has_time :-
    deadline(Deadline),
    get_time(Now),
    Now < Deadline.

%!  trial(+Strictness, +Version, -Outcome) is det.
%   Outcome is as for bounded/4, or impure(What, Place) if a guard stopped the query.

trial(Strictness, Version, Outcome) :-
    (   has_time
    ->  run_trial(Strictness, Version, Outcome)
    ;   Outcome = unfinished
    ).

run_trial(Strictness, Version, Outcome) :-
    install(Version),
    forget_tables,
    set_strictness(Strictness),
    memberchk(query(Module)-Query, Version),
    arg(2, Query, Goal),
    guarded_body(Query, Module, Goal, Guarded),
    budget(Calls, Seconds),
    bounded(\+ \+ Module:Guarded, Calls, Seconds, Outcome).

%!  long_trial(+Version, -Outcome) is det.
%   A lenient trial with a far larger budget, to settle what a short one has left open.

long_trial(Version, Outcome) :-
    budget(Calls, Seconds),
    long_budget(MoreCalls, MoreSeconds),
    setup_call_cleanup(set_budget(MoreCalls, MoreSeconds),
                       run_trial(lenient, Version, Outcome),
                       set_budget(Calls, Seconds)).

%!  still_fails(+Strictness, +Version) is semidet.
%   A trial of Version fails within the budget.

still_fails(Strictness, Version) :-
    trial(Strictness, Version, Outcome),
    Outcome == failed.

%!  now_succeeds(+Version) is semidet.
%   A trial of Version succeeds. It gets a larger budget, as it has to go all the way.

now_succeeds(Version) :-
    budget(Calls, Seconds),
    MoreCalls is 10 * Calls,
    setup_call_cleanup(set_budget(MoreCalls, Seconds),
                       trial(lenient, Version, Outcome),
                       set_budget(Calls, Seconds)),
    Outcome == succeeded.

%!  entered_clauses(+Strictness, +Version, -Keys) is det.
%   Keys are the clauses whose heads match in a trial, in the order in which they first do.

entered_clauses(Strictness, Version, Keys) :-
    retractall(entered(_)),
    retractall(negated(_)),
    setup_call_cleanup(assertz(is_recording),
                       run_trial(Strictness, Version, _),
                       retractall(is_recording)),
    findall(Key, retract(entered(Key)), Keys).

%!  was_negated(+Predicate) is semidet.
%   Predicate ran inside a negation, in the latest run of entered_clauses/3.

was_negated(Predicate) :-
    negated(Predicate).
