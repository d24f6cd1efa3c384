//! Random programs give the same answers whether or not garbage is collected at every call.

use gridlog::Engine;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

/// A predicate calls only those below it, so every program ends.
const LEVELS: usize = 4;

/// Few variables, so that the goals of a clause share them.
const VARIABLES: &[&str] = &["A", "B", "C", "D", "_"];

/// Among these are all the kinds of number that live on the heap.
const CONSTANTS: &[&str] = &["a", "[]", "1", "2.5", "\"text\"", "12345678901234567890123"];

/// `X` and `Y` stand for terms.
const GOALS: &[&str] = &[
    "unify_with_occurs_check(X, Y)",
    "X \\== Y",
    "member(D, [X, Y])",
    "copy_term(X, C)",
    "dif(X, Y)",
    "freeze(B, ground(X))",
    "numlist(1, 9, _)",
    "C is 7 ^ 30 + 0.5",
    "b_setval(kept, X)",
    "nb_setval(stored, X)",
    "(nb_current(kept, D) ; nb_current(stored, D))",
    "(Box = box(X), setarg(1, Box, Y), D = Box)",
    "(Box = box(X), nb_setarg(1, Box, Y), D = Box)",
    "throw(ball(X))",
    "!",
];

/// `P` and `Q` stand for goals.
const CONTROLS: &[&str] = &[
    "(P, Q)",
    "(P ; Q)",
    "(P -> Q ; true)",
    "(P *-> Q ; true)",
    "(\\+ P ; Q)",
    "findall(A-B, (P ; Q), D)",
    "catch(P, ball(C), Q)",
    "call_cleanup(P, numlist(1, 9, _))",
];

/// Prints the answers with their constraints. Variables are numbered, as addresses will differ.
const DRIVER: &str = "
    run(Top) :-
        forall(limit(20, catch(call(Top, A, B), Ball, true)),
               ( copy_term(A-B-Ball, Copy, Goals), length(Goals, Count),
                 numbervars(Copy), print(Copy-Count), nl )).
";

fn term() -> impl Strategy<Value = String> {
    let leaf = prop_oneof![3 => select(VARIABLES), 1 => select(CONSTANTS)];
    leaf.prop_map(str::to_owned).prop_recursive(2, 4, 2, |part| {
        (part.clone(), part, any::<bool>()).prop_map(|(left, right, is_list)| match is_list {
            true => format!("[{left}|{right}]"),
            false => format!("f({left}, {right})"),
        })
    })
}

fn goal(level: usize) -> impl Strategy<Value = String> {
    let call = (0..level).prop_map(|callee| format!("p{callee}(X, Y)"));
    let form = prop_oneof![select(GOALS).prop_map(str::to_owned), call];
    let simple = (form, term(), term());
    let simple = simple.prop_map(|(form, x, y)| form.replace('X', &x).replace('Y', &y));
    simple.prop_recursive(2, 4, 2, |part| {
        (select(CONTROLS), part.clone(), part)
            .prop_map(|(form, p, q)| form.replace('P', &p).replace('Q', &q))
    })
}

fn program() -> impl Strategy<Value = String> {
    let predicate = |level| {
        let clause = vec(goal(level), 1..4)
            .prop_map(move |goals| format!("p{level}(A, B) :- {}.\n", goals.join(", ")));
        vec(clause, 1..4).prop_map(|clauses| clauses.concat())
    };
    let predicates: Vec<_> = (1..=LEVELS).map(predicate).collect();
    predicates.prop_map(|texts| format!("p0(_, _).\np0(f(A, _), [A]).\n{}", texts.concat()))
}

fn answers(program: &str, gc_stress: bool) -> String {
    let mut engine = Engine::new();
    engine.load_text("driver", DRIVER).unwrap();
    engine.load_text("random", program).unwrap();
    let query = format!("set_prolog_flag(gc_stress, {gc_stress}), run(p{LEVELS})");
    assert!(engine.query(&query).succeeds().unwrap());
    engine.take_output()
}

proptest! {
    #![proptest_config(Config {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn collecting_at_every_call_changes_no_answer(program in program()) {
        prop_assert_eq!(answers(&program, true), answers(&program, false));
    }
}
