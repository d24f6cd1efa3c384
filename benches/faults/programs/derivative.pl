slope(x, 1).
slope(Number, 0) :-
    number(Number).
slope(sum(U, V), sum(DU, DV)) :-
    slope(U, DU),
    slope(V, DV).
slope(product(U, V), sum(product(DU, V), product(U, DV))) :-
    slope(U, DU),
    slope(V, DV).

value(x, X, X).
value(Number, _, Number) :-
    number(Number).
value(sum(U, V), X, Value) :-
    value(U, X, A),
    value(V, X, B),
    Value is A + B.
value(product(U, V), X, Value) :-
    value(U, X, A),
    value(V, X, B),
    Value is A * B.

:- begin_tests(derivative).
test(constant, all(D == [0])) :- slope(5, D).
test(sum, all(D == [sum(1, 0)])) :- slope(sum(x, 2), D).
test(value, all(V == [17])) :- value(sum(product(x, 5), 2), 3, V).
test(square, all(V == [11])) :- slope(product(x, sum(x, 3)), D), value(D, 4, V).
:- end_tests(derivative).
