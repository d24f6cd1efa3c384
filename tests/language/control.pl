% Control constructs, cut, exceptions and clean-up.

digit(1).
digit(2).
digit(3).

first_digit(X) :- digit(X), !.
cut_in_branch(X) :- ( digit(X), X > 1, ! ; X = none ).
cut_in_branch(last).
cut_in_then(X) :- ( true -> digit(X), ! ; true ).
cut_in_then(last).
cut_in_condition(X) :- ( digit(X), ! -> true ; true ).
cut_in_condition(last).
cut_fails_condition(X) :- ( !, fail -> X = then ; X = else ).
cut_in_negation(X) :- digit(X), \+ ( !, fail ).
cut_in_call(X) :- digit(X), call(!).
cut_in_variable(X) :- Cut = !, digit(X), Cut.
cut_in_catch(X) :- digit(X), catch(!, _, true).
cut_in_findall(X-L) :- digit(X), findall(Y, ( digit(Y), ! ), L).
cut_in_soft_else(X) :- digit(X), ( fail *-> true ; ! ).
set_in_one_branch(Y) :- ( digit(X), X > 2 ; true ), Y = X.

sum_of_seven(A, B, C, D, E, F, G) :- G is A + B + C + D + E + F.

count_down(0) :- !.
count_down(N) :- M is N - 1, count_down(M).

endless :- true, endless.

% It makes no call, and builds more at each retry.
ever_longer :- length(_, _), fail.

numeral(0).
numeral(s(N)) :- numeral(N).

kind([]) => true.
kind([X|_]), X > 0 => write(positive).
kind(_) => write(other).

case(kind([1]), prints("positive")).
case(kind([0]), prints("other")).
case(with_output_to(string(S), kind(X)), det((S == "other", var(X)))).

case(true, det(true)).
case(fail, fails).
case(false, fails).
case((digit(X), digit(Y), X > Y), all(X-Y, [2-1, 3-1, 3-2])).
case((X = 1 ; X = 2), all(X, [1, 2])).
case((true ; call(1)), true).
case(((!, fail) ; true), fails).
case((digit(X) -> true), all(X, [1])).
case((fail -> true), fails).
case((true -> digit(X) ; X = 0), all(X, [1, 2, 3])).
case((fail -> X = 0 ; digit(X)), all(X, [1, 2, 3])).
case(((X = 1, fail) -> true ; true), var(X)).
case((true -> fail ; true), fails).
case((digit(X) *-> true ; X = 0), all(X, [1, 2, 3])).
case((fail *-> X = 1 ; X = 0), all(X, [0])).
case((digit(X) *-> X > 1), all(X, [2, 3])).
case((digit(_) *-> fail ; true), fails).
case((X = 1 *-> true ; true), det(X == 1)).

case(first_digit(X), all(X, [1])).
case(cut_in_branch(X), all(X, [2])).
case(cut_in_then(X), all(X, [1])).
case(cut_in_condition(X), all(X, [1, last])).
case(cut_fails_condition(X), all(X, [else])).
case(cut_in_negation(X), all(X, [1, 2, 3])).
case(cut_in_call(X), all(X, [1, 2, 3])).
case(cut_in_variable(X), all(X, [1, 2, 3])).
case(cut_in_catch(X), all(X, [1, 2, 3])).
case(cut_in_findall(X), all(X, [1-[1], 2-[1], 3-[1]])).
case(cut_in_soft_else(X), all(X, [1])).
case(set_in_one_branch(X), all(X, [3, _])).

case(call((digit(X), !)), all(X, [1])).
case((Z = !, call((Z = !, digit(X), Z))), all(X, [1])).
case(call((Z = !, digit(X), Z)), all(X, [1, 2, 3])).
case(call(_), error(instantiation_error)).
case(call(1), error(type_error(callable, 1))).
case(call((fail, 1)), error(type_error(callable, (fail, 1)))).
case(call((1 ; true)), error(type_error(callable, (1 ; true)))).
case(call((fail, _)), fails).
case(call((true, _)), error(instantiation_error)).
case(call(no_such_predicate), error(existence_error(procedure, no_such_predicate/0))).
case(call(digit, X), all(X, [1, 2, 3])).
case(call(sum_of_seven(1, 2), 3, 4, 5, 6, X), X == 21).
case(call(sum_of_seven, 1, 2, 3, 4, 5, 6, X), X == 21).
case(call(call, call, digit, X), all(X, [1, 2, 3])).
case(call(',', X = 1, Y = 2), X-Y == 1-2).
case(call(;, X = 1, X = 2), all(X, [1, 2])).
case(call(;((true -> fail)), true), fails).
case(call(=(X), a), X == a).
case(call(is, X, 1 + 2), X == 3).
case(call(<, 2, 1), fails).
case(call(_, a), error(instantiation_error)).
case(call(1, a), error(type_error(callable, 1))).
case(call(user:digit, X), all(X, [1, 2, 3])).
case(apply(sum_of_seven(1, 2, 3), [4, 5, 6, X]), X == 21).

