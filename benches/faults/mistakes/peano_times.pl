add(z, Y, Y).
add(s(X), Y, s(Z)) :- add(X, Y, Z).

times(z, _, z).
times(s(X), Y, Z) :-
    times(X, Y, W),
    add(W, X, Z). % fault

:- begin_tests(peano_times).
test(add, all(Z == [s(s(z))])) :- add(s(z), s(z), Z).
test(two, all(Z == [s(s(z))])) :- times(s(s(z)), s(z), Z).
test(one, all(Z == [s(s(z))])) :- times(s(z), s(s(z)), Z).
:- end_tests(peano_times).
