% Constraints. A magic square holds the numbers 1 to 9, and its rows, its columns and both of its
% diagonals have the same sum. State that with ins/2, all_distinct/1 and #=/2. Leave the search
% out: the tests call label/1 themselves.
%
%     gridlog test exercises/7_constraints.pl

:- use_module(library(clpfd)).

%!  magic(?Cells, ?Sum) is semidet.
%   The nine Cells, read row by row, are constrained to be a magic square whose lines make Sum.
magic(_Cells, _Sum) :-
    fail.


:- begin_tests(constraints).

test(there_are_eight_squares_and_each_makes_fifteen, all(Sum == [15,15,15,15,15,15,15,15])) :-
    magic(Cells, Sum),
    label(Cells).

test(two_givens_settle_the_square, all(Cells == [[2, 7, 6, 9, 5, 1, 4, 3, 8]])) :-
    Cells = [2, 7|_],
    magic(Cells, _),
    label(Cells).

test(stating_the_rules_guesses_nothing, nondet) :-
    magic([Corner|_], _),
    var(Corner).

:- end_tests(constraints).
