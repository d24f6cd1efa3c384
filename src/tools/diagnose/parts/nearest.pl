% The clause whose head comes nearest to matching a goal.

:- module(nearest, [nearest_clause/5]).

:- use_module(library(phrasing)).

%!  nearest_clause(+Goal, +Names, +Clauses, -Clause, -Difference) is semidet.
%   Difference tells of the first part of the head of Clause that differs from Goal.
%   Fails if there are no Clauses, or if one does match.

nearest_clause(Goal, Names, Clauses, Clause, Difference) :-
    maplist(distance(Goal), Clauses, Distances),
    pairs_keys_values(Pairs, Distances, Clauses),
    keysort(Pairs, [_-Clause|_]),
    Clause = clause(Head, _, _, HeadNames, _),
    copy_term(Goal-Head-HeadNames, GoalCopy-HeadCopy-Values),
    differences(GoalCopy, HeadCopy, [Number-(PartHas-PartWanted)|_]),
    arg(Number, Head, Argument),
    (   ground(PartHas)
    ->  part_text(PartHas, Argument, HeadNames, Values, HasText),
        Wanted = PartWanted
    ;   goal_text(Argument, HeadNames, 30, HasText),
        arg(Number, Goal, Wanted)
    ),
    goal_text(Wanted, Names, 30, WantedText),
    format(string(Difference), "argument ~d has ~w where the goal has ~w",
           [Number, HasText, WantedText]).

% A variable of the head differs only because it has a value from an earlier match.
part_text(Part, Argument, HeadNames, Values, Text) :-
    goal_text(Part, [], 30, PartText),
    (   \+ contains_var(Part, Argument),
        member(Name = Variable, HeadNames),
        contains_var(Variable, Argument),
        memberchk(Name = Value, Values),
        Value == Part
    ->  format(string(Text), "~w, which is already ~w,", [Name, PartText])
    ;   Text = PartText
    ).

distance(Goal, clause(Head, _, _, _, _), Distance) :-
    copy_term(Goal-Head, GoalCopy-HeadCopy),
    differences(GoalCopy, HeadCopy, Differences),
    Differences \== [],
    foldl(add_cost, Differences, 0, Distance).

% A head of another shape, as [] is to a longer list, is meant for other goals altogether.
add_cost(_-(Has-Wanted), Before, After) :-
    (   '$misspelling'(Has, Wanted)
    ->  After is Before + 1
    ;   atomic(Has),
        atomic(Wanted)
    ->  After is Before + 4
    ;   After is Before + 9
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
