% The plainest solver. Visit the cells in order, and write in each a value that is possible there:
% one that its box, row and column do not hold yet. At a cell where nothing is possible, Prolog
% goes back to the latest choice and tries its next value. That search is not written down below:
% the rules only say what a solution is.
%
%     ?- sudoku(9, s1, Solution).
%     ?- s1(Grid), possible(9, 1/1/Value, Grid).

:- module(backtrack, [sudoku/3, solve/2, solve/4, possible/3]).

:- use_module(grid).

%!  sudoku(+Base, +Puzzle, -Solution) is nondet.
%   Solution is a full Base by Base grid that completes Puzzle, a name or a list of X/Y/Value.
sudoku(Base, Puzzle, Solution) :-
    puzzle_givens(Base, Puzzle, Givens),
    empty_grid(Base, Solution),
    maplist(write_in(Solution), Givens),
    solve(Base, Solution),
    agrees_with_givens(Givens, Solution).

% Blanks and pencil marks wait until there is a solution to compare them with.
write_in(Grid, X/Y/Given) :-
    (   integer(Given)
    ->  memberchk(X/Y/Given, Grid)
    ;   true
    ).

%!  solve(+Base, +Grid) is nondet.
%   Fills every blank of Grid. Fails at once if two values that are already there clash.
solve(Base, Grid) :-
    consistent(Grid, Base),
    End is Base * Base + 1,
    solve(Base, 1, End, Grid).

% Each value is one that would be possible, were the cells after it the whole grid.
consistent([], _).
consistent([X/Y/Value|Cells], Base) :-
    (   var(Value)
    ->  true
    ;   possible(Base, X/Y/Value, Cells)
    ),
    consistent(Cells, Base).

%!  solve(+Base, +N, +End, +Grid) is nondet.
%   Fills the cells of Grid from the Nth up to, but not including, the cell numbered End.
solve(_, End, End, _).
solve(Base, N, End, Grid) :-
    N < End,
    nth1(N, Grid, Cell),
    possible(Base, Cell, Grid),
    Next is N + 1,
    solve(Base, Next, End, Grid).

%!  possible(+Base, ?Cell, +Grid) is nondet.
%   Cell is X/Y/Value, and Value is at X/Y in Grid or could go there without breaking a rule.
possible(_, X/Y/Value, Grid) :-
    memberchk(X/Y/Written, Grid),
    integer(Written),
    !,
    Value = Written.
possible(Base, X/Y/Value, Grid) :-
    row(X/Y, Grid, Row),
    column(X/Y, Grid, Column),
    between(1, Base, Value),
    \+ member(_/_/Value, Row),
    \+ member(_/_/Value, Column).
