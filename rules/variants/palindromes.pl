% The values on a palindrome(Cells) read the same in both directions.
%
%     ?- sudoku(clp, 4, [palindrome([1/2, 2/2, 3/3])], Solution).

:- module(palindromes, []).

:- use_module(library(clpfd)).

clue_constraint(palindrome(Cells), _, maplist(#=, Cells, Backwards)) :-
    reverse(Cells, Backwards).

clue_shape(palindrome(Cells), _, line(Cells, grey, 0.18)).
