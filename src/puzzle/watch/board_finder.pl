% Finding a grid among terms, for observers that were written for version 0.1.

:- module(board_finder, []).

%!  goal_arguments(+Goal, -Arguments) is det.
%   Arguments are those of Goal and of the goals inside it, the last first.

goal_arguments(Goal, Arguments) :-
    (   \+ compound(Goal)
    ->  Arguments = []
    ;   inner_goals(Goal, LastFirst)
    ->  maplist(goal_arguments, LastFirst, Lists),
        append(Lists, Arguments)
    ;   compound_name_arguments(Goal, _, Own),
        reverse(Own, Arguments)
    ).

inner_goals((First, Second), [Second, First]).
inner_goals((First ; Second), [Second, First]).
inner_goals((First -> Second), [Second, First]).
inner_goals(_:Goal, [Goal]).
inner_goals(once(Goal), [Goal]).
inner_goals(time(Goal), [Goal]).

%!  grid_cells(@Term, -Cells) is semidet.
%   Term is a whole grid, as rows or as X/Y/Value, and Cells are its values in reading order.

grid_cells(Term, Cells) :-
    '$grid_cells'(Term, Cells).

is_triple(Term) :-
    subsumes_term(_/_/_, Term),
    Term = X/Y/_,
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
    maplist(is_of_type(positive_integer), Cells),
    !.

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
    ;   fd_var(Cell)
    ->  fd_dom(Cell, State)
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
    ->  (   frame_clause(Frame, _, Names)
        ->  maplist(arg(2), Names, Own)
        ;   Own = []
        ),
        append(Own, Outer, Terms),
        Above is Levels - 1,
        terms_in_scope(Parent, Above, Outer)
    ;   Terms = []
    ).
