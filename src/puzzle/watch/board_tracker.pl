% The way in which version 0.1 ran a goal for its live board.

:- module(board_tracker, []).

:- meta_predicate
    follow(+, 0).

%!  follow(+Show, :Goal) is nondet.
%   Runs Goal. Any watch/1 or record/2 that is under way follows its grid, whatever Show is.

follow(_, Goal) :-
    call(Goal).
