% A model answer to exercises/5_pruning.pl.

queens(N, Rows) :-
    numlist(1, N, Free),
    place(Free, [], Rows).

place([], Rows, Rows).
place(Free, Placed, Rows) :-
    select(Row, Free, StillFree),
    \+ attacks(Row, Placed),
    place(StillFree, [Row|Placed], Rows).

% A queen in Row shares a diagonal with one of Others, which stand in the columns next to her.
attacks(Row, Others) :-
    nth1(Distance, Others, Other),
    abs(Row - Other) =:= Distance.
