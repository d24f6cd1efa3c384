% Unifying, testing, comparing, building and sorting terms.

case(f(X, b) = f(a, Y), X-Y == a-b).
case(f(X, X) = f(a, b), fails).
case(f(a) = g(a), fails).
case(1 = 1.0, fails).
case("a" = a, fails).
case(123456789012345678901234567890 = 123456789012345678901234567890, true).
case(f(X, b) \= f(a, c), var(X)).
case(_ \= a, fails).
case(unify_with_occurs_check(X, f(X)), fails).
case(unify_with_occurs_check(f(X, Y), f(Y, g(X))), fails).
case(unify_with_occurs_check(f(X, a), f(g(Y), Y)), X == g(a)).
case(subsumes_term(f(X, Y), f(Z, Z)), (X \== Y, X \== Z)).
case(subsumes_term(f(Z, Z), f(_, _)), fails).
case(subsumes_term(X, f(X)), fails).
case(subsumes_term(g(X), g(X)), true).
case(unifiable(f(X, b), f(a, b), U), U == [X = a]).
case(unifiable(a, b, _), fails).
case(?=(a, b), true).
case(?=(X, X), true).
case(?=(_, a), fails).

case(var(_), true).
case(nonvar(_), fails).
case(atom(a), true).
case(atom("a"), fails).
case(atom(f(a)), fails).
case(number(-1.5), true).
case(number(-(a)), fails).
case(integer(100000000000000000000), true).
case(integer(1.0), fails).
case(float(1), fails).
case(atomic("a"), true).
case(atomic(_), fails).
case(compound([a]), true).
case(compound([]), fails).
case(compound(-(1)), true).
case(compound(-1), fails).
case(callable(a), true).
case(callable((1, 2)), true).
case(callable(1), fails).
case(string("a"), true).
case(is_list([a|_]), fails).
case(is_list([a, b]), true).
case(ground(f(a, [b])), true).
case(ground(f(a, [_])), fails).
case(acyclic_term(f(X, X)), true).

case(f(X) == f(X), true).
case(_ == _, fails).
case(1 \== 1.0, true).
case(1.0 @< 1, true).
case(1 @< 1.5, true).
case(aardvark @< zebra, true).
case(short @< shorter, true).
case(z(a) @< a(a, a), true).
case(f(a, b) @>= f(a, c), fails).
case(compare(O, 1, 2), O == (<)).
case(compare(O, f(b), f(a)), O == (>)).
case(compare(=, a, a), true).
case(compare(1, a, b), error(type_error(atom, 1))).
case(compare(less, a, b), error(domain_error(order, less))).
case(msort([f(x), "s", b, 2, 1.5, X], L), L == [X, 1.5, 2, "s", b, f(x)]).
case(f(_, _) =@= f(_, _), true).
case(f(X, X) =@= f(_, _), fails).
case(f(X, Y) =@= f(Y, X), true).
case(a \=@= _, true).

case(sort([c, a, b, a], L), L == [a, b, c]).
case(sort([1, 1.0], L), L == [1.0, 1]).
case(sort([], L), L == []).
case(sort([a|_], _), error(instantiation_error)).
case(sort(foo, _), error(type_error(list, foo))).
case(msort([c, a, b, a], L), L == [a, a, b, c]).
case(keysort([b-1, a-2, b-0, a-1], L), L == [a-2, a-1, b-1, b-0]).
case(keysort([_], _), error(instantiation_error)).
case(keysort([a-1, b], _), error(type_error(pair, b))).
case(sort(0, @>=, [1, 3, 2, 3], L), L == [3, 3, 2, 1]).
case(sort(0, @>, [1, 3, 2, 3], L), L == [3, 2, 1]).
case(sort(1, @<, [f(2, a), f(1, b), f(2, c)], L), L == [f(1, b), f(2, a)]).
case(sort(2, @>=, [a-1, b-2, c-1], L), L == [b-2, a-1, c-1]).
case(sort(1, @<, [a, b], _), error(type_error(compound, a))).
case(sort(0, up, [a], _), error(domain_error(order, up))).
case(predsort(compare, [c, a, b, a], L), det(L == [a, b, c])).
case(predsort([O, _-A, _-B]>>compare(O, A, B), [x-2, y-1, z-2], L), L == [y-1, x-2]).

