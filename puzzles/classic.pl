% Puzzles of the usual size. Each is a fact that holds its givens as Column/Row/Value, written here
% a row to a line. A fact of your own, such as monday([...]), names a puzzle in just the same way.
%
%     ?- print_su(s1).

:- module(classic, [s1/1, s2/1, s3/1, winged/1, chained/1, fiendish/1]).

%!  s1(-Givens) is det.
%   An easy 9 by 9 puzzle.
s1([
    3/1/3, 6/1/5, 7/1/6, 9/1/2,
    2/2/4, 5/2/9, 9/2/5,
    2/3/2, 4/3/7, 8/3/8,
    1/4/2, 5/4/7, 6/4/9,
    1/5/3, 2/5/9, 5/5/2,
    3/6/8, 7/6/2, 8/6/1, 9/6/9,
    3/7/7, 7/7/8, 9/7/6,
    4/8/5, 5/8/1, 7/8/4,
    1/9/5, 2/9/3, 4/9/6, 5/9/4, 7/9/9, 8/9/7
]).

%!  s2(-Givens) is det.
%   The puzzle s1 with its rows and columns swapped.
s2([
    4/1/2, 5/1/3, 9/1/5,
    2/2/4, 3/2/2, 5/2/9, 9/2/3,
    1/3/3, 6/3/8, 7/3/7,
    3/4/7, 8/4/5, 9/4/6,
    2/5/9, 4/5/7, 5/5/2, 8/5/1, 9/5/4,
    1/6/5, 4/6/9,
    1/7/6, 6/7/2, 7/7/8, 8/7/4, 9/7/9,
    3/8/8, 6/8/1, 9/8/7,
    1/9/2, 2/9/5, 6/9/9, 7/9/6
]).

%!  s3(-Givens) is det.
%   A 9 by 9 puzzle on which the plain search has to work harder.
s3([
    3/1/3, 5/1/4, 8/1/9,
    2/2/8, 4/2/6, 6/2/3,
    4/3/5, 8/3/4,
    1/4/5, 4/4/9, 5/4/1, 7/4/3, 9/4/7,
    4/5/2, 6/5/7,
    1/6/2, 3/6/7, 5/6/8, 6/6/6, 9/6/5,
    2/7/3, 6/7/5,
    4/8/7, 6/8/1, 8/8/5,
    2/9/5, 5/9/6, 7/9/4
]).

%!  winged(-Givens) is det.
%   A 9 by 9 puzzle that a person solves with an X-wing and an XY-wing.
winged([
    1/1/6, 3/1/1, 5/1/3,
    5/2/4, 6/2/9,
    1/3/8, 5/3/6, 6/3/5, 9/3/4,
    2/4/3, 3/4/9, 8/4/8,
    1/5/7, 3/5/2, 7/5/4, 9/5/5,
    2/6/6, 7/6/3, 8/6/2,
    1/7/3, 4/7/4, 5/7/8, 9/7/2,
    4/8/3, 5/8/7,
    5/9/5, 7/9/6, 9/9/1
]).

%!  chained(-Givens) is det.
%   A 9 by 9 puzzle that a person solves with chains.
chained([
    1/1/1, 3/1/7, 9/1/6,
    2/2/9, 3/2/8, 7/2/7, 9/2/1,
    3/3/6, 5/3/7, 6/3/2,
    2/4/7, 4/4/2, 5/4/6, 7/4/8,
    3/6/4, 5/6/5, 6/6/8, 8/6/1,
    4/7/5, 5/7/9, 7/7/4,
    1/8/9, 3/8/3, 7/8/1, 8/8/7,
    1/9/4, 7/9/3, 9/9/8
]).

%!  fiendish(-Givens) is det.
%   A 9 by 9 puzzle for which a person needs forcing chains.
fiendish([
    1/1/6, 8/1/8, 9/1/9,
    6/2/5, 8/2/1,
    1/3/8, 5/3/2, 7/3/3,
    2/4/6, 5/4/1, 6/4/4,
    3/5/8, 4/5/7, 6/5/3, 7/5/4,
    4/6/5, 5/6/6, 8/6/7,
    3/7/4, 5/7/7, 9/7/5,
    2/8/5, 4/8/6,
    1/9/3, 2/9/7, 9/9/1
]).
