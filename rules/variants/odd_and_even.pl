% A cell marked odd(Cell) or even(Cell) holds such a value.
%
%     ?- sudoku(clp, 4, [even(1/1), odd(2/1)], Solution).

:- module(odd_and_even, []).

:- use_module(library(clpfd)).

clue_constraint(odd(Cell), puzzle(Base, _), leaves(1, Base, Cell)).
clue_constraint(even(Cell), puzzle(Base, _), leaves(0, Base, Cell)).

% The same as Value mod 2 #= Remainder, but it strikes out all the other values at once.
leaves(Remainder, Base, Value) :-
    findall([Number], (between(1, Base, Number), Number mod 2 =:= Remainder), Numbers),
    tuples_in([[Value]], Numbers).

clue_title(odd(_), "odd cell").
clue_title(even(_), "even cell").

clue_shape(odd(Cell), _, disc(Cell, grey, 0.38)).
clue_shape(even(Cell), _, square(Cell, grey, 0.38)).
