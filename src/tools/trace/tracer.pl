% The debugger, and traces that print without stopping.

:- module(tracer,
          [ trace/0, trace/1, trace/2, notrace/0, tracing/0, debug/0, nodebug/0, debugging/0,
            spy/1, nospy/1, nospyall/0, leash/1, visible/1
          ]).

:- use_module(library(phrasing)).
:- use_module(library(port_sets)).
:- use_module(library(port_text)).
:- use_module(library(trace_ports)).

:- meta_predicate
    trace(0),
    trace(0, +).

:- dynamic
    spy_point/2,            % spy_point(Name, Arity), where Arity may be unbound
    starts_creeping/0,      % each query stops at its first port
    pace/1.                 % creep, leap, skip(Depth) or off, within a query

%!  trace is det.
%   Stops at each port of what follows, and of later queries until notrace/0 or nodebug/0.

trace :-
    retractall(starts_creeping),
    assertz(starts_creeping),
    '$debug_queries'(true),
    set_pace(creep),
    (   ports:current_frame(idle)
    ->  observe_ports_from_here(tracer:at_port)
    ;   true
    ).

%!  notrace is det.
%   Stops tracing. Any spy points still stop a query.

notrace :-
    retractall(starts_creeping),
    (   spy_point(_, _)
    ->  set_pace(leap)
    ;   nodebug
    ).

%!  tracing is semidet.
%   trace/0 is in force.

tracing :-
    starts_creeping.

%!  debug is det.
%   Runs later queries in the debugger, which stops at spy points only.

debug :-
    retractall(starts_creeping),
    '$debug_queries'(true),
    set_pace(leap).

%!  nodebug is det.
%   Switches the debugger off. Spy points are kept for when it is on again.

nodebug :-
    retractall(starts_creeping),
    '$debug_queries'(false),
    set_pace(off).

%!  debugging is det.
%   Lists the spy points.

debugging :-
    (   spy_point(_, _)
    ->  forall(spy_point(Name, Arity), report("Spy point on", Name, Arity))
    ;   format("% No spy points~n")
    ).

%!  leash(+Changes) is semidet.
%   Chooses the ports at which the debugger stops, as in leash(-exit) or leash([-all, +call]).
%   A port is call, exit, redo, fail, unify, cut or exception, and all, full and half are groups.

leash(Changes) :-
    change_ports(leash, Changes).

%!  visible(+Changes) is semidet.
%   Chooses the ports that the debugger shows, as in visible(+unify). Changes are as for leash/1.

visible(Changes) :-
    change_ports(visible, Changes).

%!  spy(+Predicates) is det.
%   Makes the debugger stop at Name/Arity, at every predicate called Name, or at a list of these.

spy(Predicates) :-
    patterns(Predicates, Patterns),
    forall(member(Name/Arity, Patterns), add_spy_point(Name, Arity)),
    '$debug_queries'(true),
    (   ports:current_frame(idle)
    ->  set_pace(leap),
        observe_ports_from_here(tracer:at_port)
    ;   true
    ).

add_spy_point(Name, Arity) :-
    require_defined(Name, Arity),
    retractall(spy_point(Name, Arity)),
    assertz(spy_point(Name, Arity)),
    report("Spy point on", Name, Arity).

require_defined(Name, Arity) :-
    (   (   current_predicate(_:Name/Arity)
        ;   between(0, 9, Arity),
            functor(Goal, Name, Arity),
            predicate_property(user:Goal, defined)
        )
    ->  fail
    ;   ignore(Arity = 0),
        existence_error(procedure, Name/Arity)
    ).
require_defined(_, _).

%!  nospy(+Predicates) is det.
%   Takes away the spy points that spy/1 has set on Predicates.

nospy(Predicates) :-
    patterns(Predicates, Patterns),
    forall(member(Name/Arity, Patterns), remove_spy_points(Name, Arity)).

%!  nospyall is det.
%   Takes away every spy point.

nospyall :-
    forall(spy_point(Name, Arity), remove_spy_points(Name, Arity)).

remove_spy_points(Name, Arity) :-
    (   \+ spy_point(Name, Arity)
    ->  report("There is no spy point on", Name, Arity)
    ;   retractall(spy_point(Name, Arity)),
        report("Spy point removed from", Name, Arity)
    ),
    (   starts_creeping
    ->  true
    ;   notrace
    ).

