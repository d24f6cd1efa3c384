% A model answer to exercises/1_triples.pl.

value_in_row(Puzzle, Y, Value) :-
    member(_/Y/Value, Puzzle).

on_diagonal(Puzzle, Value) :-
    member(X/X/Value, Puzzle).

flipped(X/Y/Value, Y/X/Value).
