% Jigsaw sudoku as a strategy. What regions mean is stated in jigsaw_regions.pl.
%
%     ?- sudoku(jigsaw, 9, jigsaw1, Solution).

:- module(jigsaw, [sudoku/3]).

:- use_module('../grid').
:- use_module('../clp', []).
:- use_module(jigsaw_regions).

%!  sudoku(+Base, +Puzzle, -Solution) is nondet.
%   Solution completes Puzzle, which must have regions(Map) among its clues.
sudoku(Base, Puzzle, Solution) :-
    puzzle_clues(Puzzle, Clues),
    (   memberchk(regions(_), Clues)
    ->  clp:sudoku(Base, Clues, Solution)
    ;   Message = 'a jigsaw needs regions(Map), each region with as many cells as a row',
        throw(error(domain_error(jigsaw, Puzzle), context(sudoku/3, Message)))
    ).
