:- use_module(library(clpfd)).

latin(Rows) :-
    Rows = [[_, _], [_, _]],
    Rows ins 1..2, % fault
    maplist(all_different, Rows),
    transpose(Rows, Columns),
    maplist(all_different, Columns),
    maplist(label, Rows).

:- begin_tests(fd_nested_domain).
test(both, set(R == [[[1, 2], [2, 1]], [[2, 1], [1, 2]]])) :- latin(R).
:- end_tests(fd_nested_domain).
