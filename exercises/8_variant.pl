% A variant. In anti-knight sudoku, two cells that are a knight's move apart must differ too.
% Build on the bundled constraint model, as rules/variants/diagonal.pl does: a pair of places is
% just one more group for distinct_groups/3. When the tests pass, `gridlog solve` can use this
% file as its `--rules`.
%
%     gridlog test exercises/8_variant.pl

%!  knight_move(+Base, ?From, ?To) is nondet.
%   From and To are X/Y places in a Base by Base grid, two steps apart one way and one the other.
knight_move(_Base, _From, _To) :-
    fail.

%!  sudoku(+Base, +Puzzle, -Solution) is nondet.
%   Solution completes Puzzle, with no value a knight's move from itself.
sudoku(Base, Puzzle, Solution) :-
    puzzle_givens(Base, Puzzle, Givens),
    sudoku_model(Base, Solution),
    complete_grid(Base, Givens, Solution).


:- begin_tests(variant).

test(a_knight_in_the_corner_has_two_moves, set(To == [2/3, 3/2])) :-
    knight_move(9, 1/1, To).

test(a_knight_in_the_centre_has_eight, Count == 8) :-
    aggregate_all(count, knight_move(9, 5/5, _), Count).

test(givens_a_knights_move_apart_must_differ, fail) :-
    sudoku(9, [3/3/7, 4/5/7], _).

test(few_small_grids_keep_the_rule, Count == 24) :-
    aggregate_all(count, sudoku(4, [], _), Count).

:- end_tests(variant).
