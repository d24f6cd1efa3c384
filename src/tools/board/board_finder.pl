% Finding a sudoku's grid and its givens among the terms of a running program.

:- module(board_finder, []).

%!  goal_arguments(+Goal, -Arguments) is det.
%   Arguments are those of Goal and of the goals inside it, the last first.
goal_arguments(Goal, Arguments) :-
    add_arguments(Goal, [], Arguments).

add_arguments(Goal, Earlier, Arguments) :-
    (   \+ compound(Goal)
    ->  Arguments = Earlier
    ;   inner_goals(Goal, Goals)
    ->  foldl(add_arguments, Goals, Earlier, Arguments)
    ;   compound_name_arguments(Goal, _, Own),
        reverse(Own, Reversed),
        append(Reversed, Earlier, Arguments)
    ).

inner_goals((First, Second), [First, Second]).
inner_goals((First ; Second), [First, Second]).
inner_goals((First -> Second), [First, Second]).
inner_goals(_:Goal, [Goal]).
inner_goals(once(Goal), [Goal]).
inner_goals(time(Goal), [Goal]).

%!  grid_cells(@Term, -Cells) is semidet.
%   Term is a whole grid, as rows or as X/Y/Value, and Cells are its values in reading order.
grid_cells(Term, Cells) :-
    nonvar(Term),
    Term = [First|_],
    nonvar(First),
    is_list(Term),
    length(Term, Length),
    (   First = [_|_]
    ->  is_side(Length),
        maplist(is_row(Length), Term),
        append(Term, Cells)
    ;   Side is truncate(sqrt(Length)),
        Length =:= Side * Side,
        is_side(Side),
        maplist(numbered_cell(Side), Term, Numbered),
        sort(1, @<, Numbered, InOrder),
        length(InOrder, Length),
        pairs_values(InOrder, Cells)
    ).

% A side that is prime makes no boxes.
is_side(Side) :-
    between(4, 36, Side),
    member(Factor, [2, 3, 5]),
    Factor < Side,
    Side mod Factor =:= 0,
    !.

is_row(Side, Row) :-
    is_list(Row),
    length(Row, Side),
    \+ ( member(Cell, Row),
         compound(Cell)
       ).

numbered_cell(Side, Triple, Number-Value) :-
    is_triple(Triple),
    Triple = X/Y/Value,
    between(1, Side, X),
    between(1, Side, Y),
    Number is Y * Side + X.

is_triple(Term) :-
    nonvar(Term),
    Term = Position/_,
    nonvar(Position),
    Position = X/Y,
    integer(X),
    integer(Y).

%!  is_grid(@Term) is semidet.
%   Term is a whole grid.
is_grid(Term) :-
    grid_cells(Term, _).

%!  full_grid(+Terms, -Cells) is semidet.
%   The first of Terms that is a grid with a value in each cell has these Cells.
full_grid(Terms, Cells) :-
    member(Term, Terms),
    grid_cells(Term, Cells),
    maplist(is_value, Cells),
    !.

is_value(Cell) :-
    integer(Cell),
    Cell > 0.

%!  cell_position(+Cells, @Variable, -Position) is semidet.
%   Variable is the cell at the X/Y Position.
cell_position(Cells, Variable, X/Y) :-
    nth0(Index, Cells, Cell),
    Cell == Variable,
    !,
    length(Cells, Count),
    Side is truncate(sqrt(Count)),
    X is Index mod Side + 1,
    Y is Index // Side + 1.

%!  snapshot(+Cells, -Picture) is det.
%   Picture is cells(States), with the value or the domain of each cell, or else 0.
snapshot(Cells, cells(States)) :-
    maplist(cell_state, Cells, States).

cell_state(Cell, State) :-
    (   integer(Cell)
    ->  State = Cell
    ;   '$fd_var'(Cell)
    ->  '$fd_domain'(Cell, State)
    ;   State = 0
    ).

%!  possible_givens(+Terms, -Pictures) is det.
%   Pictures are those of Terms that might be a puzzle: rows, or any number of X/Y/Value.
possible_givens(Terms, Pictures) :-
    convlist(as_givens, Terms, Pictures).

as_givens(Term, Picture) :-
    (   grid_cells(Term, Cells)
    ->  snapshot(Cells, Picture)
    ;   is_list(Term),
        maplist(is_triple, Term),
        Picture = Term
    ).

%!  terms_in_scope(+Frame, +Levels, -Terms) is det.
%   Terms are the values of the variables in the clauses of Frame and of so many of its callers.
terms_in_scope(Frame, Levels, Terms) :-
    (   Levels > 0,
        frame_parent(Frame, Parent)
    ->  clause_names(Frame, Names),
        maplist(arg(2), Names, Own),
        append(Own, Outer, Terms),
        Above is Levels - 1,
        terms_in_scope(Parent, Above, Outer)
    ;   Terms = []
    ).

clause_names(Frame, Names) :-
    (   frame_clause(Frame, _, Known)
    ->  Names = Known
    ;   Names = []
    ).
