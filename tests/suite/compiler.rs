//! Random predicates must answer the same when compiled as when `call/1` interprets their clauses.

use fastrand::Rng;
use gridlog::Engine;
use itertools::Itertools;
use num_bigint::{BigInt, Sign};
use num_integer::Integer;

const HELPERS: &str = "
    two(1). two(f(_)).
    swap(A, B, B, A).
    pair(A, B, [A|B]).
    small(0). small(1). small(2).

    outcome(Head, Goal, Outcome) :-
        catch(findall(Copy, (Goal, copy_term_nat(Head, Copy)), Outcome), error(_, _), Outcome = error).

    interpreted(Head, Body) :-
        functor(Head, Name, Arity),
        functor(General, Name, Arity),
        findall(General-Own, clause(General, Own), Clauses),
        disjunction(Clauses, Head, Body).

    disjunction([], _, fail).
    disjunction([Own-Body|Clauses], Head, (Head = Own, Body ; Rest)) :-
        disjunction(Clauses, Head, Rest).

    agrees(Head, Setup, Compiled, Interpreted) :-
        interpreted(Head, Body),
        outcome(Head, (Setup, Head), Compiled),
        outcome(Head, (Setup, call(Body)), Interpreted).
";

struct Writer(Rng);

impl Writer {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.0.usize(..choices.len())]
    }

    fn variable(&mut self) -> String {
        self.pick(&["A", "B", "C", "D", "E", "F", "_"]).to_owned()
    }

    fn term(&mut self, depth: usize) -> String {
        match self.0.usize(..if depth == 0 { 7 } else { 10 }) {
            0..5 => self.variable(),
            5 => self.pick(&["0", "1", "2"]).to_owned(),
            6 => self.pick(&["a", "[]", "1.5", "\"s\""]).to_owned(),
            7 => format!("f({})", self.term(depth - 1)),
            8 => format!("g({}, {})", self.term(depth - 1), self.term(depth - 1)),
            _ => format!("[{}|{}]", self.term(depth - 1), self.term(depth - 1)),
        }
    }

    fn terms(&mut self, count: usize) -> String {
        (0..count).map(|_| self.term(2)).join(", ")
    }

    /// Arithmetic, behind the tests that keep most of it from raising an error.
    fn arithmetic(&mut self) -> String {
        let [left, right] = [(); 2].map(|()| self.pick(&["A", "B", "C", "1", "2"]));
        let guard = self.pick(&["", "small(A), ", "small(A), small(B), small(C), "]);
        match self.0.bool() {
            true => {
                format!("{guard}{left} {} {right}", self.pick(&["<", ">=", "=:=", "=\\=", ">"]))
            }
            false => format!(
                "{guard}{} is {left} {} {right} - 1",
                self.variable(),
                self.pick(&["+", "*"])
            ),
        }
    }

    /// A builtin that runs inside its clause. The order of variables is not defined, so only
    /// ground terms are compared.
    fn inspection(&mut self) -> String {
        let (term, other) = (self.term(1), self.term(1));
        let count = self.pick(&["0", "1", "2", "A", "E", "_"]);
        match self.0.usize(..3) {
            0 => format!("functor({term}, {}, {count})", self.pick(&["f", "g", "B", "F", "_"])),
            1 => format!("arg({count}, {term}, {other})"),
            _ => {
                let order = self.pick(&["<", "=", "C", "F", "a"]);
                format!(
                    "two(A), small(B), ground(A), compare({order}, A, {})",
                    self.pick(&["B", "1"])
                )
            }
        }
    }

    fn goal(&mut self, depth: usize) -> String {
        match self.0.usize(..if depth == 0 { 11 } else { 18 }) {
            0 | 1 => format!("{} = {}", self.term(1), self.term(2)),
            2 => format!(
                "{}({})",
                self.pick(&["var", "nonvar", "atomic", "integer"]),
                self.variable()
            ),
            3 => format!("{} {} {}", self.term(1), self.pick(&["==", "\\==", "\\="]), self.term(1)),
            4 if self.0.bool() => self.inspection(),
            4 => self.arithmetic(),
            5 => format!("two({})", self.variable()),
            6 => format!("swap({})", self.terms(4)),
            7 => format!("pair({})", self.terms(3)),
            8 => self.pick(&["!", "!", "true", "fail"]).to_owned(),
            9 => format!("freeze({}, {} = {})", self.variable(), self.variable(), self.term(0)),
            10 => format!("{} = [{}]", self.variable(), (0..70).map(|_| self.term(0)).join(",")),
            11 => format!("({} ; {})", self.body(depth - 1), self.body(depth - 1)),
            12..15 => {
                let [condition, then, otherwise] = [(); 3].map(|()| self.body(depth - 1));
                format!("({condition} {} {then} ; {otherwise})", self.pick(&["->", "->", "*->"]))
            }
            15 => format!("({} -> {})", self.body(depth - 1), self.body(depth - 1)),
            16 => format!("{}(({}))", self.pick(&["\\+", "once", "ignore"]), self.body(depth - 1)),
            _ => format!(
                "findall({}, ({}), {})",
                self.term(0),
                self.body(depth - 1),
                self.variable()
            ),
        }
    }

    fn body(&mut self, depth: usize) -> String {
        (0..self.0.usize(1..=1 + depth)).map(|_| self.goal(depth)).join(", ")
    }

    fn clause(&mut self, name: &str) -> String {
        format!("{name}({}) :- {}.\n", self.terms(3), self.body(2))
    }

    /// The kind of clause that can do without a choice point: a shallow head, a test and a cut.
    fn guarded_clause(&mut self, name: &str) -> String {
        let head = [
            self.pick(&["[A|D]", "[A|D]", "g(D, A)", "[]", "0", "A"]),
            self.pick(&["B", "B", "B", "A", "1", "[B|_]"]),
            self.pick(&["C", "B", "[A|C]", "g(B, f(A))", "1"]),
        ];
        let on_numbers = self.pick(&["", "A < B, ", "B =< A, ", "1 > A, ", "A >= 1, "]);
        let on_terms = self.pick(&["atom(A), ", "A == B, ", "A \\== B, ", "B @> 1, "]);
        let test = if self.0.usize(..3) == 0 { on_terms } else { on_numbers };
        format!("{name}({}) :- {test}{}.\n", head.join(", "), self.pick(&["!", "!", "two(C)"]))
    }

    /// Enough facts, with enough keys at the top of an argument and inside, for hashed switches.
    fn facts(&mut self, name: &str) -> String {
        (0..6).map(|_| format!("{name}({}).\n", self.keyed_arguments())).collect()
    }

    fn keyed_arguments(&mut self) -> String {
        let argument = |_| {
            let key = self.pick(&["a", "b", "c", "d", "1", "2", "8", "1.5", "[]", "f(a)", "A"]);
            self.pick(&["#", "#", "[#|B]", "g(#, B)"]).replace('#', key)
        };
        (0..3).map(argument).join(", ")
    }

    fn guarded_arguments(&mut self) -> String {
        let arguments = [
            self.pick(&["[0]", "[1, 2]", "[2|A]", "[A]", "g(0, 1)", "[]", "0", "1", "A"]),
            self.pick(&["0", "1", "1", "2", "1.5", "[1]", "B"]),
            self.pick(&["C", "C", "A", "B", "1", "[1|C]"]),
        ];
        arguments.join(", ")
    }
}

