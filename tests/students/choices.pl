% Textbook programs, for their search trees and traces.

app([], L, L).
app([H|T], L, [H|R]) :- app(T, L, R).

parent(tom, bob).
parent(tom, liz).
parent(bob, ann).

grandparent(X, Z) :- parent(X, Y), parent(Y, Z).

max(X, Y, X) :- X >= Y, !.
max(X, Y, Y) :- X < Y.

eldest(X) :- parent(tom, X), !.
eldest(none).

childless(X) :- parent(tom, X), \+ parent(X, _).

sign(X, S) :- ( X > 0 -> S = positive ; S = other ).

ancestor(X, Y) :- ancestor(X, Z), parent(Z, Y).
ancestor(X, Y) :- parent(X, Y).

sentence --> [the], noun, [runs].
noun --> [cat].
noun --> [dog].

size([], 0) :- !.
size([_|T], N) :- size(T, M), N is M + 1.
