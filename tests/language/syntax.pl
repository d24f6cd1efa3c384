% Reading and writing terms, and operators.

:- op(700, xfx, likes).
:- op(200, xf, factorial).
:- op(9, fy, very).

reads(Text, Term) :-
    term_string(Term, Text).

case(reads("1 + 2 * 3 - 4", T), T == -(+(1, *(2, 3)), 4)).
case(reads("2 ^ 3 ^ 4", T), T == ^(2, ^(3, 4))).
case(reads("a :- b, c ; d -> e", T), T == :-(a, ;(','(b, c), ->(d, e)))).
case(reads("- 1", T), T == -(1)).
case(reads("-(1)", T), compound(T)).
case(reads("1 -1", T), T == -(1, 1)).
case(reads("- - a", T), T == -(-(a))).
case(reads("\\+ (a, b)", T), T == \+(','(a, b))).
case(reads("f(+, -)", T), T =.. [f, +, -]).
case(reads("[a, b|[c]]", T), T == [a, b, c]).
case(reads("{a, b}", T), T == {}(','(a, b))).
case(reads("f(X, _, _, X)", T), T =@= f(A, _, _, A)).
case(reads("a /* block */ + % line\n b", T), T == a + b).
case(reads("[0b101, 0o17, 0xff, 36'z, 0'a, 0''', 0'\\n]", T), T == [5, 15, 255, 35, 97, 39, 10]).
case(reads("[1.5e3, 1.0E-2, 1e2, 1_000]", T), T == [1500.0, 0.01, 100.0, 1000]).
case(reads("'it''s \\x41\\ \\101\\ \\u00e9'", T), T == 'it\'s A A é').
case(reads("`ab`", T), T == [97, 98]).
case(reads("\"ab\"", T), string(T)).
case(reads("éa(Éb)", T), T =@= éa(_)).
case(reads("tom likes very very big", T), T == likes(tom, very(very(big)))).
case(reads("3 factorial", T), T == factorial(3)).
case(reads("a = b = c", _), error(syntax_error(_))).
case(reads("f (a)", _), error(syntax_error(_))).
case(reads("f(a,)", _), error(syntax_error(_))).
case(reads("[a|b|c]", _), error(syntax_error(_))).
case(reads("a b", _), error(syntax_error(_))).
case(reads("'open", _), error(syntax_error(_))).
case(reads("'\\q'", _), error(syntax_error(_))).

case(write(['A b', "s", 1.0, f(x, y)]), prints("[A b,s,1.0,f(x,y)]")).
case(writeq(['A', a, 'a b', '', [], {}, ',', '|', ;, !]),
     prints("['A',a,'a b','',[],{},',','|',;,!]")).
case(writeq('a\nb\\c\'d'), prints("'a\\nb\\\\c\\'d'")).
case(writeq("a\"b"), prints("\"a\\\"b\"")).
case(writeq([a|b]), prints("[a|b]")).
case(writeq({a, b}), prints("{a,b}")).
case(writeq((1 + 2) * 3 - (4 - 5)), prints("(1+2)*3-(4-5)")).
case(writeq((a :- b, c ; d -> e)), prints("a:-b,c;d->e")).
case(writeq(f((a, b), (c :- d))), prints("f((a,b),(c:-d))")).
case(writeq([-(1), -(-(1)), -(a), -(-(a)), 1 - -1]), prints("[- 1,- - 1,-a,- -a,1- -1]")).
case(writeq(-(1 + 2)), prints("- (1+2)")).
case(writeq(\+ (a, b)), prints("\\+ (a,b)")).
case(writeq(1 is 2 mod 3), prints("1 is 2 mod 3")).
case(writeq(a = \+), prints("a=(\\+)")).
case(writeq(f(+, [-])), prints("f(+,[-])")).
case(writeq(a:b:c), prints("a:b:c")).
case(writeq(likes(tom, very(big))), prints("tom likes very big")).
case(writeq([1.0e10, 1.0e22, -0.0, 1.0e-7]), prints("[10000000000.0,1.0e+22,-0.0,1.0e-7]")).
case(writeq(['$VAR'(1), '$VAR'(27)]), prints("[B,B1]")).
case(print('A b'), prints("'A b'")).
case(write_canonical([a + 'B', "s"]), prints("[+(a,'B'),\"s\"]")).
case(write_canonical(f(X, _, X)), prints("f(A,_,A)")).
case(write_term(1 + 2, [ignore_ops(true)]), prints("+(1,2)")).
case(write_term('$VAR'(1), [quoted(true)]), prints("'$VAR'(1)")).
case(write_term(f(X), [variable_names(['Name' = X])]), prints("f(Name)")).
case(write_term(f(a, [b, c]), [spacing(next_argument)]), prints("f(a, [b, c])")).
case(write_term([1, 2, 3, 4, 5], [max_depth(3)]), prints("[1,2|...]")).
case(write_term(a, _), error(instantiation_error)).
case(write_term(a, [quoted(_)]), error(_)).
case(write_term(a, foo), error(type_error(list, foo))).

