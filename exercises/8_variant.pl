% A variant. In anti-knight sudoku, two cells that are a knight's move apart must differ too. State
% that as the meaning of a clue, knights_apart. When the tests pass, every command can play it:
%
%     gridlog test exercises/8_variant.pl
%     gridlog generate --rules exercises/8_variant.pl --clue knights_apart

%!  knight_move(+Base, ?From, ?To) is nondet.
%   From and To are X/Y places in a Base by Base grid, two steps apart one way and one the other.
knight_move(_Base, _From, _To) :-
    fail.

%!  clue_constraint(+Clue, +Puzzle, -Goal) is nondet.
%   Goal must hold in a puzzle(Base, Clues) that has Clue. In Goal, X/Y stands for a cell's value.
clue_constraint(knights_apart, puzzle(_Base, _), true).


:- begin_tests(variant).

test(a_knight_in_the_corner_has_two_moves, set(To == [2/3, 3/2])) :-
    knight_move(9, 1/1, To).

test(a_knight_in_the_centre_has_eight, Count == 8) :-
    aggregate_all(count, knight_move(9, 5/5, _), Count).

test(givens_a_knights_move_apart_must_differ, fail) :-
    sudoku(clp, 9, [knights_apart, 3/3/7, 4/5/7], _).

test(few_small_grids_keep_the_rule, Count == 24) :-
    aggregate_all(count, sudoku(clp, 4, [knights_apart], _), Count).

:- end_tests(variant).
