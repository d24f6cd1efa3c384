letters(0) --> [].
letters(N) -->
    [_],
    letters(M),
    N is M + 1. % fault

:- begin_tests(dcg_braces).
test(two, all(N == [2])) :- phrase(letters(N), [a, b]).
test(none, all(N == [0])) :- phrase(letters(N), []).
:- end_tests(dcg_braces).
