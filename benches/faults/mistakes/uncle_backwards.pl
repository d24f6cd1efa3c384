father(abe, homer).
father(abe, herb).
father(homer, bart).
father(homer, lisa).

brother(X, Y) :- father(F, X), father(F, Y), X \== Y.

uncle(U, C) :-
    father(C, P), % fault
    brother(U, P).

:- begin_tests(uncle_backwards).
test(bart, all(U == [herb])) :- uncle(U, bart).
test(herb, set(C == [bart, lisa])) :- uncle(herb, C).
test(homer, fail) :- uncle(homer, _).
:- end_tests(uncle_backwards).
