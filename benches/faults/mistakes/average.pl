average(Marks, Mean) :-
    total(Marks, Sum),
    length(Marks, Count),
    Mean is Sum / Count.

total([], _). % fault
total([Mark|Marks], Sum) :-
    total(Marks, Rest),
    Sum is Mark + Rest.

:- begin_tests(average).
test(three, true(M =:= 4)) :- average([2, 4, 6], M).
test(one, true(M =:= 5)) :- average([5], M).
:- end_tests(average).
