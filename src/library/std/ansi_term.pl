% Text in colour, and clearing the screen. Nothing but the text is printed to a file or a pipe.

:- module(ansi_term, [ansi_format/3, tty_clear/0]).

%!  ansi_format(+Styles, +Format, +Arguments) is det.
%   As format/2, in Styles such as bold, underline, fg(red) and bg(blue) on a terminal.

ansi_format(Styles, Format, Arguments) :-
    flatten(Styles, List),
    convlist(style_code, List, Codes),
    atomic_list_concat(Codes, ;, Joined),
    control("~wm", [Joined]),
    format(Format, Arguments),
    control("0m", []).

%!  tty_clear is det.
%   Clears the screen, if the output is a terminal.

tty_clear :-
    control("2J", []),
    control("H", []).

control(Format, Arguments) :-
    (   current_output(Out),
        stream_property(Out, tty(true))
    ->  write('\e['),
        format(Format, Arguments)
    ;   true
    ).

style_code(bold, 1).
style_code(faint, 2).
style_code(italic, 3).
style_code(underline, 4).
style_code(fg(Colour), Code) :-
    colour_code(Colour, 30, Code).
style_code(bg(Colour), Code) :-
    colour_code(Colour, 40, Code).

colour_code(Colour, Base, Code) :-
    nth0(Offset, [black, red, green, yellow, blue, magenta, cyan, white], Colour),
    Code is Base + Offset.
