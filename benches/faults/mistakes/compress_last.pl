squeeze([], []). % fault
squeeze([X, X|T], R) :-
    squeeze([X|T], R).
squeeze([X, Y|T], [X|R]) :-
    X \= Y,
    squeeze([Y|T], R).

:- begin_tests(compress_last).
test(runs, all(R == [[a, b, a]])) :- squeeze([a, a, b, a, a], R).
test(none, all(R == [[]])) :- squeeze([], R).
:- end_tests(compress_last).