report(What, Name, Arity) :-
    (   var(Arity)
    ->  format("% ~w ~q~n", [What, Name])
    ;   format("% ~w ~q~n", [What, Name/Arity])
    ).

% Stepping

% The engine hands over each query while the debugger is on.
debug_query(Goal) :-
    (   starts_creeping
    ->  set_pace(creep)
    ;   set_pace(leap)
    ),
    observe_ports(user:Goal, tracer:at_port).

set_pace(Pace) :-
    retractall(pace(_)),
    assertz(pace(Pace)).

at_port(Port, Frame) :-
    end_any_skip(Port, Frame),
    pace(Pace),
    stops(Pace, Frame),
    has_port(visible, Port),
    is_shown(Port, Frame),
    !,
    (   has_port(leash, Port)
    ->  ask(Port, Frame)
    ;   print_port(user_output, Port, Frame, 0),
        nl(user_output)
    ).

% A skip ends when its goal is left, even if that port is not shown.
end_any_skip(Port, Frame) :-
    (   pace(skip(Skipped)),
        frame_depth(Frame, Depth),
        (   Depth =:= Skipped
        ->  is_leaving(Port)
        ;   Depth < Skipped
        )
    ->  set_pace(creep)
    ;   true
    ).

is_leaving(exit).
is_leaving(fail).
is_leaving(exception(_)).

stops(creep, _).
stops(leap, Frame) :-
    is_spied(Frame).

is_spied(Frame) :-
    frame_goal(Frame, Goal),
    functor(Goal, Name, Arity),
    spy_point(Name, Arity),
    !.

is_shown(Port, Frame) :-
    port_label(Port, _),
    frame_goal(Frame, Goal),
    \+ is_table_worker(Goal),
    \+ ( frame_kind(Frame, library),
         is_tool(Goal)
       ).

% Nobody means to step through these.
is_tool(Goal) :-
    functor(Goal, Name, _),
    memberchk(Name, [ trace, notrace, tracing, debug, nodebug, debugging, spy, nospy, nospyall,
                      why, why_not, profile, halt, make, consult, '[|]', listing, help, apropos,
                      leash, visible, search_tree, unify_steps
                    ]).

ask(Port, Frame) :-
    print_port(user_output, Port, Frame, 0),
    current_output(Programs),
    setup_call_cleanup(set_output(user_output), read_command(Command), set_output(Programs)),
    (   obey(Command, Port, Frame)
    ->  true
    ;   ask(Port, Frame)
    ).

% With nobody to answer, as when input is piped, the trace simply goes on.
read_command(Command) :-
    (   '$tracer_command'(Typed)
    ->  (   command(Key, Command, _),
            memberchk(Typed, [Key, Command])
        ->  true
        ;   Typed == ''
        ->  Command = creep
        ;   Command = help
        )
    ;   Command = creep
    ).

command(c, creep, "go to the next port (as do Enter and Space)").
command(s, skip, "run this goal to its end without showing its insides").
command(l, leap, "run on to the next spy point").
command(r, retry, "start this goal again").
command(f, fail, "make this goal fail").
command(a, abort, "give up the query").
command(g, ancestors, "list the goals that led here").
command(+, spy, "set a spy point on this predicate").
command(-, nospy, "take that spy point away").
command(n, nodebug, "switch the debugger off, and run on").
command(h, help, "show this list").

% Fails if the same port is to be shown again.
obey(creep, _, _) :-
    set_pace(creep).
obey(skip, Port, Frame) :-
    (   is_leaving(Port)
    ->  set_pace(creep)
    ;   frame_depth(Frame, Depth),
        set_pace(skip(Depth))
    ).
obey(leap, _, _) :-
    set_pace(leap).
obey(retry, Port, Frame) :-
    is_open(Port),
    set_pace(creep),
    ports:retry_frame(Frame, Port).
obey(fail, Port, Frame) :-
    is_open(Port),
    set_pace(creep),
    ports:fail_frame(Frame, Port).
obey(abort, _, _) :-
    abort.
obey(ancestors, _, Frame) :-
    print_ancestors(Frame, 20),
    fail.
obey(spy, _, Frame) :-
    frame_goal(Frame, Goal),
    functor(Goal, Name, Arity),
    retractall(spy_point(Name, Arity)),
    assertz(spy_point(Name, Arity)),
    fail.
obey(nospy, _, Frame) :-
    frame_goal(Frame, Goal),
    functor(Goal, Name, Arity),
    retractall(spy_point(Name, Arity)),
    fail.
