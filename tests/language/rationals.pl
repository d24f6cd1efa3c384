% Fractions, and digits in groups.

preferring(Goal) :-
    setup_call_cleanup(set_prolog_flag(prefer_rationals, true),
                       Goal,
                       set_prolog_flag(prefer_rationals, false)).

half(1r2, yes).
half(1r3, no).

case((rational(1r3), number(1r3), atomic(1r3), \+ integer(1r3), \+ float(1r3)), true).
case((rational(3), \+ rational(0.5), must_be(rational, 1r2)), true).
case(rational(-2r6, N, D), N/D == -1/3).
case(X = [2r4, 4r2, 0r5], X == [1r2, 2, 0]).
case(writeq([-1r3, - 1r3, 1-1r3, 2 - -1r3, 1r3^2]), prints("[-1r3,- 1r3,1-1r3,2- -1r3,1r3^2]")).
case(term_to_atom(_, '1r0'), error(syntax_error(_))).
case(atom_number('-2r4', X), X == -1r2).
case((X is 1 rdiv 2, half(X, Y)), det(Y == yes)).
case((X is 10 ^ 30 rdiv -7, findall(X, true, [Y]), term_to_atom(Y, A), term_to_atom(Z, A)), Z == X).
case(msort([1, 1r2, 0.5, 0, 2r3, a], L), L == [0, 0.5, 1r2, 2r3, 1, a]).
case((1r2 =:= 0.5, 1r3 < 1r2, 1r3 =:= 1/3, -1r2 < 0, 10 ^ 30 > 1r2), true).

case(X is 1 rdiv 3 + 1 rdiv 6, X == 1r2).
case(maplist(is, L, [1r3 * 3, 1r3 / 2, 2 / 1r3, 1r2 - 1r3, 1r2 rdiv 1r3]),
     L == [1, 1r6, 6, 1r6, 3r2]).
case(X is 1r4 + 0.5, X == 0.75).
case(maplist(is, L, [abs(-1r3), sign(-1r3), -(1r3), min(1r3, 0.5), max(1r2, 1r3)]),
     L == [1r3, -1, -1r3, 1r3, 1r2]).
case(maplist(is, L, [truncate(7r2), round(7r2), ceiling(-7r2), floor(-7r2), integer(-7r3)]),
     L == [3, 4, -3, -4, -2]).
case(maplist(is, L, [float_integer_part(-7r2), float_fractional_part(7r2), float(1r3)]),
     L == [-3, 1r2, 0.3333333333333333]).
case(X is float((10 ^ 400 + 1) rdiv (4 * 10 ^ 400)), X == 0.25).
case(maplist(is, L, [1r3 ** 2, 2r3 ^ -2, 8 ^ 1r3, 4r9 ** 1r2, -8r27 ** 2r3, 4 ** -1r2, 1r2 ** 0]),
     L == [1r9, 9r4, 2, 2r3, 4r9, 1r2, 1]).
case(X is 2 ** 1r2, X =:= sqrt(2)).
case(maplist(is, L, [rational(0.25), rationalize(0.1), rationalize(-2.75), rational(0.0)]),
     L == [1r4, 1r10, -11r4, 0]).
case(X is rational(0.1), X == 3602879701896397r36028797018963968).
case(X is rationalize(pi), X == 245850922r78256779).
case(maplist(is, L, [numerator(2r6), denominator(2r6), denominator(5)]), L == [1, 3, 1]).
case(preferring(maplist(is, L, [1/3, 2 ** -1, 4/2, 1/2.0])), L == [1r3, 1r2, 2, 0.5]).
case(format("~2f ~4f ~0f ~e", [1r3, -2r3, 1r2, 1r3]), prints("0.33 -0.6667 1 3.333333e-01")).
case(format("~25f", [1r3]), prints("0.3333333333333333333333333")).

case(_ is 1 rdiv 0, error(evaluation_error(zero_divisor))).
case(_ is 1r3 / 0, error(evaluation_error(zero_divisor))).
case(_ is 0 ** -1r2, error(evaluation_error(zero_divisor))).
case(_ is -8 ** 1r2, error(evaluation_error(undefined))).
case(_ is 1.0 rdiv 2, error(type_error(rational, 1.0))).
case(_ is 7r2 mod 2, error(type_error(integer, 7r2))).
case(_ is rational(inf), error(evaluation_error(rational_overflow))).
case(length(_, 1r2), error(type_error(integer, 1r2))).
case(format("~d", [1r3]), error(format_argument_type(d, 1r3))).

case(X = [1 000 000, -12 345, 1 000.5, 1_000.5], X == [1000000, -12345, 1000.5, 1000.5]).
case(term_to_atom(X, '1_\n 000'), X == 1000).
case(term_to_atom(_, '[1  000]'), error(syntax_error(_))).
