backwards([], []).
backwards([X|Xs], R) :-
    backwards(Xs, Front),
    R = [Front|X]. % fault

:- begin_tests(reverse_nested).
test(three, all(R == [[c, b, a]])) :- backwards([a, b, c], R).
test(one, all(R == [[a]])) :- backwards([a], R).
test(none, all(R == [[]])) :- backwards([], R).
:- end_tests(reverse_nested).
