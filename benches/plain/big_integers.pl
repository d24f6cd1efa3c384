% Big integers: a factorial, a Fibonacci number, and digits of e by long division.

main :-
    forall(between(1, 9, _), figures(_)),
    figures(Figures),
    write(Figures),
    nl.

figures(A-B-C) :-
    factorial(4000, 1, Factorial),
    A is Factorial mod 1000003,
    fibonacci(20000, 0, 1, Fibonacci),
    B is Fibonacci mod 1000003,
    Scale is 10 ^ 4000,
    series(1, Scale, Scale, E),
    C is E mod 1000003.

factorial(0, Product, Product) :-
    !.
factorial(N, SoFar, Product) :-
    Next is SoFar * N,
    Less is N - 1,
    factorial(Less, Next, Product).

fibonacci(0, Current, _, Current) :-
    !.
fibonacci(N, Current, Next, Result) :-
    After is Current + Next,
    Less is N - 1,
    fibonacci(Less, Next, After, Result).

series(_, 0, Sum, Sum) :-
    !.
series(N, Term, SoFar, Sum) :-
    NextTerm is Term // N,
    NextSum is SoFar + NextTerm,
    More is N + 1,
    series(More, NextTerm, NextSum, Sum).
