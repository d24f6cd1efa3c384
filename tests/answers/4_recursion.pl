% A model answer to exercises/4_recursion.pl.

cell_count([], 0).
cell_count([_|Cells], Count) :-
    cell_count(Cells, Others),
    Count is Others + 1.

cell_values([], []).
cell_values([_/_/Value|Cells], [Value|Values]) :-
    cell_values(Cells, Values).
