% The flag occurs_check.

:- dynamic stored/2.

checking(Mode, Goal) :-
    setup_call_cleanup(set_prolog_flag(occurs_check, Mode),
                       Goal,
                       set_prolog_flag(occurs_check, false)).

stored(X, f(X)).

same(X, X).

wrap(X, f(X)) :- !.
wrap(_, other).

empty_difference(List-List).

in_a_condition(X, Result) :-
    (   X = [a|X]
    ->  Result = cyclic
    ;   Result = refused
    ).

self_application(Type) :-
    Type = (Argument -> _),
    Argument = Type.

case(checking(true, X = f(X)), fails).
case(checking(true, f(X, Y) = f(g(Y), h(X))), fails).
case(checking(true, same(X, [1, 2, f(X)])), fails).
case(checking(true, stored(X, X)), fails).
case(checking(true, clause(stored(X, X), true)), fails).
case(checking(true, wrap(X, X)), X == other).
case(checking(true, empty_difference([a|T]-T)), fails).
case(checking(true, in_a_condition(_, R)), R == refused).
case(checking(true, self_application(_)), fails).
case(checking(true, X \= f(X)), true).
case(checking(true, memberchk(X, [f(X), a])), X == a).
case(checking(true, member(g(X), [g(f(X)), g(a)])), X == a).
case(checking(true, (freeze(X, true), X = f(X))), fails).
case(checking(true, (append(A, B, [1, 2]), msort(A, [1]))), A-B == [1]-[2]).
case(checking(error, X = f(X)), error(occurs_check(Y, f(Y)))).
case(checking(error, unify_with_occurs_check(X, f(X))), fails).
case(checking(error, X = f(_)), X = f(_)).
case(checking(maybe, true), error(domain_error(occurs_check, maybe))).
case(X = f(X), cyclic_term(X)).
