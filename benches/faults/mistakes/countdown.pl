countdown(0, []).
countdown(N, [N|Rest]) :- % fault
    M is N - 1, % fault
    countdown(M, Rest).

:- begin_tests(countdown).
test(three, all(L == [[3, 2, 1]])) :- countdown(3, L).
test(zero, all(L == [[]])) :- countdown(0, L).
:- end_tests(countdown).
