% tnot/1, and the modes that count every proof.

:- table reach/2, cut_off/1, wins/1, loops/0.
:- table total(_, sum), routes(_, _, sum), arrivals(_, sum), latest(_, last), flip(_, last).

edge(a, b).
edge(a, c).
edge(b, d).
edge(c, d).
edge(d, e).

reach(X, Y) :- reach(X, Z), edge(Z, Y).
reach(X, Y) :- edge(X, Y).

cut_off(Y) :- member(Y, [a, b, c, d, e]), tnot(reach(b, Y)).

wins(X) :- edge(X, Y), tnot(wins(Y)).

loops :- tnot(loops).

total(a, 1).
total(a, 1).
total(a, 3).
total(b, 2).

routes(X, X, 1).
routes(X, Y, N) :- edge(X, Z), routes(Z, Y, N).

arrivals(a, 1).
arrivals(Y, N) :- arrivals(X, N), edge(X, Y).

latest(k, X) :- member(X, [a, b, a]).

flip(k, on).
flip(k, New) :- flip(k, Old), ( Old == on -> New = off ; New = on ).

case(setof(Y, cut_off(Y), L), L == [a, b, c]).
case(include(wins, [a, b, c, d, e], L), L == [a, d]).
case(tnot(reach(a, _)), fails).
case(tnot(edge(a, b)), error(permission_error(tnot, non_tabled_procedure, edge/2))).
case(loops, error(domain_error(stratified_program, loops))).
case(setof(K-V, total(K, V), L), L == [a-5, b-2]).
case(routes(a, e, N), all(N, [2])).
case(setof(Y-N, arrivals(Y, N), L), L == [a-1, b-1, c-1, d-2, e-2]).
case(latest(k, X), all(X, [a])).
case(findall(X, flip(k, X), L), L = [_]).
