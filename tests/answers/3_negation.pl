% A model answer to exercises/3_negation.pl.

missing(Base, Values, Value) :-
    between(1, Base, Value),
    \+ member(Value, Values).

blank(Base, Puzzle, X/Y) :-
    between(1, Base, X),
    between(1, Base, Y),
    \+ member(X/Y/_, Puzzle).
