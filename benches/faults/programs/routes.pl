link(a, b, 4).
link(b, c, 2).
link(c, a, 1).
link(a, c, 9).
link(c, d, 3).

route(From, To, Path, Cost) :-
    extend(From, To, [From], Backwards, Cost),
    reverse(Backwards, Path).

extend(To, To, Seen, Seen, 0).
extend(From, To, Seen, Path, Cost) :-
    link(From, Next, Step),
    \+ member(Next, Seen),
    extend(Next, To, [Next|Seen], Path, Rest),
    Cost is Step + Rest.

cheapest(From, To, Cost) :-
    findall(Each, route(From, To, _, Each), Costs),
    min_list(Costs, Cost).

:- begin_tests(routes).
test(stay, all(P == [[d]])) :- route(d, d, P, _).
test(both, set(P-C == [[a, b, c, d]-9, [a, c, d]-12])) :- route(a, d, P, C).
test(round, all(C == [3])) :- route(b, a, _, C).
test(none, fail) :- route(d, a, _, _).
test(cheapest, C == 6) :- cheapest(a, c, C).
:- end_tests(routes).
