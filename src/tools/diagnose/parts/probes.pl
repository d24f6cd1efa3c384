% What a trial does, line by line, as told by probes that are put between its goals.
%
% A site is site(Key, Number): the head of a clause for 0, else one of its goals, or end.
% The steps of a proof are Serial-Step, newest first. Each is the entering of a clause, or the start
% or an answer of a goal, and two proofs have the same serial numbers for as long as they are one.

:- module(probes, [recording/2, stop_recording/0, proof_steps/1]).

:- meta_predicate
    recording(0, -).

:- dynamic
    is_recording/0,
    noted/2.                % noted(Hash, Note)

most_samples(40).

%!  recording(:Goal, -Record) is det.
%   Runs Goal once. Record has, in the order of their first happening:
%     - reached(Site) and passed(Site), for a goal that started and one that had an answer;
%     - called(Predicate), and sample(Predicate, Goal) for some of its calls;
%     - running(Site), for the innermost goal that was running at the end;
%     - furthest(Site, Goal), for the goal that started with the longest proof behind it.

recording(Goal, [running(Running), Furthest|Notes]) :-
    Tally = tally(serial(0), running(query), longest(-1), kept(furthest(query, true)), counts([])),
    b_setval('$probe', probe(Tally, query, [], 0, plain)),
    setup_call_cleanup(assertz(is_recording), once(Goal), retractall(is_recording)),
    b_setval('$probe', none),
    Tally = tally(_, running(Running), _, kept(Furthest), _),
    findall(Note, retract(noted(_, Note)), Notes).

%!  stop_recording is det.
%   Forgets a recording that was interrupted.

stop_recording :-
    retractall(is_recording),
    retractall(noted(_, _)).

%!  proof_steps(-Steps) is det.
%   Steps are those of the proof so far, if it is being recorded.

proof_steps(Steps) :-
    (   is_recording
    ->  b_getval('$probe', probe(_, _, Steps, _, _))
    ;   Steps = []
    ).

% The state is probe(Tally, Site, Steps, Length, Context), which backtracking undoes, all but its
% tally(Serial, Running, Longest, Furthest, Samples), whose parts are wrapped so that each can be
% set. Inside a negation, the context is aside.

enter(Key) :-
    (   is_recording
    ->  note(reached(site(Key, 0))),
        b_getval('$probe', probe(_, Site, _, _, Context)),
        step(entered(Key), Site, Context)
    ;   true
    ).

% The first clause of each copy calls this.
call_of(Predicate, Goal) :-
    note(called(Predicate)),
    b_getval('$probe', probe(tally(_, _, _, _, Samples), Site, _, _, _)),
    note_progress(Site, call(Predicate, Goal)),
    Samples = counts(Counts),
    (   selectchk(Predicate-Count, Counts, Others)
    ->  most_samples(Most),
        Count < Most
    ;   Count = 0,
        Others = Counts
    ),
    More is Count + 1,
    nb_setarg(1, Samples, [Predicate-More|Others]),
    brief(Goal, Sample),
    assertz(noted(0, sample(Predicate, Sample))),
    fail.

reach(Site, Goal, Outer-Context) :-
    note(reached(Site)),
    b_getval('$probe', probe(_, Outer, _, _, Context)),
    (   nonvar(Goal),
        functor(Goal, Name, _),
        memberchk(Name, [\+, not, findall, forall, aggregate_all, include, exclude])
    ->  Inner = aside
    ;   Inner = Context
    ),
    step(started(Site), Site, Context),
    note_progress(Site, goal(Goal)),
    b_getval('$probe', probe(Tally, _, Steps, Length, _)),
    b_setval('$probe', probe(Tally, Site, Steps, Length, Inner)).

pass(Site, Outer-Context) :-
    note(passed(Site)),
    step(answered(Site), Outer, Context).

finish(Key) :-
    note(passed(site(Key, end))).

step(Step, Running, Context) :-
    b_getval('$probe', probe(Tally, _, Steps, Length, _)),
    Tally = tally(Counter, Innermost, _, _, _),
    Counter = serial(Latest),
    Serial is Latest + 1,
    nb_setarg(1, Counter, Serial),
    nb_setarg(1, Innermost, Running),
    Longer is Length + 1,
    b_setval('$probe', probe(Tally, Running, [Serial-Step|Steps], Longer, Context)).

note_progress(Site, Event) :-
    b_getval('$probe', probe(tally(_, _, Longest, Furthest, _), _, _, Length, Context)),
    (   Context == plain,
        Longest = longest(Most),
        Length >= Most
    ->  brief(Event, Short),
        nb_setarg(1, Longest, Length),
        nb_setarg(1, Furthest, furthest(Site, Short))
    ;   true
    ).

brief(Term, Brief) :-
    '$abridge'(Term, Short, _),
    copy_term_nat(Short, Brief).

note(Note) :-
    term_hash(Note, Hash),
    (   noted(Hash, Note)
    ->  true
    ;   assertz(noted(Hash, Note))
    ).
