fib(0, 0).
fib(1, 1).
fib(N, F) :-
    N > 1,
    F is fib(N - 1) + fib(N - 2). % fault

:- begin_tests(fib_functions).
test(one, nondet) :- fib(1, 1).
test(six, all(F == [8])) :- fib(6, F).
:- end_tests(fib_functions).
