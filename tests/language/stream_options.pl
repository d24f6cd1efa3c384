% An option of input or output is honoured, or else refused.

% Write makes File through Out, and then Read looks at it.
with_file(Options, Out, Write, File, Read) :-
    tmp_file(case, File),
    call_cleanup(( setup_call_cleanup(open(File, write, Out, Options), Write, close(Out)),
                   once(Read)
                 ),
                 delete_file(File)).

bytes_written(Options, Text, Bytes) :-
    with_file(Options, Out, write(Out, Text), File, read_file_to_codes(File, Bytes, [type(binary)])).

% In reads a file of Bytes.
over_bytes(Bytes, Options, In, Read) :-
    with_file([type(binary)], Out, maplist(put_byte(Out), Bytes), File,
              setup_call_cleanup(open(File, read, In, Options), Read, close(In))).

written(Term, Options, Text) :-
    with_output_to(atom(Text), write_term(Term, Options)).

portray(secret(_)) :-
    write(hidden).

case(term_string(_, "f(x)", [subterm_positions(_)]), error(domain_error(read_option, _))).
case(term_string(_, "a % b", [comments(_)]), error(domain_error(read_option, _))).
case(term_string(_, "A", [var_prefix(true)]), error(domain_error(read_option, _))).
case(term_string(_, "a", [unheard_of(_)]), error(domain_error(read_option, _))).
case(term_string(T, "a", [var_prefix(false), cycles(false), unheard_of(1)]), T == a).
case(term_string(_, "a", [quasi_quotations(Q)]), Q == []).
case(term_string(T, "\"a\"", [module(lists), double_quotes(codes)]), T == [97]).
case(term_string(_, "a b", [syntax_errors(quiet)]), fails).
case(term_string(_, "a", [syntax_errors(loud)]), error(domain_error(syntax_errors, loud))).
case((open_string("% first\n  a.", S), read_term(S, _, [term_position(P)])),
     P == '$stream_position'(10, 2, 2, 10)).
case(with_file([], Out, write(Out, 'p("a").'), F, read_file_to_terms(F, Ts, [double_quotes(codes)])),
     Ts == [p([97])]).

case(written([a, b|c], [dotlists(true)], T), T == '.(a,.(b,c))').
case(written([a], [no_lists(true), quoted(true)], T), T == '\'[|]\'(a,[])').
case(written(a, [partial(true)], _), error(domain_error(write_option, partial(true)))).
case(written([a], [no_lists(false), cycles(true), attributes(portray)], T), T == '[a]').
case((freeze(X, true), written(X, [attributes(write)], _)), error(domain_error(write_option, _))).
case(written(f(secret(1), 'A', X), [portray(true), quoted(true), variable_names(['V' = X])], T),
     T == 'f(hidden,\'A\',V)').
case(written(secret(1), [portray(false)], T), T == 'secret(1)').
case(format(atom(_), '~W', [secret(1), [portray(true)]]), error(domain_error(write_option, _))).
case(term_string(a, S, [fullstop(true), nl(true)]), S == "a.\n").

case(bytes_written([bom(true)], a, Bytes), Bytes == [0xef, 0xbb, 0xbf, 97]).
case(bytes_written([encoding(iso_latin_1)], é, Bytes), Bytes == [233]).
case(bytes_written([encoding(ascii)], é, _), error(representation_error(encoding))).
case(bytes_written([newline(dos)], a, _), error(domain_error(stream_option, newline(dos)))).
case(over_bytes([0xef, 0xbb, 0xbf, 97], [], In, get_code(In, C)), C == 97).
case(over_bytes([0xef, 0xbb, 0xbf, 97], [bom(false)], In, get_code(In, C)), C == 0xfeff).
case(over_bytes([0xc3, 0xa9], [], In, (set_stream(In, encoding(octet)), get_code(In, C))), C == 0xc3).
case(over_bytes([0xc3, 0xa9], [encoding(octet)], In, (set_stream(In, type(text)), get_code(In, C))),
     C == 0xe9).
case(over_bytes([97, 0xc3, 0xa9], [], In, (get_char(In, _), set_stream(In, type(binary)))),
     error(permission_error(set_encoding, stream, _))).
case(with_file([buffer(line)], Out, (write(Out, 'a\n'), size_file(F, Size)), F, true), Size == 2).
case(with_file([alias(one), alias(two)], _, (write(one, a), write(two, b)), F, size_file(F, Size)),
     Size == 2).
case((open_null_stream(S), set_stream(S, line_position(3)), line_position(S, Column)), Column == 3).
case((open_null_stream(S), set_stream(S, timeout(1))), error(domain_error(stream_property, _))).
