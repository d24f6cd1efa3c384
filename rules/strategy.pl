% A strategy is a module that defines sudoku/3. They all find the same solutions, at very
% different speeds. A module of your own is a strategy too, once it is loaded.
%
%     ?- time(sudoku(backtrack, 9, s3, _)), time(sudoku(clp, 9, s3, _)).

:- module(strategy, [sudoku/4]).

%!  sudoku(+Strategy, +Base, +Puzzle, -Solution) is nondet.
%   Solution completes Puzzle. Strategy is backtrack, eliminate, clp or human, or one of the
%   variants diagonal, jigsaw and killer. All but backtrack obey any clues among the givens.
sudoku(Strategy, Base, Puzzle, Solution) :-
    must_be(atom, Strategy),
    (   strategy(Strategy)
    ->  Strategy:sudoku(Base, Puzzle, Solution)
    ;   findall(Name, bundled(Name), Names),
        atomic_list_concat(Names, ', ', Choices),
        atom_concat('choose one of ', Choices, Message),
        throw(error(existence_error(strategy, Strategy), context(sudoku/4, Message)))
    ).

strategy(Name) :-
    bundled(Name).
strategy(Name) :-
    current_module(Name),
    current_predicate(Name:sudoku/3).

bundled(backtrack).
bundled(eliminate).
bundled(clp).
bundled(human).
bundled(diagonal).
bundled(jigsaw).
bundled(killer).
