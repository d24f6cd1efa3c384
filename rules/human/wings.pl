% A pivot cell sees two pincers, whose candidates are X or Z, and Y or Z. If the pivot must be X or
% Y, it forces one of the pincers to be Z, so no cell that sees both can be Z: an XY-wing. In an
% XYZ-wing the pivot could be Z itself, so a cell must see all three to lose its Z.
%
%     ?- explain(winged).

:- module(wings, []).

:- use_module(board).

technique(xy_wing, 4.2).
technique(xyz_wing, 4.4).

deduction(Technique, Board, eliminate(Victims), Pattern, Reason) :-
    pivot(Technique, Board, Pivot, X, Y, Z, Holders),
    pincer(Board, Pivot, X, Z, First),
    pincer(Board, Pivot, Y, Z, Second),
    seeing_all(Board, [First, Second|Holders], Z, Victims),
    findall(Position/Value,
            (   member(Position, [Pivot, First, Second]),
                open_cell(Board, Position, Values),
                member(Value, Values)
            ),
            Pattern),
    reason(Technique, [Pivot, X, First, Z, Y, Second, Z], Reason).

% Holders is the pivot if it could be Z, and empty if not.
pivot(xy_wing, Board, Pivot, X, Y, _, []) :-
    open_cell(Board, Pivot, [X, Y]).
pivot(xyz_wing, Board, Pivot, X, Y, Z, [Pivot]) :-
    open_cell(Board, Pivot, [A, B, C]),
    select(Z, [A, B, C], [X, Y]).

pincer(Board, Pivot, Shared, Z, Pincer) :-
    open_cell(Board, Pincer, [A, B]),
    select(Shared, [A, B], [Z]),
    cells_see(Board, Pivot, Pincer).

seeing_all(Board, [Position|Others], Value, Victims) :-
    rival_candidates(Board, Position/Value, Rivals),
    include(sees_each(Board, Others), Rivals, Victims).

sees_each(Board, Positions, Victim/_) :-
    maplist(cells_see(Board, Victim), Positions).

reason(xy_wing, Parts,
       because("~w is either ~w, so that ~w is ~w, or ~w, so that ~w is ~w", Parts)).
reason(xyz_wing, [Pivot, X, First, Z|Parts],
       because("~w is either ~w itself, or ~w, so that ~w is ~w, or ~w, so that ~w is ~w",
               [Pivot, Z, X, First, Z|Parts])).
