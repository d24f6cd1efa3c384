% Running a goal with a bound on the depth of its recursion, as iterative deepening needs.
%
% Compiled code does not count its depth, so the user's clauses are interpreted here.
% A call of a built-in or library predicate counts as one level.

:- module(depth_limit, [call_with_depth_limit/3]).

:- meta_predicate
    call_with_depth_limit(0, +, -).

%!  call_with_depth_limit(:Goal, +Limit, -Result) is nondet.
%   Result is the depth that Goal reached, or depth_limit_exceeded if it failed for want of more.

call_with_depth_limit(Goal, Limit, Result) :-
    must_be(integer, Limit),
    Gauge = gauge(Limit, 1),
    (   prove([Goal], 1, Gauge),
        arg(2, Gauge, Result),
        (   true
        ;   nb_setarg(2, Gauge, 1),
            fail
        )
    ;   arg(2, Gauge, Deepest),
        Deepest > Limit,
        Result = depth_limit_exceeded
    ).

% Proves goals as call/1 does: a cut among them reaches no further.
prove(Goals, Depth, Gauge) :-
    up_to_cut(Goals, Depth, Gauge, Stop),
    (   Stop = cut(Rest)
    ->  !,
        prove(Rest, Depth, Gauge)
    ;   true
    ).

% Proves a list of goals until it ends, or until a cut, which the caller must carry out.
up_to_cut([], _, _, end).
up_to_cut([Qualified|Goals], Depth, Gauge, Stop) :-
    strip_module(Qualified, Module, Goal),
    must_be(callable, Goal),
    (   Goal == !
    ->  Stop = cut(Goals)
    ;   step(Goal, Module, Depth, Gauge, Goals, Next),
        up_to_cut(Next, Depth, Gauge, Stop)
    ).

step(true, _, _, _, Goals, Goals) :-
    !.
step((First, Second), Module, _, _, Goals, [Module:First, Module:Second|Goals]) :-
    !.
step((If -> Then ; Else), Module, Depth, Gauge, Goals, [Module:Branch|Goals]) :-
    !,
    (   prove([Module:If], Depth, Gauge)
    ->  Branch = Then
    ;   Branch = Else
    ).
step((If *-> Then ; Else), Module, Depth, Gauge, Goals, [Module:Branch|Goals]) :-
    !,
    (   prove([Module:If], Depth, Gauge)
    *-> Branch = Then
    ;   Branch = Else
    ).
step((Either ; Or), Module, _, _, Goals, [Module:Branch|Goals]) :-
    !,
    member(Branch, [Either, Or]).
step((If -> Then), Module, _, _, Goals, [Module:(If -> Then ; fail)|Goals]) :-
    !.
step(\+ Goal, Module, _, _, Goals, [Module:(Goal -> fail ; true)|Goals]) :-
    !.
step(call(Goal), Module, Depth, Gauge, Goals, Goals) :-
    !,
    prove([Module:Goal], Depth, Gauge).
step(Goal, Module, Depth, Gauge, Goals, Goals) :-
    within_limit(Depth, Gauge),
    (   predicate_property(Module:Goal, number_of_clauses(_)),
        \+ predicate_property(Module:Goal, built_in),
        \+ predicate_property(Module:Goal, imported_from(_))
    ->  Deeper is Depth + 1,
        resolve(Module:Goal, Deeper, Gauge)
    ;   call(Module:Goal)
    ).

resolve(Module:Goal, Depth, Gauge) :-
    clause(Module:Goal, Body),
    up_to_cut([Module:Body], Depth, Gauge, Stop),
    (   Stop = cut(Rest)
    ->  !,
        prove(Rest, Depth, Gauge)
    ;   true
    ).

within_limit(Depth, Gauge) :-
    Gauge = gauge(Limit, Before),
    Deepest is max(Before, Depth),
    nb_setarg(2, Gauge, Deepest),
    Depth =< Limit.
