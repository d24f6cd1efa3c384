% Applying a grammar to the text of a file, which is read whole.

:- module(pure_input, [phrase_from_file/2, phrase_from_stream/2]).

:- meta_predicate
    phrase_from_file(//, +),
    phrase_from_stream(//, +).

%!  phrase_from_file(:Grammar, +File) is nondet.
%   Grammar describes the character codes of File.

phrase_from_file(Grammar, File) :-
    read_file_to_codes(File, Codes, []),
    phrase(Grammar, Codes).

%!  phrase_from_stream(:Grammar, +Stream) is nondet.
%   Grammar describes the character codes that are left in Stream.

phrase_from_stream(Grammar, Stream) :-
    read_stream_to_codes(Stream, Codes),
    phrase(Grammar, Codes).
