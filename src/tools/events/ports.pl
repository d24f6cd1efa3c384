% The stream of events that the tracer, proofs, profiles and the live board all listen to.
%
% While somebody observes, every clause outside the library is compiled a second time, with each
% goal in a box. A box has a frame, and tells the observer when control passes one of its ports:
%
%   call                the goal is about to run
%   clause              the head of a clause has matched it
%   cut(Place)          that clause has passed a cut
%   else(Test, Place)   that clause takes an else branch, as Test has failed
%   exit                the goal has an answer
%   redo                backtracking asks it for another
%   fail                it has no more
%   exception(Ball)     it has thrown Ball
%
% A box whose answer leaves no choice is taken away, so backtracking passes it in silence.

:- module(ports,
          [ observe/2,
            unobserved/1,
            frame_goal/2,
            frame_module/2,
            frame_kind/2,
            frame_depth/2,
            frame_parent/2,
            frame_place/2,
            frame_clause/3,
            frame_note/2,
            set_frame_note/2,
            place_line/3,
            '$box'/3,
            '$box'/4,
            '$entered'/2,
            '$cut'/1,
            '$else'/2,
            '$decide'/4
          ]).

:- meta_predicate
    observe(0, 2),
    unobserved(0).

%!  observe(:Goal, :Observer) is nondet.
%   Runs Goal, and calls call(Observer, Port, Frame) once at each port that it passes. The
%   observer's own goals are not observed, and it does not matter whether it succeeds.

observe(Module:Goal, Observer) :-
    outer_frame(Outer),
    root_frame(Observer, Root),
    setup_call_cleanup('$observers'(1),
                       ( b_setval('$frame', Root),
                         '$box_call'(call(Goal), Module, none),
                         b_setval('$frame', Outer)
                       ),
                       '$observers'(-1)).

%!  unobserved(:Goal) is nondet.
%   Runs Goal out of the sight of any observer.

unobserved(Goal) :-
    outer_frame(Outer),
    b_setval('$frame', off),
    call(Goal),
    b_setval('$frame', Outer).

outer_frame(Outer) :-
    (   '$current_frame'(runaway(Outer))
    ->  true
    ;   '$current_frame'(Outer)
    ).

% Observes the rest of the query, until it backtracks to here.
observe_from_here(Observer) :-
    root_frame(Observer, Root),
    '$observers'(1),
    b_setval('$frame', Root).

% A frame is frame(Goal, Module, Kind, Depth, Parent, Place, Observer, Level, Clause, Note, Again).
% It holds all its ancestors, so an observer should not assert or copy one.

root_frame(Observer, frame(true, user, root, 0, none, none, Observer, 0, none, [], false)).

%!  frame_goal(+Frame, -Goal) is det.
%   Goal is the frame's goal, with the bindings that it has now.

frame_goal(Frame, Goal) :-
    arg(1, Frame, Goal).

%!  frame_module(+Frame, -Module) is det.
%   Module is where the clauses of the frame's goal are, or for the library, where it was called.

frame_module(Frame, Module) :-
    arg(2, Frame, Module).

%!  frame_kind(+Frame, -Kind) is det.
%   Kind is program, library, decision (one made by labelling) or root (above the first goal).

frame_kind(Frame, Kind) :-
    arg(3, Frame, Kind).

%!  frame_depth(+Frame, -Depth) is det.
%   Depth is 1 for the observed goal, 2 for the goals of its clauses, and so on.

frame_depth(Frame, Depth) :-
    arg(4, Frame, Depth).

%!  frame_parent(+Frame, -Parent) is semidet.
%   Parent is the frame that called this one. The root has none.

frame_parent(Frame, Parent) :-
    arg(5, Frame, Parent),
    Parent \== none.

%!  frame_place(+Frame, -Place) is det.
%   Place is where the goal is written, or else the library goal that called it, or none.

frame_place(Frame, Place) :-
    arg(6, Frame, Place).

%!  frame_clause(+Frame, -Place, -Names) is semidet.
%   The frame is running the clause at Place, whose variables are in Names as Name = Variable.

frame_clause(Frame, Place, Names) :-
    arg(9, Frame, clause(Place, Names)).

%!  frame_note(+Frame, -Note) is det.
%   Note is what the observer has noted on the frame, and at first [].

frame_note(Frame, Note) :-
    arg(10, Frame, Note).

%!  set_frame_note(+Frame, +Note) is det.
%   Notes a term on the frame, until backtracking undoes that.

set_frame_note(Frame, Note) :-
    setarg(10, Frame, Note).

% Notes a copy of a term on the frame, which is still there at the fail port.
keep_frame_note(Frame, Note) :-
    nb_setarg(10, Frame, Note).

%!  place_line(+Place, -File, -Line) is semidet.
%   Place is on this line of this file.

place_line(Place, File, Line) :-
    '$place_line'(Place, File, Line).

