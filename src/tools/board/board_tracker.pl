% Follows the grid of a running program, and tells the host of each change to it.
%
% The host keeps a stack of the boards on the way to the current one. The tracker keeps the height
% of that stack in a place that backtracking restores, so a report from a lower height tells the
% host what has been undone.
%
% A change is a guess if the program has left a choice open since the last change. To know that,
% the number of choice points when a goal is called is compared with the number when it exits.

:- module(board_tracker, []).

:- use_module(ports).

% A tracker is tracker(Board, Height, Choice, Show, Arguments, Log), and backtracking restores:
%
%   Board    unknown, cells(Cells, Freedom) or reported, once the program has called show_grid/2
%   Height   the height of the host's stack
%   Choice   the level of a choice point that is newer than the last change, or 0
%
% Arguments is arguments(All, Pending): those of the watched goal, and those not yet seen as grids.
%
% Log is log(Top, WantsGoals, Files, Failure), which backtracking leaves alone:
%
%   Top         the height after the latest report
%   WantsGoals  whether anybody will read the goal of the next report
%   Files       the files whose text the host has
%   Failure     failure(File, Start, End, Sign), for the last goal to fail at Top, or a File of -1

%!  follow(+Show, :Goal) is nondet.
%   Runs Goal, and reports its grid to the host's Show.
follow(Show, Goal) :-
    board_finder:goal_arguments(Goal, Arguments),
    duplicate_term(log(0, true, [], failure(-1, 0, 0, '')), Log),
    Tracker = tracker(unknown, 0, 0, Show, arguments(Arguments, Arguments), Log),
    strip_module(Goal, Module, Plain),
    observe(Module:Plain, notice(Tracker)),
    report_answer(Tracker).

report_answer(Tracker) :-
    Tracker = tracker(Board, _, _, _, arguments(Arguments, _), _),
    (   board_finder:full_grid(Arguments, Cells)
    ->  board_finder:snapshot(Cells, Picture),
        introduce(Picture, none, Tracker)
    ;   Board = cells(Cells, _)
    ->  board_finder:snapshot(Cells, Picture)
    ;   Picture = unchanged
    ),
    report(deduce, Picture, none, Tracker).

notice(Tracker, Port, Frame) :-
    '$level'(Level),
    at_port(Port, Frame, Level, Tracker).

at_port(call, Frame, Level, Tracker) :-
    Tracker = tracker(Board, Height, Choice, _, _, _),
    (   Choice > Level
    ->  setarg(3, Tracker, 0)
    ;   true
    ),
    frame_kind(Frame, Kind),
    frame_goal(Frame, Goal),
    aim(Board, Goal, Aim),
    set_frame_note(Frame, called(Level, Height, Aim)),
    % Failing would undo the note.
    (   at_call(Kind, Goal, Aim, Frame, Tracker)
    ->  true
    ;   true
    ).
at_port(clause, Frame, Level, Tracker) :-
    at_progress(Frame, Level, Tracker).
at_port(exit, Frame, Level, Tracker) :-
    at_progress(Frame, Level, Tracker).
at_port(fail, Frame, _, tracker(_, Height, _, _, _, log(Height, _, _, Failure))) :-
    frame_place(Frame, at(File, Start, End)),
    frame_goal(Frame, Goal),
    % The place of a negation is that of the goal inside it.
    (   Goal = (\+ _)
    ->  Sign = '\\+ '
    ;   Sign = ''
    ),
    % Storing constants copies nothing, which matters because most goals fail.
    nb_setarg(1, Failure, File),
    nb_setarg(2, Failure, Start),
    nb_setarg(3, Failure, End),
    nb_setarg(4, Failure, Sign).

% Binding a constrained cell may fill many others, so the one that a goal names is noted first.
aim(Board, Goal, Aim) :-
    (   Board = cells(Cells, _),
        compound(Goal),
        arg(_, Goal, Argument),
        attvar(Argument),
        board_finder:cell_position(Cells, Argument, Position)
    ->  Aim = Position
    ;   Aim = none
    ).

