% Jigsaw sudoku: regions of any shape take the place of the boxes, so any size will do. The clue is
% regions(Map), where Map is a list of rows that names each cell's region, or says none. With the
% clue no_boxes there are only rows and columns: a Latin square.
%
%     ?- sudoku(clp, 9, jigsaw1, Solution).
%     ?- generate_puzzle(6, [clues([jigsaw]), seed(1)], Puzzle).

:- module(jigsaw_regions, []).

:- use_module(library(clpfd)).
:- use_module('../grid').
:- use_module('../geometry').

clue_constraint(regions(Map), puzzle(Base, _), all_distinct(Cells)) :-
    regions(Base, Map, Regions),
    member(Cells, Regions).
clue_constraint(no_boxes, _, true).

clue_replaces_boxes(regions(_)).
clue_replaces_boxes(no_boxes).

clue_title(regions(_), region).

clue_shape(regions(Map), Base, region(Cells)) :-
    regions(Base, Map, Regions),
    member(Cells, Regions).
clue_shape(no_boxes, _, region([])).

regions(Base, Map, Regions) :-
    (   length(Map, Base),
        grid_rows(Names, Map),
        findall(Region, region(Names, Region), Regions),
        \+ (   member(Region, Regions),
               length(Region, Count),
               Count > Base
           )
    ->  true
    ;   Message = 'a map has a row for each row, and no region with more cells than that',
        throw(error(domain_error(jigsaw, regions(Map)), context(_, Message)))
    ).

region(Names, Cells) :-
    bagof(Cell, member(Cell/Name, Names), Cells),
    Name \== none.

% Start from the boxes, or else the rows, and let neighbouring regions trade cells. A large grid
% gets fewer trades, since the wilder its regions are, the harder it is to fill at all.
invented_layout(jigsaw, Base, [regions(Map)]) :-
    (   has_boxes(Base)
    ->  box_shape(Base, Height, Width)
    ;   Height-Width = 1-Base
    ),
    empty_grid(Base, Grid),
    findall(Cell/Box, (member(Cell/_, Grid), box_number(Height-Width, Cell, Box)), Start),
    Tries is max(20, 200 - 30 * max(0, Base - 8)),
    length(Trades, Tries),
    foldl(try_trade(Base), Trades, Start, Names),
    grid_rows(Names, Map).

try_trade(Base, _, Names0, Names) :-
    random_permutation(Names0, [Here/Mine|Others]),
    (   member(There/Yours, Others),
        Yours \== Mine,
        borders(Base, Names0, Here, Yours),
        borders(Base, Names0, There, Mine),
        selectchk(Here/Mine, Names0, Here/Yours, Names1),
        selectchk(There/Yours, Names1, There/Mine, Names),
        in_one_piece(Base, Names, Mine),
        in_one_piece(Base, Names, Yours)
    ->  true
    ;   Names = Names0
    ).

borders(Base, Names, Cell, Name) :-
    orthogonal_neighbour(Base, Cell, Neighbour),
    memberchk(Neighbour/Name, Names),
    !.

in_one_piece(Base, Names, Name) :-
    findall(Cell, member(Cell/Name, Names), [First|Others]),
    reaches([First], Base, Others).

reaches(_, _, []) :-
    !.
reaches([Cell|Reached], Base, Others) :-
    partition(orthogonal_neighbour(Base, Cell), Others, Near, Far),
    append(Near, Reached, Next),
    reaches(Next, Base, Far).
