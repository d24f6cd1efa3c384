% Text predicates that are seldom in a hot loop.

:- module(strings,
          [ text_concat/3, string_lines/2, sub_atom_icasechk/3, atomics_to_string/3,
            file_name_extension/3, stream_position_data/3
          ]).

:- '$no_effect'(text_concat/3).

%!  text_concat(?Start, ?End, ?Whole) is nondet.
%   Whole is Start followed by End, as strings or lists if one of them is, and else as atoms.

text_concat(Start, End, Whole) :-
    Texts = [Start, End, Whole],
    (   member(Text, Texts),
        string(Text)
    ->  Form = string
    ;   member(Text, Texts),
        nonvar(Text),
        Text = [First|_]
    ->  (   integer(First)
        ->  Form = codes
        ;   Form = chars
        )
    ;   Form = atom
    ),
    maplist(known_string, Texts, [StartString, EndString, WholeString]),
    string_concat(StartString, EndString, WholeString),
    maplist(in_form(Form), Texts, [StartString, EndString, WholeString]).

known_string(Text, String) :-
    (   var(Text)
    ->  true
    ;   text_to_string(Text, String)
    ).

in_form(Form, Text, String) :-
    (   var(Text)
    ->  Output =.. [Form, Text],
        format(Output, '~s', [String])
    ;   true
    ).

%!  string_lines(?String, ?Lines) is det.
%   String is the strings of Lines, each followed by a newline.

string_lines(String, Lines) :-
    var(String),
    !,
    with_output_to(string(String), maplist(writeln, Lines)).
string_lines(String, Lines) :-
    split_string(String, "\n", "\r", Fields),
    (   append(Ended, [""], Fields)
    ->  Lines = Ended
    ;   Lines = Fields
    ).

%!  sub_atom_icasechk(+Text, ?Start, +Part) is semidet.
%   Part first occurs in Text after Start characters, if case is ignored.

sub_atom_icasechk(Text, Start, Part) :-
    downcase_atom(Text, LowerText),
    downcase_atom(Part, LowerPart),
    once(sub_atom(LowerText, Start, _, _, LowerPart)).

%!  atomics_to_string(+Items, +Separator, -String) is det.
%   String is Items with Separator between them.

atomics_to_string(Items, Separator, String) :-
    atomic_list_concat(Items, Separator, Atom),
    atom_string(Atom, String).

%!  file_name_extension(?Base, ?Extension, ?Name) is det.
%   Name is Base, a dot and Extension, which is '' for a name without one.

file_name_extension(Base, Extension, Name) :-
    nonvar(Name),
    !,
    atomic_list_concat(Parts, '.', Name),
    (   append([First|Middle], [Last], Parts),
        \+ sub_atom(Last, _, _, _, /)
    ->  atomic_list_concat([First|Middle], '.', Base),
        without_dot(Extension, Last)
    ;   atom_string(Base, Name),
        Extension = ''
    ).
file_name_extension(Base, Extension, Name) :-
    must_be(nonvar, Extension),
    without_dot(Extension, Bare),
    (   ( Bare == '' ; file_name_extension(_, Bare, Base) )
    ->  atom_string(Name, Base)
    ;   atomic_list_concat([Base, '.', Bare], Name)
    ).

without_dot(Extension, Bare) :-
    (   nonvar(Extension),
        atom_concat('.', Rest, Extension)
    ->  Bare = Rest
    ;   Bare = Extension
    ).

%!  stream_position_data(?Field, +Position, -Value) is nondet.
%   Value is the char_count, line_count, line_position or byte_count of a stream's Position.

stream_position_data(char_count, '$stream_position'(Count, _, _, _), Count).
stream_position_data(line_count, '$stream_position'(_, Count, _, _), Count).
stream_position_data(line_position, '$stream_position'(_, _, Column, _), Column).
stream_position_data(byte_count, '$stream_position'(_, _, _, Count), Count).
