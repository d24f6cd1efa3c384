//! Random predicates must answer the same when compiled as when `call/1` interprets their clauses.

use fastrand::Rng;
use gridlog::Engine;
use itertools::Itertools;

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
            true => format!(
                "{guard}{left} {} {right}",
                self.pick(&["<", ">=", "=:=", "=\\=", ">"])
            ),
            false => format!(
                "{guard}{} is {left} {} {right} - 1",
                self.variable(),
                self.pick(&["+", "*"])
            ),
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
            3 => format!(
                "{} {} {}",
                self.term(1),
                self.pick(&["==", "\\==", "\\="]),
                self.term(1)
            ),
            4 => self.arithmetic(),
            5 => format!("two({})", self.variable()),
            6 => format!("swap({})", self.terms(4)),
            7 => format!("pair({})", self.terms(3)),
            8 => self.pick(&["!", "!", "true", "fail"]).to_owned(),
            9 => format!(
                "freeze({}, {} = {})",
                self.variable(),
                self.variable(),
                self.term(0)
            ),
            10 => format!(
                "{} = [{}]",
                self.variable(),
                (0..70).map(|_| self.term(0)).join(",")
            ),
            11 => format!("({} ; {})", self.body(depth - 1), self.body(depth - 1)),
            12..15 => {
                let [condition, then, otherwise] = [(); 3].map(|()| self.body(depth - 1));
                format!(
                    "({condition} {} {then} ; {otherwise})",
                    self.pick(&["->", "->", "*->"])
                )
            }
            15 => format!("({} -> {})", self.body(depth - 1), self.body(depth - 1)),
            16 => format!(
                "{}(({}))",
                self.pick(&["\\+", "once", "ignore"]),
                self.body(depth - 1)
            ),
            _ => format!(
                "findall({}, ({}), {})",
                self.term(0),
                self.body(depth - 1),
                self.variable()
            ),
        }
    }

    fn body(&mut self, depth: usize) -> String {
        (0..self.0.usize(1..=1 + depth))
            .map(|_| self.goal(depth))
            .join(", ")
    }

    fn predicate(&mut self, name: &str) -> String {
        (0..4)
            .map(|_| format!("{name}({}) :- {}.\n", self.terms(3), self.body(2)))
            .collect()
    }
}

#[test]
fn compiled_clauses_answer_as_interpreted_ones_do() {
    let mut engine = Engine::new();
    assert!(engine.load_text("helpers", HELPERS).unwrap().is_empty());
    let mut answered = 0;
    let seeds = std::env::var("COMPILER_SEEDS").map_or(1500, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let mut writer = Writer(Rng::with_seed(seed));
        let mut program = writer.predicate(&format!("p{seed}"));
        if seed % 5 == 0 {
            program += &format!(":- dynamic p{seed}/3.");
        }
        engine.load_text("program", &program).unwrap();
        for _ in 0..4 {
            let (args, setup) = (
                writer.terms(3),
                writer.pick(&["true", "freeze(A, B = 1)", "dif(A, B)"]),
            );
            let stress = seed % 2 == 0;
            let query = format!(
                "set_prolog_flag(gc_stress, {stress}), agrees(p{seed}({args}), {setup}, Compiled, Interpreted),
                 (Compiled =@= Interpreted -> Same = yes ; Same = no)"
            );
            let answer = engine.query(&query).next().unwrap().unwrap();
            assert_eq!(
                answer["Same"].as_str(),
                Some("yes"),
                "{program}\n{query}\n{answer:?}"
            );
            answered += usize::from(
                answer["Compiled"]
                    .as_list()
                    .is_some_and(|all| !all.is_empty()),
            );
        }
    }
    assert!(
        answered > seeds as usize,
        "only {answered} queries had answers"
    );
}
