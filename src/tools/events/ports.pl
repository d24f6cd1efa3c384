% The stream of events that the tracer, proofs, profiles, trees and the live board all listen to.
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
% frame_goal/2 and its kin read a frame. It holds all its ancestors, so do not assert or copy one.
%
% The tools choose their ports by name with observe/3, and may have these too:
%
%   try(Turn)           a clause is about to be matched. Turn is first or later
%   control             either(Place), or(Place), if(Place), then(Place), open(Place), solved(Place)
%   conflict(Constraint, Emptied, Forced)     a decision of labelling is about to fail

:- module(ports, [observe/2, unobserved/1, '$decide'/4]).

:- meta_predicate
    observe(0, 2),
    unobserved(0).

%!  observe(:Goal, :Observer) is nondet.
%   Runs Goal, and calls call(Observer, Port, Frame) once at each port that it passes. The
%   observer's own goals are not observed, and it does not matter whether it succeeds.

observe(Goal, Observer) :-
    usual_ports(Ports),
    observe(Goal, Ports, Observer).

usual_ports([call, clause, cut, else, exit, redo, fail, exception]).

% Goal and Observer must name their modules.
observe(Goal, Ports, Observer) :-
    '$observer_root'(Observer, Ports, Root),
    run_below(Root, Goal, true).

% The same for a listener in Rust, which hears each answer as an exit of the root.
listen(Goal, Handle) :-
    '$listener_root'(Handle, Root),
    run_below(Root, Goal, '$answer').

run_below(Root, Goal, Afterwards) :-
    current_frame(Outer),
    setup_call_cleanup('$listening'(Root, 1),
                       ( b_setval('$frame', Root),
                         '$box_call'(call(Goal), user, [], []),
                         Afterwards,
                         b_setval('$frame', Outer)
                       ),
                       '$listening'(Root, -1)).

% Observes the rest of the query, until it backtracks to here.
observe_from_here(Ports, Observer) :-
    '$observer_root'(Observer, Ports, Root),
    '$listening'(Root, 1),
    b_setval('$frame', Root).

%!  unobserved(:Goal) is nondet.
%   Runs Goal out of the sight of any observer.

unobserved(Goal) :-
    current_frame(Outer),
    b_setval('$frame', off),
    call(Goal),
    b_setval('$frame', Outer).

% Frame is off inside an observer, and idle if there is none.
current_frame(Frame) :-
    (   nb_current('$frame', Current)
    ->  Frame = Current
    ;   Frame = idle
    ).

% An observer at any of the four ports may make the goal fail at once, or start it afresh.

fail_frame(Frame, Port) :-
    '$leave_frame'(Frame, Port, false).

retry_frame(Frame, Port) :-
    '$leave_frame'(Frame, Port, true).

'$tell'(Observer, Port, Frame, Then) :-
    (   call(Observer, Port, Frame)
    ->  true
    ;   true
    ),
    call(Then).

% Labelling narrows Var to one side of Split.
'$decide'(Options, Var, Split, First) :-
    decision_goal(Options, Var, Split, First, Goal),
    '$box_decision'(Goal, take_branch(Var, Split, First)).

take_branch(Var, Split, First) :-
    '$fd_branch'(Var, Split, First, Outcome),
    (   Outcome == ok
    ->  true
    ;   '$conflict'(Outcome),
        fail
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
