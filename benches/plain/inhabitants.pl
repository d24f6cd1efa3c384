% Unifying nested structures under deep backtracking: counting the combinator terms of a type.

main :-
    findall(x, typed(s(s(s(s(s(s(s(0))))))), 0, _, to(a, to(b, a))), Found),
    length(Found, Count),
    write(Count),
    nl.

% Term has this Type, and has as many applications as lie between the two counts.
typed(Count, Count, Name, Type) :-
    combinator(Name, Type).
typed(s(Before), After, apply(Function, Argument), Result) :-
    typed(Before, Between, Function, to(Input, Result)),
    typed(Between, After, Argument, Input).

% No type variable is given to two arguments, so no cyclic type can arise.
combinator(k, to(A, to(_, A))).
combinator(i, to(A, A)).
combinator(b, to(to(B, C), to(to(A, B), to(A, C)))).
combinator(c, to(to(A, to(B, C)), to(B, to(A, C)))).
