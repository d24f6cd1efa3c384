% The candidate elimination rule file.

:- use_module('../../rules/eliminate').
:- use_module('../../puzzles/classic').

main :-
    fiendish(Givens),
    findall(Solution, sudoku(9, Givens, Solution), Solutions),
    write(Solutions),
    nl.
