% A puzzle for each of the variants in rules/variants, with exactly one solution under its rules.
%
%     ?- sudoku(killer, 9, killer1, Solution).

:- module(variants, [diagonal1/1, jigsaw1/1, killer1/1]).

%!  diagonal1(-Givens) is det.
%   A 9 by 9 puzzle for sudoku(diagonal, 9, diagonal1, Solution).
diagonal1([
    4/1/3, 5/1/6, 6/1/7,
    3/2/6, 6/2/9, 9/2/5,
    1/3/1, 2/3/8, 5/3/4, 7/3/6,
    2/4/6, 4/4/4,
    6/6/6, 8/6/1,
    3/7/5, 5/7/2, 8/7/3, 9/7/6,
    1/8/6, 4/8/8, 7/8/7,
    4/9/6, 5/9/7, 6/9/5
]).

%!  jigsaw1(-Clues) is det.
%   A 9 by 9 puzzle for sudoku(jigsaw, 9, jigsaw1, Solution).
jigsaw1([
    regions([[a, a, a, a, b, c, c, c, c],
             [a, a, d, d, b, b, b, c, c],
             [a, a, d, b, b, b, c, c, c],
             [a, d, d, b, b, e, f, f, f],
             [d, d, d, e, e, e, e, f, g],
             [d, e, e, e, e, f, f, f, g],
             [h, h, h, h, h, f, g, f, g],
             [h, h, h, i, h, g, g, g, g],
             [i, i, i, i, i, i, i, i, g]]),
    1/1/8, 4/1/5, 9/1/9,
    2/2/1, 8/2/2, 9/2/6,
    2/3/6,
    2/4/5, 3/4/1, 4/4/4,
    1/5/2, 5/5/4, 9/5/5,
    6/6/4, 7/6/1, 8/6/9,
    8/7/8,
    1/8/5, 2/8/8, 8/8/7,
    1/9/7, 6/9/2, 9/9/1
]).

%!  killer1(-Cages) is det.
%   A 9 by 9 puzzle with no givens, for sudoku(killer, 9, killer1, Solution).
killer1([
    cage(11, [1/1, 2/1]),
    cage(12, [3/1, 3/2]),
    cage(17, [4/1, 5/1, 6/1]),
    cage(19, [7/1, 7/2, 8/2]),
    cage(6, [8/1, 9/1]),
    cage(14, [1/2, 1/3, 1/4]),
    cage(10, [2/2, 2/3, 2/4]),
    cage(6, [4/2, 5/2]),
    cage(14, [6/2, 5/3, 6/3]),
    cage(12, [9/2, 9/3]),
    cage(12, [3/3, 3/4, 4/4]),
    cage(8, [4/3]),
    cage(8, [7/3, 8/3]),
    cage(11, [5/4, 5/5]),
    cage(17, [6/4, 7/4]),
    cage(10, [8/4, 9/4]),
    cage(17, [1/5, 1/6]),
    cage(7, [2/5, 3/5]),
    cage(5, [4/5, 4/6]),
    cage(6, [6/5, 6/6]),
    cage(18, [7/5, 7/6, 8/6]),
    cage(9, [8/5, 9/5, 9/6]),
    cage(13, [2/6, 3/6]),
    cage(11, [5/6, 5/7, 5/8]),
    cage(8, [1/7, 2/7, 1/8]),
    cage(16, [3/7, 4/7]),
    cage(17, [6/7, 7/7, 8/7]),
    cage(14, [9/7, 9/8]),
    cage(19, [2/8, 1/9, 2/9]),
    cage(9, [3/8, 3/9]),
    cage(14, [4/8, 4/9]),
    cage(13, [6/8, 5/9, 6/9]),
    cage(5, [7/8, 7/9]),
    cage(10, [8/8, 8/9]),
    cage(7, [9/9])
]).
