% Trying a goal on a changed program, within a budget and without a trace.
%
% Guarded copies of the program's predicates stand in for them meanwhile. A version of the problem
% is a list of Key-Clause, and has the clauses that differ from the program's own. A key is
% Predicate-Number, where a fraction puts a new clause between two others, and the clause none is
% one that has been dropped. A query is the body of a clause with the key query(Module).

:- module(trials,
          [ with_copies/1,
            with_version/2,
            install/1,
            attempt/3,
            recorded_attempt/4,
            first_trial/3,
            trial/3,
            long_trial/2,
            still_fails/2,
            entered_clauses/3,
            called_predicates/2,
            version_clause/3,
            changed/4,
            forget_tables/0
          ]).

:- use_module(guards).
:- use_module(probes).
:- use_module(source_terms).
:- use_module(work_limits).

:- meta_predicate
    with_copies(0),
    with_version(+, 0),
    attempt(0, +, -),
    recorded_attempt(0, +, -, -).

:- dynamic
    own_copy/3,             % own_copy(Name, Number, Clause): guarded, for the copy called Name
    copied/2,               % copied(Predicate, Name)
    installed/2,            % installed(Predicate, Changes): its copy has these Number-Clause
    written_to/1,           % written_to(Predicate): the running trial has asserted or retracted
    trial_calls/1.

% A changed query may do so many times the work of the query as it is, and at least so much.
leeway(4).
least_calls(150_000).
long_calls(5_000_000).

% Copies

%!  with_copies(:Goal) is semidet.
%   Runs Goal once, and lets it make trials.

with_copies(Goal) :-
    afresh(drop_copies, ( copy_program, set_strictness(lenient), Goal )).

%!  with_version(+Version, :Goal) is semidet.
%   Runs Goal once, with only those predicates replaced that Version changes.

with_version(Version, Goal) :-
    afresh(drop_copies, ( install(Version), Goal )).

% Guarding a clause may load a module of rules, which then needs copying too.
copy_program :-
    '$program_predicates'(Predicates),
    findall(Predicate,
            (   member(Predicate-_, Predicates),
                \+ copied(Predicate, _),
                copy_name(Predicate, _)
            ),
            Copied),
    (   Copied == []
    ->  true
    ;   copy_program
    ).

% Makes the copy if there is none yet. Fails for a predicate that is too large to copy.
copy_name(Predicate, Name) :-
    copied(Predicate, Name),
    !.
copy_name(Predicate, Name) :-
    Predicate = Module:Original/Arity,
    (   current_predicate(Predicate)
    ->  predicate_clauses(Predicate, Clauses)
    ;   Clauses = []
    ),
    atomic_list_concat([Module, :, Original, /, Arity], Name),
    assertz(copied(Predicate, Name)),
    forall(nth1(Number, Clauses, Clause),
           (   guarded_clause(Predicate-Number, Name, Clause, Copy),
               assertz(own_copy(Name, Number, Copy))
           )),
    fill(Predicate, Name, []),
    ignore('$stand_in'(Predicate, trials:Name/Arity)).

guarded_clause(Key, Name, Clause, (Copy :- probes:enter(Key), Module:Guarded)) :-
    Key = (Module:_)-_,
    Clause = clause(Head, Body, _, _, _),
    Head =.. [_|Arguments],
    Copy =.. [Name|Arguments],
    guarded_body(Clause, Module, Body, Guarded).

fill(Predicate, Name, Changes) :-
    empty(Predicate, Name),
    findall(Position-Copy,
            (   (   own_copy(Name, Number, Copy),
                    \+ memberchk(Number-_, Changes)
                ;   member(Number-Clause, Changes),
                    guarded_clause(Predicate-Number, Name, Clause, Copy)
                ),
                Position is float(Number)
            ),
            Copies),
    keysort(Copies, InOrder),
    forall(member(_-Copy, InOrder), assertz(Copy)).

empty(_:_/Arity, Name) :-
    functor(Head, Name, Arity),
    retractall(Head).

drop_copies :-
    '$drop_stand_ins',
    forall(retract(copied(Predicate, Name)), empty(Predicate, Name)),
    maplist(retractall, [own_copy(_, _, _), installed(_, _), written_to(_)]),
    stop_recording,
    forget_tables.

%!  install(+Version) is det.
%   Gives the copies the clauses of Version.

install(Version) :-
    findall(Predicate, ( member((Predicate-_)-_, Version) ; installed(Predicate, _) ), Found),
    sort(Found, Predicates),
    forall(member(Predicate, Predicates), install(Version, Predicate)).

install(Version, Predicate) :-
    findall(Number-Clause, member((Predicate-Number)-Clause, Version), Changes),
    (   installed(Predicate, Installed),
        Installed =@= Changes
    ->  true
    ;   retractall(installed(Predicate, _)),
        (   Changes == []
        ->  true
        ;   assertz(installed(Predicate, Changes))
        ),
        refill(Predicate)
    ).

refill(Predicate) :-
    copy_name(Predicate, Name),
    (   installed(Predicate, Changes)
    ->  fill(Predicate, Name, Changes)
    ;   fill(Predicate, Name, [])
    ).

%!  forget_tables is det.
%   Empties the tables, whose answers may be those of another version.

forget_tables :-
    (   current_module(tabling)
    ->  catch(abolish_all_tables, error(permission_error(_, _, _), _), true)
    ;   true
    ).

% What the guards call