fn compare_predicates(
    clause: fn(&mut Writer, &str) -> String,
    arguments: fn(&mut Writer) -> String,
) {
    let mut engine = Engine::new();
    assert!(engine.load_text("helpers", HELPERS).unwrap().is_empty());
    let mut answered = 0;
    let seeds = std::env::var("COMPILER_SEEDS").map_or(600, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let (mut writer, name) = (Writer(Rng::with_seed(seed)), format!("p{seed}"));
        let mut program: String = (0..4).map(|_| clause(&mut writer, &name)).collect();
        if seed % 5 == 0 {
            program += &format!(":- dynamic {name}/3.");
        }
        engine.load_text("program", &program).unwrap();
        for _ in 0..4 {
            let args = arguments(&mut writer);
            let setup = writer.pick(&["true", "freeze(A, B = 1)", "dif(A, B)"]);
            let stress = seed % 2 == 0;
            let query = format!(
                "set_prolog_flag(gc_stress, {stress}),
                 agrees({name}({args}), {setup}, Compiled, Interpreted),
                 (Compiled =@= Interpreted -> Same = yes ; Same = no)"
            );
            let answer = engine.query(&query).next().unwrap().unwrap();
            assert_eq!(answer["Same"].as_str(), Some("yes"), "{program}\n{query}\n{answer:?}");
            answered +=
                usize::from(answer["Compiled"].as_list().is_some_and(|all| !all.is_empty()));
        }
    }
    assert!(answered > seeds as usize / 2, "only {answered} queries had answers");
}

