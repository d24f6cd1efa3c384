% Reading whole lines, streams and files.

:- module(readutil,
          [ read_line_to_string/2, read_line_to_codes/2, read_line_to_codes/3,
            read_stream_to_codes/2, read_stream_to_codes/3, read_file_to_string/3,
            read_file_to_codes/3, read_file_to_terms/3, readln/1
          ]).

%!  read_line_to_string(+Stream, -Line) is det.
%   Line is the next line of Stream without its ending, or end_of_file.

read_line_to_string(Stream, Line) :-
    read_string(Stream, "\n", "\r", Ending, String),
    (   Ending == -1,
        String == ""
    ->  Line = end_of_file
    ;   Line = String
    ).

%!  read_line_to_codes(+Stream, -Line) is det.
%   Line is the codes of the next line of Stream without its ending, or end_of_file.

read_line_to_codes(Stream, Line) :-
    read_line_to_string(Stream, String),
    (   String == end_of_file
    ->  Line = end_of_file
    ;   string_codes(String, Line)
    ).

%!  read_line_to_codes(+Stream, -Line, ?Tail) is det.
%   Line is the codes of the next line with its ending, then Tail, which is [] at the end.

read_line_to_codes(Stream, Line, Tail) :-
    read_string(Stream, "\n", "", Ending, String),
    (   Ending == -1
    ->  Tail = [],
        string_codes(String, Line)
    ;   format(codes(Line, Tail), '~s~n', [String])
    ).

%!  read_stream_to_codes(+Stream, -Codes) is det.
%   Codes is all that is left of Stream.

read_stream_to_codes(Stream, Codes) :-
    read_string(Stream, _, String),
    string_codes(String, Codes).

%!  read_stream_to_codes(+Stream, -Codes, ?Tail) is det.
%   Codes is all that is left of Stream, followed by Tail.

read_stream_to_codes(Stream, Codes, Tail) :-
    read_string(Stream, _, String),
    format(codes(Codes, Tail), '~s', [String]).

%!  read_file_to_string(+File, -String, +Options) is det.
%   String is the text of File. Options are those of open/4.

read_file_to_string(File, String, Options) :-
    setup_call_cleanup(
        open(File, read, Stream, Options),
        read_string(Stream, _, String),
        close(Stream)).

%!  read_file_to_codes(+File, -Codes, +Options) is det.
%   Codes is the text of File. Options are those of open/4.

read_file_to_codes(File, Codes, Options) :-
    read_file_to_string(File, String, Options),
    string_codes(String, Codes).

%!  read_file_to_terms(+File, -Terms, +Options) is det.
%   Terms is the list of the clauses in File. Options are those of open/4 and read_term/3.

read_file_to_terms(File, Terms, Options) :-
    setup_call_cleanup(
        open(File, read, Stream, Options),
        stream_terms(Stream, Options, Terms),
        close(Stream)).

stream_terms(Stream, Options, Terms) :-
    read_term(Stream, Term, Options),
    (   Term == end_of_file
    ->  Terms = []
    ;   Terms = [Term|Rest],
        stream_terms(Stream, Options, Rest)
    ).

%!  readln(-Words) is det.
%   Reads a line as a list of words, numbers and punctuation marks.

readln(Words) :-
    read_line_to_codes(current_input, Line),
    (   Line == end_of_file
    ->  Words = [end_of_file]
    ;   words(Line, Words)
    ).

words([], []).
words([Code|Codes], Words) :-
    (   code_type(Code, space)
    ->  words(Codes, Words)
    ;   code_type(Code, csym)
    ->  rest_of_word(Codes, Letters, Rest),
        name(Word, [Code|Letters]),
        Words = [Word|Later],
        words(Rest, Later)
    ;   char_code(Mark, Code),
        Words = [Mark|Later],
        words(Codes, Later)
    ).

rest_of_word([Code|Codes], [Code|Letters], Rest) :-
    code_type(Code, csym),
    !,
    rest_of_word(Codes, Letters, Rest).
rest_of_word(Rest, [], Rest).
