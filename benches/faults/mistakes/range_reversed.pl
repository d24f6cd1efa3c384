range(Lo, Hi, List) :- range(Lo, Hi, [], List).

range(Lo, Hi, Acc, Acc) :- Lo > Hi. % fault
range(Lo, Hi, Acc, List) :-
    Lo =< Hi,
    Next is Lo + 1,
    range(Next, Hi, [Lo|Acc], List). % fault

:- begin_tests(range_reversed).
test(three, all(L == [[1, 2, 3]])) :- range(1, 3, L).
test(one, all(L == [[2]])) :- range(2, 2, L).
test(none, all(L == [[]])) :- range(3, 2, L).
:- end_tests(range_reversed).
