use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

fn setting() -> (Heap, Syntax) {
    let mut heap = Heap::default();
    let syntax = Syntax::new(&mut heap.atoms);
    (heap, syntax)
}

fn written(term: Cell, heap: &Heap, syntax: &Syntax, options: &WriteOptions) -> String {
    let mut out = String::new();
    write_term(&mut out, term, heap, syntax, options);
    out
}

fn rewritten(text: &str) -> String {
    let (mut heap, syntax) = setting();
    let parsed = read_whole(text, &mut heap, &syntax).unwrap_or_else(|e| panic!("{text}: {e:?}"));
    written(parsed.term, &heap, &syntax, &WriteOptions::quoted())
}

/// Each clause of a program as it is written back, or its error as `underlined: message`.
fn loaded(text: &str) -> Vec<String> {
    let (mut heap, syntax) = setting();
    let mut position = 0;
    let mut results = Vec::new();
    loop {
        let before = position;
        results.push(match read_clause(text, &mut position, &mut heap, &syntax) {
            Ok(None) => return results,
            Ok(Some(parsed)) => written(parsed.term, &heap, &syntax, &WriteOptions::quoted()),
            Err(error) => format!("{}: {}", &text[error.span.range()], error.message),
        });
        assert!(position > before, "no progress in {text:?}");
    }
}

#[test]
fn terms_in_standard_form_are_written_as_they_were_read() {
    let terms = r#"- 1  - - 1  - -1  -a  - -a  - (-)  \+a  \+ (a,b)  - (a+b)  1- -1  1*(2+3)
        2-(3-4)  1-2-3  a:b:c  a:-b,c;d->e  f(:-,a)  f((a:-b))  f((a,b))  [a=b,(c:-d),-]  [-|-]
        (- 2)^2  - 2^2  -2^2  2** -1  a mod b  (a,b)mod(c,d)  a rem (b+c)  f(x)is'A'  (-)-(-)
        {a,b}  - {a}  -[1]  {}(a,b)  :-dynamic a/1  a|b  f('|',',',;)  'hello world'  'it\'s'
        'a\nb\\'  '\x0\'  "a\"b'c"  ''  '/*'  '.'  é  'É'  日本  ∀  1.0e+15  0.0001  1.0e-5
        -0.0  1.0e+100  100000000000000.0
        1.0Inf  -1.0Inf  1.5NaN  123456789012345678901234567890  -9223372036854775808  a=(\+)"#;
    for text in terms.lines().flat_map(|line| line.trim().split("  ")) {
        assert_eq!(rewritten(text), text);
    }
}

#[test]
fn other_spellings_are_read_too() {
    for (text, expected) in [
        ("[0'a, 0' , 0''', 0'\\n, 0'é]", "[97,32,39,10,233]"),
        ("[0xff, 0o17, 0b11, 36'z, 1_000, 1e3]", "[255,15,3,35,1000,1000.0]"),
        ("'it''s \\x41\\\\101\\\\u0041 \\c\n   b\\\nc'", "'it\\'s AAA bc'"),
        ("`ab`", "[97,98]"),
        ("'[|]'(a, '.'(b, [ ]))", "[a,b]"),
        ("f(a :- b, - , dynamic c)", "f((a:-b),-,(dynamic c))"),
        ("- = a", "(-)=a"),
        ("dynamic mod/2", "dynamic (mod)/2"),
        ("\\+ =(a, b)", "\\+a=b"),
        ("'$VAR'(27) /* c */ . % d", "B1"),
        ("\u{feff}a\u{a0}:-\r\n b.", "a:-b"),
        ("#!/usr/bin/env gridlog\na.", "a"),
    ] {
        assert_eq!(rewritten(text), expected);
    }
}

#[test]
fn slips_are_named_and_the_next_clause_is_kept() {
    for (text, expected) in [
        ("a(1)\n", "): a full stop is missing here"),
        ("a :- b\n", "b: a full stop is missing here"),
        ("a :-\n  b\n  c.\n", "b: a comma is missing here"),
        ("a :-\nb\nc.\n", "b: a comma is missing here"),
        ("a :-\n  b\n  \\+ c.\n", "b: a comma is missing here"),
        ("a :- b,\n", ",: this `,` should be a full stop"),
        ("# it's mine.\n", "#: `#` does not start a comment in Prolog"),
        ("// so, then\n", "//: `//` does not start a comment in Prolog"),
        ("a :- b, # it's\n c.\n", "#: `#` does not start a comment in Prolog"),
        ("a (1).\n", " (: there is a space between `a` and its `(`"),
        ("A(1).\n", "A: `A` is a variable, so it cannot take arguments"),
        ("a('b).\n", "': this ' is not closed on its line"),
        ("a(\"b).\n", "\": this \" is not closed on its line"),
        ("a(b.\n", "a(: this `a(` is never closed"),
        ("a([b).\n", "[: this `[` is never closed"),
        ("a(b)).\n", "): this `)` has no opening bracket"),
        ("a(‘b’).\n", "‘: `‘` is a curly quote"),
        ("a :- 1 <= 2.\n", "<=: `<=` is not an operator"),
        ("a :- 1 != 2.\n", "!=: `!=` is not an operator"),
        ("a :- 1 < 2 < 3.\n", "<: `<` cannot follow `<` without brackets"),
        ("a :- b, .\n", ",: a term is missing after `,`"),
        ("a :- b..\n", "..: `..` is not an operator"),
        ("a([b|c,d]).\n", ",: only one term may follow the `|` of a list"),
        ("a('\\q').\n", "\\q: `\\q` is not an escape sequence"),
    ] {
        let program = format!("{text}z :- 'Y'.\n");
        assert_eq!(loaded(&program), [expected, "z:-'Y'"], "{text}");
    }
}