% A decision is shown before it is propagated, since that may fail.
at_call(decision, _ = Value, X/Y, Frame, Tracker) :-
    Tracker = tracker(cells(Cells, _), _, _, _, _, _),
    board_finder:snapshot(Cells, Picture),
    report(guess(X/Y/Value), Picture, Frame, Tracker).
at_call(library, Goal, _, Frame, Tracker) :-
    (   Goal = show_grid(Why, Grid)
    ->  reporter(Frame, Reporter),
        introduce(Grid, Reporter, Tracker),
        setarg(1, Tracker, reported),
        report(Why, Grid, Reporter, Tracker)
    ;   reads_input(Goal)
    ->  watch:leave_screen
    ).

% The bundled rules report through a predicate of dialect.pl, which nobody wants to look at.
reporter(Frame, Reporter) :-
    (   frame_parent(Frame, Parent),
        frame_module(Parent, dialect)
    ->  Reporter = Parent
    ;   Reporter = Frame
    ).

reads_input(read(_)).
reads_input(read(_, _)).
reads_input(read_term(_, _)).
reads_input(read_term(_, _, _)).
reads_input(get_char(_)).
reads_input(get_char(_, _)).
reads_input(get_code(_)).
reads_input(get(_)).
reads_input(get0(_)).
reads_input(get_single_char(_)).
reads_input(read_line_to_codes(_, _)).
reads_input(read_line_to_string(_, _)).

% A head has matched or a goal has exited, so something may have been bound.
at_progress(Frame, Level, Tracker) :-
    Tracker = tracker(Board, Height, Choice, _, _, _),
    Board \== reported,
    frame_note(Frame, called(CallLevel, CallHeight, Aim)),
    (   Level > CallLevel,
        Choice =:= 0,
        CallHeight =:= Height
    ->  setarg(3, Tracker, Level)
    ;   true
    ),
    (   Board = cells(Cells, Before),
        '$fd_freedom'(Cells, Freedom),
        Freedom =\= Before
    ->  setarg(1, Tracker, cells(Cells, Freedom)),
        report_change(Cells, Aim, Frame, Tracker)
    ;   Height =< 1
    ->  look_for_grid(Board, Frame, Tracker)
    ;   true
    ).

% Until the search is under way, a grid in the watched goal displaces one that it has nothing to
% do with, such as the puzzle that it was copied from.
look_for_grid(Board, Frame, Tracker) :-
    arg(5, Tracker, Arguments),
    arg(2, Arguments, Pending),
    (   select(Argument, Pending, Rest),
        board_finder:grid_cells(Argument, Cells)
    ->  setarg(2, Arguments, Rest),
        (   is_new_grid(Cells, Board)
        ->  adopt(Cells, Frame, Tracker),
            % Of the grids that are there already, the last argument is the likeliest result.
            exclude(board_finder:is_grid, Rest, Later),
            setarg(2, Arguments, Later)
        ;   look_for_grid(Board, Frame, Tracker)
        )
    ;   Board == unknown,
        frame_goal(Frame, Goal),
        board_finder:goal_arguments(Goal, Own),
        member(Argument, Own),
        board_finder:grid_cells(Argument, Cells),
        is_new_grid(Cells, Board)
    ->  adopt(Cells, Frame, Tracker)
    ;   true
    ).

is_new_grid(Cells, Board) :-
    include(var, Cells, [Variable|_]),
    \+ ( Board = cells(Known, _),
         board_finder:cell_position(Known, Variable, _)
       ).

adopt(Cells, Frame, Tracker) :-
    board_finder:snapshot(Cells, Picture),
    introduce(Picture, Frame, Tracker),
    '$fd_freedom'(Cells, Freedom),
    setarg(1, Tracker, cells(Cells, Freedom)),
    report(deduce, Picture, Frame, Tracker).

% With the first grid, the host gets all that might be its givens.
introduce(Picture, Frame, tracker(Board, _, _, Show, arguments(Arguments, _), _)) :-
    (   Board == unknown
    ->  (   Frame == none
        ->  InScope = []
        ;   board_finder:terms_in_scope(Frame, 8, InScope)
        ),
        append(Arguments, InScope, Terms),
        board_finder:possible_givens(Terms, Givens),
        watch:tell_host(grid(Show, Picture, Givens), _)
    ;   true
    ).

