% Matching triples. A puzzle is a list of X/Y/Value, where X is the column and Y the row.
% Replace each definition that only says `fail`. A pattern does all the work here: you need no
% arithmetic and no comparisons.
%
%     gridlog test exercises/1_triples.pl

%!  value_in_row(+Puzzle, ?Y, ?Value) is nondet.
%   Puzzle gives Value somewhere in row Y.
value_in_row(_Puzzle, _Y, _Value) :-
    fail.

%!  on_diagonal(+Puzzle, ?Value) is nondet.
%   Puzzle gives Value on the diagonal that runs down from the top left corner.
on_diagonal(_Puzzle, _Value) :-
    fail.

%!  flipped(?Cell, ?Flipped) is det.
%   Flipped is Cell with its column and row swapped. One fact is enough.
flipped(_Cell, _Flipped) :-
    fail.


:- begin_tests(triples).

test(a_row_gives_each_of_its_values, all(Value == [3, 2])) :-
    value_in_row([1/1/4, 1/2/3, 4/2/2], 2, Value).

test(a_value_tells_which_rows_hold_it, all(Y == [2, 4])) :-
    value_in_row([1/2/3, 2/3/1, 4/4/3], Y, 3).

test(the_diagonal_is_where_column_and_row_agree, all(Value == [4, 2])) :-
    on_diagonal([1/1/4, 1/2/3, 3/3/2, 4/1/1], Value).

test(flipping_swaps_column_and_row, Flipped == 2/1/3) :-
    flipped(1/2/3, Flipped).

test(flipping_works_backwards_too, Cell == 1/2/3) :-
    flipped(Cell, 2/1/3).

:- end_tests(triples).
