% Reading from and writing to lists of character codes.

:- module(charsio,
          [read_from_chars/2, atom_to_chars/2, format_to_chars/3, with_output_to_chars/2]).

:- meta_predicate
    with_output_to_chars(0, -).

%!  read_from_chars(+Codes, -Term) is det.
%   Term is what read/1 makes of Codes.

read_from_chars(Codes, Term) :-
    string_codes(Text, Codes),
    term_string(Term, Text).

%!  atom_to_chars(@Term, -Codes) is det.
%   Codes is what write/1 would print for Term.

atom_to_chars(Term, Codes) :-
    format(codes(Codes), "~w", [Term]).

%!  format_to_chars(+Format, +Arguments, -Codes) is det.
%   Codes is what format/2 would print.

format_to_chars(Format, Arguments, Codes) :-
    format(codes(Codes), Format, Arguments).

%!  with_output_to_chars(:Goal, -Codes) is semidet.
%   Codes is what Goal prints.

with_output_to_chars(Goal, Codes) :-
    with_output_to(codes(Codes), Goal).
