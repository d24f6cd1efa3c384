% A solver as a student might write it with constraints: rows, and a grid that main/0 keeps inside.

:- use_module(library(clpfd)).

latin(Rows) :-
    append(Rows, Cells),
    Cells ins 1..4,
    maplist(all_different, Rows),
    transpose(Rows, Columns),
    maplist(all_different, Columns),
    label(Cells).

start([[_, _, _, 4], [_, _, _, _], [_, 3, _, _], [_, _, _, _]]).

main :-
    start(Rows),
    latin(Rows),
    Rows = [First|_],
    format("first row: ~w~n", [First]).

% Generate and test, from a puzzle with zeros to a grid of its own.
shuffled(Puzzle, Rows) :-
    maplist(maplist(blank_or_given), Puzzle, Rows),
    maplist(permutation([1, 2, 3, 4]), Rows),
    transpose(Rows, Columns),
    maplist(is_set, Columns).

blank_or_given(0, _) :-
    !.
blank_or_given(Value, Value).
