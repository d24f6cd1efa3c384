% Term rewriting through functor/3 and arg/3: Peano arithmetic, innermost first.

main :-
    Term = factorial(s(s(s(s(s(z)))))),
    forall(between(1, 120, _), normal(Term, _)),
    normal(Term, Numeral),
    value(Numeral, Value),
    write(Value),
    nl.

rule(plus(z, Y), Y).
rule(plus(s(X), Y), s(plus(X, Y))).
rule(times(z, _), z).
rule(times(s(X), Y), plus(Y, times(X, Y))).
rule(factorial(z), s(z)).
rule(factorial(s(X)), times(s(X), factorial(X))).

normal(Term, Term) :-
    atomic(Term),
    !.
normal(Term, Normal) :-
    functor(Term, Name, Arity),
    functor(Inner, Name, Arity),
    normal_arguments(Arity, Term, Inner),
    (   rule(Inner, Next)
    ->  normal(Next, Normal)
    ;   Normal = Inner
    ).

normal_arguments(0, _, _) :-
    !.
normal_arguments(Index, Term, Inner) :-
    arg(Index, Term, Argument),
    arg(Index, Inner, Normal),
    normal(Argument, Normal),
    Previous is Index - 1,
    normal_arguments(Previous, Term, Inner).

value(z, 0).
value(s(Numeral), Value) :-
    value(Numeral, Less),
    Value is Less + 1.
