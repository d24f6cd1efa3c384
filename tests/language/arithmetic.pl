% Evaluation and comparison of numbers.

% These are compiled inline, where the cases below are evaluated as terms.
sum(A, B, C) :- C is A + B.
product(A, B, C) :- C is A * B.
quotient(A, B, C) :- C is A // B.
negated(A, B) :- B is -A.
less(A, B) :- A < B.

case(X is 1 + 2 * 3 - 4, X == 3).
case(X is 1 + 2.0, X == 3.0).
case(X is -(3), X == -3).
case(X is +(3), X == 3).
case(3.0 is 3, fails).
case(foo is 77, fails).
case(_ is _ + 1, error(instantiation_error)).
case(_ is foo, error(type_error(evaluable, foo/0))).
case(_ is foo(1, 2), error(type_error(evaluable, foo/2))).
case(X is [1], X == 1).
case(X is "a", X == 97).

case(X is 9 / 3, X == 3).
case(X is 7 / 2, X == 3.5).
case(X is 6.0 / 3, X == 2.0).
case(_ is 1 / 0, error(evaluation_error(zero_divisor))).
case(_ is 1.0 / 0, error(evaluation_error(zero_divisor))).
case(_ is 0.0 / 0, error(evaluation_error(undefined))).
case(X is -7 // 2, X == -3).
case(X is -7 div 2, X == -4).
case(X is -7 mod 2, X == 1).
case(X is 7 mod -2, X == -1).
case(X is -7 rem 2, X == -1).
case(_ is 1 // 0, error(evaluation_error(zero_divisor))).
case(_ is 1 mod 0, error(evaluation_error(zero_divisor))).
case(_ is 1 rem 0, error(evaluation_error(zero_divisor))).
case(_ is 1 div 0, error(evaluation_error(zero_divisor))).
case(_ is 7.5 mod 2, error(type_error(integer, 7.5))).
case(_ is 7 // 2.0, error(type_error(integer, 2.0))).
case(divmod(-7, 2, Q, R), Q-R == -4-1).

case(X is 2 ** 3, X == 8).
case(X is 2 ** -1, X == 0.5).
case(X is 2.0 ** 3, X == 8.0).
case(X is 2 ^ 3, X == 8).
case(X is 0 ^ 0, X == 1).
case(X is 1 ^ -3, X == 1).
case(X is -1 ^ -3, X == -1).
case(X is 4 ^ 0.5, X == 2.0).
case(_ is 0 ^ -1, error(evaluation_error(zero_divisor))).
case(_ is -8 ** 0.5, error(evaluation_error(undefined))).

case(X is abs(-3), X == 3).
case(X is sign(-3), X == -1).
case(X is sign(2.5), X == 1.0).
case(X is min(2, 3.0), X == 2).
case(X is max(2, 3.0), X == 3.0).
case(X is gcd(12, -18), X == 6).
case(X is lcm(4, 6), X == 12).
case(X is msb(1000), X == 9).
case(X is popcount(255), X == 8).
case(X is float(3), X == 3.0).
case(X is integer(2.5), X == 3).
case(X is round(-2.5), X == -3).
case(X is truncate(-2.7), X == -2).
case(X is floor(-0.4), X == -1).
case(X is ceiling(-0.4), X == 0).
case(X is floor(7), X == 7).
case(X is truncate(1.0e20), X == 100000000000000000000).
case(X is float_integer_part(-2.5), X == -2.0).
case(X is float_fractional_part(-2.5), X == -0.5).
case(X is copysign(2.0, -0.0), X == -2.0).

case(X is sqrt(16), X == 4.0).
case(_ is sqrt(-1), error(evaluation_error(undefined))).
case(X is exp(0), X == 1.0).
case(X is log(1), X == 0.0).
case(X is log10(1000), abs(X - 3) < 1.0e-9).
case(_ is log(0), error(evaluation_error(_))).
case(_ is log(-1), error(evaluation_error(undefined))).
case(X is sin(0) + cos(0) + tan(0), X == 1.0).
case(X is asin(1) * 2, X =:= pi).
case(X is acos(1), X == 0.0).
case(_ is acos(2), error(evaluation_error(undefined))).
case(X is atan(1) * 4, X =:= pi).
case(X is atan2(1, 0) * 2, X =:= pi).
case(X is atan(1, 0) * 2, X =:= pi).
case(X is sinh(0) + cosh(0) + tanh(0), X == 1.0).
case(X is e, abs(X - 2.718281828) < 1.0e-9).
case(X is inf, X > 1.0e308).
case(X is nan, X =\= X).
case(X is epsilon, 1.0 + X > 1.0).
case(_ is 1.0e308 * 10, error(evaluation_error(float_overflow))).
case(_ is exp(1000), error(evaluation_error(float_overflow))).

case(X is 16 >> 2, X == 4).
case(X is -16 >> 2, X == -4).
case(X is 1 << 70, X == 1180591620717411303424).
case(X is 1 >> 70, X == 0).
case(X is 12 /\ 10, X == 8).
case(X is 12 \/ 10, X == 14).
case(X is 12 xor 10, X == 6).
case(X is \ 10, X == -11).
case(_ is 1.0 >> 2, error(type_error(integer, 1.0))).
case(_ is \ 2.5, error(type_error(integer, 2.5))).

case(X is 2 ^ 100, X == 1267650600228229401496703205376).
case(X is 2 ^ 100 - 2 ^ 100 + 1, X == 1).
case(X is 2 ^ 100 / 2 ^ 98, X == 4).
case(X is -(2 ^ 100) mod 7, X == 5).
case(X is 2 ^ 100 >> 99, X == 2).
case(X is -(2 ^ 100) /\ (2 ^ 101 - 1), X =:= 2 ^ 100).
case(X is float(2 ^ 100), X == 1.2676506002282294e30).
case(X is -9223372036854775808 // -1, X == 9223372036854775808).
case(X is abs(-9223372036854775808), X == 9223372036854775808).
case(_ is float(10 ^ 400), error(evaluation_error(float_overflow))).
case(_ is 9 ^ 9 ^ 9 ^ 9, error(resource_error(_))).

case(sum(576460752303423487, 1, X), X == 576460752303423488).
case(sum(9223372036854775807, 1, X), X == 9223372036854775808).
case(sum(1 + 1, 0.5, X), X == 2.5).
case(sum(_, 1, _), error(instantiation_error)).
case(sum(a, 1, _), error(type_error(evaluable, a/0))).
case(product(4294967296, 4294967296, X), X == 18446744073709551616).
case(quotient(-576460752303423488, -1, X), X == 576460752303423488).
case(quotient(1, 0, _), error(evaluation_error(zero_divisor))).
case(negated(-576460752303423488, X), X == 576460752303423488).
case(less(1, 1.5), true).
case(less(2 ^ 70, 2 ^ 69), fails).
case(less(_, 1), error(instantiation_error)).

case(1 =:= 1.0, true).
case(1 =\= 1, fails).
case(3 * 2 >= 7 - 1, true).
case(2 =< 1, fails).
case(2 ^ 64 + 1 > 2 ^ 64, true).
case(_ =:= 5, error(instantiation_error)).
case(a < 1, error(type_error(evaluable, a/0))).

case(succ(3, X), X == 4).
case(succ(X, 4), X == 3).
case(succ(_, 0), fails).
case(succ(_, _), error(_)).
case(succ(a, _), error(type_error(integer, a))).
case(succ(-1, _), error(domain_error(not_less_than_zero, -1))).
case(plus(1, 2, X), X == 3).
case(plus(1, X, 3), X == 2).
case(plus(X, 2, 3), X == 1).
case(plus(_, _, 3), error(instantiation_error)).
case(X is 2 ^ -1, X == 0.5).

case(setup_call_cleanup(set_prolog_flag(iso, true), (X is 4/2, Y is 2**3), set_prolog_flag(iso, false)),
     X-Y == 2.0-8.0).
case(set_prolog_flag(float_zero_div, infinity), error(permission_error(modify, flag, _))).
case(set_prolog_flag(float_zero_div, infinity), error(permission_error(modify, flag, _))).
case((X is lcm(-4, 6), Y is gcd(-(2**70), 12), Z is -(2**70) mod 7), X-Y-Z == 12-4-5).
case(set_prolog_flag(debug, trace), error(domain_error(flag_value, debug+trace))).
case(_ is 1 >> 2.0, error(type_error(integer, 2.0))).
case((pow(2, 3, X), abs(-2, Y)), X-Y == 8-2).
