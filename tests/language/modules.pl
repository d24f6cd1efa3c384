% Modules, and the user's definitions of names that the library also has.

:- use_module(library(lists), [last/2]).
:- meta_predicate qualified(:, -).

qualified(Goal, Goal).

% These replace the library's for this file, and must not disturb the library itself.
append(mine, mine, mine).
pairs_values(_, mine).
sum_list(_, mine).

elsewhere:secret(42).
(elsewhere:reveal(X) :- elsewhere:secret(X)).

shared(from_user).

case(append(X, _, _), all(X, [mine])).
case(lists:append([a], [b], L), L == [a, b]).
case(prefix(P, [a]), all(P, [[], [a]])).
case(aggregate(sum(X), member(X, [1, 2]), S), S == 3).
case((list_to_assoc([a-1], A), assoc_to_values(A, V)), V == [1]).
case(elsewhere:reveal(X), X == 42).
case(secret(_), error(existence_error(procedure, secret/1))).
case(elsewhere:shared(X), X == from_user).
case(elsewhere:maplist(secret, [X]), X == 42).
case(elsewhere:findall(X, secret(X), L), L == [42]).
case(elsewhere:(secret(X), secret(Y)), X-Y == 42-42).
case((M = elsewhere, call(M:secret, X)), X == 42).
case((assertz(other:fact(1)), other:fact(X)), X == 1).
case((other:assertz(note(1)), current_predicate(note/1)), fails).
case(elsewhere:missing, error(existence_error(procedure, elsewhere:missing/0))).
case(_:shared(_), error(instantiation_error)).
case(elsewhere:qualified(a, G), G == elsewhere:a).
case(qualified(m:a, G), G == m:a).
case(strip_module(a:b:c, M, G), M-G == b-c).
case(last([a, b], X), X == b).
case(use_module(library(no_such_library)), error(existence_error(source_sink, _))).
case([library(assoc)], true).
