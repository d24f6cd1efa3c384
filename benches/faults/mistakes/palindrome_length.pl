pairs_up(List) :-
    append(Half, Half, Double), % fault
    length(List, N),
    length(Double, N),
    List = Double. % fault

:- begin_tests(palindrome_length).
test(yes, nondet) :- pairs_up([a, b, a, b]).
test(no, fail) :- pairs_up([a, b, c]).
:- end_tests(palindrome_length).
