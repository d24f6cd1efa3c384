smallest(List, Min) :-
    smallest(List, 0, Min). % fault

smallest([], Min, Min).
smallest([X|Xs], Best, Min) :-
    (   X < Best
    ->  smallest(Xs, X, Min)
    ;   smallest(Xs, Best, Min)
    ).

:- begin_tests(minimum_seed).
test(positive, M == 2) :- smallest([4, 2, 8], M).
test(negative, M == -3) :- smallest([1, -3], M).
test(single, M == 7) :- smallest([7], M).
:- end_tests(minimum_seed).
