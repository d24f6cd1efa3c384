clip([], []).
clip([X|Xs], [Y|Ys]) :-
    (   X > 9 % fault
    ->  Y = 9 % fault
    ),
    clip(Xs, Ys).

:- begin_tests(if_without_else).
test(high, R == [9]) :- clip([12], R).
test(mixed, R == [3, 9]) :- clip([3, 10], R).
:- end_tests(if_without_else).
