% Disequality that waits until it can be decided.
%
% A constraint is apart(Left, Right, Pending). Every variable that could still decide it holds it
% in a list, newest first. Pending lists the equations that would make the two terms equal, or is
% settled once they cannot be. While the first of those is open the terms differ, so a binding
% need look no further.

:- module(dif, [dif/2]).

%!  dif(?Left, ?Right) is semidet.
%   Left and Right are different terms, now and however they are bound later.

dif(Left, Right) :-
    (   ?=(Left, Right)
    ->  Left \== Right
    ;   unifiable(Left, Right, Bindings),
        term_variables(Bindings, Variables),
        in_order(Bindings, [], Pending),
        watch(Variables, [apart(Left, Right, Pending)])
    ).

watch([], _).
watch([Variable|Variables], Constraints) :-
    (   get_attr(Variable, dif, Older)
    ->  append(Constraints, Older, All),
        put_attr(Variable, dif, All)
    ;   put_attr(Variable, dif, Constraints)
    ),
    watch(Variables, Constraints).

attr_unify_hook(Constraints, Value) :-
    still_open(Constraints, Open),
    (   Open == []
    ->  true
    ;   term_variables(Value, Variables),
        watch(Variables, Open)
    ).

still_open([], []).
still_open([Constraint|Constraints], Open) :-
    arg(3, Constraint, Pending),
    advance(Pending, Later),
    setarg(3, Constraint, Later),
    (   Later == settled
    ->  Open = Rest
    ;   Open = [Constraint|Rest]
    ),
    still_open(Constraints, Rest).

% Drops the equations that now hold, up to one that is open. Fails if they all hold.
advance(settled, settled).
advance([Left = Right|Equations], Later) :-
    (   unifiable(Left, Right, Bindings)
    ->  (   Bindings == []
        ->  advance(Equations, Later)
        ;   in_order(Bindings, Equations, Later)
        )
    ;   Later = settled
    ).

in_order([], Equations, Equations).
in_order([Binding|Older], Equations, All) :-
    in_order(Older, [Binding|Equations], All).

attribute_goals(Variable) -->
    { get_attr(Variable, dif, Constraints),
      reverse(Constraints, InOrder)
    },
    constraint_goals(InOrder).

% Settling a constraint as it is reported keeps its other variables from repeating it.
constraint_goals([]) -->
    [].
constraint_goals([Constraint|Constraints]) -->
    (   { Constraint = apart(Left, Right, [_|_]),
          unifiable(Left, Right, Bindings)
        }
    ->  { setarg(3, Constraint, settled) },
        simplest_goal(Left, Right, Bindings)
    ;   []
    ),
    constraint_goals(Constraints).

simplest_goal(Left, Right, _) -->
    { var(Left),
      var(Right)
    },
    !,
    [dif(Left, Right)].
simplest_goal(_, _, [Variable = Value]) -->
    !,
    [dif(Variable, Value)].
simplest_goal(_, _, Bindings) -->
    { reverse(Bindings, InOrder),
      maplist(sides, InOrder, Variables, Values),
      Left =.. [f|Variables],
      Right =.. [f|Values]
    },
    [dif(Left, Right)].

sides(Variable = Value, Variable, Value).
