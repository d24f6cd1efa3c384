% Definite clause grammars and the grammar libraries.

:- use_module(library(dcg/basics)).
:- use_module(library(dcg/high_order)).

greeting --> [hello], name.
name --> [world].
name --> [prolog].

balanced --> [].
balanced --> "(", balanced, ")", balanced.

count(N) --> [_], !, count(M), { N is M + 1 }.
count(0) --> [].

peek(X), [X] --> [X].
not_a --> \+ [a], [_].
choice(X) --> ( [a] -> { X = a } ; [b], { X = b } ; { X = none } ).
either --> [a] | [b].
twice(Rule) --> Rule, Rule.
item(X, [X|Rest], Rest).
called(X) --> call(item, X).
cut_in_braces(X) --> { member(X, [1, 2]), ! }.
cut_in_braces(3) --> [].

term_expansion(twins(Name), [twin(Name, 1), twin(Name, 2)]).

twins(romulus).

case(phrase(greeting, [hello, X]), all(X, [world, prolog])).
case(greeting([hello, world], []), true).
case(phrase(greeting, [hello, world, again], R), R == [again]).
case(phrase(balanced, `(()())`), true).
case(phrase(balanced, `(()`), fails).
case(phrase(count(N), [a, b, c]), all(N, [3])).
case(phrase(peek(X), [a, b], R), X-R == a-[a, b]).
case(phrase(not_a, [b]), true).
case(phrase(not_a, [a]), fails).
case(phrase(choice(X), [b], _), all(X, [b, none])).
case(phrase(choice(X), [a], _), all(X, [a])).
case(phrase(either, L), all(L, [[a], [b]])).
case(phrase(twice([a]), L), L == [a, a]).
case(phrase(called(X), [z]), X == z).
case(phrase(cut_in_braces(X), []), all(X, [1])).
case(phrase(([a], ([b] ; [c])), L), all(L, [[a, b], [a, c]])).
case(phrase([], []), true).
case(phrase(_, []), error(instantiation_error)).
case(phrase(1, []), error(type_error(callable, 1))).
case(phrase(greeting, hello), error(type_error(list, hello))).
case(expand_term(fact, T), T == fact).
case(twin(romulus, N), all(N, [1, 2])).

case(phrase((blanks, integer(X), blanks), ` -12 `), X == -12).
case(phrase(number(X), `1.5e3x`, R), X-R == 1500.0-`x`).
case(phrase(number(X), `12.`, R), X-R == 12-`.`).
case(phrase(digits(D), `12a`, _), all(D, [`12`])).
case(phrase(xinteger(X), `fF`), X == 255).
case(phrase((string(S), ",", remainder(_)), `a,b,c`), all(S, [`a`, `a,b`])).
case(phrase(string_without(",", S), `a,b`, _), S == `a`).
case(phrase((nonblanks(W), whites, eol), `word \n`), W == `word`).
case(phrase((atom(a), integer(1)), L), L == `a1`).
case(phrase(sequence(integer, `,`, L), `1,2,3`), L == [1, 2, 3]).
case(phrase(sequence(`[`, digit, `,`, `]`, L), `[]`), L == []).
case(phrase(optional(integer(X), { X = 0 }), []), X == 0).
case(phrase(foreach(member(X, [1, 2]), integer(X), `,`), L), L == `1,2`).

case(phrase(sequence(string, `,`, Items), `b,b`), all(Items, [[`b`, `b`]])).
case(phrase(sequence(digit, `,`, Items), `1,2x`, Rest), all(Items-Rest, [`12`-`x`])).
case(phrase(sequence(digit, `,`, `12`), Text), all(Text, [`1,2`])).
case(phrase(sequence(digit, `,`, _), `1,`, _), fails).