report_change(Cells, Aim, Frame, Tracker) :-
    (   arg(3, Tracker, 0)
    ->  Why = binding(Aim)
    ;   Why = choice(Aim)
    ),
    board_finder:snapshot(Cells, Picture),
    report(Why, Picture, Frame, Tracker).

report(Why, Picture, Frame, Tracker) :-
    Tracker = tracker(_, Height, _, Show, _, Log),
    origin(Frame, Show, Log, Origin),
    failure(Height, Show, Log, Failure),
    watch:tell_host(step(Show, Height, Why, Picture, Origin, Failure), Reply),
    (   Reply = stepped(Top, WantsGoals, IsOnScreen)
    ->  true
    ;   abort
    ),
    setarg(2, Tracker, Top),
    setarg(3, Tracker, 0),
    nb_setarg(1, Log, Top),
    nb_setarg(2, Log, WantsGoals),
    arg(4, Log, Failed),
    nb_setarg(1, Failed, -1),
    (   IsOnScreen == true
    ->  watch:hold_output
    ;   true
    ).

% Origin is origin(Text, File, Line) for the goal that made a change.
origin(Frame, Show, Log, Origin) :-
    (   Frame == none
    ->  Origin = none
    ;   (   arg(2, Log, true)
        ->  goal_text(Frame, Text)
        ;   Text = ""
        ),
        active_place(Frame, Place),
        located(Text, Place, Show, Log, Origin)
    ).

% Failure is the same for the goal whose failure undid the host's latest board, if that is known.
failure(Height, Show, Log, Failure) :-
    Log = log(Top, WantsGoals, _, failure(File, Start, End, Sign)),
    Place = at(File, Start, End),
    (   Height < Top,
        WantsGoals == true,
        '$place_text'(Place, Written)
    ->  string_concat(Sign, Written, Text),
        located(Text, Place, Show, Log, Failure)
    ;   Failure = none
    ).

located(Text, Place, Show, Log, Origin) :-
    (   place_line(Place, File, Line)
    ->  Origin = origin(Text, File, Line),
        offer_source(File, Place, Show, Log)
    ;   Origin = origin(Text, '', 0)
    ).

offer_source(File, Place, Show, Log) :-
    arg(3, Log, Files),
    (   memberchk(File, Files)
    ->  true
    ;   nb_setarg(3, Log, [File|Files]),
        '$place_file'(Place, Whole),
        watch:tell_host(source(Show, File, Whole), _)
    ).

% The clause whose head has matched, or else the goal as it is written.
active_place(Frame, Place) :-
    (   frame_clause(Frame, Clause, _),
        \+ frame_module(Frame, dialect)
    ->  Place = Clause
    ;   frame_place(Frame, Place)
    ).

% The program's own goal with its values, and then the library goal that is at work for it as that
% is written, since `Value = Digit` says more than `3 = 3`.
goal_text(Frame, Text) :-
    (   frame_kind(Frame, program),
        \+ frame_module(Frame, dialect)
    ->  brief_goal(Frame, 70, Text)
    ;   frame_place(Frame, Place),
        '$place_text'(Place, Written),
        program_caller(Frame, Caller)
    ->  brief_goal(Caller, 40, Outer),
        format(string(Text), "~w › ~w", [Outer, Written])
    ;   frame_kind(Frame, decision)
    ->  frame_parent(Frame, Labelling),
        brief_goal(Labelling, 70, Text)
    ;   brief_goal(Frame, 70, Text)
    ).

program_caller(Frame, Caller) :-
    frame_parent(Frame, Parent),
    (   frame_kind(Parent, program)
    ->  Caller = Parent
    ;   program_caller(Parent, Caller)
    ).

brief_goal(Frame, Width, Text) :-
    frame_goal(Frame, Goal),
    board_finder:clause_names(Frame, Names),
    '$brief'([Goal], Names, Width, [Text]).
