% The user's clauses as terms to look at and to change.
%
% A clause is clause(Head, Body, Place, Names, Goals), where Goals has a Goal-Place for each goal.

:- module(source_terms,
          [ predicate_clauses/2,
            goal_place/3,
            is_grammar_rule/1,
            lacks_base_case/1,
            same_predicate/2,
            unworked_step/2,
            inside/4,
            select_argument/4,
            is_structure/1
          ]).

% A predicate with more clauses than this is not looked into.
most_clauses(5000).

%!  predicate_clauses(+Predicate, -Clauses) is semidet.
%   Clauses are those of Module:Name/Arity, unless there are very many.

predicate_clauses(Predicate, Clauses) :-
    most_clauses(Most),
    '$source_clauses'(Predicate, Most, Clauses).

%!  goal_place(+Clause, +Goal, -Place) is det.
%   Place is where Goal starts in Clause, or else where the clause does.

goal_place(Clause, Goal, Place) :-
    Clause = clause(_, _, Whole, _, Goals),
    (   member(Written-Own, Goals),
        Written == Goal
    ->  Place = Own
    ;   compound(Goal),
        functor(Goal, Name, _),
        memberchk(Name, [',', ;, ->, *->, \+])
    ->  arg(1, Goal, First),
        goal_place(Clause, First, Place)
    ;   Place = Whole
    ).

%!  is_grammar_rule(+Clause) is semidet.
%   Clause was written with -->.

is_grammar_rule(clause(_, _, Place, _, _)) :-
    '$place_text'(Place, Text),
    sub_string(Text, Arrow, _, _, "-->"),
    \+ ( sub_string(Text, Neck, _, _, ":-"),
         Neck < Arrow
       ),
    !.

%!  lacks_base_case(+Predicate) is semidet.
%   Every clause of Module:Name/Arity has to call it again.

lacks_base_case(Predicate) :-
    predicate_clauses(Predicate, Clauses),
    Clauses \== [],
    forall(member(clause(Head, Body, _, _, _), Clauses), calls_itself(Head, Body)).

calls_itself(Head, Body) :-
    comma_list(Body, Goals),
    member(Goal, Goals),
    same_predicate(Goal, Head),
    !.

%!  same_predicate(@Goal, @Other) is semidet.
%   The two goals have one name and arity.

same_predicate(Goal, Other) :-
    callable(Goal),
    functor(Goal, Name, Arity),
    functor(Other, Name, Arity).

%!  unworked_step(@Goal, -Sum) is semidet.
%   Sum is an argument of Goal such as N-1.

unworked_step(Goal, Sum) :-
    compound(Goal),
    arg(_, Goal, Sum),
    compound(Sum),
    Sum =.. [Name, _, Step],
    memberchk(Name, [+, -]),
    number(Step),
    !.

%!  inside(+Term, ?Part, ?Other, -New) is nondet.
%   Part lies strictly inside Term, and New has Other in its place.

inside(Term, Part, Other, New) :-
    is_structure(Term),
    select_argument(Term, Argument, NewArgument, New),
    (   Argument-NewArgument = Part-Other
    ;   inside(Argument, Part, Other, NewArgument)
    ).

select_argument(Term, Argument, NewArgument, New) :-
    compound(Term),
    compound_name_arguments(Term, Name, Arguments),
    select(Argument, Arguments, NewArgument, NewArguments),
    compound_name_arguments(New, Name, NewArguments).

is_structure(Term) :-
    compound(Term),
    Term \= '$VAR'(_).
