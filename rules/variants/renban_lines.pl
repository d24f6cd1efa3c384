% A renban(Cells) holds consecutive values in any order. So they are distinct, and all lie in a
% window that is as wide as the line is long.
%
%     ?- sudoku(clp, 4, [renban([1/1, 2/1, 3/1]), 1/1/4], Solution).

:- module(renban_lines, []).

:- use_module(library(clpfd)).

clue_constraint(renban(Line), puzzle(Base, _), (all_distinct(Cells), in_a_window(Base, Cells))) :-
    % A line that closes into a loop names its first cell twice.
    list_to_set(Line, Cells).

in_a_window(Base, Values) :-
    length(Values, Width),
    Lowest #>= 1,
    Lowest + Width - 1 #=< Base,
    maplist(in_window(Lowest, Width), Values).

in_window(Lowest, Width, Value) :-
    Value #>= Lowest,
    Value #< Lowest + Width.

clue_title(renban(_), "renban line").

clue_shape(renban(Cells), _, line(Cells, purple, 0.24)).
