% Delaying a goal until a condition on its variables holds.
%
% The variables that could make the condition true hold waiting(Condition, Goal, Woken). The
% first of them to be bound sets Woken and tries again, which may start a new wait.

:- module(when, [when/2]).

:- meta_predicate
    when(+, 0).

%!  when(+Condition, :Goal) is nondet.
%   Calls Goal once Condition holds: nonvar(X), ground(X), ?=(X, Y), or these joined by , or ;.

when(Condition, Goal) :-
    require_condition(Condition),
    try(Condition, Goal).

require_condition(Condition) :-
    (   var(Condition)
    ->  instantiation_error(Condition)
    ;   connective(Condition, Left, Right)
    ->  require_condition(Left),
        require_condition(Right)
    ;   memberchk(Condition, [nonvar(_), ground(_), ?=(_, _)])
    ->  true
    ;   domain_error(when_condition, Condition)
    ).

connective((Left, Right), Left, Right).
connective((Left ; Right), Left, Right).

try(Condition, Goal) :-
    (   blocked(Condition, Remaining, Blockers)
    ->  term_variables(Blockers, Variables),
        watch(Variables, waiting(Remaining, Goal, _))
    ;   call(Goal)
    ).

% Remaining is the part of the condition that is not yet true, and it cannot become true
% before a variable of Blockers is bound.
blocked(nonvar(Term), nonvar(Term), Term) :-
    var(Term).
blocked(ground(Term), Remaining, First) :-
    blocked('$ground'(Term, [Term]), Remaining, First).
blocked('$ground'(Term, Parts), '$ground'(Term, [First|Others]), First) :-
    from_first_variable(Parts, [First|Others]).
blocked(?=(Left, Right), ?=(Left, Right), Bindings) :-
    unifiable(Left, Right, Bindings),
    Bindings \== [].
blocked((Left, Right), Remaining, Blockers) :-
    (   blocked(Left, LeftRemaining, Blockers)
    ->  Remaining = (LeftRemaining, Right)
    ;   blocked(Right, Remaining, Blockers)
    ).
blocked((Left ; Right), (LeftRemaining ; RightRemaining), LeftBlockers-RightBlockers) :-
    blocked(Left, LeftRemaining, LeftBlockers),
    blocked(Right, RightRemaining, RightBlockers).

% Only the parts of a term that may not be ground yet are kept, so none is searched twice.
from_first_variable([Part|Parts], Open) :-
    term_variables(Part, Variables),
    (   Variables == []
    ->  from_first_variable(Parts, Open)
    ;   append(Variables, Parts, Open)
    ).

watch([], _).
watch([Variable|Variables], Waiting) :-
    (   get_attr(Variable, when, Older)
    ->  put_attr(Variable, when, [Waiting|Older])
    ;   put_attr(Variable, when, [Waiting])
    ),
    watch(Variables, Waiting).

attr_unify_hook(NewestFirst, _) :-
    reverse(NewestFirst, Waiting),
    maplist(wake, Waiting).

wake(waiting(Condition, Goal, Woken)) :-
    (   var(Woken)
    ->  Woken = true,
        try(Condition, Goal)
    ;   true
    ).

attribute_goals(Variable) -->
    { get_attr(Variable, when, NewestFirst),
      reverse(NewestFirst, Waiting)
    },
    foldl(waiting_goal, Waiting).

waiting_goal(waiting(Condition, Goal, Woken)) -->
    (   { var(Woken) }
    ->  { Woken = true,
          as_written(Condition, Written)
        },
        [when(Written, Goal)]
    ;   []
    ).

as_written(Condition, Written) :-
    (   Condition = '$ground'(Term, _)
    ->  Written = ground(Term)
    ;   connective(Condition, _, _)
    ->  mapargs(as_written, Condition, Written)
    ;   Written = Condition
    ).
