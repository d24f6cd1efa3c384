% Delaying a goal until a variable is bound.

:- module(freeze, [freeze/2]).

:- meta_predicate
    freeze(?, 0).

%!  freeze(?Variable, :Goal) is nondet.
%   Calls Goal as soon as Variable is bound.

freeze(Variable, Goal) :-
    (   var(Variable)
    ->  delay(Variable, Goal)
    ;   call(Goal)
    ).

% What is delayed is a goal with its module, or both(Earlier, Later).
delay(Variable, Delayed) :-
    (   get_attr(Variable, freeze, Earlier)
    ->  put_attr(Variable, freeze, both(Earlier, Delayed))
    ;   put_attr(Variable, freeze, Delayed)
    ).

attr_unify_hook(Delayed, Value) :-
    (   var(Value)
    ->  delay(Value, Delayed)
    ;   thaw(Delayed)
    ).

thaw(both(Earlier, Later)) :-
    thaw(Earlier),
    thaw(Later).
thaw(Module:Goal) :-
    call(Module:Goal).

attribute_goals(Variable) -->
    { get_attr(Variable, freeze, Delayed) },
    delayed_goals(Delayed, Variable).

delayed_goals(both(Earlier, Later), Variable) -->
    delayed_goals(Earlier, Variable),
    delayed_goals(Later, Variable).
delayed_goals(Module:Goal, Variable) -->
    [freeze(Variable, Module:Goal)].
