% Atoms, strings and characters.

case(atom_length(hello, N), N == 5).
case(atom_length('', N), N == 0).
case(atom_length('λόγος', N), N == 5).
case(atom_length(123, N), N == 3).
case(atom_length(_, _), error(instantiation_error)).
case(atom_length(f(a), _), error(type_error(_, f(a)))).
case(atom_length(a, b), error(type_error(integer, b))).
case(atom_concat(ab, cd, X), det(X == abcd)).
case(atom_concat(X, cd, abcd), det(X == ab)).
case(atom_concat(ab, X, abcd), det(X == cd)).
case(atom_concat(a, 1, X), X == a1).
case(atom_concat(X, Y, ab), all(X+Y, [''+ab, a+b, ab+''])).
case(atom_concat(a, _, _), error(instantiation_error)).
case(atom_concat(f(a), b, _), error(type_error(_, f(a)))).
case(sub_atom(abracadabra, 0, 5, _, S), det(S == abrac)).
case(sub_atom(abracadabra, _, 5, 0, S), S == dabra).
case(sub_atom(abracadabra, 3, L, 3, S), L-S == 5-acada).
case(sub_atom(abracadabra, B, 2, A, ab), all(B-A, [0-9, 7-2])).
case(sub_atom(aaa, B, _, _, aa), all(B, [0, 1])).
case(sub_atom(ab, _, _, _, S), all(S, ['', a, ab, '', b, ''])).
case(sub_atom('Bartók', 4, 2, _, S), S == 'ók').
case(sub_atom(abc, 4, _, _, _), fails).
case(sub_atom(_, 3, 2, _, _), error(instantiation_error)).
case(sub_atom(abc, a, _, _, _), error(type_error(integer, a))).
case(atom_chars(abc, L), L == [a, b, c]).
case(atom_chars(X, ['1', '2']), X == '12').
case(atom_chars(12, L), L == ['1', '2']).
case(atom_chars(_, [a|_]), error(instantiation_error)).
case(atom_chars(_, [a, _]), error(instantiation_error)).
case(atom_chars(_, [a, f(b)]), error(type_error(_, _))).
case(atom_codes(abc, L), L == [97, 98, 99]).
case(atom_codes(X, [0'a, 955]), X == 'aλ').
case(atom_codes(X, "text"), X == text).
case(atom_codes(_, _), error(instantiation_error)).
case(char_code(a, X), X == 97).
case(char_code(X, 99), X == c).
case(char_code(_, _), error(instantiation_error)).
case(char_code(ab, _), error(type_error(character, ab))).
case(char_code(_, -1), error(_)).
case(number_chars(X, [' ', '1', '2']), X == 12).
case(number_chars(X, [-, '2', '.', '5']), X == -2.5).
case(number_chars(X, ['0', x, f]), X == 15).
case(number_chars(X, ['0', '''', a]), X == 97).
case(number_chars(3.5, L), L == ['3', '.', '5']).
case(number_chars(_, ['3', ' ']), error(syntax_error(_))).
case(number_chars(_, [a]), error(syntax_error(_))).
case(number_chars(_, _), error(instantiation_error)).
case(number_codes(X, `42`), X == 42).
case(number_codes(-7, L), L == `-7`).
case(atom_number('3.5', X), X == 3.5).
case(atom_number('0x1A', X), X == 26).
case(atom_number(abc, _), fails).
case(atom_number(X, 12), X == '12').
case(name(X, `12`), X == 12).
case(name(X, `ab`), X == ab).
case(name(ab, L), L == `ab`).
case(upcase_atom('héllo w', X), X == 'HÉLLO W').
case(downcase_atom('ABC', X), X == abc).

case(atomic_list_concat([a, 1, "s", 2.5], X), X == 'a1s2.5').
case(atomic_list_concat([a, b], ', ', X), X == 'a, b').
case(atomic_list_concat([], X), X == '').
case(atomic_list_concat(L, ',', 'a,b,,1'), L == [a, b, '', '1']).
case(atomic_list_concat([a, X], -, 'a-b'), X == b).
case(atomic_list_concat([a, _], _), error(instantiation_error)).
case(atomic_list_concat([f(a)], _), error(type_error(_, f(a)))).
case(atomic_list_concat(_, '', abc), error(_)).
case(term_to_atom(f('A', "s", [1]), X), X == 'f(\'A\',"s",[1])').
case(term_to_atom(T, 'p(X, Y, X)'), T =@= p(A, _, A)).
case(term_to_atom(_, 'p('), error(syntax_error(_))).
case(atom_to_term('p(X, Y)', T, B), T-B =@= p(P, Q)-['X' = P, 'Y' = Q]).
case(term_string(T, "a + 1"), T == a + 1).
case(term_string(f('A'), S), S == "f('A')").

case(string_concat("ab", cd, X), X == "abcd").
case(string_concat(X, Y, "a"), all(X+Y, [""+"a", "a"+""])).
case(string_length("héé", N), N == 3).
case(string_chars(X, [a, b]), X == "ab").
case(string_codes("ab", L), L == [97, 98]).
case(string_code(1, "abc", X), X == 97).
case(string_code(4, "abc", _), fails).
case(string_to_atom("ab", X), X == ab).
case(atom_string(42, X), X == "42").
case(atom_string(X, "42"), X == '42').
case(number_string(X, "42"), X == 42).
case(text_to_string([a, b], X), X == "ab").
case(string_upper("abc", X), X == "ABC").
case(string_lower("ABC", X), X == "abc").
case(sub_string("hello world", 6, 5, _, X), X == "world").
case(sub_string("abab", B, _, _, "ab"), all(B, [0, 2])).
case(split_string("a,b,,c", ",", "", L), L == ["a", "b", "", "c"]).
case(split_string("a, b ; c", ",;", " ", L), L == ["a", "b", "c"]).
case(split_string("  padded  ", "", " ", L), L == ["padded"]).
case(split_string("/a//b/", "/", "", L), L == ["", "a", "", "b", ""]).
case(normalize_space(atom(X), "  a   b "), X == 'a b').

case(char_type(a, alpha), true).
case(char_type('_', csym), true).
case(char_type('7', digit(W)), W == 7).
case(char_type(f, xdigit(W)), W == 15).
case(char_type('A', upper(L)), L == a).
case(char_type(a, lower(U)), U == 'A').
case(char_type(X, upper(a)), X == 'A').
case(char_type(' ', space), true).
case(char_type(!, punct), true).
case(char_type(a, digit), fails).
case(char_type(X, digit(5)), X == '5').
case(code_type(0'a, alnum), true).
case(code_type(0'7, digit(W)), W == 7).
case(char_type(X, digit), all(X, ['0', '1', '2', '3', '4', '5', '6', '7', '8', '9'])).
case(char_type('(', paren(X)), det(X == ')')).
case(code_type(0'a, lower(X)), X == 0'A).
case(code_type(-1, alpha), fails).
case(char_type(a, colour), error(type_error(char_type, colour))).

case(sub_atom('éaéa', B, _, A, a), all(B-A, [1-2, 3-0])).
case(sub_atom('éab', _, _, 1, S), all(S, ['éa', a, ''])).
case(sub_atom('éab', _, 2, _, S), all(S, ['éa', ab])).
case(sub_atom(abc, B, _, _, b), all(B, [1])).
case(sub_atom(ab, B, _, _, ''), all(B, [0, 1, 2])).
case(sub_atom(abc, _, 1, _, bc), fails).
case(sub_atom(abc, N, N, N, S), all(S, [b])).
case(atom_concat(X, X, 'éé'), all(X, [é])).
case(split_string("  a  b ", " ", " ", L), L == ["a", "b"]).
case(string_lines("a\nb\n", L), L == ["a", "b"]).
case(is_digit(0'7), true).
case(is_upper(0'a), fails).
case(to_lower(0'A, X), X == 0'a).
case(sformat(S, "~w!", [a]), S == "a!").
case(read_from_chars(`f(a).`, T), T == f(a)).
case(ansi_format([bold, fg(red)], "~w", [a]), prints("a")).

% A character's atom outlives a sweep, though new atoms take over the places that were freed.
case(( \+ \+ char_code(_, 1), garbage_collect,
       findall(New, ( between(1, 50, N), atom_concat(fresh, N, New) ), _),
       char_code(Character, 1), atom_codes(Character, Codes) ),
     Codes == [1]).
case(char_code(_, -2), error(representation_error(character_code))).
