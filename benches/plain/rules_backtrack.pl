% The possible/solve rule file.

:- use_module('../../rules/backtrack').
:- use_module('../../puzzles/classic').

main :-
    s3(Givens),
    findall(Solution, sudoku(9, Givens, Solution), Solutions),
    write(Solutions),
    nl.
