% A program of the first week, which has no grid.

parent(ann, bob).
parent(ann, cy).
parent(cy, dee).
parent(cy, eve).

grandparent(Elder, Child) :-
    parent(Elder, Middle),
    parent(Middle, Child).

leaf(Person) :-
    parent(_, Person),
    \+ parent(Person, _),
    !.

count(N) :-
    Next is N + 1,
    count(Next).
