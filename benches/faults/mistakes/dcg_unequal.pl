word --> as, bs. % fault

as --> [].
as --> [a], as.

bs --> [].
bs --> [b], bs.

:- begin_tests(dcg_unequal).
test(two, nondet) :- phrase(word, [a, a, b, b]).
test(empty, nondet) :- phrase(word, []).
test(unequal, fail) :- phrase(word, [a, b, b]).
:- end_tests(dcg_unequal).
