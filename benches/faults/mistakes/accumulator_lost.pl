squares(List, Result) :-
    squares(List, [], Result).

squares([], Acc, Result). % fault
squares([X|Xs], Acc, Result) :-
    Y is X * X,
    append(Acc, [Y], Acc1),
    squares(Xs, Acc1, Result).

:- begin_tests(accumulator_lost).
test(some, all(R == [[1, 4, 9]])) :- squares([1, 2, 3], R).
test(none, all(R == [[]])) :- squares([], R).
:- end_tests(accumulator_lost).
