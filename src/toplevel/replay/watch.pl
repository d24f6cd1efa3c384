% Seeing a search: live in the terminal, or as a page that replays it.

:- module(watch, [watch/1, record/2]).

:- meta_predicate
    watch(0),
    record(0, +).

%!  watch(:Goal) is nondet.
%   Runs Goal, and animates its grid in the terminal, or without one, its search tree. Space pauses,
%   the right arrow steps, + and - change the speed, Enter runs to the end and q quits.
watch(Goal) :-
    must_be_goal(Goal),
    (   '$open_watch'(screen, Goal, Watch)
    ->  run(Watch, Goal)
    ;   format(user_error, '% watch/1 needs a terminal, so the goal runs unseen.~n', []),
        call(Goal)
    ).

%!  record(:Goal, +File) is semidet.
%   Runs Goal to its first answer, and writes to File a web page that replays the search.
record(Goal, File) :-
    must_be_goal(Goal),
    must_be(text, File),
    atom_string(Path, File),
    '$open_watch'(page(Path), Goal, Watch),
    once(run(Watch, Goal)).

% The same for a front end, which takes the recording as data.
keep_recording(Goal) :-
    '$open_watch'(data, Goal, Watch),
    once(run(Watch, user:Goal)).

must_be_goal(Goal) :-
    strip_module(Goal, _, Plain),
    must_be(callable, Plain).

run(Watch, Goal) :-
    forall(puzzle_driver:goal_shapes(Goal, Base, Shapes), '$draw_watch'(Watch, Base, Shapes)),
    call_cleanup(each_ending(Watch, Goal), '$close_watch'(Watch)).

% The cut spares a needless `; false` after the last answer.
each_ending(Watch, Goal) :-
    call_cleanup(follow(Watch, Goal), IsLast = true),
    (   IsLast == true
    ->  !
    ;   true
    ),
    '$conclude_watch'(Watch, true).
each_ending(Watch, _) :-
    '$conclude_watch'(Watch, false),
    fail.

% The goal may be part of a larger one whose tree is being grown.
follow(Watch, Goal) :-
    (   nb_current('$tree', Outer)
    ->  true
    ;   Outer = none
    ),
    '$start_watch'(Watch, Goal),
    ports:listen(Goal, Watch),
    b_setval('$tree', Outer).
