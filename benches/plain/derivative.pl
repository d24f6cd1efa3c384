% Symbolic differentiation, with a cut in every clause.

main :-
    Formula = log(x * x + 1) / (x ^ 3 - exp(2 * x)) * (x + 1) * (x + 2) / x,
    forall(between(1, 40000, _), twice(Formula, _)),
    twice(Formula, Second),
    size(Second, Size),
    write(Size),
    nl.

twice(Formula, Second) :-
    derivative(Formula, x, First),
    derivative(First, x, Second).

derivative(U + V, X, DU + DV) :-
    !,
    derivative(U, X, DU),
    derivative(V, X, DV).
derivative(U - V, X, DU - DV) :-
    !,
    derivative(U, X, DU),
    derivative(V, X, DV).
derivative(U * V, X, DU * V + U * DV) :-
    !,
    derivative(U, X, DU),
    derivative(V, X, DV).
derivative(U / V, X, (DU * V - U * DV) / V ^ 2) :-
    !,
    derivative(U, X, DU),
    derivative(V, X, DV).
derivative(U ^ N, X, DU * N * U ^ Lower) :-
    !,
    integer(N),
    Lower is N - 1,
    derivative(U, X, DU).
derivative(exp(U), X, exp(U) * DU) :-
    !,
    derivative(U, X, DU).
derivative(log(U), X, DU / U) :-
    !,
    derivative(U, X, DU).
derivative(X, X, 1) :-
    !.
derivative(_, _, 0).

size(Term, Size) :-
    Term =.. [_|Arguments],
    sizes(Arguments, 1, Size).

sizes([], Size, Size).
sizes([Term|Terms], SoFar, Size) :-
    size(Term, Own),
    Sum is SoFar + Own,
    sizes(Terms, Sum, Size).
