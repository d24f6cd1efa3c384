% Rewriting terms and goals as they are loaded, by a program's term_expansion/2 and
% goal_expansion/2.

:- module(expansion, [expand_term/2, expand_goal/2]).

:- meta_predicate
    expand_goal(:, -).

%!  expand_term(+Term, -Expansion) is det.
%   Expansion is what loading Term would store, after term_expansion/2, grammar translation and
%   goal_expansion/2.

expand_term(Term, Expansion) :-
    (   changed_by_hooks(user, Term, Changed)
    ->  translated(Changed, Expansion)
    ;   translated(Term, Expansion)
    ).

% The loader calls this. If it fails, the clause is stored as it was read, with its variable names
% and the places of its goals.
changed_by_hooks(Module, Term, Expansion) :-
    nonvar(Term),
    (   hook(Module, term_expansion, Term, Terms)
    ->  (   changed_goals(Module, Terms, Changed)
        ->  Expansion = Changed
        ;   Expansion = Terms
        )
    ;   changed_goals(Module, Term, Expansion)
    ).

hook(Module, Name, Old, New) :-
    hook_module(Module, Name, Home),
    call(Home:Name, Old, New).

hook_module(Module, Name, Home) :-
    list_to_set([Module, user, system], Homes),
    member(Home, Homes),
    '$has_clauses'(Home:Name/2).

translated(Term, Clause) :-
    (   nonvar(Term),
        Term = (_ --> _)
    ->  dcg_translate_rule(Term, Clause)
    ;   Clause = Term
    ).

changed_goals(Module, Terms, Expanded) :-
    once(hook_module(Module, goal_expansion, _)),
    (   is_list(Terms)
    ->  maplist(translated, Terms, Clauses),
        copy_term(Clauses, Before),
        maplist(expanded_clause(Module), Clauses, Expanded)
    ;   translated(Terms, Clause),
        copy_term(Clause, Before),
        expanded_clause(Module, Clause, Expanded)
    ),
    Expanded \=@= Before.

expanded_clause(Module, Clause, Expanded) :-
    (   nonvar(Clause),
        clause_body(Clause, Body, Expanded, NewBody)
    ->  expanded_goal(Module, [], Body, NewBody)
    ;   Expanded = Clause
    ).

clause_body((Head :- Body), Body, (Head :- New), New).
clause_body((Head => Body), Body, (Head => New), New).
clause_body((:- Body), Body, (:- New), New).
clause_body((?- Body), Body, (?- New), New).

%!  expand_goal(:Goal, -Expanded) is det.
%   Expanded is Goal with goal_expansion/2 applied to it and to the goals inside it, for as long
%   as that changes anything.

expand_goal(Qualified, Expanded) :-
    strip_module(Qualified, Module, Goal),
    expanded_goal(Module, [], Goal, Expanded).

% Above lists the goals that this one came from. None is expanded again, so that an expansion may
% contain the goal that it replaces.
expanded_goal(Module, Above, Goal, Expanded) :-
    (   \+ callable(Goal)
    ->  Expanded = Goal
    ;   Goal = Other:Inner,
        atom(Other)
    ->  Expanded = Other:NewInner,
        expanded_goal(Other, Above, Inner, NewInner)
    ;   \+ ( member(Earlier, Above), Earlier == Goal ),
        hook(Module, goal_expansion, Goal, Next)
    ->  expanded_goal(Module, [Goal|Above], Next, Expanded)
    ;   argument_modes(Module, Goal, Declaration)
    ->  Goal =.. [Name|Arguments],
        Declaration =.. [_|Modes],
        maplist(expanded_argument(Module, Above), Modes, Arguments, NewArguments),
        Expanded =.. [Name|NewArguments]
    ;   Expanded = Goal
    ).

argument_modes(Module, Goal, Declaration) :-
    functor(Goal, Name, Arity),
    (   memberchk(Name/Arity, [(',')/2, (;)/2, (->)/2, (*->)/2])
    ->  Declaration = modes(0, 0)
    ;   Goal = call(_)
    ->  Declaration = call(0)
    ;   % Asking in the library keeps a bundled rule from standing in for a later definition.
        (   current_predicate(Module:Name/Arity)
        ->  predicate_property(Module:Goal, meta_predicate(Declaration))
        ;   predicate_property(expansion:Goal, meta_predicate(Declaration))
        )
    ).

expanded_argument(Module, Above, Mode, Argument, Expanded) :-
    (   Mode == (^),
        nonvar(Argument),
        Argument = Variable^Goal
    ->  Expanded = Variable^NewGoal,
        expanded_argument(Module, Above, ^, Goal, NewGoal)
    ;   memberchk(Mode, [0, ^])
    ->  expanded_goal(Module, Above, Argument, Expanded)
    ;   Expanded = Argument
    ).
