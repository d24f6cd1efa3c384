% How a solver runs a rule file: one query answers puzzle after puzzle, by backtracking.

:- module(solve_driver, []).

%!  answer(+Rules, +Base, +Checking, -Answer) is multi.
%   For each puzzle that the host hands over, Answer tells of each solution, and then is no_more.
answer(Rules, Base, Checking, Answer) :-
    each_puzzle(Rules),
    '$next_puzzle'(Puzzle),
    puzzle_answer(Rules, Base, Checking, Puzzle, Answer).

% A search that is followed shows its model being made.
each_puzzle(followed(_, _)) :-
    !.
each_puzzle(_) :-
    kept_models:each_puzzle.

puzzle_answer(Rules, Base, Checking, Puzzle, Answer) :-
    solution(Rules, Base, Puzzle, Solution),
    (   verdict(Checking, Base, Puzzle, Solution, Answer)
    ;   '$has_moved_on',
        !,
        fail
    ).
puzzle_answer(_, _, _, _, no_more).

solution(followed(Module, Watch), Base, Puzzle, Solution) :-
    !,
    watch:follow(Watch, Module:sudoku(Base, Puzzle, Solution)).
solution(Module, Base, Puzzle, Solution) :-
    Module:sudoku(Base, Puzzle, Solution).

verdict(Checking, Base, Puzzle, Solution, Answer) :-
    (   '$hand_over'(Base, Solution)
    ->  (   Checking == clues,
            breaks_a_clue(Base, Puzzle, Solution, Words)
        ->  Answer = wrong(Words)
        ;   Answer = handed_over
        )
    ;   Answer = other(Solution)
    ).

breaks_a_clue(Base, Puzzle, Solution, Words) :-
    clues:puzzle_parts(Base, Puzzle, _, Clues),
    own_rules:answer_cells(Solution, Cells),
    append(Clues, Cells, Whole),
    clue_candidates:broken_rule(Base, Whole, Words).