#[test]
fn compiled_clauses_answer_as_interpreted_ones_do() {
    compare_predicates(Writer::clause, |writer| writer.terms(3));
}

#[test]
fn guards_skip_no_clause_that_would_have_answered() {
    compare_predicates(Writer::guarded_clause, Writer::guarded_arguments);
}

#[test]
fn switches_skip_no_clause_that_would_have_answered() {
    compare_predicates(Writer::facts, |writer| match writer.0.bool() {
        true => writer.keyed_arguments(),
        false => format!("C, D, {}", writer.term(2)),
    });
}

#[test]
fn inline_builtins_raise_the_errors_of_their_calls() {
    let mut engine = Engine::new();
    for goal in [
        "functor(_, _, 1)",
        "functor(_, f(x), 1)",
        "functor(_, 1.5, 1)",
        "functor(_, f, a)",
        "functor(_, f, -1)",
        "arg(a, f(x), _)",
        "arg(-1, f(x), _)",
        "arg(1, atom, _)",
        "arg(1, _, _)",
        "compare(less, 1, 2)",
        "compare(1, 1, 2)",
    ] {
        engine.load_text("inline", &format!("compiled :- {goal}.")).unwrap();
        let query = format!("catch(compiled, A, true), catch({goal}, B, true), nonvar(A), A =@= B");
        assert!(engine.query(&query).succeeds().unwrap(), "{goal}");
    }
}

#[test]
fn variables_keep_their_values_past_a_branch_whose_arms_all_fail() {
    let mut engine = Engine::new();
    for branch in [
        "ignore((! -> fail))",
        "( (a == a -> fail ; fail) -> true ; true )",
        "( (fail ; fail), true ; true )",
        "\\+ (member(_, [a]) -> fail)",
    ] {
        engine.load_text("dead", &format!("same(X, Y) :- {branch}, Y = X.")).unwrap();
        assert!(engine.query("same(1, Y), Y == 1").succeeds().unwrap(), "{branch}");
    }
}

#[test]
fn a_base_case_leaves_no_choice_of_a_clause_whose_test_it_fails() {
    let mut engine = Engine::new();
    let program = "down(0). down(N) :- N > 0, M is N - 1, down(M).
                   also(0). also(N) :- N >= 0.";
    engine.load_text("counting", program).unwrap();
    for (goal, has_more) in [("down(3)", false), ("also(0)", true)] {
        let mut query = engine.query(goal);
        assert!(query.next().unwrap().is_ok());
        assert_eq!(query.may_have_more(), has_more, "{goal}");
    }
}

#[test]
fn compiled_arithmetic_on_big_integers_agrees_with_the_library() {
    let (mut engine, mut random) = (Engine::new(), Rng::with_seed(1));
    let program = "figures(A, B, N, [Sum, Product, Quotient, Rest, Gcd]) :-
        Sum is A + B, Product is N * A, Quotient is A // N, Rest is A mod N, Gcd is gcd(A, B).";
    engine.load_text("figures", program).unwrap();
    for _ in 0..500 {
        let [one, other] = [(); 2].map(|()| {
            let word = |_| [0, u32::MAX, u32::MAX, random.clone().u32(..)][random.usize(..4)];
            let words = (0..12).map(word).collect();
            (BigInt::new(Sign::Plus, words) >> random.usize(..384)) + 1u8
        });
        let small = BigInt::from((random.u64(..) >> random.u32(4..64)) + 1);
        let expected =
            [&one + &other, &small * &one, &one / &small, &one % &small, one.gcd(&other)];
        let expected = expected.iter().join(", ");
        let query = format!("figures({one}, {other}, {small}, Figures), Figures == [{expected}]");
        assert!(engine.query(&query).succeeds().unwrap(), "{query}");
    }
}
