% What variants speak of: pairs of cells, the line that an outside clue faces, and ways to a sum.
%
%     ?- cells_apart(4, 1, 2, A, B).
%     ?- line_facing(9, 0/3, Cells).

:- module(geometry,
          [ cells_apart/5,
            orthogonal_neighbour/3,
            is_inside/2,
            line_facing/3,
            has_boxes/1,
            distinct_terms/5
          ]).

%!  cells_apart(+Base, +Steps, +OtherSteps, ?A, ?B) is nondet.
%   The cells A and B are Steps apart one way and OtherSteps the other: 1 and 2 for a knight's move,
%   0 and 1 for neighbours. Each pair comes once, with A before B.
cells_apart(Base, Steps, OtherSteps, X1/Y1, X2/Y2) :-
    setof(Move, move(Steps, OtherSteps, Move), Moves),
    between(1, Base, X1),
    between(1, Base, Y1),
    member(Right/Down, Moves),
    X2 is X1 + Right,
    Y2 is Y1 + Down,
    X1/Y1 @< X2/Y2,
    is_inside(Base, X2/Y2).

move(Steps, OtherSteps, Right/Down) :-
    select(Right, [Steps, OtherSteps], [Vertical]),
    (   Down = Vertical
    ;   Down is -Vertical
    ).

%!  orthogonal_neighbour(+Base, +Cell, ?Neighbour) is nondet.
%   Neighbour shares an edge with Cell.
orthogonal_neighbour(Base, X/Y, NextX/NextY) :-
    member(Right/Down, [-1/0, 0/(-1), 0/1, 1/0]),
    NextX is X + Right,
    NextY is Y + Down,
    is_inside(Base, NextX/NextY).

%!  is_inside(+Base, +Cell) is semidet.
%   The X/Y of Cell lies in the grid.
is_inside(Base, X/Y) :-
    between(1, Base, X),
    between(1, Base, Y).

%!  line_facing(+Base, +Outside, -Cells) is semidet.
%   Cells are the row or the column that Outside looks along, the nearest first. Outside lies in row
%   or column 0 or Base + 1.
line_facing(Base, X/Y, Cells) :-
    (   inwards(Base, X, Columns)
    ->  findall(Column/Y, member(Column, Columns), Cells)
    ;   inwards(Base, Y, Rows),
        findall(X/Row, member(Row, Rows), Cells)
    ).

inwards(Base, Edge, Numbers) :-
    numlist(1, Base, Rising),
    (   Edge =:= 0
    ->  Numbers = Rising
    ;   Edge =:= Base + 1,
        reverse(Rising, Numbers)
    ).

%!  has_boxes(+Base) is semidet.
%   A grid of this size can be cut into boxes, for Base is not prime.
has_boxes(Base) :-
    Most is Base // 2,
    between(2, Most, Divisor),
    Base mod Divisor =:= 0,
    !.

%!  distinct_terms(+Count, +Least, +Most, +Sum, -Terms) is nondet.
%   Terms are Count rising numbers from Least to Most, which add up to Sum.
distinct_terms(0, _, _, 0, []).
distinct_terms(Count, Least, Most, Sum, [Term|Terms]) :-
    Count > 0,
    Highest is min(Most, Sum // Count),
    between(Least, Highest, Term),
    Fewer is Count - 1,
    Next is Term + 1,
    Rest is Sum - Term,
    distinct_terms(Fewer, Next, Most, Rest, Terms).
