% How the debugging tools read and write goals, predicates and places.

:- module(phrasing,
          [ goal_text/4,
            goal_texts/4,
            predicate_text/2,
            predicate_of/3,
            patterns/2,
            place_name/2,
            place_label/3,
            line_name/3,
            frame_names/3,
            caller_names/2,
            names_variable/1,
            is_table_worker/1,
            as_written/2,
            counted/3
          ]).

% Variables take their names from at most so many of a goal's callers.
most_naming_callers(12).

%!  goal_text(+Goal, +Names, +Width, -Text) is det.
%   Text is Goal, cut down to about Width characters, with the variables of Names by name.

goal_text(Goal, Names, Width, Text) :-
    goal_texts([Goal], Names, Width, [Text]).

%!  goal_texts(+Goals, +Names, +Width, -Texts) is det.
%   As goal_text/4, and a variable has the same name in all the Texts.

goal_texts(Goals, Names, Width, Texts) :-
    maplist(as_written, Goals, Written),
    '$brief'(Written, Names, Width, Texts).

%!  as_written(+Goal, -Written) is det.
%   Written is Goal under the name that it has in the source, which table/1 changes.

as_written(Goal, Written) :-
    (   worker_name(Goal, Name)
    ->  Goal =.. [_|Arguments],
        Written =.. [Name|Arguments]
    ;   Written = Goal
    ).

%!  is_table_worker(+Goal) is semidet.
%   Goal runs the clauses of a tabled predicate, on behalf of the goal above it.

is_table_worker(Goal) :-
    worker_name(Goal, _).

worker_name(Goal, Name) :-
    callable(Goal),
    functor(Goal, Renamed, _),
    atom_concat(Name, ' tabled', Renamed).

%!  predicate_of(+Module, +Goal, -Predicate) is det.
%   Predicate is the Module:Name/Arity of Goal.

predicate_of(Module, Goal, Module:Name/Arity) :-
    functor(Goal, Name, Arity).

%!  predicate_text(+Goal, -Text) is det.
%   Text is the Name/Arity of Goal.

predicate_text(Goal, Text) :-
    as_written(Goal, Written),
    functor(Written, Name, Arity),
    format(string(Text), "~q", [Name/Arity]).

%!  patterns(+Predicates, -Patterns) is det.
%   Patterns has Name/Arity for each of the Predicates that a user has named, with Arity unbound for
%   any.

patterns(Predicates, Patterns) :-
    flatten([Predicates], Specs),
    maplist(pattern, Specs, Patterns).

pattern(Qualified, Name/Arity) :-
    strip_module(Qualified, _, Spec),
    must_be(nonvar, Spec),
    (   atom(Spec)
    ->  Name = Spec
    ;   Spec = Name/Arity,
        atom(Name),
        integer(Arity)
    ->  true
    ;   Spec = Name//Written,
        atom(Name),
        integer(Written)
    ->  Arity is Written + 2
    ;   type_error(predicate_indicator, Spec)
    ).

%!  place_name(+Place, -Text) is semidet.
%   Text is File:Line. Fails for a goal or a clause that is in no file.

place_name(Place, Text) :-
    place_line(Place, File, Line),
    line_name(File, Line, Text).

%!  place_label(+Place, +Format, -Text) is det.
%   Text is Format with the name of Place, or is empty if that has none.

place_label(Place, Format, Text) :-
    (   place_name(Place, Name)
    ->  format(string(Text), Format, [Name])
    ;   Text = ""
    ).

%!  line_name(+File, +Line, -Text) is det.
%   Text is File:Line, without the file's folders.

line_name(File, Line, Text) :-
    file_base_name(File, Name),
    format(string(Text), "~w:~d", [Name, Line]).

%!  frame_names(+Frame, +Outer, -Names) is det.
%   Names are the Outer ones of the query, and those of the frame's callers. The oldest name of a
%   variable comes first, so that it keeps that name as it is passed down.

frame_names(Frame, Outer, Names) :-
    most_naming_callers(Most),
    callers_names(Frame, Most, [], Inner),
    append(Outer, Inner, Names).

callers_names(Frame, Left, Inner, Names) :-
    (   Left > 0,
        frame_parent(Frame, Parent)
    ->  caller_names(Frame, Own),
        append(Own, Inner, Joined),
        Fewer is Left - 1,
        callers_names(Parent, Fewer, Joined, Names)
    ;   Names = Inner
    ).

%!  caller_names(+Frame, -Names) is det.
%   Names are those of the clause that the frame's goal is in.

caller_names(Frame, Names) :-
    (   frame_parent(Frame, Parent),
        frame_clause(Parent, _, Own)
    ->  Names = Own
    ;   Names = []
    ).

%!  names_variable(+Binding) is semidet.
%   The value in this Name = Value is still unbound.

names_variable(_ = Value) :-
    var(Value).

%!  counted(+Count, +Noun, -Text) is det.
%   Text is like "1 goal" or "2 goals".

counted(Count, Noun, Text) :-
    (   Count =:= 1
    ->  format(string(Text), "1 ~w", [Noun])
    ;   format(string(Text), "~D ~ws", [Count, Noun])
    ).
