% Taking goals and clauses apart, and putting them together.

:- module(prolog_code, [comma_list/2, semicolon_list/2, pi_head/2, extend_goal/3, nth_clause/3]).

:- meta_predicate
    nth_clause(:, ?, ?).

%!  comma_list(?Conjunction, ?Goals) is semidet.
%   Goals lists the parts of Conjunction.

comma_list(Conjunction, Goals) :-
    joined(',', Conjunction, Goals).

%!  semicolon_list(?Disjunction, ?Goals) is semidet.
%   Goals lists the branches of Disjunction.

semicolon_list(Disjunction, Goals) :-
    joined(;, Disjunction, Goals).

joined(Operator, Term, Parts) :-
    (   var(Term),
        is_list(Parts)
    ->  Parts = [First|Rest],
        join(Rest, First, Operator, Term)
    ;   parts(Term, Operator, Parts, [])
    ).

join([], Last, _, Last).
join([Next|Rest], Part, Operator, Term) :-
    Term =.. [Operator, Part, Others],
    join(Rest, Next, Operator, Others).

parts(Term, Operator) -->
    (   { compound(Term),
          Term =.. [Operator, Left, Right]
        }
    ->  parts(Left, Operator),
        parts(Right, Operator)
    ;   [Term]
    ).

%!  pi_head(?Indicator, ?Head) is det.
%   Head is a goal of the predicate Name/Arity or Name//Arity, perhaps with a module.

pi_head(Indicator, Head) :-
    (   (   subsumes_term(_:_, Indicator)
        ;   subsumes_term(_:_, Head)
        )
    ->  Indicator = Module:PlainIndicator,
        Head = Module:PlainHead,
        pi_head(PlainIndicator, PlainHead)
    ;   Indicator = Name/Arity
    ->  functor(Head, Name, Arity)
    ;   Indicator = Name//Written
    ->  Arity is Written + 2,
        functor(Head, Name, Arity)
    ;   type_error(predicate_indicator, Indicator)
    ).

%!  extend_goal(+Goal, +Extra, -Extended) is det.
%   Extended is Goal with the list Extra added to its arguments.

extend_goal(Goal, Extra, Extended) :-
    (   var(Goal)
    ->  Extended =.. [call, Goal|Extra]
    ;   Goal = Module:Plain
    ->  Extended = Module:Longer,
        extend_goal(Plain, Extra, Longer)
    ;   Goal =.. Parts,
        append(Parts, Extra, All),
        Extended =.. All
    ).

%!  nth_clause(:Head, ?Number, ?Reference) is nondet.
%   Reference names the clause with this Number, from 1, of the predicate of Head.

nth_clause(Head, Number, Reference) :-
    pi_head(Indicator, Head),
    pi_head(Indicator, General),
    call_nth(clause(General, _, Found), Number),
    Reference = Found.
