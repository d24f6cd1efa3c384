% Programs that pass new grids along, rather than bind the cells of one, report each grid here.

:- module(watch, [show_grid/2, watching/0]).

% watcher(Goal): call(Goal, Why, Cells) is told of each position.
:- dynamic watcher/1.

%!  watching is semidet.
%   Somebody is watching, so it is worth building a grid to pass to show_grid/2.
watching :-
    \+ \+ watcher(_).

%!  show_grid(+Why, +Cells) is det.
%   Reports a position to whoever is watching. Why is guess(X/Y/Value) or deduce, and Cells is a
%   list of X/Y/Value, where a value that is not yet known is a list of candidates.
show_grid(Why, Cells) :-
    forall(watcher(Goal), ignore(call(Goal, Why, Cells))).
