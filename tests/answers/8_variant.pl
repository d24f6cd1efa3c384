% A model answer to exercises/8_variant.pl.

knight_move(Base, X1/Y1, X2/Y2) :-
    maplist(between(1, Base), [X1, Y1, X2, Y2]),
    abs((X1 - X2) * (Y1 - Y2)) =:= 2.

clue_constraint(knights_apart, puzzle(Base, _), From #\= To) :-
    knight_move(Base, From, To).
