% The line that the tracer prints for a port.

:- module(port_text, [port_label/2, port_text/4]).

:- use_module(library(phrasing)).

% A cut names at most so many of the things that it removes.
most_named(3).

%!  port_label(?Port, ?Label) is nondet.
%   A line for Port starts with Label.

port_label(call, 'Call').
port_label(unify, 'Unify').
port_label(cut(_, _), ' Cut').
port_label(exit, 'Exit').
port_label(redo, 'Redo').
port_label(fail, 'Fail').
port_label(exception(_), 'Exception').

%!  port_text(+Port, +Frame, +Indent, -Text) is det.
%   Text follows the label: the depth, Indent spaces, the goal and a remark.

port_text(Port, Frame, Indent, Text) :-
    frame_depth(Frame, Depth),
    '$query_names'(Outer),
    frame_names(Frame, Outer, Callers),
    (   frame_clause(Frame, _, Own),
        memberchk(Port, [unify, cut(_, _)])
    ->  append(Callers, Own, Names)
    ;   Names = Callers
    ),
    (   Depth =:= 0
    ->  GoalText = "the query"
    ;   frame_goal(Frame, Goal),
        goal_text(Goal, Names, 64, GoalText)
    ),
    remark(Port, Frame, Names, Remark),
    format(string(Text), "(~d) ~*c~w~w", [Depth, Indent, 0' , GoalText, Remark]).

remark(exception(Ball), _, _, Remark) :-
    !,
    (   Ball = error(Shown, _)
    ->  true
    ;   Shown = Ball
    ),
    goal_text(Shown, [], 50, Text),
    format(string(Remark), "  [threw ~w]", [Text]).
remark(cut(Place, Removed), _, Names, Remark) :-
    !,
    place_label(Place, "  [~w]", Where),
    listed(removal_text(Names), Removed, Text),
    format(string(Remark), "~w  removes ~w", [Where, Text]).
remark(Port, Frame, _, Remark) :-
    memberchk(Port, [unify, exit]),
    !,
    (   frame_clause(Frame, Place, _)
    ->  place_label(Place, "  [by ~w]", Remark)
    ;   Remark = ""
    ).
remark(_, Frame, _, Remark) :-
    frame_place(Frame, Place),
    place_label(Place, "  [~w]", Remark).

removal_text(Names, goal(Frame), Text) :-
    frame_goal(Frame, Goal),
    goal_text(Goal, Names, 36, GoalText),
    string_concat("the alternatives to ", GoalText, Text).
removal_text(_, branch(_), "the other branch of a disjunction").
removal_text(_, clauses(Places), Text) :-
    (   Places == many
    ->  Text = "any later clauses"
    ;   maplist(place_name, Places, Names)
    ->  listed(=, Names, Where),
        (   Names = [_]
        ->  string_concat("the clause at ", Where, Text)
        ;   string_concat("the clauses at ", Where, Text)
        )
    ;   length(Places, Count),
        counted(Count, 'later clause', Text)
    ).

% Text is like "a, b and c", where Describe gives the words for each item.
listed(Describe, Items, Text) :-
    most_named(Most),
    (   length(Named, Most),
        append(Named, [Next, Other|Others], Items)
    ->  maplist(Describe, Named, Texts),
        length([Next, Other|Others], Count),
        format(string(More), "~D more", [Count]),
        append(Texts, [More], Parts)
    ;   maplist(Describe, Items, Parts)
    ),
    (   Parts == []
    ->  Text = nothing
    ;   append([First|Middle], [Last], Parts)
    ->  atomic_list_concat([First|Middle], ', ', Start),
        atomic_list_concat([Start, ' and ', Last], Text)
    ;   Parts = [Text]
    ).
