parent(ann, bob).
parent(ann, cat).
parent(dan, eve).
male(bob).
female(cat).
female(eve).

sister(X, Y) :- % fault
    female(X),
    parent(P, X),
    parent(P, Y). % fault

:- begin_tests(own_sibling).
test(bob, all(X == [cat])) :- sister(X, bob).
test(only_child, fail) :- sister(eve, _).
test(self, fail) :- sister(cat, cat).
:- end_tests(own_sibling).
