% The tracer's ports, as they follow from the stream of events.
%
% Beside the ports of a box there are unify, when a head has matched, and cut(Place, Removed).
% A predicate that moves on to its next clause passes redo too.
%
% To say what a cut removes, each frame notes choices(Clauses, Left). Clauses matched its goal, or
% are `many`. Left has a Level-Choice for each choice that its body has left, the latest first,
% where Choice is goal(Frame) or branch(Place).

:- module(trace_ports, [observe_ports/2, observe_ports_from_here/1]).

%!  observe_ports(+Goal, +Show) is nondet.
%   Runs Goal, and calls call(Show, Port, Frame) at each port. Both must name their modules.

observe_ports(Goal, Show) :-
    observer(Show, Events, Observer),
    ports:observe(Goal, Events, Observer).

%!  observe_ports_from_here(+Show) is det.
%   The same for the rest of the query.

observe_ports_from_here(Show) :-
    observer(Show, Events, Observer),
    ports:observe_from_here(Events, Observer).

observer(Show, Events, trace_ports:hear(choosing(0), Show)) :-
    Events = [call, try, clause, cut, control, exit, redo, fail, exception].

% Choosing holds the depth of the goal that was last seen to call or redo, until something else
% happens. However many heads it tries meanwhile, that is one choice of a clause.
hear(Choosing, Show, Event, Frame) :-
    frame_depth(Frame, Depth),
    (   Event = try(Turn)
    ->  Turn == later,
        Choosing \= choosing(Depth),
        nb_setarg(1, Choosing, Depth),
        call(Show, redo, Frame)
    ;   (   ( Event == call ; Event == redo )
        ->  nb_setarg(1, Choosing, Depth)
        ;   nb_setarg(1, Choosing, 0)
        ),
        port(Event, Frame, Port),
        ignore(call(Show, Port, Frame))     % Failing would undo the notes.
    ).

% Port is none for an event that only changes the notes.
port(call, Frame, call) :-
    (   frame_kind(Frame, program)
    ->  (   '$matching_clauses'(Frame, Clauses)
        ->  true
        ;   Clauses = many
        ),
        set_frame_note(Frame, choices(Clauses, []))
    ;   true
    ).
port(clause, _, unify).
port(exit, Frame, exit) :-
    '$frame_level'(Frame, Level),
    (   '$event_level'(Now),
        Now > Level + 1,
        frame_parent(Frame, Parent)
    ->  add_choice(Parent, Level-goal(Frame))
    ;   true
    ).
port(redo, _, redo).
port(fail, _, fail).
port(exception(Ball), _, exception(Ball)).
port(cut(Place), Frame, cut(Place, Removed)) :-
    take_removed(Frame, Choices),
    removed_clauses(Frame, Clauses),
    append(Choices, Clauses, Removed).
port(either(Place), Frame, none) :-
    '$event_level'(Level),
    add_choice(Frame, Level-branch(Place)).
port(or(_), Frame, none) :-
    take_removed(Frame, _).
port(then(_), Frame, none) :-
    take_removed(Frame, _).

choices(Frame, Clauses, Left) :-
    frame_note(Frame, Note),
    (   Note = choices(Clauses, Left)
    ->  true
    ;   Clauses = [],
        Left = []
    ).

add_choice(Frame, Choice) :-
    choices(Frame, Clauses, Left),
    set_frame_note(Frame, choices(Clauses, [Choice|Left])).

% Forgets the choices that have no choice point any more.
take_removed(Frame, Removed) :-
    '$event_level'(Now),
    choices(Frame, Clauses, Left),
    split_at_level(Left, Now, Removed, Kept),
    set_frame_note(Frame, choices(Clauses, Kept)).

split_at_level(Left, Now, Removed, Kept) :-
    (   Left = [Level-Choice|Earlier],
        Level >= Now
    ->  Removed = [Choice|Others],
        split_at_level(Earlier, Now, Others, Kept)
    ;   Removed = [],
        Kept = Left
    ).

% Any choice point above the box is one that the cut did not reach, as that for the clauses may be.
removed_clauses(Frame, Removed) :-
    '$event_level'(Now),
    '$frame_level'(Frame, Level),
    choices(Frame, Clauses, Left),
    (   Now =:= Level + 1,
        later_clauses(Clauses, Frame, Later)
    ->  Removed = [clauses(Later)],
        set_frame_note(Frame, choices([], Left))
    ;   Removed = []
    ).

later_clauses(many, _, many).
later_clauses([First|Others], Frame, Places) :-
    '$running_clause'(Frame, Own),
    append(_, [Own, Next|Later], [First|Others]),
    pairs_values([Next|Later], Places).
