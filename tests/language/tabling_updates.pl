% Tables that meet constraints, and tables that follow changes.

:- table big/1, other/1, digit/1, kept/1.
:- table best(_, max).
:- table (seen/1, count(_, max)) as incremental.
:- dynamic item/1 as incremental.
:- dynamic([extra/1], [incremental(true)]).

big(X) :- X #> 3.
other(X) :- dif(X, a).
digit(X) :- between(0, 9, X).
best(Key, 1) :- dif(Key, a).
kept(X) :- item(X).
seen(X) :- item(X) ; extra(X).
count(all, X) :- seen(X).

case((big(X), X = 1), fails).
case((big(X), X = 4), true).
case((other(X), X = a), fails).
case((other(X), X = b), true).
case((X #> 7, digit(X)), all(X, [8, 9])).
case(digit(X), all(X, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9])).
case(best(_, _), error(type_error(free_of_attvar, _))).
case((findnsols(1, X, X #> 3, [Y]), Y = 1), fails).
case((distinct(X, (X #> 3 ; X #< 3)), X = 1), true).

case((\+ seen(_), \+ kept(_), assertz(item(1)), seen(X)), all(X, [1])).
case(kept(_), fails).
case((count(all, 1), assertz(extra(5)), count(all, X)), all(X, [5])).
case((seen(X), retractall(item(_)), once(seen(Y))), all(X-Y, [1-5, 5-5])).
case((digit(X), X > 7, abolish_all_tables), all(X, [8, 9])).
case((digit(X), abolish_all_tables, X > 7), all(X, [8, 9])).
case(table(limited/1 as max_answers(3)), error(domain_error(table_option, _))).
case(dynamic(odd/1 as nonsense), error(domain_error(predicate_option, _))).
