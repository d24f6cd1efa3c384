% A family tree with a misspelt name, a test that comes too early and a left recursion.
parent(tom, bob).
parent(tom, liz).
parent(bbo, ann).
parent(bob, pat).

grandparent(Elder, Child) :-
    parent(Elder, Middle),
    parent(Middle, Child).

sibling(One, Other) :-
    One \= Other,
    parent(Parent, One),
    parent(Parent, Other).

childless(Person) :-
    \+ parent(Person, _).

ancestor(Elder, Child) :-
    ancestor(Elder, Middle),
    parent(Middle, Child).
ancestor(Elder, Child) :-
    parent(Elder, Child).

:- table descends/2.
descends(Child, Elder) :-
    descends(Middle, Elder),
    parent(Middle, Child).
descends(Child, Elder) :-
    parent(Elder, Child).
