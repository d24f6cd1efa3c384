% Input and output in the style of older textbooks, which name files instead of streams.

:- module(edinburgh,
          [ see/1, seeing/1, seen/0, tell/1, append/1, telling/1, told/0,
            get0/1, get0/2, get/1, get/2, skip/1, skip/2, put/1, put/2,
            get_single_char/1, ttyflush/0, flush/0, prompt1/1
          ]).

:- dynamic opened/3.                    % opened(File, Direction, Stream)
:- dynamic interrupted/2.               % interrupted(Stream, StreamThatWasCurrentBefore)

%!  see(+File) is det.
%   Makes File the current input, opening it unless see/1 already has. `user` is the keyboard.

see(File) :-
    switch(input, File, read).

%!  seeing(-Stream) is det.
%   Stream is the current input, or `user` for the keyboard.

seeing(Stream) :-
    current_name(input, Stream).

%!  seen is det.
%   Closes the current input, and goes back to the one before see/1.

seen :-
    finish(input).

%!  tell(+File) is det.
%   Makes File the current output, emptying it unless tell/1 has it open. `user` is the screen.

tell(File) :-
    switch(output, File, write).

%!  append(+File) is det.
%   As tell/1, but adds to the end of File.

append(File) :-
    switch(output, File, append).

%!  telling(-Stream) is det.
%   Stream is the current output, or `user` for the screen.

telling(Stream) :-
    current_name(output, Stream).

%!  told is det.
%   Closes the current output, and goes back to the one before tell/1.

told :-
    finish(output).

switch(Direction, File, Mode) :-
    must_be(nonvar, File),
    current(Direction, Previous),
    (   open_already(File, Direction, Stream)
    ->  true
    ;   open(File, Mode, Stream),
        asserta(opened(File, Direction, Stream)),
        asserta(interrupted(Stream, Previous))
    ),
    make_current(Direction, Stream).

open_already(user, _, user).
open_already(Stream, _, Stream) :-
    is_stream(Stream).
open_already(File, Direction, Stream) :-
    opened(File, Direction, Stream),
    is_stream(Stream).

finish(Direction) :-
    current(Direction, Stream),
    retractall(opened(_, _, Stream)),
    close(Stream),
    (   retract(interrupted(Stream, Previous)),
        is_stream(Previous)
    ->  make_current(Direction, Previous)
    ;   true
    ).

current_name(Direction, Name) :-
    current(Direction, Stream),
    (   atom_concat(user_, Direction, Alias),
        stream_property(Stream, alias(Alias))
    ->  Name = user
    ;   Name = Stream
    ).

current(input, Stream) :-
    current_input(Stream).
current(output, Stream) :-
    current_output(Stream).

make_current(input, Stream) :-
    set_input(Stream).
make_current(output, Stream) :-
    set_output(Stream).

%!  get0(-Code) is det.
%   The same as get_code/1.

get0(Code) :-
    get_code(Code).

%!  get0(+Stream, -Code) is det.
%   The same as get_code/2.

get0(Stream, Code) :-
    get_code(Stream, Code).

%!  get(-Code) is det.
%   Reads the code of the next character that is not blank, or -1 at the end.

get(Code) :-
    get(current_input, Code).

%!  get(+Stream, -Code) is det.
%   As get/1, from Stream.

get(Stream, Code) :-
    get_code(Stream, Next),
    (   code_type(Next, space)
    ->  get(Stream, Code)
    ;   Code = Next
    ).

%!  skip(+Char) is det.
%   Reads up to and including the next Char, which may be given as a code.

skip(Char) :-
    skip(current_input, Char).

%!  skip(+Stream, +Char) is det.
%   As skip/1, on Stream.

skip(Stream, Char) :-
    read_string(Stream, [Char], "", _, _).

%!  put(+Char) is det.
%   Writes Char, which may be given as a code.

put(Char) :-
    put_char(Char).

%!  put(+Stream, +Char) is det.
%   As put/1, to Stream.

put(Stream, Char) :-
    put_char(Stream, Char).

%!  get_single_char(-Code) is det.
%   Reads a line from the keyboard, and gives the code of its first character that is not blank.

get_single_char(Code) :-
    read_string(user_input, "\n", " \t\r", Ending, Line),
    (   string_code(1, Line, First)
    ->  Code = First
    ;   Code = Ending
    ).

%!  ttyflush is det.
%   Shows what has been written to the screen so far.

ttyflush :-
    flush_output(user_output).

%!  flush is det.
%   The same as flush_output/0.

flush :-
    flush_output.

%!  prompt1(+Text) is det.
%   Shows Text as the prompt for the next line, if the input comes from a terminal.

prompt1(Text) :-
    (   stream_property(user_input, tty(true))
    ->  write(user_output, Text)
    ;   true
    ).
