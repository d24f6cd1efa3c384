% Tabled predicates. The order of their answers is not defined, so the cases sort them.

:- table left/2, right/2, double/2.
:- table fib/2, even/1, odd/1, sum//1, fragile/1, reflects/1, general/2.
:- table distance(_, _, min), route(_, _, lattice(shorter/3)).
:- dynamic broken/0, fact/1.

edge(a, b).
edge(b, c).
edge(c, a).
edge(c, d).

left(X, Y) :- left(X, Z), edge(Z, Y).
left(X, Y) :- edge(X, Y).

right(X, Y) :- edge(X, Z), right(Z, Y).
right(X, Y) :- edge(X, Y).

double(X, Y) :- double(X, Z), double(Z, Y).
double(X, Y) :- edge(X, Y).

fib(0, 0).
fib(1, 1).
fib(N, F) :-
    N > 1,
    A is N - 1,
    B is N - 2,
    fib(A, FA),
    fib(B, FB),
    F is FA + FB.

even(N) :- odd(M), M < 6, N is M + 1.
even(0).

odd(N) :- even(M), N is M + 1.

sum(S) --> sum(A), [+, B], { S is A + B }.
sum(N) --> [N].

fragile(X) :- fragile(Y), Y < 3, X is Y + 1, ( broken, X =:= 2 -> throw(broke) ; true ).
fragile(0).

reflects(X) :- fact(X).

general(X, X).
general(_, _).
general(Y, Y).

road(a, b, 1).
road(b, c, 1).
road(a, c, 5).
road(c, a, 1).

distance(X, Y, D) :- road(X, Y, D).
distance(X, Y, D) :- distance(X, Z, A), road(Z, Y, B), D is A + B.

route(X, Y, [X, Y]) :- edge(X, Y).
route(X, Y, [X|Rest]) :- edge(X, Z), route(Z, Y, Rest).

shorter(A, B, Shorter) :-
    length(A, LengthA),
    length(B, LengthB),
    (   LengthA =< LengthB
    ->  Shorter = A
    ;   Shorter = B
    ).

sorted(Template, Goal, Sorted) :-
    findall(Template, Goal, Answers),
    msort(Answers, Sorted).

case(sorted(Y, left(a, Y), L), L == [a, b, c, d]).
case(sorted(X, left(X, d), L), L == [a, b, c]).
case(left(d, _), fails).
case(sorted(Y, right(a, Y), L), L == [a, b, c, d]).
case(sorted(Y, right(b, Y), L), L == [a, b, c, d]).
case(sorted(Y, double(c, Y), L), L == [a, b, c, d]).
case(aggregate_all(count, double(_, _), N), N == 12).
case(fib(100, F), det(F == 354224848179261915075)).
case(sorted(N, even(N), L), L == [0, 2, 4, 6]).
case(sorted(N, odd(N), L), L == [1, 3, 5, 7]).
case(phrase(sum(S), [1, +, 2, +, 3]), all(S, [6])).
case(aggregate_all(count, general(_, _), N), N == 2).
case((assertz(broken), fragile(_)), throws(broke)).
case((retract(broken), sorted(X, fragile(X), L)), L == [0, 1, 2, 3]).
case((\+ reflects(_), assertz(fact(1)), reflects(_)), fails).
case((abolish_all_tables, reflects(X)), all(X, [1])).
case(sorted(Y-D, distance(a, Y, D), L), L == [a-3, b-1, c-2]).
case(route(a, d, R), all(R, [[a, b, c, d]])).
