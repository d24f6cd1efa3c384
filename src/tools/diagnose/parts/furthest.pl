% Watching a query fail, to find the furthest point that its search reaches.
%
% A goal that fails without ever having had an answer offers its dead end to its caller. The caller
% keeps the one that came latest in its clause, or after the most work, and offers that in turn
% if it fails too. Failures that a goal has got over, as inside \+ or findall/3, are forgotten.

:- module(furthest, [watched_outcome/4]).

:- use_module(library(phrasing)).
:- use_module(endless).
:- use_module(trials).
:- use_module(work_limits).

% So many goals are followed, and then a few more in search of a cycle.
most_goals(60_000).
most_goals_for_cycle(600).

% A recursion that is no deeper after all those goals has kept coming back.
least_endless_depth(100).

% For what the library does out of sight.
most_calls(20_000_000).

%!  watched_outcome(+Goal, +Names, -Outcome, -DeadEnd) is det.
%   Outcome is as for bounded/3, or halts, or endless(Cycle). DeadEnd is none, or the term
%   dead_end(Failure, Caller, Path, Cut) for the furthest point so far:
%     - Failure is failure(Goal, Module, Kind, Place, Names, Domains);
%     - its Place is inside(Around) if the goal has no place of its own;
%     - Caller is none, or caller(Goal) for the goal whose clause this one is in;
%     - Path has the Module:Name/Arity that led there, and Cut is the latest cut's place, or none.

watched_outcome(Goal, Names, Outcome, DeadEnd) :-
    Watch = watch(goals(0), progress([0]), note(none), verdict(none), Names),
    most_calls(Calls),
    forget_tables,
    bounded(ports:observe(Goal, [call, cut, exit, redo, fail], furthest:at_port(Watch)),
            Calls, Ending),
    Watch = watch(_, _, note(Note), verdict(Verdict), _),
    (   Verdict == none
    ->  Outcome = Ending
    ;   Outcome = Verdict
    ),
    (   Note = best(_, _, _, Found)
    ->  DeadEnd = Found
    ;   DeadEnd = none
    ).

% The state is watch(Goals, Progress, Note, Verdict, Names), and each part that changes is wrapped
% in its name. Progress has, for each running goal, how many of the goals below it have succeeded,
% and is the only part that backtracking undoes.
%
% A frame's note is [], answered, cut(Place) or best(Clause, Rank, Reach, DeadEnd).

% The program may catch what is thrown at it, so it is thrown again at every port.
at_port(watch(_, _, _, verdict(Verdict), _), _, _) :-
    Verdict \== none,
    !,
    throw('$trial'(Verdict)).
at_port(Watch, Port, Frame) :-
    Watch = watch(Goals, _, _, _, _),
    Goals = goals(Count),
    (   memberchk(Port, [call, redo])
    ->  Next is Count + 1,
        nb_setarg(1, Goals, Next)
    ;   true
    ),
    most_goals(Most),
    (   Port == call,
        frame_kind(Frame, library),
        frame_goal(Frame, Goal),
        memberchk(Goal, [halt, halt(_), abort])
    ->  give_verdict(Watch, halts)
    ;   Count < Most
    ->  follow(Port, Frame, Watch)
    ;   look_for_cycle(Port, Frame, Watch, Count - Most)
    ).

give_verdict(watch(_, _, _, Kept, _), Verdict) :-
    nb_setarg(1, Kept, Verdict),
    throw('$trial'(Verdict)).

look_for_cycle(Port, Frame, Watch, Extra) :-
    most_goals_for_cycle(Most),
    (   Port == call
    ->  note_call(Frame)
    ;   true
    ),
    (   Port == call,
        variant_cycle(Frame, Cycle)
    ->  give_verdict(Watch, endless(Cycle))
    ;   Extra > Most
    ->  ignore(keep_nearest_best(Frame, Watch)),
        (   frame_depth(Frame, Depth),
            least_endless_depth(Least),
            Depth >= Least,
            growing_cycle(Frame, Cycle)
        ->  give_verdict(Watch, endless(Cycle))
        ;   give_verdict(Watch, unfinished)
        )
    ;   true
    ).

keep_nearest_best(Frame, Watch) :-
    frame_note(Frame, Note),
    (   Note = best(_, _, _, _)
    ->  keep_note(Watch, Note)
    ;   frame_parent(Frame, Parent),
        keep_nearest_best(Parent, Watch)
    ).

keep_note(watch(_, _, Kept, _, _), Note) :-
    nb_setarg(1, Kept, Note).

follow(call, _, watch(_, Progress, _, _, _)) :-
    Progress = progress(Outer),
    setarg(1, Progress, [0|Outer]).
follow(exit, Frame, watch(_, Progress, _, _, _)) :-
    Progress = progress([_, Done|Outer]),
    More is Done + 1,
    setarg(1, Progress, [More|Outer]),
    '$keep_frame_note'(Frame, answered).