case(functor(f(a, b), N, A), N/A == f/2).
case(functor(a, N, A), N/A == a/0).
case(functor(1.5, N, A), N/A == 1.5/0).
case(functor([a], N, A), N/A == '[|]'/2).
case(functor(T, f, 2), T =@= f(_, _)).
case(functor(T, '[|]', 2), T =@= [_|_]).
case(functor(T, 1, 0), T == 1).
case(functor(_, _, 1), error(instantiation_error)).
case(functor(_, f, _), error(instantiation_error)).
case(functor(_, f, a), error(type_error(integer, a))).
case(functor(_, f(a), 1), error(type_error(atomic, f(a)))).
case(functor(_, 1.5, 1), error(type_error(_, 1.5))).
case(functor(_, f, -1), error(_)).
case(arg(2, f(a, b), X), det(X == b)).
case(arg(2, [a|b], X), X == b).
case(arg(0, f(a), _), fails).
case(arg(2, f(a), _), fails).
case(arg(N, f(a, b), X), all(N-X, [1-a, 2-b])).
case(arg(1, _, _), error(instantiation_error)).
case(arg(a, f(a), _), error(type_error(integer, a))).
case(arg(1, atom, _), error(type_error(compound, atom))).
case(f(a, b) =.. L, L == [f, a, b]).
case(1 =.. L, L == [1]).
case([a] =.. L, L == ['[|]', a, []]).
case(T =.. [f, a], T == f(a)).
case(T =.. [1], T == 1).
case(_ =.. _, error(instantiation_error)).
case(_ =.. [f|_], error(instantiation_error)).
case(_ =.. [_, a], error(instantiation_error)).
case(_ =.. [f|b], error(type_error(list, _))).
case(_ =.. [1, a], error(type_error(atom, 1))).
case(_ =.. [f(a), b], error(type_error(_, f(a)))).
case(_ =.. [f(a)], error(type_error(atomic, f(a)))).
case(_ =.. [], error(domain_error(non_empty_list, []))).
case(compound_name_arguments(T, f, [a]), T == f(a)).
case(compound_name_arity(f(a), N, A), N/A == f/1).
case(copy_term(f(X, Y, X), C), (C =@= f(X, Y, X), C \== f(X, Y, X))).
case(copy_term(a + X, X + b), X == a).
case(term_variables(f(X, g(Y, X), Z), L), L == [X, Y, Z]).
case(term_variables(f(X), L, T), L == [X|T]).
case(term_singletons(f(X, Y, X), L), L == [Y]).
case(numbervars(f(X, Y, X), 3, E), X-Y-E == '$VAR'(3)-'$VAR'(4)-5).
case(varnumbers(f('$VAR'(1), '$VAR'(0), '$VAR'(1)), T), T =@= f(X, _, X)).
case((term_hash(f(a), A), term_hash(f(a), B)), (integer(A), A == B)).
case((term_hash(f(a), A), term_hash(f(b), B)), A \== B).

case((T = f(a), setarg(1, T, b)), T == f(b)).
case((T = f(a), (setarg(1, T, b), fail ; true)), T == f(a)).
case((T = f(a), (nb_setarg(1, T, g([b])), fail ; true)), T == f(g([b]))).
case((T = f(a), duplicate_term(T, D), setarg(1, D, b)), T == f(a)).
case(setarg(2, f(a), b), fails).

case(length([a, b], N), det(N == 2)).
case(length(L, 2), det(L =@= [_, _])).
case(length([a|T], 3), T =@= [_, _]).
case(limit(3, length([a|_], N)), all(N, [1, 2, 3])).
case(length([a, b|_], 1), fails).
case(length(_, -1), error(domain_error(not_less_than_zero, -1))).
case(length(_, a), error(type_error(integer, a))).
case(length([a|b], _), error(type_error(list, [a|b]))).

case(\+ \+ (X = f(X), cyclic_term(X)), true).
case(\+ \+ (X = f(X), Y = f(f(Y)), X = Y, X == Y), true).
case(\+ \+ (X = [a|X], copy_term(X, Y), Y == X, ground(Y), \+ is_list(Y)), true).

case(sub_term(X, f(a, g(b))), all(X, [f(a, g(b)), a, g(b), b])).
case(occurrences_of_var(X, f(X, _, g(X)), N), N == 2).
case(free_of_var(_, f(_)), true).
case(mapargs(succ, f(1, 2), T), T == f(2, 3)).
case(mapsubterms([a, b]>>true, f(a, g(a, c)), T), T == f(b, g(b, c))).
case(comma_list((a, b, c), L), L == [a, b, c]).
case(comma_list(C, [a, b, c]), C == (a, b, c)).

case(arg(-1, f(a), _), error(domain_error(not_less_than_zero, -1))).
case(functor(_, 1.5, 1), error(type_error(atom, 1.5))).
case((T = f(X, _, X), numbervars(T, 0, E, [singletons(true)])),
     T-E == f('$VAR'(0), '$VAR'('_'), '$VAR'(0))-1).
case((T = f(X, _, X), numbervars(T, 3, E, [functor_name(v)])), T-E == f(v(3), v(4), v(3))-5).
case((freeze(X, fail), numbervars(X-Y, 0, E, [attvar(skip)])), (var(X), Y-E == '$VAR'(0)-1)).
case((freeze(X, fail), numbervars(X, 0, _, [])), error(type_error(free_of_attvar, _))).