% An observer at any of the four ports may make the goal fail at once, or start it afresh. The
% cut takes away the choice points of the observer too, so failing leads straight to the box.
fail_frame(Frame, Port) :-
    (   Port == fail
    ->  true
    ;   arg(8, Frame, Level),
        '$interpret'(!, user, Level),
        fail
    ).

retry_frame(Frame, Port) :-
    nb_setarg(11, Frame, true),
    fail_frame(Frame, Port).

% Fails if nobody is to be told. A run that is being stopped changes to an observer of its own.
current_frame(Frame) :-
    '$current_frame'(Current),
    compound(Current),
    (   Current = runaway(Latest)
    ->  runaway_frame(Latest, Frame)
    ;   Frame = Current
    ).

runaway_frame(Latest, Frame) :-
    Observer = endless:watch_runaway,
    (   compound(Latest),
        arg(7, Latest, Observer)
    ->  Frame = Latest
    ;   root_frame(Observer, Frame)
    ).

% The goals that the second compilation adds.

'$box'(Goal, Module, Place) :-
    '$box'(Goal, Goal, Module, Place).

'$box'(Goal, Run, Module, Place) :-
    (   current_frame(Parent)
    ->  '$goal_kind'(Goal, Module, Kind, Home),
        new_frame(Goal, Home, Kind, Place, Parent, Frame),
        (   Kind == program
        ->  box(Frame, Goal, Module)
        ;   box(Frame, Run, Module)
        )
    ;   '$run_clauses'(Goal, Module)
    ).

'$entered'(Place, Names) :-
    (   current_frame(Frame)
    ->  setarg(9, Frame, clause(Place, Names)),
        tell(clause, Frame, Frame)
    ;   true
    ).

'$cut'(Place) :-
    tell_current(cut(Place)).

'$else'(Test, Place) :-
    tell_current(else(Test, Place)).

tell_current(Port) :-
    (   current_frame(Frame)
    ->  tell(Port, Frame, Frame)
    ;   true
    ).

% Labelling narrows Var to one side of Split.
'$decide'(Options, Var, Split, First) :-
    (   current_frame(Parent)
    ->  decision_goal(Options, Var, Split, First, Goal),
        new_frame(Goal, clpfd, decision, none, Parent, Frame),
        box(Frame, '$fd_branch'(Var, Split, First), system)
    ;   '$fd_branch'(Var, Split, First)
    ).

decision_goal(Options, Var, Split, First, Goal) :-
    (   memberchk(down, Options)
    ->  Upward = First
    ;   First == true
    ->  Upward = false
    ;   Upward = true
    ),
    fd_inf(Var, Least),
    fd_sup(Var, Greatest),
    side_goal(Upward, Var, Least, Split, Greatest, Goal).

side_goal(false, Var, Least, Split, Greatest, Goal) :-
    (   Split =:= Least
    ->  Goal = (Var = Least)
    ;   Split + 1 =:= Greatest
    ->  Goal = #\=(Var, Greatest)
    ;   Goal = #=<(Var, Split)
    ).
side_goal(true, Var, Least, Split, Greatest, Goal) :-
    (   Split + 1 =:= Greatest
    ->  Goal = (Var = Greatest)
    ;   Split =:= Least
    ->  Goal = #\=(Var, Least)
    ;   Goal = #>(Var, Split)
    ).

new_frame(Goal, Module, Kind, Written, Parent, Frame) :-
    Parent = frame(_, _, ParentKind, Above, _, ParentPlace, Observer, _, _, _, _),
    Depth is Above + 1,
    (   Written == none,
        ParentKind == library
    ->  Place = ParentPlace
    ;   Place = Written
    ),
    Frame = frame(Goal, Module, Kind, Depth, Parent, Place, Observer, _, none, [], false).

% The first clause leaves two choice points, for the fail port and for the exception port.
box(Frame, Goal, Module) :-
    '$catch'(State),
    (   integer(State)
    ->  Frame = frame(_, _, _, _, Parent, _, _, State, _, _, _),
        tell(call, Frame, Frame),
        '$run_clauses'(Goal, Module),
        tell(exit, Frame, Parent),
        '$level'(Level),
        (   Level =:= State + 1
        ->  !
        ;   redo_port(Frame)
        )
    ;   State = thrown(Ball, _),
        !,
        tell(exception(Ball), Frame, off),
        '$pass_on'(Ball, _)
    ).
box(Frame, Goal, Module) :-
    (   arg(11, Frame, true)
    ->  true
    ;   tell(fail, Frame, off),
        arg(11, Frame, true)
    ),
    nb_setarg(11, Frame, false),
    box(Frame, Goal, Module).

redo_port(_).
redo_port(Frame) :-
    tell(redo, Frame, off),
    fail.

tell(Port, Frame, Next) :-
    Frame = frame(_, _, _, _, _, _, Observer, _, _, _, _),
    b_setval('$frame', off),
    (   call(Observer, Port, Frame)
    ->  true
    ;   true
    ),
    b_setval('$frame', Next).