% Facts are asserted and retracted in the copies, which are filled afresh after the trial.
change_facts(Action, Qualified) :-
    strip_module(Qualified, Context, Fact),
    must_be(callable, Fact),
    Fact \= (_ :- _),
    '$goal_kind'(Fact, Context, Kind, Module),
    (   predicate_property(Context:Fact, defined)
    ->  Kind == program,
        predicate_property(Module:Fact, dynamic)
    ;   true
    ),
    Fact =.. [Original|Arguments],
    length(Arguments, Arity),
    Predicate = Module:Original/Arity,
    copy_name(Predicate, Name),
    !,
    Copy =.. [Name|Arguments],
    (   written_to(Predicate)
    ->  true
    ;   assertz(written_to(Predicate))
    ),
    change_copy(Action, Copy).
change_facts(Action, _) :-
    format(string(What), "~w/1", [Action]),
    stop(effect(What), none).

change_copy(assert, Copy) :-
    change_copy(assertz, Copy).
change_copy(asserta, Copy) :-
    asserta((Copy :- true, user:true)).
change_copy(assertz, Copy) :-
    assertz((Copy :- true, user:true)).
change_copy(retract, Copy) :-
    retract((Copy :- _, _:true)).
change_copy(retractall, Copy) :-
    retractall(Copy).

% A predicate that is unknown to the program may have clauses in a version.
call_unknown(Module, Goal) :-
    Goal =.. [Original|Arguments],
    length(Arguments, Arity),
    (   member(Home, [Module, user]),
        copied(Home:Original/Arity, Name),
        (   installed(Home:Original/Arity, _)
        ;   written_to(Home:Original/Arity)
        )
    ->  Copy =.. [Name|Arguments],
        call(Copy)
    ;   call(Module:Goal)
    ).

% Running

%!  attempt(:Goal, +Calls, -Outcome) is det.
%   As bounded/3 for a guarded Goal, on the installed version, which it leaves as it was.

attempt(Goal, Calls, Outcome) :-
    forget_tables,
    bounded(Goal, Calls, Ending, Cause),
    forall(retract(written_to(Predicate)), refill(Predicate)),
    (   Cause == held_up,
        has_budget
    ->  attempt(Goal, Calls, Outcome)
    ;   Outcome = Ending
    ).

%!  recorded_attempt(:Goal, +Calls, -Outcome, -Record) is det.
%   As attempt/3, with the Record of recording/2.

recorded_attempt(Goal, Calls, Outcome, Record) :-
    findall(Reference,
            (   copied(Predicate, Name),
                Predicate = _:Original/Arity,
                length(Arguments, Arity),
                Copy =.. [Name|Arguments],
                Call =.. [Original|Arguments],
                asserta((Copy :- probes:call_of(Predicate, Call)), Reference)
            ),
            References),
    recording(attempt(Goal, Calls, Outcome), Record),
    forall(member(Reference, References), ignore(catch(erase(Reference), error(_, _), true))).

% Trials of a query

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

%!  first_trial(+Version, +Calls, -Outcome) is det.
%   A lenient trial within so many Calls, whose cost sets the limit of the trials after it.

first_trial(Version, Calls, Outcome) :-
    statistics(inferences, Before),
    run_trial(lenient, Version, Calls, Outcome),
    statistics(inferences, After),
    leeway(Leeway),
    least_calls(Least),
    Allowed is max(Least, Leeway * (After - Before)),
    retractall(trial_calls(_)),
    assertz(trial_calls(Allowed)).

%!  trial(+Strictness, +Version, -Outcome) is det.
%   Outcome is as for bounded/3, or impure(What, Place) if a guard stopped the query.

trial(Strictness, Version, Outcome) :-
    (   has_budget
    ->  trial_calls(Calls),
        run_trial(Strictness, Version, Calls, Outcome)
    ;   Outcome = unfinished
    ).

%!  long_trial(+Version, -Outcome) is det.
%   A lenient trial with a far larger limit, to settle what a short one has left open.

long_trial(Version, Outcome) :-
    long_calls(Calls),
    run_trial(lenient, Version, Calls, Outcome).

run_trial(Strictness, Version, Calls, Outcome) :-
    prepared(Strictness, Version, Goal),
    attempt(Goal, Calls, Outcome).

prepared(Strictness, Version, \+ \+ Module:Guarded) :-
    install(Version),
    set_strictness(Strictness),
    memberchk(query(Module)-Query, Version),
    arg(2, Query, Goal),
    guarded_body(Query, Module, Goal, Guarded).

%!  still_fails(+Strictness, +Version) is semidet.
%   A trial of Version fails within its limit.

still_fails(Strictness, Version) :-
    trial(Strictness, Version, Outcome),
    Outcome == failed.

%!  entered_clauses(+Strictness, +Version, -Keys) is det.
%   Keys are the clauses whose heads match in a trial, in the order in which they first do.

entered_clauses(Strictness, Version, Keys) :-
    trial_record(Strictness, Version, Record),
    findall(Key, member(reached(site(Key, 0)), Record), Keys).

%!  called_predicates(+Version, -Predicates) is det.
%   Predicates are those that a strict trial calls, in the order in which it first does.

called_predicates(Version, Predicates) :-
    trial_record(strict, Version, Record),
    findall(Predicate, member(called(Predicate), Record), Predicates).

trial_record(Strictness, Version, Record) :-
    prepared(Strictness, Version, Goal),
    trial_calls(Calls),
    More is 4 * Calls,
    recorded_attempt(Goal, More, _, Record).
