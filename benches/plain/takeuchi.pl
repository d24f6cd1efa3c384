% Integer arithmetic and deep recursion: Takeuchi's function.

main :-
    forall(between(1, 60, _), takeuchi(18, 12, 6, _)),
    takeuchi(18, 12, 6, Result),
    write(Result),
    nl.

takeuchi(X, Y, Z, Result) :-
    X =< Y,
    Result = Z.
takeuchi(X, Y, Z, Result) :-
    X > Y,
    X1 is X - 1,
    takeuchi(X1, Y, Z, A),
    Y1 is Y - 1,
    takeuchi(Y1, Z, X, B),
    Z1 is Z - 1,
    takeuchi(Z1, X, Y, C),
    takeuchi(A, B, C, Result).