case(current_op(P, T, mod), all(P-T, [400-yfx])).
case(setof(P-T, current_op(P, T, -), L), L == [200-fy, 500-yfx]).
case((op(200, xfy, [aa, bb]), reads("1 aa 2 bb 3", T)), T == aa(1, bb(2, 3))).
case((op(200, xfy, cc), op(0, xfy, cc), current_op(_, _, cc)), fails).
case(op(_, xfx, a), error(instantiation_error)).
case(op(max, xfx, a), error(type_error(integer, max))).
case(op(1201, xfx, a), error(domain_error(operator_priority, 1201))).
case(op(200, yfy, a), error(domain_error(operator_specifier, yfy))).
case(op(200, xfx, 0), error(type_error(_, 0))).
case(op(200, xfx, ','), error(permission_error(modify, operator, ','))).
case(op(200, xfx, '|'), error(permission_error(create, operator, '|'))).
case(current_op(1201, _, _), error(_)).
case(current_op(_, yfy, _), error(domain_error(operator_specifier, yfy))).
case(current_char_conversion(a, X), X == a).

case(format("~w ~q ~a ~p", ['A', 'A', 'A', 'A']), prints("A 'A' A 'A'")).
case(format("~w", hello), prints("hello")).
case(format('no arguments~n'), prints("no arguments\n")).
case(format("~d ~2d ~D", [42, 314, 1234567]), prints("42 3.14 1,234,567")).
case(format("~2f ~0f ~1f ~3e", [3.14159, 2.7, 2, 1500.0]), prints("3.14 3 2.0 1.500e+03")).
case(format("~2r ~16r ~16R", [5, 255, 255]), prints("101 ff FF")).
case(format("~s ~c~3c ~~ ~i~w", [`ab`, 0'x, 0'y, no, yes]), prints("ab xyyy ~ yes")).
case(format("~*c", [3, 0'-]), prints("---")).
case(format("~w~t~6|~w", [ab, c]), prints("ab    c")).
case(format("~t~w~6|", [ab]), prints("    ab")).
case(format("~t~w~t~6|~w", [ab, c]), prints("  ab  c")).
case(format("~w~t~4+~w~t~4+~w", [a, b, c]), prints("a   b   c")).
case(format("~`-t~8|"), prints("--------")).
case(format("~`0t~d~3|", [7]), prints("007")).
case(format("a~Nb~2n"), prints("a\nb\n\n")).
case(format(atom(A), "~w-~w", [a, b]), A == 'a-b').
case(format(codes(C), "~w", [ab]), C == `ab`).
case(format(atom(_), "~w ~w", [a]), error(format(_))).
case(format(atom(_), "~w", [a, b]), error(format(_))).
case(format(atom(_), "~d", [a]), error(_)).
case((tab(2), put_char(a), nl, writeln(b)), prints("  a\nb\n")).
case(writef('%w and %d%5r\\n', [a, 'B', c]), prints("a and 'B'    c\n")).
case(term_to_atom(T, 'go() :- stop( )'), T == (go :- stop)).
case(term_to_atom(T, '\'a\\\n   b\''), T == ab).

case(setup_call_cleanup(op(200, fy, 'my op'),
                        forall(member(Term, ['my op'(a), 'my op'(-a), 'my op'('B'), 'my op'-1]),
                               (term_to_atom(Term, Text), term_to_atom(Read, Text), Read == Term)),
                        op(0, fy, 'my op')),
     true).
case(term_to_atom(Pair, '\'-\'-minus'), Pair == (-)-minus).
