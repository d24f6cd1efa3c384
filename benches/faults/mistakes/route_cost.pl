leg(york, leeds, 25).
leg(leeds, hull, 60).
leg(hull, filey, 40).

trip(A, B, Miles) :- leg(A, B, Miles).
trip(A, B, Miles) :-
    leg(A, C, First),
    Miles is First + Rest, % fault
    trip(C, B, Rest). % fault

:- begin_tests(route_cost).
test(direct, nondet) :- trip(york, leeds, 25).
test(far, all(M == [125])) :- trip(york, filey, M).
:- end_tests(route_cost).