obey(nodebug, _, _) :-
    nodebug.
obey(help, _, _) :-
    format(user_output, "The commands are:~n", []),
    forall(command(Key, Name, Meaning),
           format(user_output, "  ~w  ~w~t~16|~w~n", [Key, Name, Meaning])),
    fail.

is_open(Port) :-
    (   Port = exception(_)
    ->  format(user_output, "An exception cannot be turned back.~n", []),
        fail
    ;   true
    ).

print_ancestors(Frame, Most) :-
    frame_parent(Frame, Parent),
    frame_depth(Parent, Depth),
    (   Depth =:= 0
    ->  true
    ;   Most =:= 0
    ->  counted(Depth, 'older goal', Older),
        format(user_output, "         ... ~w~n", [Older])
    ;   Fewer is Most - 1,
        print_ancestors(Parent, Fewer),
        port_text(call, Parent, 0, Text),
        format(user_output, "         ~w~n", [Text])
    ).

% Printing

print_port(Stream, Port, Frame, Indent) :-
    port_label(Port, Label),
    (   is_spied(Frame)
    ->  Mark = *
    ;   Mark = ' '
    ),
    port_text(Port, Frame, Indent, Text),
    format(Stream, "~N ~w ~w: ~w", [Mark, Label, Text]).

% Tracing without stopping

%!  trace(:Goal) is nondet.
%   Runs Goal, and prints every visible port that it passes.

trace(Goal) :-
    trace(Goal, []).

%!  trace(:Goal, +Options) is nondet.
%   As trace/1, within only(Predicates), ports(Ports), depth(Deepest) and count(Lines).

trace(Goal, Options) :-
    must_be(list, Options),
    maplist(filter, Options, Given),
    (   memberchk(ports(_), Given)
    ->  Filters = Given
    ;   Filters = [visible|Given]
    ),
    option(count(Most), Options, inf),
    current_output(Stream),
    (   observe_ports(Goal, tracer:log_port(Stream, Filters, printed(0, Most)))
    *-> warn_of_unknown(Filters)
    ;   warn_of_unknown(Filters),
        fail
    ).

% This waits for the goal, which may be what loads or asserts the predicates.
warn_of_unknown(Filters) :-
    forall(( member(only(Patterns), Filters),
             member(Name/Arity, Patterns)
           ),
           catch(require_defined(Name, Arity), error(Formal, _),
                 print_message(warning, error(Formal, _)))).

filter(Option, Filter) :-
    must_be(nonvar, Option),
    (   memberchk(Option, [only(Predicates), predicate(Predicates), predicates(Predicates)])
    ->  patterns(Predicates, Patterns),
        Filter = only(Patterns)
    ;   Option = ports(Ports)
    ->  port_names(Names),
        must_be(list(oneof(Names)), Ports),
        Filter = Option
    ;   memberchk(Option, [depth(Limit), count(Limit)])
    ->  must_be(nonneg, Limit),
        Filter = Option
    ;   throw(error(domain_error(trace_option, Option),
                    context(trace/2, 'the options are only(Predicates), ports(Ports), \c
                                      depth(N) and count(N)')))
    ).

log_port(Stream, Filters, Counter, Port, Frame) :-
    Counter = printed(Count, Most),
    Count =< Most,
    maplist(passes(Port, Frame), Filters),
    is_shown(Port, Frame),
    Next is Count + 1,
    nb_setarg(1, Counter, Next),
    log_line(Count, Most, Stream, Port, Frame).

log_line(Most, Most, Stream, _, _) :-
    !,
    counted(Most, line, Lines),
    format(Stream, "~N   ... the trace stops after ~w, and the goal runs on~n", [Lines]).
log_line(_, _, Stream, Port, Frame) :-
    frame_depth(Frame, Depth),
    Indent is max(0, min(Depth - 1, 16)),
    print_port(Stream, Port, Frame, Indent),
    nl(Stream).

passes(Port, _, visible) :-
    has_port(visible, Port).
passes(_, Frame, only(Patterns)) :-
    frame_goal(Frame, Goal),
    functor(Goal, Name, Arity),
    \+ \+ memberchk(Name/Arity, Patterns).
passes(Port, _, ports(Ports)) :-
    functor(Port, Name, _),
    memberchk(Name, Ports).
passes(_, Frame, depth(Deepest)) :-
    frame_depth(Frame, Depth),
    Depth =< Deepest.
passes(_, _, count(_)).