#[test]
fn subterms_and_variables_keep_their_places() {
    let (mut heap, syntax) = setting();
    let text = "p(X, _) :- (q([X, Y])).";
    let parsed = read_whole(text, &mut heap, &syntax).unwrap();
    let parts = |term| -> Vec<&str> {
        (heap.arg_addresses(term))
            .map(|address| &text[parsed.layout.span_at(address).unwrap().range()])
            .collect()
    };
    assert_eq!(parts(parsed.term), ["p(X, _)", "(q([X, Y]))"]);
    assert_eq!(parts(heap.arg(heap.arg(parsed.term, 1), 0)), ["X", "Y]"]);
    let counts = parsed.variables.iter().map(|v| (&*v.name, v.occurrences));
    assert_eq!(counts.collect::<Vec<_>>(), [("X", 2), ("Y", 1)]);
}

#[test]
fn a_clause_ends_only_at_a_real_full_stop() {
    assert_eq!(clause_end("a. b."), Some(2));
    for text in ["a", "'a. ", "/* a. ", "% a. ", "X = 0'. ", "X =.. "] {
        assert_eq!(clause_end(text), None, "{text}");
    }
}

#[test]
fn deep_terms_long_lists_and_huge_tokens_survive_a_round_trip() {
    let size = 200_000;
    for text in [
        format!("{}a{}", "f(".repeat(size), ")".repeat(size)),
        format!("{}{}", "[".repeat(size), "]".repeat(size)),
        format!("[{}1]", "1,".repeat(size)),
        format!("{}a", "a,".repeat(size)),
        format!("{}a", "a-".repeat(size)),
        "a".repeat(10_000_000),
        "123456789".repeat(2000),
    ] {
        assert!(rewritten(&text) == text);
    }
}

#[test]
fn a_cyclic_term_is_written_with_its_equations() {
    let (mut heap, syntax) = setting();
    let parsed = read_whole("[a, b | T]", &mut heap, &syntax).unwrap();
    heap.unify(parsed.variables[0].cell, parsed.term);
    let mut options = WriteOptions::default();
    assert_eq!(written(parsed.term, &heap, &syntax, &options), "@(S_1,[S_1=[a,b|S_1]])");
    options.variable_names.push((parsed.term, "L".into()));
    assert_eq!(written(parsed.term, &heap, &syntax, &options), "[a,b|L]");
}

/// A term as text in functional notation, over names that tempt the writer to drop a space.
fn awkward_term() -> impl Strategy<Value = String> {
    let names = r"- + * ^ \+ = :- , | ; mod is dynamic $ [] {} . a é A ! # /* \ 0 post pre";
    let name = prop_oneof![
        9 => prop::sample::select(names.split(' ').collect::<Vec<_>>()).prop_map(String::from),
        1 => ".{0,3}",
    ];
    let quote = |text: String, quote| {
        let mut out = String::new();
        escape::write_quoted(&mut out, &text, quote);
        out
    };
    let atom = name.clone().prop_map(move |text| quote(text, '\''));
    let leaf = prop_oneof![
        4 => atom.clone(),
        1 => name.prop_map(move |text| quote(text, '"')),
        2 => (-2..3).prop_map(|n: i32| n.to_string()),
        1 => any::<i128>().prop_map(|n| n.to_string()),
        1 => prop::num::f64::NORMAL.prop_map(|x| format!("{x:e}")),
    ];
    leaf.prop_recursive(5, 24, 2, move |inner| {
        (atom.clone(), prop::collection::vec(inner, 1..3))
            .prop_map(|(name, args)| format!("{name}({})", args.join(",")))
    })
}

proptest! {
    #![proptest_config(Config {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn what_writeq_writes_reads_back_as_the_same_term(text in awkward_term()) {
        let (mut heap, mut syntax) = setting();
        for (priority, kind, name) in [(150, "yf", "post"), (650, "fy", "pre"), (300, "xfy", "A")] {
            let (kind, name) = (heap.atom(kind), heap.atom(name));
            syntax.operators.define(&mut heap, Cell::int(priority), kind, name).unwrap();
        }
        let term = read_whole(&text, &mut heap, &syntax).unwrap().term;
        let text = written(term, &heap, &syntax, &WriteOptions::quoted());
        let again = read_whole(&text, &mut heap, &syntax);
        prop_assert!(again.is_ok_and(|again| heap.identical(term, again.term)), "{text}");
    }

    #[test]
    fn any_text_is_read_to_its_end_without_a_panic(
        text in r#"([-a-cX_0-2(){}\[\]|,.'"`\\%#/*:=é‘ \n]|:-|0'|\. |\PC){0,30}"#
    ) {
        prop_assert!(loaded(&text).len() <= text.len());
    }
}
