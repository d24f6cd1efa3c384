zip([], []). % fault
zip([X|Xs], [Y|Ys], [X-Y|Ps]) :-
    zip(Xs, Ys, Ps).

:- begin_tests(zip_arity).
test(two, all(P == [[a-1, b-2]])) :- zip([a, b], [1, 2], P).
:- end_tests(zip_arity).
