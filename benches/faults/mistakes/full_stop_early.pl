valid(Day, Month) :-
    Month >= 1,
    Month =< 12,
    days(Month, Last),
    Day >= 1; % fault
    Day =< Last.

days(2, 28).
days(M, 30) :- member(M, [4, 6, 9, 11]).
days(M, 31) :- member(M, [1, 3, 5, 7, 8, 10, 12]).

:- begin_tests(full_stop_early).
test(fine, nondet) :- valid(30, 4).
test(february, fail) :- valid(30, 2).
test(month, fail) :- valid(1, 13).
:- end_tests(full_stop_early).
