% Disequality that waits until it can be decided.
%
% A constraint is apart(Left, Right, Settled). Every variable that could still decide it holds
% it in a list, newest first. Settled is bound once the two terms can no longer become equal.

:- module(dif, [dif/2]).

%!  dif(?Left, ?Right) is semidet.
%   Left and Right are different terms, now and however they are bound later.

dif(Left, Right) :-
    (   ?=(Left, Right)
    ->  Left \== Right
    ;   unifiable(Left, Right, Bindings),
        term_variables(Bindings, Variables),
        watch(Variables, [apart(Left, Right, _)])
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
    Constraint = apart(Left, Right, Settled),
    (   nonvar(Settled)
    ->  Open = Rest
    ;   ?=(Left, Right)
    ->  Left \== Right,
        Settled = true,
        Open = Rest
    ;   Open = [Constraint|Rest]
    ),
    still_open(Constraints, Rest).

attribute_goals(Variable) -->
    { get_attr(Variable, dif, Constraints),
      reverse(Constraints, InOrder)
    },
    constraint_goals(InOrder).

% Settling a constraint as it is reported keeps its other variables from repeating it.
constraint_goals([]) -->
    [].
constraint_goals([apart(Left, Right, Settled)|Constraints]) -->
    (   { var(Settled),
          unifiable(Left, Right, Bindings)
        }
    ->  { Settled = true },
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
