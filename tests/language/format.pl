% format/2 and its directives.

portray(secret(_)) :- write(hidden).

case(format("~2d ~2d ~0d", [5, -1234, 3]), prints("0.05 -12.34 3")).
case(format("~D ~2D ~I", [-1234567, 1234567, 1000]), prints("-1,234,567 12,345.67 1_000")).
case(format("~d", [1 + 2]), prints("3")).
case(format("~f ~2f ~0f ~2f", [1, 2.675, 2.5, 1 / 3]), prints("1.000000 2.67 2 0.33")).
case(format("~1f", [100000000000000000000001]), prints("100000000000000000000001.0")).
case(format("~e ~2e", [1.5, 1234]), prints("1.500000e+00 1.23e+03")).
case(format("~g ~g ~g", [1.5, 1.0e10, 0.00001]), prints("1.5 1e+10 1e-05")).
case((format(atom(A), "~70000f", [0.5]), atom_length(A, N)), N == 70002).
case(format("~8r ~16R ~16r", [8, 255, -255]), prints("10 FF -ff")).
case(format("~c~3c~*c", [65, 66, 2, 67]), prints("ABBBCC")).
case(format("~s ~s ~s", ["ab", `cd`, [e, f]]), prints("ab cd ef")).
case(format("~i~w~~~2n~Na~N", [a, b]), prints("b~\n\na\n")).
case(format("~k ~q", [[_, 'A' + 1], 'A']), prints("[_,+('A',1)] 'A'")).
case(format("~W", [f('A', b), [quoted(true), spacing(next_argument)]]), prints("f('A', b)")).
case(format("~w ~p ~p", [1, secret(2), 'A']), prints("1 hidden 'A'")).
case(format("~*c~@~t~5|!", [1, 0'a, write(b)]), prints("ab   !")).
case(format("~w", hello), prints("hello")).
case(format(codes(Codes, Tail), "a", []), Codes == [0'a|Tail]).

case(format("~w~6|~w", [a, b]), prints("a     b")).
case(format("~t~w~6|~w", [a, b]), prints("     ab")).
case(format("~t~w~t~7|~w", [ab, c]), prints("  ab   c")).
case(format("~`-t~5|"), prints("-----")).
case(format("~w~+~w~+~w", [a, b, c]), prints("a       b       c")).
case(format("~w~3+~w~3+~w", [abcde, b, c]), prints("abcdeb  c")).
case(format("ab~|~t~w~4+|", [x]), prints("ab   x|")).
case(format("~ta~tb~tc~11|"), prints("  a   b   c")).
case(format("abc~nd~t~w~4|", [x]), prints("abc\nd  x")).
case((write(é), format("~t~w~4|", [é])), prints("é  é")).

case(format(atom(_), "~a~a", [a]), error(format('not enough arguments'))).
case(format(atom(_), "~a", [a, b]), error(format('too many arguments'))).
case(format(atom(_), "~z", [a]), error(existence_error(format_character, z))).
case(format(atom(_), "~d", [1.0]), error(format_argument_type(d, 1.0))).
case(format(atom(_), "~a", [f(x)]), error(format_argument_type(a, f(x)))).
case(format(atom(_), "~", []), error(_)).
case(format(nowhere(_), "", []), error(type_error(output, _))).
case(print(f(secret(1), ['A', secret(2)])), prints("f(hidden,['A',hidden])")).
case(format("a~t~3+b~nc~t~3+d"), prints("a  b\nc     d")).
