% goal_expansion/2. The hook's clauses come first, since they only affect what follows them.

:- dynamic noted/1.

goal_expansion(double(X, Y), Y is 2 * X).
goal_expansion(quadruple(X, Z), (double(X, Y), double(Y, Z))).
goal_expansion(loud(X), (write(!), loud(X))).
goal_expansion(note(X), assertz(noted(X))).

term_expansion(doubler(Name), (Head :- double(X, Y))) :-
    Head =.. [Name, X, Y].

:- note(directive).

loud(X) :-
    write(X).

four_times(X, Y) :-
    quadruple(X, Y).

doubles(List, Doubles) :-
    findall(Y, (member(X, List), \+ double(X, 4), double(X, Y)), Doubles).

some_double(Doubles) :-
    setof(Y, X^(member(X, [1, 2]), double(X, Y)), Doubles).

shout :-
    loud(a).

twice(Y) -->
    [X],
    { double(X, Y) }.

doubler(by_two).

case(four_times(3, Y), Y == 12).
case(clause(four_times(X, Z), Body), Body = (Y is 2 * X, Z is 2 * Y)).
case(doubles([1, 2, 3], L), L == [2, 6]).
case(some_double(L), L == [2, 4]).
case(shout, prints("!a")).
case(phrase(twice(Y), [4]), Y == 8).
case(by_two(5, Y), Y == 10).
case(noted(X), all(X, [directive])).
case(expand_goal((a, double(1, Y)), G), G == (a, Y is 2 * 1)).
case(expand_term((p(Y) :- double(1, Y)), C), C = (p(Z) :- Z is 2 * 1)).
case(call(double(1), _), error(existence_error(procedure, _))).
