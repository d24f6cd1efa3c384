% What a person sees when looking at a half-solved puzzle: the candidates of each open cell, and
% the places that are left for each value in each house (a row, a column or a box). A board holds
% both views of one grid, and techniques are written as questions about it.
%
%     ?- candidate_grid(9, s3, Grid), grid_board(Grid, Board), value_places(Board, box(1), V, Ps).

:- module(board,
          [ grid_board/2,
            board_base/2,
            open_cell/3,
            open_cells_in/3,
            value_places/4,
            house_of/3,
            cells_see/3,
            rival_candidates/3
          ]).

:- use_module('../grid').

%!  grid_board(+Grid, -Board) is det.
%   Board is the view of Grid, a whole grid of values and lists of candidates.
grid_board(Grid, board(Base, Height-Width, Open, Houses)) :-
    last(Grid, Base/Base/_),
    box_shape(Base, Height, Width),
    include(is_open, Grid, Open),
    foldl(file_under_houses(Height-Width), Open, Filed, []),
    grouped(Filed, Groups),
    maplist(house, Groups, Houses).

is_open(_/_/[_|_]).

file_under_houses(Shape, Cell, [box(Box)-Cell, column(X)-Cell, row(Y)-Cell|Rest], Rest) :-
    Cell = X/Y/_,
    box_number(Shape, X/Y, Box).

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
house_of(_, _/Y, row(Y)).
house_of(_, X/_, column(X)).
house_of(board(_, Shape, _, _), Position, box(Box)) :-
    box_number(Shape, Position, Box).

%!  cells_see(+Board, +Position, +Other) is semidet.
%   Position and Other are different cells of one house, and so cannot hold the same value.
cells_see(Board, Position, Other) :-
    Position \== Other,
    house_of(Board, Position, House),
    house_of(Board, Other, House),
    !.

%!  rival_candidates(+Board, +Candidate, -Rivals) is det.
%   Rivals is the ordered set of X/Y/Value that share a house and a value with Candidate.
rival_candidates(Board, Position/Value, Rivals) :-
    findall(Other/Value,
            (   house_of(Board, Position, House),
                value_places(Board, House, Value, Places),
                member(Other, Places),
                Other \== Position
            ),
            Found),
    sort(Found, Rivals).
