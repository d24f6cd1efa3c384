% Rows, columns and boxes. The boxes of a 6 by 6 sudoku are not square: each is 2 rows high and
% 3 columns wide. Here the shape of a box is written Height-Width.
%
%     gridlog test exercises/2_houses.pl

%!  box_of(+Shape, +Place, -Box) is det.
%   The X/Y Place lies in box(Across, Down). The top left box is box(0, 0).
box_of(_Shape, _Place, _Box) :-
    fail.

%!  box_values(+Shape, +Box, +Puzzle, -Values) is det.
%   Values lists what Puzzle gives in Box. Ask `help(findall).` for a way to collect answers.
box_values(_Shape, _Box, _Puzzle, _Values) :-
    fail.


:- begin_tests(houses).

test(the_first_box_is_three_wide_and_two_high, Box == box(0, 0)) :-
    box_of(2-3, 3/2, Box).

test(the_third_row_starts_a_new_band, Box == box(0, 1)) :-
    box_of(2-3, 3/3, Box).

test(square_boxes_are_a_special_case, Box == box(2, 1)) :-
    box_of(3-3, 9/4, Box).

test(a_box_collects_its_values, Values == [3, 2]) :-
    box_values(2-3, box(0, 0), [1/1/3, 4/1/5, 3/2/2, 2/3/6], Values).

test(a_box_with_no_givens_has_no_values, Values == []) :-
    box_values(2-3, box(1, 2), [1/1/3], Values).

:- end_tests(houses).