case(\+ fail, true).
case(\+ true, fails).
case(\+ !, fails).
case(\+ \+ X = 1, var(X)).
case(\+ _, error(instantiation_error)).
case(not(digit(4)), true).
case(once(digit(X)), det(X == 1)).
case(once(fail), fails).
case(once(repeat), det(true)).
case(once(_), error(instantiation_error)).
case(ignore(fail), true).
case(ignore(digit(X)), all(X, [1])).
case(forall(digit(X), X > 0), var(X)).
case(forall(digit(X), X > 1), fails).
case(forall(fail, fail), true).
case((repeat, !, fail), fails).
case(halt(_), error(instantiation_error)).
case(halt(a), error(type_error(_, a))).

case(between(1, 3, X), all(X, [1, 2, 3])).
case(between(3, 3, X), det(X == 3)).
case(between(3, 2, _), fails).
case(between(1, 3, 2), det(true)).
case((between(1, inf, X), X > 4), X == 5).
case(between(1, infinite, 7), true).
case(between(_, 3, _), error(instantiation_error)).
case(between(1, a, _), error(type_error(integer, a))).
case(between(1, 3, a), error(type_error(integer, a))).

case(catch(throw(ball), B, true), B == ball).
case(catch(true, _, fail), det(true)).
case(catch(digit(X), _, true), all(X, [1, 2, 3])).
case(catch(throw(a), b, true), throws(a)).
case(catch(catch(throw(a), b, X = inner), a, X = outer), X == outer).
case(catch(catch(throw(a), a, throw(b)), B, true), B == b).
case(catch((X = 1, throw(f(X))), f(Y), true), (var(X), Y == 1)).
case(catch(throw(f(X)), f(Y), true), X \== Y).
case(catch(throw(a), a, digit(X)), all(X, [1, 2, 3])).
case((catch(digit(X), _, true), X > 1, throw(late)), throws(late)).
case(catch((digit(X), (X =:= 2 -> throw(two) ; true)), two, X = t), all(X, [1, t])).
case(catch(findall(_, throw(a), _), B, true), B == a).
case(catch(\+ throw(a), B, true), B == a).
case(catch(_, error(E, _), true), E == instantiation_error).
case(throw(_), error(instantiation_error)).

case(setup_call_cleanup(write(a), write(b), write(c)), prints("abc")).
case(\+ setup_call_cleanup(true, fail, write(c)), prints("c")).
case(catch(setup_call_cleanup(true, throw(a), write(c)), a, write(d)), prints("cd")).
case((setup_call_cleanup(true, digit(X), write(c)), write(X), !), prints("1c")).
case(forall(setup_call_cleanup(true, digit(X), write(c)), write(X)), prints("12c3")).
case(catch((call_cleanup(digit(_), write(c)), throw(a)), a, write(d)), prints("cd")).
case(\+ setup_call_cleanup(fail, true, write(c)), prints("")).
case(setup_call_cleanup(digit(X), true, true), all(X, [1])).
case(setup_call_cleanup(true, true, fail), true).
case(setup_call_cleanup(true, true, throw(c)), throws(c)).
case(setup_call_cleanup(true, throw(a), throw(c)), throws(a)).
case(setup_call_cleanup(true, true, _), error(instantiation_error)).

case(call_with_inference_limit(endless, 1000, R), R == inference_limit_exceeded).
case(call_with_inference_limit(count_down(10), 1000, R), R == !).
case(call_with_inference_limit(digit(X), 1000, R), all(X-R, [1-true, 2-true, 3-!])).
case(call_with_inference_limit(fail, 1000, _), fails).
case(call_with_time_limit(600, digit(X)), all(X, [1])).
case(call_with_time_limit(0.01, endless), throws(time_limit_exceeded)).
case(call_with_inference_limit(ever_longer, 20_000, R), all(R, [inference_limit_exceeded])).

case(call_with_depth_limit(numeral(X), 2, R),
     all(X-R, [0-1, s(0)-2, _-depth_limit_exceeded])).
case(call_with_depth_limit(endless, 50, R), R == depth_limit_exceeded).
case(call_with_depth_limit(cut_in_branch(X), 50, _), all(X, [2])).
case(call_with_depth_limit(digit(4), 50, _), fails).
