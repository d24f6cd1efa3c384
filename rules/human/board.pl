% What a person sees when looking at a half-solved puzzle: the candidates of each open cell, and
% the places that are left for each value in each house (a row, a column or a box). A board holds
% both views of one grid, and techniques are written as questions about it. A variant may have
% other houses, a region(N) or an extra(Words), and more cells that see each other.
%
%     ?- candidate_grid(9, s3, Grid), grid_board(Grid, Board), value_places(Board, box(1), V, Ps).

:- module(board,
          [ grid_board/2,
            board_base/2,
            board_variant/2,
            open_cell/3,
            open_cells_in/3,
            value_places/4,
            house_of/3,
            cells_see/3,
            rival_candidates/3
          ]).

:- use_module('../grid').
:- use_module('../clue_candidates').

%!  grid_board(+Grid, -Board) is det.
%   Board is the view of Grid, a whole grid of values and lists of candidates.
grid_board(Grid, board(Base, Shape, Open, Houses)) :-
    last(Grid, Base/Base/_),
    (   has_clues(Grid)
    ->  Shape = variant(Grid)
    ;   box_shape(Base, Height, Width),
        Shape = Height-Width
    ),
    include(is_open, Grid, Open),
    foldl(file_under_houses(Shape), Open, Filed, []),
    grouped(Filed, Groups),
    maplist(house, Groups, Houses).

is_open(_/_/[_|_]).

file_under_houses(Height-Width, Cell, [box(Box)-Cell, column(X)-Cell, row(Y)-Cell|Rest], Rest) :-
    Cell = X/Y/_,
    box_number(Height-Width, X/Y, Box).
file_under_houses(variant(Grid), Position/Candidates, Filed, Rest) :-
    findall(House-Position/Candidates, clue_house(Grid, Position, House), Filed, Rest).

house(Name-Cells, house(Name, Cells, Places)) :-
    foldl(file_under_values, Cells, Filed, []),
    grouped(Filed, Places).

file_under_values(Position/Candidates, Filed, Rest) :-
    file_under(Candidates, Position, Filed, Rest).

file_under([], _, Rest, Rest).
file_under([Value|Values], Position, [Value-Position|Filed], Rest) :-
    file_under(Values, Position, Filed, Rest).

grouped(Pairs, Groups) :-
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups).

%!  board_base(+Board, -Base) is det.
%   Base is the length of Board's side.
board_base(board(Base, _, _, _), Base).

%!  board_variant(+Board, -Grid) is semidet.
%   Board is the view of Grid, which has clues.
board_variant(board(_, variant(Grid), _, _), Grid).

%!  open_cell(+Board, ?Position, ?Candidates) is nondet.
%   The cell at the X/Y Position is not settled, and Candidates is the ordered set of its values.
open_cell(board(_, _, Open, _), Position, Candidates) :-
    lookup(Position, Position/Candidates, Open).

%!  open_cells_in(+Board, ?House, -Cells) is nondet.
%   Cells are the X/Y/Candidates still open in House: a box(N), a column(X) or a row(Y).
open_cells_in(board(_, _, _, Houses), House, Cells) :-
    lookup(House, house(House, Cells, _), Houses).

%!  value_places(+Board, ?House, ?Value, ?Positions) is nondet.
%   Value is missing from House, and Positions is the ordered set of X/Y where it could go.
value_places(board(_, _, _, Houses), House, Value, Positions) :-
    lookup(House, house(House, _, Places), Houses),
    lookup(Value, Value-Positions, Places).

% Keys are unique, so there is no need to look further once a known key is found.
lookup(Key, Entry, Entries) :-
    (   ground(Key)
    ->  memberchk(Entry, Entries)
    ;   member(Entry, Entries)
    ).

%!  house_of(+Board, +Position, ?House) is nondet.
%   House is the row, the column or the box of the X/Y Position.
house_of(board(_, Shape, _, _), Position, House) :-
    (   Shape = variant(Grid)
    ->  clue_house(Grid, Position, House)
    ;   plain_house(House, Shape, Position)
    ).

plain_house(row(Y), _, _/Y).
plain_house(column(X), _, X/_).
plain_house(box(Box), Shape, Position) :-
    box_number(Shape, Position, Box).

%!  cells_see(+Board, +Position, +Other) is semidet.
%   Position and Other cannot hold the same value: they share a house, or a clue keeps them apart.
cells_see(board(_, variant(Grid), _, _), Position, Other) :-
    !,
    clue_peers(Grid, Position, Peers),
    memberchk(Other, Peers).
cells_see(Board, Position, Other) :-
    Position \== Other,
    house_of(Board, Position, House),
    house_of(Board, Other, House),
    !.

%!  rival_candidates(+Board, +Candidate, -Rivals) is det.
%   Rivals is the ordered set of X/Y/Value that see Candidate and have its value.
rival_candidates(board(_, variant(Grid), Open, _), Position/Value, Rivals) :-
    !,
    clue_peers(Grid, Position, Peers),
    findall(Other/Value,
            (   member(Other/Values, Open),
                memberchk(Value, Values),
                memberchk(Other, Peers)
            ),
            Rivals).
rival_candidates(Board, Position/Value, Rivals) :-
    findall(Other/Value,
            (   house_of(Board, Position, House),
                value_places(Board, House, Value, Places),
                member(Other, Places),
                Other \== Position
            ),
            Found),
    sort(Found, Rivals).
