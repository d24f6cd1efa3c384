larger(X, Y, X) :- X >= Y, !. % fault
larger(_, Y, Y). % fault

:- begin_tests(maximum_cut).
test(first, M == 5) :- larger(5, 2, M).
test(second, M == 7) :- larger(5, 7, M).
test(checks, fail) :- larger(5, 2, 2).
:- end_tests(maximum_cut).
