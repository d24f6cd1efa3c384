% Solving with pencil marks. A cell is either settled, as in 3/1/5, or open, with the list of its
% candidates, as in 3/1/[2,5,8]. Selecting a value for a cell crosses it out in the rest of the
% row, column and box. That may leave another cell with one candidate, which is selected in its
% turn, and so on: the cascade. When it dries up, guess in the cell with the fewest candidates.
% The clues of a variant travel at the front of the grid: see clue_candidates.pl.
%
% Each step makes a new grid from an old one, so the steps can be tried one at a time:
%
%     ?- candidate_grid(9, s3, Start), cascade(9, Start, Grid), fewest_candidates(Grid, Cell).
%     ?- candidate_grid(4, [], Start), select_value(4, 1/1/3, Start, Grid).
%     ?- sudoku(eliminate, 9, s3, Solution).

:- module(eliminate,
          [ sudoku/3,
            candidate_grid/3,
            select_value/4,
            cascade/3,
            all_settled/1,
            contradiction/2,
            fewest_candidates/2,
            solve_by_guessing/3
          ]).

:- use_module(grid).
:- use_module(clues).
:- use_module(clue_candidates).
:- use_module(dialect).

%!  sudoku(+Base, +Puzzle, -Solution) is nondet.
%   Solution completes Puzzle. It is found by crossing out candidates, guessing only when stuck.
sudoku(Base, Puzzle, Solution) :-
    puzzle_parts(Base, Puzzle, Givens, _),
    candidate_grid(Base, Puzzle, Grid),
    report_grid(deduce, Grid),
    solve_by_guessing(Base, Grid, Solution),
    agrees_with_givens(Givens, Solution).

%!  candidate_grid(+Base, +Puzzle, -Grid) is det.
%   Grid has the givens of Puzzle selected, and in each other cell the candidates that they leave.
candidate_grid(Base, Puzzle, Grid) :-
    puzzle_parts(Base, Puzzle, Givens, Clues),
    empty_grid(Base, Open),
    numlist(1, Base, Values),
    maplist(offers(Values), Open),
    with_clues(Base, Clues, Open, Start),
    foldl(enter_given(Base), Givens, Start, Grid).

offers(Candidates, _/_/Candidates).

enter_given(Base, Position/Given, Grid0, Grid) :-
    (   var(Given)
    ->  Grid = Grid0
    ;   integer(Given)
    ->  select_value(Base, Position/Given, Grid0, Grid)
    ;   selectchk(Position/Old, Grid0, Position/New, Grid),
        keep_only(Given, Old, New)
    ).

% New is what is left of a cell's value or candidates when it must be one of Allowed.
keep_only(Allowed, Old, New) :-
    (   is_list(Old)
    ->  intersection(Old, Allowed, New)
    ;   memberchk(Old, Allowed)
    ->  New = Old
    ;   New = []
    ).

%!  select_value(+Base, +Cell, +Grid0, -Grid) is det.
%   Grid is Grid0 with the X/Y/Value of Cell settled, and crossed out in its row, column and box.
%   If the value cannot go there, that cell is left with no candidates instead.
select_value(Base, Position/Value, Grid0, Grid) :-
    selectchk(Position/Old, Grid0, Position/New, Grid1),
    (   keep_only([Value], Old, [])
    ->  New = [],
        Grid = Grid1
    ;   clue_peers(Grid0, Position, Peers)
    ->  New = Value,
        cross_out(Grid1, Value, Position, peers(Peers), Grid)
    ;   New = Value,
        box_bounds(Base, Position, TopLeft, BottomRight),
        cross_out(Grid1, Value, Position, TopLeft-BottomRight, Grid)
    ).

cross_out([], _, _, _, []).
cross_out([Cell0|Cells0], Value, Position, Box, [Cell|Cells]) :-
    (   Cell0 = Other/Candidates0,
        Candidates0 = [_|_],
        shares_house(Position, Box, Other),
        selectchk(Value, Candidates0, Candidates)
    ->  Cell = Other/Candidates
    ;   Cell = Cell0
    ),
    cross_out(Cells0, Value, Position, Box, Cells).

shares_house(X/_, _, X/_).
shares_house(_/Y, _, _/Y).
shares_house(_, Left/Top-Right/Bottom, X/Y) :-
    X >= Left,
    X =< Right,
    Y >= Top,
    Y =< Bottom.
shares_house(_, peers(Peers), Other) :-
    memberchk(Other, Peers).

%!  cascade(+Base, +Grid0, -Grid) is det.
%   Selects each cell's last candidate, until no cell is down to one or some cell has none.
%   Meanwhile, clues cross out what they leave no room for.
cascade(Base, Grid0, Grid) :-
    (   memberchk(Position/[Value], Grid0),
        \+ contradiction(Grid0, _)
    ->  select_value(Base, Position/Value, Grid0, Grid1),
        report_grid(deduce, Grid1),
        cascade(Base, Grid1, Grid)
    ;   narrowed_by_clues(Grid0, Grid1)
    ->  report_grid(deduce, Grid1),
        cascade(Base, Grid1, Grid)
    ;   Grid = Grid0
    ).

%!  all_settled(+Grid) is semidet.
%   Grid is complete: every cell has its value.
all_settled(Grid) :-
    forall(member(_/_/Value, Grid), integer(Value)).

%!  contradiction(+Grid, -Position) is semidet.
%   Grid is inconsistent, for no candidate is left at the X/Y Position.
contradiction(Grid, X/Y) :-
    memberchk(X/Y/[], Grid).

%!  fewest_candidates(+Grid, -Cell) is semidet.
%   Cell is the first X/Y/Candidates of Grid with the shortest list. Fails if no cell is open.
fewest_candidates(Grid, Cell) :-
    include(is_open, Grid, [First|Others]),
    foldl(tighter_cell, Others, First, Cell).

is_open(_/_/Candidates) :-
    is_list(Candidates).

tighter_cell(Cell, Best, Tighter) :-
    Cell = _/_/Candidates,
    Best = _/_/Fewest,
    (   shorter(Candidates, Fewest)
    ->  Tighter = Cell
    ;   Tighter = Best
    ).

shorter([], [_|_]).
shorter([_|These], [_|Those]) :-
    shorter(These, Those).

%!  solve_by_guessing(+Base, +Grid, -Solution) is nondet.
%   Solution settles all of Grid. Each guess is followed by its cascade.
solve_by_guessing(Base, Grid0, Solution) :-
    cascade(Base, Grid0, Grid1),
    \+ contradiction(Grid1, _),
    (   all_settled(Grid1)
    ->  without_clues(Grid1, Solution)
    ;   guess(Base, Grid1, Grid2),
        solve_by_guessing(Base, Grid2, Solution)
    ).

% One cell's candidates cover every case, so no other cell needs to be tried.
guess(Base, Grid0, Grid) :-
    fewest_candidates(Grid0, Position/Candidates),
    member(Value, Candidates),
    select_value(Base, Position/Value, Grid0, Grid),
    report_grid(guess(Position/Value), Grid).
