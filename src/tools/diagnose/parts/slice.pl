% Generalising a pure program and its query for as long as the query still fails.
%
% Dropping a goal, or putting a variable for a term, can only add answers. If there are still
% none, then no change to what has been taken away could have made the query succeed.

:- module(slice, [sliced/3]).

:- use_module(minimal).
:- use_module(source_terms).
:- use_module(trials).
:- use_module(work_limits).

%!  sliced(+Version, -General, -Predicates) is det.
%   General fails as Version does, with '$dropped' for goals. It calls these Predicates.

sliced(Version, General, Predicates) :-
    Query = query(_),
    memberchk(Query-_, Version),
    drop_goals(Query, Version, Shorter),
    drop_in_rules([], Shorter, Dropped),
    entered_clauses(strict, Dropped, Used),
    foldl(loosen_clause(lists), Used, Dropped, Looser),
    loosen_clause(values, Query, Looser, General),
    called_predicates(General, Predicates).

% Callers come before the clauses that they call, many of which are then no longer reached.
drop_in_rules(Done, Version, General) :-
    (   has_budget,
        entered_clauses(strict, Version, Keys),
        member(Key, Keys),
        \+ memberchk(Key, Done),
        plain_rule(Version, Key, _)
    ->  drop_goals(Key, Version, Shorter),
        drop_in_rules([Key|Done], Shorter, General)
    ;   General = Version
    ).

% A grammar rule is left whole, as what its translation could spare would mean little to its author.
plain_rule(Version, Key, Clause) :-
    version_clause(Version, Key, Clause),
    Clause \= clause(_, true, _, _, _),
    \+ is_grammar_rule(Clause).

drop_goals(Key, Version, Shorter) :-
    version_clause(Version, Key, Clause),
    arg(2, Clause, Body),
    comma_list(Body, Goals),
    length(Goals, Count),
    numlist(1, Count, Numbers),
    fewest(Numbers, fails_keeping(Version, Key, Clause), Kept),
    keeping(Version, Key, Clause, Kept, Shorter).

fails_keeping(Version, Key, Clause, Kept) :-
    keeping(Version, Key, Clause, Kept, Shorter),
    still_fails(strict, Shorter).

keeping(Version, Key, clause(Head, Body, Place, Names, Places), Kept, Shorter) :-
    comma_list(Body, Goals),
    foldl(kept_goal(Kept), Goals, Left, 1, _),
    comma_list(NewBody, Left),
    changed(Version, Key, clause(Head, NewBody, Place, Names, Places), Shorter).

kept_goal(Kept, Goal, Left, Number, Next) :-
    (   memberchk(Number, Kept)
    ->  Left = Goal
    ;   Left = '$dropped'
    ),
    Next is Number + 1.

% Generalising arguments
%
% The new goals start as holes, and part(Hole, Term, Scope) is a hole that is still to be filled
% with Term or to be left open. Scope says what is worth opening: everything inside a list, all
% values but no variables in the query, and otherwise only what long lists hold.

loosen_clause(Scope, Key, Version, Looser) :-
    (   plain_rule(Version, Key, Clause),
        Clause = clause(Head, Body, Place, Names, _),
        '$abridge'(Body, _, true)
    ->  comma_list(Body, Goals),
        foldl(open_goal(Scope), Goals, Shells, Parts, []),
        maplist(goal_place(Clause), Goals, Places),
        pairs_keys_values(Placed, Shells, Places),
        comma_list(NewBody, Shells),
        changed(Version, Key, clause(Head, NewBody, Place, Names, Placed), Looser),
        loosen(Parts, Looser)
    ;   Looser = Version
    ).

open_goal(Scope, Goal, Shell, Parts, Rest) :-
    (   compound(Goal)
    ->  compound_name_arguments(Goal, Name, Arguments),
        foldl(new_part(Scope), Arguments, Holes, Parts, Rest),
        compound_name_arguments(Shell, Name, Holes)
    ;   Shell = Goal,
        Parts = Rest
    ).

new_part(Scope, Term, Hole, [part(Hole, Term, Scope)|Parts], Parts).

loosen([], _).
loosen([part(Hole, Term, Scope)|Parts], Version) :-
    (   is_worth_opening(Scope, Term),
        has_budget,
        \+ \+ ( maplist(fill, Parts),
                still_fails(strict, Version)
              )
    ->  Pending = Parts
    ;   inner_scope(Scope, Term, Inner),
        open_goal(Inner, Term, Hole, Pending, Parts)
    ),
    loosen(Pending, Version).

fill(part(Term, Term, _)).

is_worth_opening(everything, _).
is_worth_opening(values, Term) :-
    nonvar(Term).

inner_scope(Scope, Term, Inner) :-
    (   is_list(Term),
        Term = [_, _, _|_]
    ->  Inner = everything
    ;   Inner = Scope
    ).
