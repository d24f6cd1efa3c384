% Fortress sudoku: a maximum(Cell) is greater than each of its neighbours, and a minimum(Cell) less.
% A neighbour with the same mark does not count.
%
%     ?- sudoku(clp, 4, [maximum(2/2), minimum(3/3)], Solution).

:- module(fortresses, []).

:- use_module(library(clpfd)).
:- use_module('../geometry').

clue_constraint(Clue, Puzzle, maplist(Order, Neighbours)) :-
    mark(Clue, Mark, Cell, Order),
    findall(Neighbour, unmarked_neighbour(Puzzle, Mark, Cell, Neighbour), Neighbours).

mark(maximum(Cell), maximum, Cell, #>(Cell)).
mark(minimum(Cell), minimum, Cell, #<(Cell)).

unmarked_neighbour(puzzle(Base, Clues), Mark, Cell, Neighbour) :-
    orthogonal_neighbour(Base, Cell, Neighbour),
    mark(Same, Mark, Neighbour, _),
    \+ memberchk(Same, Clues).

% A chevron at each side points to the smaller value.
clue_shape(Clue, _, shade([Cell], grey)) :-
    mark(Clue, _, Cell, _).
clue_shape(Clue, _, line(Points, black, 0.025)) :-
    mark(Clue, Mark, Cell, _),
    memberchk(Mark-Tip-Back, [maximum-0.45-0.37, minimum-0.37-0.45]),
    member(Side, [1/0, -1/0, 0/1, 0/(-1)]),
    maplist(beside(Cell, Side), [Back, Tip, Back], [-0.1, 0, 0.1], Points).

beside(X0/Y0, Right/Down, Out, Along, X/Y) :-
    X is X0 + Out * Right + Along * Down,
    Y is Y0 + Out * Down + Along * Right.
