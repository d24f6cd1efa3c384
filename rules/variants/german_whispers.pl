% Neighbours on a whisper(Cells) differ by at least half the size of the grid, rounded up: 5 in a
% 9 by 9. whisper(Gap, Cells) names another least difference.
%
%     ?- sudoku(clp, 9, [whisper([1/1, 2/1, 3/1]), 2/1/3], Solution).

:- module(german_whispers, []).

:- use_module(library(clpfd)).

clue_constraint(whisper(Cells), puzzle(Base, _), whispers(Cells, Base, Gap)) :-
    Gap is (Base + 1) // 2.
clue_constraint(whisper(Gap, Cells), puzzle(Base, _), whispers(Cells, Base, Gap)).

whispers(Values, Base, Gap) :-
    findall([X, Y], (between(1, Base, X), between(1, Base, Y), abs(X - Y) >= Gap), FarApart),
    neighbours(Values, Pairs),
    tuples_in(Pairs, FarApart).

neighbours([_], []) :-
    !.
neighbours([A, B|Values], [[A, B]|Pairs]) :-
    neighbours([B|Values], Pairs).

clue_shape(whisper(Cells), _, line(Cells, green, 0.24)).
clue_shape(whisper(_, Cells), _, line(Cells, green, 0.24)).
clue_shape(whisper(Gap, [First, Second|_]), _, dot([First, Second], white, Gap)).
