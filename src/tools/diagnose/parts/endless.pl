% Finding the cycle of calls in a recursion that does not end.
%
% A run that is out of memory or is interrupted goes on for a moment under watch_runaway/2. A goal
% that is a variant of one of its callers settles the matter. Otherwise the recursion is the goal
% that occurs most often in the chain of callers.

:- module(endless, [watch_runaway/2, note_call/1, variant_cycle/2, growing_cycle/2, cycle_text/3]).

:- use_module(library(phrasing)).
:- use_module(cycle_advice).

% A variant is looked for among so many callers, and a repeated goal among so many.
variant_reach(24).
growth_reach(256).

most_steps_shown(6).

% A chain of calls this long is taken to be endless, and one this short may be a search.
depth_enough(2048).
deepest_search(256).

%!  watch_runaway(+Port, +Frame) is semidet.
%   Observes a run that is about to be stopped, and tells the machine of any cycle in it.

watch_runaway(call, Frame) :-
    note_call(Frame),
    frame_depth(Frame, Depth),
    (   variant_cycle(Frame, Cycle)
    ->  tell_machine(Cycle, Frame),
        '$stop_runaway'
    ;   is_repeated_goal(Frame, Deepest),
        Depth < Deepest
    ->  note_return(Frame)
    ;   Depth >= 8,
        is_power_of_two(Depth),
        growing_cycle(Frame, Cycle),
        \+ is_only_a_search(Cycle, Depth)
    ->  tell_machine(Cycle, Frame),
        ignore(( depth_enough(Depth), '$stop_runaway' ))
    ;   true
    ).
watch_runaway(fail, Frame) :-
    is_repeated_goal(Frame, _),
    note_return(Frame).

is_repeated_goal(Frame, Depth) :-
    frame_place(Frame, Place),
    nb_current('$repeated_goal', Place-Depth).

% A recursion that backs out again, or goes on from higher up, is only a long computation.
note_return(Frame) :-
    frame_place(Frame, Place),
    returning_goals(Known),
    sort([Place|Known], Places),
    nb_setval('$returning_goals', Places),
    nb_setval('$repeated_goal', none),
    '$note_return'.

returning_goals(Places) :-
    (   nb_current('$returning_goals', Known)
    ->  Places = Known
    ;   Places = []
    ).

is_only_a_search(cycle(_, _, Steps), Depth) :-
    last(Steps, step(_, Place, _)),
    returning_goals(Places),
    memberchk(Place, Places),
    deepest_search(Deepest),
    Depth =< Deepest.

is_power_of_two(Number) :-
    Number /\ (Number - 1) =:= 0.

tell_machine(Cycle, Frame) :-
    Cycle = cycle(Kind, _, Steps),
    last(Steps, step(_, Place, _)),
    latest_depth(Frame, Place, Depth),
    nb_setval('$repeated_goal', Place-Depth),
    cycle_text(Cycle, Note, Help),
    '$note_cycle'(Kind, Place, Note, Help).

% The frame may be deep inside some other goal that each turn of the cycle calls.
latest_depth(Frame, Place, Depth) :-
    (   frame_place(Frame, Place)
    ->  frame_depth(Frame, Depth)
    ;   frame_parent(Frame, Parent),
        latest_depth(Parent, Place, Depth)
    ).

% A cycle is cycle(Kind, Module, Steps). Each step is step(Goal, Place, Names), with the goal as it
% was called, and calls the next. The first and the last are of the same predicate of Module.

%!  note_call(+Frame) is det.
%   Notes the frame's goal as it is called, before its clauses bind anything.

note_call(Frame) :-
    frame_goal(Frame, Goal),
    '$abridge'(Goal, Short, IsWhole),
    (   term_attvars(Short, [])
    ->  IsExact = IsWhole
    ;   IsExact = false
    ),
    unbound_names(Frame, Names),
    copy_term_nat(called(Short, Names, IsExact), Note),
    set_frame_note(Frame, Note).

%!  variant_cycle(+Frame, -Cycle) is semidet.
%   The goal just called is a variant of one that led to it. Both must have been noted.

