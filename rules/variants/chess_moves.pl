% Anti-knight and anti-king sudoku: cells that are a chess move apart differ. A king's straight
% moves stay within a row or a column, so only the diagonal ones are news.
%
%     ?- sudoku(clp, 9, knight1, Solution).

:- module(chess_moves, []).

:- use_module(library(clpfd)).
:- use_module('../geometry').

clue_constraint(anti_knight, puzzle(Base, _), A #\= B) :-
    cells_apart(Base, 1, 2, A, B).
clue_constraint(anti_king, puzzle(Base, _), A #\= B) :-
    cells_apart(Base, 1, 1, A, B).

clue_title(anti_knight, "anti-knight").
clue_title(anti_king, "anti-king").

clue_shape(anti_knight, _, caption("Cells a knight's move apart differ.")).
clue_shape(anti_king, _, caption("Cells a king's move apart differ.")).
