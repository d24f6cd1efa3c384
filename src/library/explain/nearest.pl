% The clause whose head comes nearest to matching a goal.

:- module(nearest, [nearest_clause/4]).

%!  nearest_clause(+Goal, +Clauses, -Clause, -Difference) is semidet.
%   Difference is argument(Number, Has, Wanted), for the first part of the head of Clause that
%   differs from Goal. Fails if there are no Clauses, or if one does match.

nearest_clause(Goal, Clauses, Clause, argument(Number, Has, Wanted)) :-
    maplist(distance(Goal), Clauses, Distances),
    pairs_keys_values(Pairs, Distances, Clauses),
    keysort(Pairs, [_-Clause|_]),
    arg(1, Clause, Head),
    copy_term(Goal-Head, GoalCopy-HeadCopy),
    differences(GoalCopy, HeadCopy, [Number-(PartHas-PartWanted)|_]),
    arg(Number, Head, WholeHas),
    (   ground(PartHas)
    ->  Has = PartHas,
        Wanted = PartWanted
    ;   Has = WholeHas,
        arg(Number, Goal, Wanted)
    ).

distance(Goal, clause(Head, _, _, _, _), Distance) :-
    copy_term(Goal-Head, GoalCopy-HeadCopy),
    differences(GoalCopy, HeadCopy, Differences),
    Differences \== [],
    foldl(add_cost, Differences, 0, Distance).

add_cost(_-(Has-Wanted), Before, After) :-
    (   '$misspelling'(Has, Wanted)
    ->  After is Before + 1
    ;   After is Before + 4
    ).

% Unifies whatever will unify, and lists the rest as Number-(Has-Wanted).
differences(Goal, Head, Differences) :-
    Goal =.. [_|Wanted],
    Head =.. [_|Has],
    foldl(numbered_differences, Has, Wanted, 1-Differences, _-[]).

numbered_differences(Has, Wanted, Number-Differences, Next-Rest) :-
    part_differences(Number, Has, Wanted, Differences, Rest),
    Next is Number + 1.

part_differences(Number, Has, Wanted, Differences, Rest) :-
    (   unify_with_occurs_check(Has, Wanted)
    ->  Differences = Rest
    ;   compound(Has),
        compound(Wanted),
        Has =.. [Name|HasParts],
        Wanted =.. [Name|WantedParts],
        same_length(HasParts, WantedParts)
    ->  foldl(part_differences(Number), HasParts, WantedParts, Differences, Rest)
    ;   Differences = [Number-(Has-Wanted)|Rest]
    ).
