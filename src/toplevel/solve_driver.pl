% How a solver runs a rule file: one query answers puzzle after puzzle, by backtracking.

:- module(solve_driver, []).

%!  answer(+Rules, +Base, -Answer) is multi.
%   For each puzzle that the host hands over, Answer is each of its solutions and then no_more.
answer(Rules, Base, Answer) :-
    prepare(Rules, Base, Solver),
    repeat,
    '$next_puzzle'(Givens),
    puzzle_answer(Solver, Givens, Answer).

% Posting the constraints costs more than solving an easy puzzle, so it is done once.
prepare(clp, Base, model(Base, Grid, Rows)) :-
    !,
    clp:sudoku_model(Base, Grid),
    grid:grid_rows(Grid, Rows).
prepare(followed(Module, Watch), Base, followed(Module, Watch, Base)) :-
    !.
prepare(Module, Base, rules(Module, Base)).

puzzle_answer(Solver, Givens, Answer) :-
    solution(Solver, Givens, Solution),
    (   Answer = solution(Solution)
    ;   '$has_moved_on',
        !,
        fail
    ).
puzzle_answer(_, _, no_more).

solution(model(Base, Grid, Rows), Givens, Rows) :-
    clp:complete_grid(Base, Givens, Grid).
solution(rules(Module, Base), Givens, Solution) :-
    Module:sudoku(Base, Givens, Solution).
solution(followed(Module, Watch, Base), Givens, Solution) :-
    watch:follow(Watch, Module:sudoku(Base, Givens, Solution)).
