man(al).
man(bo).
wed(al).

bachelor(X) :-
    \+ wed(X), % fault
    man(X). % fault

:- begin_tests(bachelor_negation).
test(who, all(X == [bo])) :- bachelor(X).
test(bo) :- bachelor(bo).
test(al, fail) :- bachelor(al).
:- end_tests(bachelor_negation).
