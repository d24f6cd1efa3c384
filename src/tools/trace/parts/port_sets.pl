% The ports that the tracer shows, and those at which it stops.

:- module(port_sets, [has_port/2, change_ports/2, port_names/1]).

:- dynamic in_set/2.

in_set(call, visible).
in_set(exit, visible).
in_set(redo, visible).
in_set(fail, visible).
in_set(cut, visible).
in_set(exception, visible).
in_set(call, leash).
in_set(exit, leash).
in_set(redo, leash).
in_set(fail, leash).
in_set(exception, leash).

%!  port_names(-Names) is det.
%   Names are those of all the ports.

port_names([call, exit, redo, fail, unify, cut, exception]).

group(all, [call, exit, redo, fail, unify, cut]).
group(full, [call, exit, redo, fail]).
group(half, [call, redo, fail]).
group(Name, [Name]) :-
    port_names(Names),
    member(Name, Names).

%!  has_port(+Set, +Port) is semidet.
%   Port is in Set, which is visible or leash.

has_port(Set, Port) :-
    functor(Port, Name, _),
    in_set(Name, Set),
    !.

%!  change_ports(+Set, +Changes) is semidet.
%   Changes is +Ports, -Ports, the test ?(Port), or a list of these.

change_ports(Set, Changes) :-
    must_be(nonvar, Changes),
    (   is_list(Changes)
    ->  maplist(change_ports(Set), Changes)
    ;   Changes = +(Group)
    ->  forall(port_of(Group, Name), ( retractall(in_set(Name, Set)), assertz(in_set(Name, Set)) ))
    ;   Changes = -(Group)
    ->  forall(port_of(Group, Name), retractall(in_set(Name, Set)))
    ;   Changes = ?(Group)
    ->  (   var(Group)
        ->  in_set(Group, Set)
        ;   forall(port_of(Group, Name), in_set(Name, Set))
        )
    ;   throw(error(type_error(port_change, Changes),
                    context(Set/1, 'write +Port to add a port, or -Port to take it away')))
    ).

port_of(Group, Name) :-
    findall(Known, group(Known, _), Groups),
    must_be(oneof(Groups), Group),
    group(Group, Names),
    member(Name, Names).
