//! Generates a whole program that loads without an error, and runs it. Its few predicates and
//! variables meet often, so that indexing, cuts, destructive assignment, the database, coroutines,
//! constraints and tabling get in each other's way.
//!
//! With `SHOW_PROGRAM` set, it prints the program that an input stands for.

#![no_main]

mod reused;

use std::time::Duration;

use gridlog::{Limits, Severity};
use libfuzzer_sys::arbitrary::Unstructured;

/// Loads the libraries once, and wipes out what the last program has left.
const SETTING: &str = "
    :- use_module(library(clpfd)).
    :- use_module(library(aggregate)), use_module(library(apply)), use_module(library(lists)).
    :- dif(X, Y), freeze(X, true), when(ground(Y), true), copy_term(X, _, _), chain([], #<).
    :- dynamic d/2.

    try(Goal) :- catch(Goal, _, true).
    start_afresh :- retractall(d(_, _)), abolish_all_tables, nb_setval(key, f(0)).
";

/// A predicate mostly calls those before it, so that most programs end.
const PREDICATES: [(&str, usize); 5] = [("p", 1), ("q", 2), ("t", 2), ("r", 3), ("s", 2)];

/// A kind of text, as its alternatives. In one, `@` and a letter stand for a part: see `part`.
type Forms = &'static [&'static str];

const TABLINGS: Forms =
    &["", ":- table t/2.", ":- table t/2, q/2.", ":- table t(_, max).", ":- dynamic q/2."];

const VARIABLES: Forms = &["A", "B", "C", "A", "B", "D", "E", "_"];
const INTEGERS: Forms =
    &["0", "1", "2", "3", "1", "2", "-1", "70", "1152921504606846975", "36893488147419103232"];

/// In these and the next few, the first `LEAVES` alternatives have no part of their own kind.
const LEAVES: usize = 8;

#[rustfmt::skip]
const TERMS: Forms = &[
    "@v", "@v", "@v", "@i", "a", "[]", "f(@v)", "f(@i)",
    "f(@t)", "f(@t)", "g(@t, @t)", "[@t|@t]", "[@t, @t]", "f(f(@t))", "b", "1.5", "\"s\"",
];

#[rustfmt::skip]
const EXPRESSIONS: Forms = &[
    "@v", "@v", "@v", "@v", "@v", "@i", "@i", "@i",
    "(@e + @e)", "(@e - @e)", "(@e * @e)", "(@e // @e)", "(@e mod @e)", "abs(@e)", "max(@e, @e)",
    "(@e ^ 2)",
];

#[rustfmt::skip]
const FORMULAS: Forms = &[
    "@e #= @e", "@e #= @e", "@e #\\= @e", "@e #< @e", "@e #>= @e", "@v in 0..3", "@v in 1..70", "@v #= @e",
    "(@f #<==> @v)", "(@f #\\/ @f)", "(@f #/\\ @f)", "(@f #==> @f)", "(#\\ @f)",
];

/// What the compiler can test before it makes a choice point.
#[rustfmt::skip]
const GUARDS: Forms = &[
    "@v < @i", "@v >= @v", "@v > @i", "@v =:= @e", "@v == @t", "@v \\== @t", "@v = @t", "@v \\= @t",
    "var(@v)", "nonvar(@v)", "integer(@v)", "atom(@v)", "compound(@v)", "@v @< @t",
];

#[rustfmt::skip]
const GOALS: Forms = &[
    "@c", "@c", "@c", "@s", "!", "@v = @t", "@m", "fail",
    "@c", "@m", "@v is @e", "@d", "@k", "@k", "@w",
    "(@b ; @b)", "(@s -> @b ; @b)", "(@b -> @b ; @b)", "(@b *-> @b ; @b)", "\\+ (@b)", "try((@b))",
    "call((@b))", "findall(@t, (@b), @v)", "forall((@b), (@b))", "catch((@b), @t, (@b))", "throw(@t)",
    "setup_call_cleanup(true, (@b), (@b))", "member(@v, [@t, @t])", "between(0, 2, @v)",
    "copy_term(@t, @v)", "copy_term(@t, @v, _)", "functor(@v, @v, @v)", "arg(@v, @v, @t)",
    "setof(@t, (@b), @v)", "garbage_collect", "abolish_all_tables",
];

#[rustfmt::skip]
const MUTATIONS: Forms = &[
    "setarg(1, @v, @t)", "nb_setarg(1, @v, @t)", "setarg(2, @v, @t)", "nb_setarg(2, @v, @t)",
    "b_setval(key, @t)", "nb_setval(key, @t)", "nb_getval(key, @v)",
    "nb_getval(key, K), nb_setarg(1, K, @t)", "b_getval(key, K), setarg(1, K, @t)",
    "b_getval(key, K), nb_setarg(1, K, @t), fail",
];

#[rustfmt::skip]
const DATABASE: Forms = &[
    "d(@t, @t)", "d(@t, @t)", "assertz(d(@t, @t))", "asserta(d(@t, @t))", "assertz((d(@t, @t) :- @b))",
    "retract(d(@t, @t))", "retract((d(@t, @t) :- _))", "retractall(d(@t, _))", "clause(d(@t, @t), @v)",
    "assertz(q(@t, @t))", "retract((q(@t, @t) :- _))",
];

