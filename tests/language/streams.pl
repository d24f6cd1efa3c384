% Streams, over strings and over temporary files.

reading(Text, In, Goal) :-
    setup_call_cleanup(open_string(Text, In), Goal, close(In)).

% Write makes a file through Out, and then Read reads it through In.
through_file(Options, Out, Write, In, Read) :-
    tmp_file(case, File),
    setup_call_cleanup(open(File, write, Out, Options), Write, close(Out)),
    open(File, read, In, Options),
    call_cleanup(once(Read), ( close(In), delete_file(File) )).

reading_file(Text, Options, In, Read) :-
    through_file(Options, Out, write(Out, Text), In, Read).

case(reading("ab", S, (get_char(S, A), peek_char(S, B), get_char(S, C))), [A, B, C] == [a, b, b]).
case(reading("", S, get_char(S, C)), C == end_of_file).
case(reading("a", S, (peek_code(S, A), get_code(S, B), get_code(S, C))), [A, B, C] == [97, 97, -1]).
case(reading("a", S, (\+ at_end_of_stream(S), get_char(S, _), at_end_of_stream(S))), true).
case(reading("a. f(X).", S, (read(S, A), read(S, B), read(S, C))), A-B-C =@= a-f(_)-end_of_file).
case(reading("a b. c.", S, (catch(read(S, _), error(_, _), true), read(S, T))), T == c).
case(reading("f(a", S, read(S, _)), error(syntax_error(_))).
case(reading("f(X, _, Y, X).", S, read_term(S, f(A, B, C, _), [variables(V)])), V == [A, B, C]).
case(reading("f(X, _, X).", S, read_term(S, f(A, _, _), [variable_names(V)])), V == ['X' = A]).
case(reading("f(X, Y, X).", S, read_term(S, f(_, B, _), [singletons(V)])), V == ['Y' = B]).
case(reading("one\r\ntwo", S, read_line_to_string(S, L)), L == "one").
case(reading("", S, read_line_to_string(S, L)), L == end_of_file).
case(reading("ab\n", S, read_line_to_codes(S, L)), L == `ab`).
case(reading("ab\nc", S, read_stream_to_codes(S, L)), L == `ab\nc`).
case(reading("abc", S, read_string(S, 2, X)), X == "ab").
case(reading("a", S, put_char(S, a)), error(permission_error(output, stream, _))).

case(through_file([], O, format(O, "~q.~n", ['é a']), I, read(I, T)), T == 'é a').
case(through_file([type(binary)], O, put_byte(O, 200), I, (peek_byte(I, A), get_byte(I, B))),
     A-B == 200-200).
case(through_file([type(binary)], _, true, I, get_byte(I, B)), B == -1).
case(through_file([type(binary)], O, put_byte(O, 256), _, true), error(type_error(_, 256))).
case(reading_file(a, [alias(source)], _, get_char(source, C)), C == a).
case(reading_file(a, [], S, stream_property(S, mode(M))), M == read).
case(reading_file(a, [], S, stream_property(S, input)), true).
case(reading_file(a, [], S, stream_property(S, file_name(F))), atom(F)).
case(reading_file(a, [], S, stream_property(S, end_of_stream(E))), E == not).
case(reading_file('', [eof_action(error)], S, (get_char(S, _), get_char(S, _))),
     error(permission_error(input, past_end_of_stream, _))).
case(reading_file('', [eof_action(eof_code)], S, (get_code(S, _), get_code(S, C))), C == -1).
case(reading_file(abc, [], S, ( get_char(S, _),
                                stream_property(S, position(P)),
                                get_char(S, _),
                                set_stream_position(S, P),
                                get_char(S, C)
                              )),
     C == b).
case(reading("x.", S, (current_input(Old), set_input(S), read(T), set_input(Old))), T == x).
case(( tmp_file(case, F),
       tell(F), write('a.\n'), told,
       open(F, append, S), write(S, 'b.\n'), close(S),
       see(F), read(A), read(B), seen,
       delete_file(F)
     ),
     A-B == a-b).

case(open(_, read, _), error(instantiation_error)).
case(open(f, _, _), error(instantiation_error)).
case(open(f, 1, _), error(type_error(atom, 1))).
case(open(f, peruse, _), error(domain_error(io_mode, peruse))).
case(open('no/such/file', read, _), error(existence_error(source_sink, 'no/such/file'))).
case(open(f(x), read, _), error(_)).
case(close(_), error(instantiation_error)).
case(close(nowhere), error(existence_error(stream, nowhere))).
case((open_string("", S), close(S), get_char(S, _)), error(existence_error(stream, _))).
case(write(f(x), a), error(domain_error(stream_or_alias, f(x)))).
case(get_char(user_output, _), error(permission_error(input, stream, user_output))).
case(set_output(user_input), error(permission_error(output, stream, user_input))).
case(put_char(_), error(instantiation_error)).
case(put_char(ab), error(type_error(character, ab))).
case(nl(_), error(instantiation_error)).
case(stream_property(S, alias(user_error)), stream_property(S, output)).
case((current_output(S), put_code(S, 0'a), flush_output(S)), prints("a")).
case(with_output_to(atom(A), (write(a), with_output_to(atom(_), write(b)), write(c))), A == ac).
case((catch(with_output_to(atom(_), throw(a)), a, true), write(b)), prints("b")).
case(reading("Hi, 12 men?\n", S, (current_input(Old), set_input(S), readln(L), set_input(Old))),
     L == ['Hi', ',', 12, men, ?]).
case(reading("ab", S, phrase_from_stream(("a", [X]), S)), X == 0'b).

case(maplist(directory_file_path, [a, 'a/', a, '.'], [b, b, '/b', b], L),
     L == ['a/b', 'a/b', '/b', b]).
case(directory_file_path(D, F, 'a/b/c.pl'), D-F == 'a/b'-'c.pl').
case(directory_file_path(a, F, 'a/b/c.pl'), F == 'b/c.pl').
case(working_directory(_, nowhere), error(existence_error(directory, nowhere))).
case((working_directory(Old, tests), exists_file('case_runner.pl'), working_directory(_, Old)),
     exists_file('Cargo.toml')).
