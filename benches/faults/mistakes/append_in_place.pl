evens([], _). % fault
evens([X|Xs], Result) :- % fault
    0 is X mod 2,
    append(Result, [X], Result), % fault
    evens(Xs, Result). % fault
evens([X|Xs], Result) :-
    1 is X mod 2,
    evens(Xs, Result).

:- begin_tests(append_in_place).
test(mixed, all(R == [[2, 4]])) :- evens([1, 2, 3, 4], R).
test(odd, all(R == [[]])) :- evens([1, 3], R).
:- end_tests(append_in_place).
