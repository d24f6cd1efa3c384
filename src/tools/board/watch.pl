% Seeing a search: as a live board, or as a page that replays it.
%
% `board_tracker.pl` finds the grid and follows it, and the `gridlog` command draws the pictures.
% Programs that pass new grids along, rather than bind the cells of one, report each grid here.

:- module(watch, [watch/1, record/2, show_grid/2]).

:- meta_predicate
    watch(0),
    record(0, +).

% watcher(Goal): call(Goal, Why, Cells) is told of each grid that is reported.
:- dynamic watcher/1.

% held(Alias, Console, Memory): what is written to Alias waits in Memory while the board is up.
:- dynamic held/3.

%!  watch(:Goal) is nondet.
%   Runs Goal, and animates its grid in the terminal. Space pauses, the right arrow steps, + and -
%   change the speed, Enter runs to the end and q quits.
watch(Goal) :-
    (   open_show(screen, Goal, Show)
    ->  run_show(Show, Goal)
    ;   format(user_error, '% watch/1 needs a terminal, so the goal runs unseen.~n', []),
        call(Goal)
    ).

%!  record(:Goal, +File) is semidet.
%   Runs Goal to its first answer, and writes to File a web page that replays the search.
record(Goal, File) :-
    must_be(text, File),
    atom_string(Path, File),
    (   open_show(page(Path), Goal, Reply)
    ->  true
    ;   Reply = unwritable(File, 'programs may not write files here')
    ),
    (   Reply = unwritable(_, Cause)
    ->  refuse_file(File, Cause)
    ;   once(run_show(Reply, Goal))
    ).

refuse_file(File, Cause) :-
    throw(error(permission_error(open, source_sink, File), context(record/2, Cause))).

%!  show_grid(+Why, +Cells) is det.
%   Reports a position to whoever is watching. Why is guess(X/Y/Value) or deduce, and Cells is a
%   list of X/Y/Value or of rows, where a value that is not yet known is a list of candidates.
show_grid(Why, Cells) :-
    forall(watcher(Goal), ignore(call(Goal, Why, Cells))).

open_show(Medium, _:Goal, Show) :-
    must_be(callable, Goal),
    current_predicate(user:'$Watch'/2),
    '$query_names'(Names),
    as_typed(4, Names, Goal, Typed),
    '$brief'([Typed], Names, 80, [Title]),
    tell_host(open(Medium, Title), Show).

% A long list that is the value of a variable in the query goes by that variable's name.
as_typed(Depth, Names, Term, Typed) :-
    (   is_list(Term),
        member(Name = Value, Names),
        Value == Term
    ->  Typed = '$VAR'(Name)
    ;   Depth > 0,
        compound(Term),
        Term \= [_|_]
    ->  Below is Depth - 1,
        compound_name_arguments(Term, Functor, Arguments),
        maplist(as_typed(Below, Names), Arguments, TypedArguments),
        compound_name_arguments(Typed, Functor, TypedArguments)
    ;   Typed = Term
    ).

run_show(Show, Goal) :-
    call_cleanup(each_ending(Show, Goal), close_show(Show)).

% The cut spares a needless `; false` after the last answer.
each_ending(Show, Goal) :-
    call_cleanup(board_tracker:follow(Show, Goal), IsLast = true),
    (   IsLast == true
    ->  !
    ;   true
    ),
    conclude(Show, succeeded).
each_ending(Show, _) :-
    conclude(Show, failed),
    fail.

% Only an exception leaves a show with anything to conclude here.
close_show(Show) :-
    conclude(Show, raised),
    tell_host(close(Show), _).

conclude(Show, Outcome) :-
    tell_host(conclude(Show, Outcome), Reply),
    release_output,
    (   Reply = note(Text)
    ->  format(user_error, '% ~w~n', [Text])
    ;   Reply = unwritable(File, Cause)
    ->  refuse_file(File, Cause)
    ;   true
    ).

tell_host(Message, Reply) :-
    user:'$Watch'(Message, Reply).

% What the program prints would be drawn over, and then vanish with the board.
hold_output :-
    (   held(_, _, _)
    ->  true
    ;   flush_output(user_output),
        hold(user_output),
        hold(user_error)
    ).

hold(Alias) :-
    once(stream_property(Console, alias(Alias))),
    current_output(Current),
    '$open_capture'(string(_), Memory),
    set_stream(Memory, alias(Alias)),
    assertz(held(Alias, Console, Memory)),
    (   Current == Console
    ->  set_output(Memory)
    ;   true
    ).

release_output :-
    forall(retract(held(Alias, Console, Memory)),
           (   '$captured'(Memory, string(Text)),
               set_stream(Console, alias(Alias)),
               close(Memory),
               write(Console, Text)
           )).

% The keyboard is the program's again, until the board next changes.
leave_screen :-
    (   held(_, _, _)
    ->  tell_host(leave_screen, _),
        release_output
    ;   true
    ).
