% must_be/2 and its relatives.

:- multifile error:has_type/2.

error:has_type(even, X) :-
    integer(X),
    X mod 2 =:= 0.

case(must_be(integer, 1), det(true)).
case(must_be(integer, _), error(instantiation_error)).
case(must_be(integer, a), error(type_error(integer, a))).
case(must_be(positive_integer, 0), error(type_error(positive_integer, 0))).
case(must_be(nonneg, -1), error(type_error(nonneg, -1))).
case(must_be(between(1, 9), 9), true).
case(must_be(between(1, inf), 9), true).
case(must_be(between(1, 9), 10), error(_)).
case(must_be(oneof([a, b]), c), error(_)).
case(must_be(boolean, yes), error(type_error(_, yes))).
case(must_be(list, [a|_]), error(instantiation_error)).
case(must_be(list, a), error(type_error(list, a))).
case(must_be(list(integer), [1, a]), error(type_error(integer, a))).
case(must_be(ground, f(_)), error(instantiation_error)).
case(must_be(var, a), error(uninstantiation_error(a))).
case(must_be(callable, 1), error(type_error(callable, 1))).
case(must_be(colour, red), error(existence_error(type, colour))).
case(must_be(even, 2), true).
case(must_be(even, 3), error(type_error(even, 3))).
case(is_of_type(chars, [a, b]), true).
case(is_of_type(pair, a), fails).
case(type_error(integer, a), error(type_error(integer, a))).
case(domain_error(colour, 3), error(domain_error(colour, 3))).
case(existence_error(file, f), error(existence_error(file, f))).
case(assertion(X = 1), var(X)).
case(assertion(fail), error(_)).
