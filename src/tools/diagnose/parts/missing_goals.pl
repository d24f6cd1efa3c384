% The table of goals that a rule may lack. The costs and the scope are as in library(term_edits).

:- module(missing_goals, [insertion/6]).

:- use_module(written_rules).

%!  insertion(+Scope, +Neck, +Earlier, +Rest, -Goal, -Cost) is nondet.
%   Goal may be missing before the goals in Rest, where the variables in Earlier have been met.

insertion(_, _, _, Rest, !, 6) :-
    Rest \= [!|_].
insertion(scope(Variables-Singletons, _, Words), Neck, Earlier, Rest, Wrapped, Cost) :-
    \+ ( Rest = [First|_], is_test(First) ),
    (   guard(Earlier, Words, Goal, Cost),
        plain_goal(Neck, Goal, Wrapped)
    ;   Singletons \== [],
        (   Rest = [Next|_]
        ->  named_variables(Next, Needed),
            \+ intersection(Needed, Singletons, [])
        ;   true
        ),
        missing_goal(Variables, Singletons, Words, Neck, Wrapped, Cost)
    ).
insertion(scope(_, _, Words), Neck, Earlier, Rest, Wrapped, Cost) :-
    (   member(guard(Goal), Words),
        named_variables(Goal, Used),
        subset(Used, Earlier),
        Cost = 4.8
    ;   memberchk(constraints, Words),
        member(List, Earlier),
        member(Goal-Cost, [label(List)-5, label([List])-6, all_different(List)-5.5]),
        memberchk(Goal-Rest, [all_different(_)-[_|_], label(_)-[]])
    ),
    plain_goal(Neck, Goal, Wrapped).
insertion(scope(_, _, Words), :-, Earlier, _, Goal, 5.5) :-
    member(predicate(Name/Arity), Words),
    between(1, 2, Arity),
    \+ memberchk(called(Name), Words),
    \+ memberchk(name(Name), Words),
    length(Arguments, Arity),
    foldl(select, Arguments, Earlier, _),
    Goal =.. [Name|Arguments].
insertion(scope(_, _, Words), -->, _, _, Goal, 7.5) :-
    (   member(near(Word), Words),
        Goal = [Word]
    ;   member(predicate(Goal/2), Words)
    ).

% A guard does as well after another test as before it.
is_test(Goal) :-
    Goal =.. [Name, _, _],
    memberchk(Name, [<, >, =<, >=, =:=, =\=, \=, \==]).

guard(Known, Words, Goal, Cost) :-
    length(Known, Count),
    Count =< 9,
    member(One, Known),
    (   member(Goal-Cost, [(One > 0)-5.4, (One > 1)-5.8, (One >= 0)-6.2, (One \= [])-6.5])
    ;   member(Goal, [\+ is_list(One), integer(One), atomic(One)]),
        Cost = 7
    ;   member(Other, Known),
        One \== Other,
        (   One @< Other,
            Goal-Cost = (One \= Other)-5
        ;   member(Goal, [One < Other, One =< Other]),
            Cost = 6.5
        ;   Goal-Cost = (\+ member(One, Other))-6.5
        ;   memberchk(constraints, Words),
            member(Goal, [#\=(One, Other), #<(One, Other)]),
            Cost = 6.5
        )
    ).

% A goal that is missing leaves its variables behind.
missing_goal(Variables, Singletons, Words, Neck, Wrapped, 8) :-
    length(Variables, Count),
    Count =< 8,
    (   (   member(predicate(Name/Full), Words)
        ;   member(Name/Full, [(=)/2, member/2, append/3, length/2, reverse/2])
        ),
        (   Neck == (-->),
            Arity is Full - 2,
            Wrapped = Goal
        ;   Arity = Full,
            plain_goal(Neck, Goal, Wrapped)
        ),
        between(1, 4, Arity),
        length(Used, Arity),
        Goal =.. [Name|Used],
        foldl(select, Used, Variables, _)
    ;   select(Value, Variables, Others),
        member(Left, Others),
        member(Right, [1|Others]),
        member(Sum, [Left + Right, Left - Right, Left * Right]),
        Used = [Value, Left, Right],
        plain_goal(Neck, Value is Sum, Wrapped)
    ),
    subset(Singletons, Used).
