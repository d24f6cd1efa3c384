road(a, b).
road(b, c).
road(c, a).
road(c, d).

route(From, To, Path) :- walk(From, To, [From], Path).

walk(To, To, Seen, Path) :- reverse(Seen, Path).
walk(From, To, Seen, Path) :-
    road(From, Next),
    \+ member(Next, Seen),
    walk(Next, To, Seen, Path). % fault

:- begin_tests(route_cycle).
test(far, all(P == [[a, b, c, d]])) :- route(a, d, P).
test(here, all(P == [[d]])) :- route(d, d, P).
test(none, fail) :- route(d, a, _).
:- end_tests(route_cycle).
