% Clauses, records, counters, global variables and flags.

:- dynamic legs/2, empty/1, grows/1, shrinks/1.
:- dynamic([listed/1]).

legs(A, 6) :- insect(A).
legs(spider, 8).

insect(ant).

grows(1).
grows(2).

shrinks(1).
shrinks(2).
shrinks(3).

case(empty(_), fails).
case(listed(_), fails).
case(clause(legs(A, N), B), all(A-N-B, [X-6-insect(X), spider-8-true])).
case(clause(insect(A), B), A-B == ant-true).
case(clause(unheard_of, _), fails).
case(clause(_, _), error(instantiation_error)).
case(clause(4, _), error(type_error(callable, 4))).
case(clause(atom(_), _), error(permission_error(access, private_procedure, atom/1))).

case((assertz(a(1)), assertz(a(2)), asserta(a(0)), a(X)), all(X, [0, 1, 2])).
case((assert((b(X) :- X > 1, !)), clause(b(Y), B)), B == (Y > 1, !)).
case((assertz((c(X) :- X)), clause(c(Y), B)), B == call(Y)).
case((assertz(d(X, X, _)), d(1, Y, Z)), (Y == 1, var(Z), var(X))).
case((assertz(e("s", 1.5, 100000000000000000000)), e("s", 1.5, X)), X =:= 10 ^ 20).
case((assertz((f(X) :- (X = 1 ; X = 2))), f(Y)), all(Y, [1, 2])).
case(assertz(_), error(instantiation_error)).
case(assertz((_ :- true)), error(instantiation_error)).
case(assertz(4), error(type_error(callable, 4))).
case(assertz((foo :- 4)), error(_)).
case(assertz((foo :- a, 4)), error(_)).
case(asserta(atom(_)), error(permission_error(modify, static_procedure, atom/1))).
case(assertz((a, b)), error(permission_error(modify, static_procedure, (',')/2))).
case(assertz(insect(bee)), error(permission_error(modify, static_procedure, insect/1))).

case((assertz(g(1)), assertz(g(2)), retract(g(X))), all(X, [1, 2])).
case((assertz(h(1)), retract(h(1)), h(_)), fails).
case((assertz((i :- a, b)), retract((i :- X, Y))), X-Y == a-b).
case((assertz((j :- a)), retract(j)), fails).
case(retract(unheard_of), fails).
case(retract(_), error(instantiation_error)).
case(retract((4 :- _)), error(type_error(callable, 4))).
case(retract(insect(_)), error(permission_error(modify, static_procedure, insect/1))).
case((assertz(k(1, a)), assertz(k(2, b)), retractall(k(_, a)), k(X, _)), all(X, [2])).
case((retractall(brand_new(_)), brand_new(_)), fails).
case(retractall(_), error(instantiation_error)).
case(retractall(3), error(type_error(callable, 3))).
case(retractall(insect(_)), error(permission_error(modify, static_procedure, insect/1))).

case((grows(X), assertz(grows(3))), all(X, [1, 2])).
case((shrinks(X), retractall(shrinks(_))), all(X, [1, 2, 3])).
case((assertz((l :- retract((l :- _)), atom(a))), l, \+ l), true).

case((assertz(m(1)), abolish(m/1), m(_)), error(existence_error(procedure, m/1))).
case(abolish(_), error(instantiation_error)).
case(abolish(foo/_), error(instantiation_error)).
case(abolish(foo/a), error(type_error(integer, a))).
case(abolish(5/2), error(type_error(atom, 5))).
case(abolish(foo), error(type_error(predicate_indicator, foo))).
case(abolish(abolish/1), error(permission_error(modify, static_procedure, _))).

case(current_predicate(insect/A), all(A, [1])).
case(current_predicate(unheard_of/_), fails).
case((current_predicate(N/2), N == legs), true).
case(current_predicate(4), error(type_error(predicate_indicator, _))).
case(current_predicate(insect, H), H =@= insect(_)).
case(predicate_property(legs(_, _), dynamic), true).
case(predicate_property(insect(_), dynamic), fails).
case(predicate_property(legs(_, _), number_of_clauses(N)), N == 2).
case(predicate_property(atom(_), built_in), true).
case(predicate_property(unheard_of, defined), fails).
case(predicate_property(append(_, _, _), defined), true).

case((assertz(n(1), R), assertz(n(2)), erase(R), n(X)), all(X, [2])).
case((assertz(o(1), R), clause(H, B, R)), H-B == o(1)-true).
case((recordz(key, b), recorda(key, a), recorded(key, X)), all(X, [a, b])).
case((recordz(gone, a), recorded(gone, a, R), erase(R), recorded(gone, _)), fails).
case((recordz(held, f(x), R), instance(R, X)), X == f(x)).
case(recorda(_, a), error(instantiation_error)).

case((flag(count, A, A + 5), flag(count, B, B)), A-B == 0-5).
case(((flag(kept, _, 1), fail) ; flag(kept, X, X)), X == 1).
case((gensym(node, A), gensym(node, B)), A-B == node1-node2).
case(((nb_setval(v, f([1])), fail) ; nb_getval(v, X)), X == f([1])).
case((b_setval(w, 1), (b_setval(w, 2), fail ; b_getval(w, X))), X == 1).
case((b_setval(w, X), b_getval(w, Y)), X == Y).
case(nb_getval(unset, _), error(existence_error(variable, unset))).
case(nb_current(unset, _), fails).

case(current_prolog_flag(bounded, X), X == false).
case(current_prolog_flag(integer_rounding_function, X), X == toward_zero).
case(current_prolog_flag(double_quotes, X), X == string).
case(current_prolog_flag(unknown, X), X == error).
case(current_prolog_flag(char_conversion, _), true).
case(current_prolog_flag(debug, _), true).
case((current_prolog_flag(F, _), F == bounded), true).
case(current_prolog_flag(no_such_flag, _), fails).
case(set_prolog_flag(_, off), error(instantiation_error)).
case(set_prolog_flag(5, off), error(type_error(atom, 5))).
case(set_prolog_flag(bounded, true), error(permission_error(modify, flag, bounded))).
case(set_prolog_flag(double_quotes, loud), error(domain_error(_, _))).
case(setup_call_cleanup(set_prolog_flag(unknown, fail),
                        \+ not_defined_anywhere,
                        set_prolog_flag(unknown, error)),
     true).

case((nth_clause(legs(_, _), 2, R), clause(H, true, R)), H == legs(spider, 8)).
case((clause(insect(_), _, R), clause_property(R, predicate(P))), P == user:insect/1).
case((clause(insect(_), _, R), clause_property(R, line_count(L))), L == 9).
case((dynamic(advised/1 as incremental), advised(_)), fails).
