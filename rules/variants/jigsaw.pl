% Jigsaw sudoku: regions of any shape take the place of the boxes, so any size will do. Among its
% givens the puzzle has regions(Map), where Map is a list of rows that names each cell's region.
%
%     ?- sudoku(jigsaw, 9, jigsaw1, Solution).

:- module(jigsaw, [sudoku/3]).

:- use_module(library(clpfd)).
:- use_module('../grid').
:- use_module('../clp', [distinct_groups/3, complete_grid/3]).

%!  sudoku(+Base, +Puzzle, -Solution) is nondet.
%   Solution completes Puzzle, and has every value in each row, column and region.
sudoku(Base, Puzzle, Solution) :-
    jigsaw_parts(Base, Puzzle, Regions, Givens),
    findall(Row, house_positions(Base, row(_), Row), Rows),
    findall(Column, house_positions(Base, column(_), Column), Columns),
    append([Rows, Columns, Regions], Houses),
    empty_grid(Base, Solution),
    term_variables(Solution, Values),
    Values ins 1..Base,
    distinct_groups(Base, Houses, Solution),
    complete_grid(Base, Givens, Solution).

jigsaw_parts(Base, Puzzle, Regions, Givens) :-
    puzzle_clues(Puzzle, Clues),
    (   selectchk(regions(Map), Clues, Cells),
        grid_rows(Names, Map),
        findall(Region, region(Names, _, Region), Regions),
        length(Regions, Base),
        maplist(same_length(Regions), Regions)
    ->  puzzle_givens(Base, Cells, Givens)
    ;   Message = 'a jigsaw needs regions(Map), each region with as many cells as a row',
        throw(error(domain_error(jigsaw, Puzzle), context(sudoku/3, Message)))
    ).

region(Names, Name, Positions) :-
    bagof(Position, member(Position/Name, Names), Positions).
