% More groups without repeats. An extra_region(Cells) is one, as in Windoku. With disjoint_groups,
% the first cells of all the boxes are one, and so are the second cells, and so on.
%
%     ?- sudoku(clp, 4, [disjoint_groups, extra_region([2/2, 3/2, 2/3, 3/3])], Solution).

:- module(extra_regions, []).

:- use_module(library(clpfd)).
:- use_module('../grid').

clue_constraint(extra_region(Cells), _, all_distinct(Cells)).
clue_constraint(disjoint_groups, puzzle(Base, Clues), all_distinct(Group)) :-
    findall(Box, box_by_rows(Base, Clues, Box), Boxes),
    between(1, Base, Place),
    convlist(nth1(Place), Boxes, Group).

% In a jigsaw, the regions are the boxes.
box_by_rows(Base, Clues, Box) :-
    (   memberchk(regions(Map), Clues)
    ->  grid_rows(Names, Map),
        bagof(Cell, member(Cell/Name, Names), Cells),
        Name \== none
    ;   house_positions(Base, box(_), Cells)
    ),
    sort(2, @=<, Cells, Box).

clue_shape(extra_region(Cells), _, shade(Cells, green)).
clue_shape(disjoint_groups, _, caption("Cells at the same place in their boxes differ.")).
