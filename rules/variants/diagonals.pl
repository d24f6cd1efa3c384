% Diagonal sudoku, or Sudoku X: no value is repeated on either of the two long diagonals. The clues
% diagonal(falling) and diagonal(rising) ask for just one of them.
%
%     ?- sudoku(clp, 4, [diagonal], Solution).

:- module(diagonals, []).

:- use_module(library(clpfd)).

clue_constraint(Clue, puzzle(Base, _), all_distinct(Cells)) :-
    slope(Clue, Slope),
    findall(Cell, on_diagonal(Slope, Base, Cell), Cells).

slope(diagonal, falling).
slope(diagonal, rising).
slope(diagonal(falling), falling).
slope(diagonal(rising), rising).

on_diagonal(falling, Base, X/X) :-
    between(1, Base, X).
on_diagonal(rising, Base, X/Y) :-
    between(1, Base, X),
    Y is Base + 1 - X.

clue_shape(Clue, Base, line(Corners, blue, 0.04)) :-
    slope(Clue, Slope),
    Far is Base + 0.5,
    memberchk(Slope-Corners, [falling-[0.5/0.5, Far/Far], rising-[0.5/Far, Far/0.5]]).