follow(cut(Place), Frame, _) :-
    frame_kind(Frame, program),
    \+ frame_note(Frame, answered),
    '$keep_frame_note'(Frame, cut(Place)).
follow(fail, Frame, Watch) :-
    frame_note(Frame, Note),
    Note \== answered,
    \+ frame_kind(Frame, decision),
    frame_parent(Frame, Parent),
    passes_failure_on(Parent),
    Watch = watch(_, progress([Done|_]), _, _, _),
    offer(Frame, Note, Done, Parent, Watch).

passes_failure_on(Frame) :-
    \+ frame_note(Frame, answered),
    (   frame_kind(Frame, library)
    ->  frame_goal(Frame, Goal),
        functor(Goal, Name, _),
        memberchk(Name, [ once, forall, maplist, foldl, phrase, catch, bagof, setof, >>, time,
                          call_cleanup, setup_call_cleanup, with_output_to, limit, distinct
                        ])
    ;   true
    ).

offer(Frame, Note, Done, Parent, Watch) :-
    (   Note = best(_, _, Below, _)
    ->  Reach is Done + Below + 1
    ;   Reach = Done
    ),
    (   frame_clause(Parent, Clause, _),
        frame_place(Frame, at(_, Start, _))
    ->  Rank = rank(Start, Done, Reach)
    ;   Clause = none,
        Rank = rank(0, Done, Reach)
    ),
    (   frame_kind(Parent, root)
    ->  Watch = watch(_, _, note(Held), _, _)
    ;   frame_note(Parent, Held)
    ),
    is_further(Held, Clause, Rank, Reach),
    Watch = watch(_, _, _, _, Names),
    dead_end(Note, Frame, Names, Own),
    seen_from(Parent, Held, Own, DeadEnd),
    Best = best(Clause, Rank, Reach, DeadEnd),
    (   frame_kind(Parent, root)
    ->  keep_note(Watch, Best)
    ;   '$keep_frame_note'(Parent, Best)
    ).

is_further(Held, Clause, Rank, Reach) :-
    (   Held = best(HeldClause, HeldRank, HeldReach, _)
    ->  (   Clause == HeldClause
        ->  Rank @> HeldRank
        ;   Reach >= HeldReach
        )
    ;   true
    ).

dead_end(Note, Frame, QueryNames, DeadEnd) :-
    (   Note = best(_, _, _, Found)
    ->  DeadEnd = Found
    ;   frame_goal(Frame, Goal),
        frame_module(Frame, Module),
        frame_kind(Frame, Kind),
        failure_place(Frame, Place),
        '$abridge'(Goal, Short, _),
        domains(Short, Domains),
        % These come first, as the goal is going to be shown beside its source.
        caller_names(Frame, OwnNames),
        append(OwnNames, QueryNames, First),
        frame_names(Frame, First, AllNames),
        include(names_variable, AllNames, Names),
        caller(Frame, Caller),
        Failure = failure(Short, Module, Kind, Place, Names, Domains),
        copy_term_nat(dead_end(Failure, Caller, [], none), DeadEnd)
    ).

% A goal of a grammar rule has the place of the rule, and one that the library calls has that of
% the library's goal.
failure_place(Frame, Place) :-
    frame_place(Frame, Own),
    frame_parent(Frame, Parent),
    (   Own \== none,
        (   frame_clause(Parent, Own, _)
        ;   frame_kind(Parent, library),
            frame_place(Parent, Own)
        )
    ->  Place = inside(Own)
    ;   Place = Own
    ).

domains(Goal, Domains) :-
    term_variables(Goal, Variables),
    include(attvar, Variables, Constrained),
    (   Constrained = [_, _, _, _, _|_]
    ->  Domains = []
    ;   convlist(domain, Constrained, Domains)
    ).

domain(Variable, Variable-Domain) :-
    fd_var(Variable),
    fd_dom(Variable, Domain).

caller(Frame, Caller) :-
    (   frame_parent(Frame, Parent)
    ->  (   frame_clause(Parent, _, _)
        ->  frame_goal(Parent, Goal),
            '$abridge'(Goal, Short, _),
            Caller = caller(Short)
        ;   caller(Parent, Caller)
        )
    ;   Caller = none
    ).

seen_from(Frame, Held, dead_end(Failure, Caller, Path, Cut), DeadEnd) :-
    (   frame_kind(Frame, program),
        frame_goal(Frame, Goal),
        frame_module(Frame, Module),
        \+ is_table_worker(Goal),
        predicate_of(Module, Goal, Predicate),
        \+ memberchk(Predicate, Path)
    ->  Longer = [Predicate|Path]
    ;   Longer = Path
    ),
    (   Cut == none,
        Held = cut(Place)
    ->  Latest = Place
    ;   Latest = Cut
    ),
    DeadEnd = dead_end(Failure, Caller, Longer, Latest).