#[rustfmt::skip]
const CONSTRAINTS: Forms = &[
    "@f", "@f", "@f", "[A, B, C] ins 0..3", "all_different([@v, @v, @v])", "all_distinct([A, B, @v])",
    "element(@v, [@v, @i, @v], @v)", "tuples_in([[@v, @v]], [[1, 2], [2, 0], [3, 3]])",
    "global_cardinality([@v, @v], [1-(@v), 2-(@v)])", "circuit([A, B, C])", "lex_chain([[@v, @v], [@v, @v]])",
    "cumulative([task(@v, 2, _, 1, _), task(@v, @v, _, 1, _)])", "zcompare(@v, @v, @v)",
    "label([@v, @v])", "[A, B] ins 0..2, labeling([ff, down], [A, B])",
    "labeling([dom_wdeg, bisect], [@v, @v])",
];

#[rustfmt::skip]
const COROUTINES: Forms = &[
    "dif(@t, @t)", "dif(@v, @v)", "freeze(@v, (@b))", "when(ground(@t), (@b))", "when(?=(@v, @v), (@b))",
    "del_attrs(@v)",
];

/// What a query starts with. A variable that is first met inside a term is changed by `setarg/3`.
#[rustfmt::skip]
const OPENINGS: Forms = &[
    "", "nb_getval(key, A), ", "A = @t, ", "B = f(A), A = @t, ", "B = g(A, C), A = f(@i), ",
    "@k, ", "@w, ", "@d, ",
];

/// Running out of input picks the first alternative each time, so there is always a program.
struct Writer<'a> {
    input: Unstructured<'a>,
    text: String,
    /// How many of the predicates the clause being written usually calls.
    callable: usize,
}

impl Writer<'_> {
    fn below(&mut self, count: usize) -> usize {
        self.input.choose_index(count).unwrap_or(0)
    }

    fn one_of(&mut self, forms: &[&str], depth: usize) {
        let form = forms[self.below(forms.len())];
        self.write(form, depth);
    }

    fn nested(&mut self, forms: Forms, depth: usize) {
        self.one_of(if depth == 0 { &forms[..LEAVES] } else { forms }, depth.saturating_sub(1));
    }

    fn write(&mut self, form: &str, depth: usize) {
        let mut letters = form.chars().peekable();
        while let Some(letter) = letters.next() {
            match letters.next_if(|next| letter == '@' && next.is_ascii_lowercase()) {
                Some(kind) => self.part(kind, depth),
                None => self.text.push(letter),
            }
        }
    }

    fn part(&mut self, kind: char, depth: usize) {
        match kind {
            'v' => self.one_of(VARIABLES, depth),
            'i' => self.one_of(INTEGERS, depth),
            't' => self.nested(TERMS, depth),
            'e' => self.nested(EXPRESSIONS, depth),
            'f' => self.nested(FORMULAS, depth),
            'g' => self.nested(GOALS, depth),
            's' => self.one_of(GUARDS, depth),
            'm' => self.one_of(MUTATIONS, depth),
            'd' => self.one_of(DATABASE, depth),
            'k' => self.one_of(CONSTRAINTS, depth),
            'w' => self.one_of(COROUTINES, depth),
            'b' => self.one_of(&["@g", "@g, @g", "@g, @g, @g"], depth),
            'c' => {
                let may_recurse = self.below(8) == 7;
                let count = if may_recurse { PREDICATES.len() } else { self.callable };
                let callee = self.below(count.max(1));
                self.call(if count == 0 { ("d", 2) } else { PREDICATES[callee] }, depth);
            }
            _ => panic!("no part is called @{kind}"),
        }
    }

    fn call(&mut self, (name, arity): (&str, usize), depth: usize) {
        self.write(&format!("{name}({})", vec!["@t"; arity].join(", ")), depth);
    }

    fn program(&mut self) {
        self.one_of(TABLINGS, 0);
        for (position, predicate) in PREDICATES.into_iter().enumerate() {
            self.callable = position;
            for _ in 0..=self.below(4) {
                self.text.push('\n');
                self.call(predicate, 2);
                self.one_of(&[".", " :- @b.", " :- @s, !, @b.", " :- @s, @b.", " :- @s, !."], 2);
            }
        }
        self.callable = PREDICATES.len();
        for _ in 0..=self.below(4) {
            self.write("\nmain :- try((", 0);
            self.one_of(OPENINGS, 2);
            self.one_of(&["@c", "q(A, B)", "s(A, B)", "r(A, B, C)", "@c, @b", "@b, @c"], 2);
            self.write(")), fail.", 0);
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut writer = Writer { input: Unstructured::new(bytes), text: String::new(), callable: 0 };
    let is_stressed = writer.below(8) == 7;
    writer.program();
    let query = format!("set_prolog_flag(gc_stress, {is_stressed}), main");
    let program = format!(":- style_check(-singleton).\n{}\n", writer.text);
    if std::env::var_os("SHOW_PROGRAM").is_some() {
        eprintln!("{program}?- {query}.");
    }

    reused::with_engine(SETTING, 2000, |engine| {
        let limits = Limits { time: None, inferences: None, memory: 16 << 20 };
        engine.set_limits(limits);
        let is_fresh = engine.query("set_prolog_flag(gc_stress, false), start_afresh").succeeds();
        assert!(is_fresh.expect("the last program has left the engine usable"));
        let diagnostics = engine.load_text("fuzz.pl", &program).expect("it loads");
        if let Some(error) = diagnostics.iter().find(|it| it.severity() == Severity::Error) {
            panic!("{error}");
        }

        let inferences = Some(if is_stressed { 300 } else { 2000 });
        engine.set_limits(Limits { time: Some(Duration::from_millis(50)), inferences, ..limits });
        let outcome = engine.query(&query).succeeds();
        assert!(!matches!(outcome, Ok(true)), "every clause of main/0 fails");
        engine.take_output();
        engine.take_diagnostics();
    });
});
