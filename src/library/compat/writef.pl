% Edinburgh Prolog's formatted output, which older courses use in place of format/2.

:- module(writef, [writef/1, writef/2, swritef/2, swritef/3]).

%!  writef(+Format) is det.
%   As writef/2, with no arguments.

writef(Format) :-
    writef(Format, []).

%!  writef(+Format, +Arguments) is det.
%   Prints Format, with the next of Arguments in place of each %w, %d, %p, %s, %n or %10l.

writef(Format, Arguments) :-
    text_to_string(Format, String),
    string_chars(String, Chars),
    print_all(Chars, Arguments).

%!  swritef(-String, +Format) is det.
%   String is what writef/1 would print.

swritef(String, Format) :-
    swritef(String, Format, []).

%!  swritef(-String, +Format, +Arguments) is det.
%   String is what writef/2 would print.

swritef(String, Format, Arguments) :-
    with_output_to(string(String), writef(Format, Arguments)).

print_all([], _).
print_all([Char|Chars], Arguments) :-
    (   Char == '%',
        directive(Arguments, Unused, Chars, Rest)
    ->  print_all(Rest, Unused)
    ;   Char == (\),
        Chars = [Letter|Rest],
        escape(Letter, Meant)
    ->  put_char(Meant),
        print_all(Rest, Arguments)
    ;   put_char(Char),
        print_all(Chars, Arguments)
    ).

escape(n, '\n').
escape(l, '\n').
escape(r, '\r').
escape(t, '\t').
escape(\, \).
escape('%', '%').

directive([Argument|Unused], Unused) -->
    [Letter],
    { conversion(Letter, Format),
      format(Format, [Argument])
    }.
directive([Argument, Times|Unused], Unused) -->
    [r],
    { forall(between(1, Times, _), write(Argument)) }.
directive(Arguments, Arguments) -->
    [f],
    { flush_output }.
directive([Argument|Unused], Unused) -->
    width(0, Width),
    [Letter],
    { downcase_atom(Letter, Side),
      aligned(Side, Format),
      format(string(Column), Format, [Argument, Width]),
      write(Column)
    }.

conversion(w, "~w").
conversion(t, "~p").
conversion(d, "~q").
conversion(p, "~p").
conversion(s, "~s").
conversion(n, "~c").

aligned(l, "~w~t~*|").
aligned(r, "~t~w~*|").
aligned(c, "~t~w~t~*|").

width(Before, Width) -->
    (   [Char],
        { char_type(Char, digit(Weight)) }
    ->  { After is Before * 10 + Weight },
        width(After, Width)
    ;   { Width = Before }
    ).
