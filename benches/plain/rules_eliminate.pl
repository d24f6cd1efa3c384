% The candidate elimination rule file.

:- use_module('../../rules/eliminate').
:- use_module('../../puzzles/classic').

main :-
    fiendish(Givens),
    forall(between(1, 15, _), forall(sudoku(9, Givens, _), true)),
    findall(Solution, sudoku(9, Givens, Solution), Solutions),
    write(Solutions),
    nl.
