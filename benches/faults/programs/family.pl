parent(ada, ben).
parent(ada, cora).
parent(ben, dina).
parent(ben, emil).
parent(cora, finn).

sibling(A, B) :-
    parent(P, A),
    parent(P, B),
    A \== B.

cousin(A, B) :-
    parent(P, A),
    sibling(P, Q),
    parent(Q, B).

ancestor(Old, Young) :-
    parent(Old, Young).
ancestor(Old, Young) :-
    parent(Old, Middle),
    ancestor(Middle, Young).

childless(Person) :-
    parent(_, Person),
    \+ parent(Person, _).

:- begin_tests(family).
test(sibling, all(S == [emil])) :- sibling(dina, S).
test(cousins, set(C == [dina, emil])) :- cousin(finn, C).
test(ancestors, set(A == [ada, cora])) :- ancestor(A, finn).
test(no_ancestor, fail) :- ancestor(dina, ada).
test(childless, set(P == [dina, emil, finn])) :- childless(P).
:- end_tests(family).
