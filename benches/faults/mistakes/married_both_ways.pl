married(al, bea).
married(cy, di).
married(X, Y) :- married(Y, X). % fault

single(X) :- \+ married(X, _).

:- begin_tests(married_both_ways).
test(back, nondet) :- married(bea, al).
test(single) :- single(ed).
test(not, fail) :- married(al, di).
:- end_tests(married_both_ways).
