likes(mia, tea).
likes(Noah, coffee). % fault
likes(ola, tea).

share(A, B) :- likes(A, D), likes(B, D), A \== B.

:- begin_tests(capital_name).
test(tea, all(B == [ola])) :- share(mia, B).
test(coffee, all(P == [noah])) :- likes(P, coffee).
:- end_tests(capital_name).
