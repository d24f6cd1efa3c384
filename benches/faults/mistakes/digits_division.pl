digit_sum(N, N) :- N < 10.
digit_sum(N, S) :-
    N >= 10,
    D is N mod 10,
    M is N / 10, % fault
    digit_sum(M, T),
    S is T + D.

:- begin_tests(digits_division).
test(small, all(S == [7])) :- digit_sum(7, S).
test(large, all(S == [15])) :- digit_sum(456, S).
:- end_tests(digits_division).
