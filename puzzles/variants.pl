% Puzzles for the main variants in rules/variants, each with exactly one solution.
%
%     ?- sudoku(clp, 9, killer1, Solution).

:- module(variants,
          [ diagonal1/1, jigsaw1/1, killer1/1,
            thermo1/1, arrow1/1, sandwich1/1, knight1/1, kropki1/1
          ]).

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

%!  thermo1(-Clues) is det.
%   A 9 by 9 puzzle with thermometers.
thermo1([
    thermo([9/9, 8/9, 7/9, 6/9, 6/8, 7/8]), thermo([1/1, 1/2, 1/3, 1/4, 2/4]),
    thermo([6/3, 6/2, 7/2, 7/3, 8/3]), thermo([4/6, 3/6, 3/5, 2/5, 2/6]),
    thermo([4/2, 4/3, 4/4, 5/4, 6/4]), thermo([6/6, 6/7, 7/7, 7/6]), thermo([8/6, 8/7, 8/8, 9/8]),
    thermo([2/3, 2/2, 3/2, 3/3]), thermo([8/4, 9/4, 9/5, 9/6]), thermo([3/8, 3/9, 2/9, 1/9]),
    thermo([2/7, 2/8, 1/8, 1/7]),
    1/9/9, 2/4/8, 5/3/8, 8/4/2
]).

%!  arrow1(-Clues) is det.
%   A 9 by 9 puzzle with arrows.
arrow1([
    arrow([1/9], [1/9, 1/8, 1/7, 2/7]), arrow([7/4], [7/4, 8/4, 8/5, 9/5]),
    arrow([6/8], [6/8, 6/7, 6/6, 7/6]), arrow([9/2], [9/2, 8/2, 7/2, 7/3]),
    arrow([5/6], [5/6, 5/5, 4/5, 4/4]), arrow([6/1], [6/1, 5/1, 5/2, 4/2]),
    arrow([8/8], [8/8, 8/9, 7/9, 6/9]), arrow([4/9], [4/9, 4/8, 3/8, 3/9]),
    arrow([2/5], [2/5, 3/5, 3/4, 2/4]), arrow([9/7], [9/7, 9/8, 9/9]),
    arrow([3/7], [3/7, 3/6, 2/6]), arrow([3/3], [3/3, 3/2, 3/1]), arrow([2/2], [2/2, 1/2, 1/1]),
    arrow([6/3], [6/3, 5/3, 4/3]),
    9/8/5
]).

%!  sandwich1(-Clues) is det.
%   A 9 by 9 puzzle with a sandwich sum for each row and column.
sandwich1([
    sandwich(8, 0/1), sandwich(8, 1/0), sandwich(0, 0/2), sandwich(12, 2/0), sandwich(0, 0/3),
    sandwich(28, 3/0), sandwich(10, 0/4), sandwich(23, 4/0), sandwich(21, 0/5), sandwich(0, 5/0),
    sandwich(19, 0/6), sandwich(3, 6/0), sandwich(4, 0/7), sandwich(24, 7/0), sandwich(14, 0/8),
    sandwich(0, 8/0), sandwich(0, 0/9), sandwich(23, 9/0),
    2/7/2, 5/3/1, 7/1/9, 8/6/7
]).

%!  knight1(-Clues) is det.
%   A 9 by 9 anti-knight puzzle.
knight1([
    anti_knight,
    1/6/3, 1/7/7, 2/2/4, 2/5/2, 3/2/7, 4/4/5, 4/8/1, 5/1/5, 5/2/1, 5/3/2, 5/4/3, 5/6/9, 5/7/4,
    5/8/8, 5/9/7, 6/2/8, 6/6/1, 7/8/9, 8/5/3, 8/8/7, 9/3/6, 9/4/7
]).

%!  kropki1(-Clues) is det.
%   A 6 by 6 puzzle in which every Kropki dot is shown.
kropki1([
    non_consecutive, negative(ratio), difference([1/1, 1/2]), difference([1/3, 1/4]),
    ratio([1/5, 1/6]), difference([1/6, 2/6]), ratio([2/1, 3/1]), difference([2/2, 3/2]),
    difference([2/3, 3/3]), difference([2/4, 2/5]), difference([2/4, 3/4]), ratio([2/5, 2/6]),
    difference([2/5, 3/5]), difference([2/6, 3/6]), difference([3/1, 3/2]), ratio([3/2, 3/3]),
    ratio([3/2, 4/2]), difference([3/4, 3/5]), ratio([3/4, 4/4]), difference([4/1, 5/1]),
    ratio([4/3, 4/4]), difference([4/3, 5/3]), difference([4/4, 4/5]), difference([4/5, 5/5]),
    difference([4/6, 5/6]), difference([5/2, 5/3]), ratio([5/2, 6/2]), difference([5/5, 5/6]),
    difference([6/2, 6/3]), ratio([6/3, 6/4])
]).