variant_cycle(Frame, cycle(variant, Module, Steps)) :-
    frame_kind(Frame, program),
    frame_module(Frame, Module),
    frame_note(Frame, called(Goal, _, true)),
    variant_reach(Reach),
    callers(Frame, Reach, Callers),
    append(Between, [Earlier|_], Callers),
    frame_note(Earlier, called(EarlierGoal, _, true)),
    EarlierGoal =@= Goal,
    frame_module(Earlier, Module),
    \+ is_tabled(Between),
    !,
    steps(Earlier, [Frame|Between], [_|Later]),
    last(Later, Again),
    Steps = [Again|Later].

is_tabled(Frames) :-
    member(Frame, Frames),
    frame_goal(Frame, Goal),
    is_table_worker(Goal).

unbound_names(Frame, Names) :-
    caller_names(Frame, All),
    include(names_variable, All, Names).

%!  growing_cycle(+Frame, -Cycle) is semidet.
%   Cycle is the latest turn of the recursion that most of the frame's callers are part of.

growing_cycle(Frame, cycle(growing, Module, Steps)) :-
    growth_reach(Reach),
    callers(Frame, Reach, Callers),
    convlist(call_site, [Frame|Callers], Sites),
    msort(Sites, Sorted),
    clumped(Sorted, Counts),
    sort(2, @>=, Counts, [Site-Count|_]),
    Count >= 3,
    append(_, [Latest|Older], [Frame|Callers]),
    call_site(Latest, Site),
    append(Between, [Earlier|_], Older),
    call_site(Earlier, Site),
    !,
    frame_module(Latest, Module),
    steps(Earlier, [Latest|Between], Steps).

call_site(Frame, Name/Arity-Place) :-
    frame_kind(Frame, program),
    frame_goal(Frame, Goal),
    functor(Goal, Name, Arity),
    frame_place(Frame, Place).

callers(Frame, Most, Callers) :-
    (   Most > 0,
        frame_parent(Frame, Parent),
        \+ frame_kind(Parent, root)
    ->  Callers = [Parent|Older],
        Fewer is Most - 1,
        callers(Parent, Fewer, Older)
    ;   Callers = []
    ).

steps(Earliest, NewestFirst, Steps) :-
    reverse(NewestFirst, Later),
    maplist(step, [Earliest|Later], Steps).

step(Frame, step(Goal, Place, Names)) :-
    frame_place(Frame, Place),
    (   frame_note(Frame, called(Goal, Names, _))
    ->  true
    ;   frame_goal(Frame, Goal),
        unbound_names(Frame, Names)
    ).

%!  cycle_text(+Cycle, -Note, -Help) is det.
%   Note shows the calls of Cycle on a few lines, and Help says what to do about them.

cycle_text(cycle(Kind, Module, [First|Later]), Note, Help) :-
    First = step(Goal, _, Names),
    predicate_text(Goal, Predicate),
    heading(Kind, Predicate, Heading),
    goal_text(Goal, Names, 70, Text),
    format(string(FirstLine), "  ~w", [Text]),
    maplist(step_line, Later, AllLines),
    shortened(AllLines, Lines),
    atomic_list_concat([Heading, FirstLine|Lines], '\n', Joined),
    atom_string(Joined, Note),
    cycle_advice(cycle(Kind, Module, [First|Later]), Help).

heading(variant, Predicate, Heading) :-
    format(string(Heading),
           "~w calls a variant of itself, the same goal over again:", [Predicate]).
heading(growing, Predicate, Heading) :-
    format(string(Heading), "~w keeps calling itself, in this cycle:", [Predicate]).

step_line(step(Goal, Place, Names), Line) :-
    goal_text(Goal, Names, 56, Text),
    place_label(Place, " at ~w", Where),
    format(string(Line), "  calls ~w~w", [Text, Where]).

shortened(All, Lines) :-
    most_steps_shown(Most),
    length(Start, Most),
    (   append(Start, [_, _|_], All)
    ->  last(All, Last),
        append(Start, ["  ...", Last], Lines)
    ;   Lines = All
    ).
