% Editing a program from the REPL.

:- module(edit, [edit/1]).

%!  edit(+What) is semidet.
%   Opens $EDITOR at the predicate Name or Name/Arity, or at a file, and then reloads what has
%   changed. For a bundled rule, it first offers to write out a copy.

edit(What) :-
    must_be(ground, What),
    findall(Source-Line, place(What, Source, Line), Places),
    (   member(Source, [disk(_), typed, unloaded(_), bundled(_), library]),
        memberchk(Source-Line, Places)
    ->  edit(Source, Line, What)
    ;   complain('There is no predicate or file ~q. For a new file, write its name with .pl.',
                 [What])
    ).

place(Name/Arity, Source, Line) :-
    integer(Arity),
    '$places_of'(Name, Places),
    member(place(Arity, Source, Line), Places).
place(Name//Written, Source, Line) :-
    must_be(nonneg, Written),
    Arity is Written + 2,
    place(Name/Arity, Source, Line).
place(Name, Source, Line) :-
    atom(Name),
    '$places_of'(Name, Places),
    member(place(_, Source, Line), Places).
place(What, unloaded(File), 1) :-
    (   atom(What)
    ;   string(What)
    ),
    file_name_extension(What, pl, File),
    (   exists_file(File)
    ->  true
    ;   file_name_extension(_, pl, What)
    ).

edit(disk(File), Line, _) :-
    '$edit_file'(File, Line),
    make.
edit(unloaded(File), Line, _) :-
    '$edit_file'(File, Line),
    (   exists_file(File)
    ->  consult(user:File),
        format(user_error, '% Loaded ~w~n', [File])
    ;   true
    ).
edit(bundled(Path), Line, What) :-
    file_base_name(Path, Copy),
    format('~q is in the bundled ~w.~n', [What, Path]),
    (   exists_file(Copy)
    ->  agrees('Edit and load the ~w that is already here?', [Copy])
    ;   agrees('Write a copy to ~w, and edit that?', [Copy]),
        write_copy(Path, Copy)
    ),
    edit(unloaded(Copy), Line, What).
edit(typed, _, What) :-
    complain('~q was typed in, and has no file.', [What]).
edit(library, _, What) :-
    complain('~q is part of the library. help(~q) describes it.', [What, What]).

agrees(Question, Arguments) :-
    format(Question, Arguments),
    format(' [y/N] '),
    flush_output,
    read_line_to_string(user_input, Reply),
    string(Reply),
    normalize_space(atom(Word), Reply),
    downcase_atom(Word, Lower),
    memberchk(Lower, [y, yes]).

write_copy(Path, Copy) :-
    '$bundled_text'(Path, Text),
    setup_call_cleanup(open(Copy, write, Stream), write(Stream, Text), close(Stream)).

complain(Format, Arguments) :-
    format(user_error, Format, Arguments),
    nl(user_error),
    fail.
