use super::*;
use crate::fd::domain::{INF, SUP};

type Meaning = fn(i64, i64) -> Option<i64>;

fn floor_div(x: i64, y: i64) -> Option<i64> {
    (y != 0).then(|| (x as f64 / y as f64).floor() as i64)
}

fn power(x: i64, y: i64) -> Option<i64> {
    (y >= 0 || x.abs() == 1).then(|| x.pow(y.unsigned_abs() as u32))
}

const FUNCTIONS: [(&str, Meaning); 11] = [
    ("+", |x, y| Some(x + y)),
    ("-", |x, y| Some(x - y)),
    ("*", |x, y| Some(x * y)),
    ("//", i64::checked_div),
    ("div", floor_div),
    ("rem", i64::checked_rem),
    ("mod", |x, y| Some(x - y * floor_div(x, y)?)),
    ("min", |x, y| Some(x.min(y))),
    ("max", |x, y| Some(x.max(y))),
    ("xor", |x, y| Some(x ^ y)),
    ("^", power),
];

const COMPARISONS: [(&str, Meaning); 6] = [
    ("#=", |x, y| Some((x == y).into())),
    ("#\\=", |x, y| Some((x != y).into())),
    ("#<", |x, y| Some((x < y).into())),
    ("#=<", |x, y| Some((x <= y).into())),
    ("#>", |x, y| Some((x > y).into())),
    ("#>=", |x, y| Some((x >= y).into())),
];

const CONNECTIVES: [(&str, Meaning); 6] = [
    ("#/\\", |x, y| Some(x & y)),
    ("#\\/", |x, y| Some(x | y)),
    ("#\\", |x, y| Some(x ^ y)),
    ("#==>", |x, y| Some((x <= y).into())),
    ("#<==", |x, y| Some((x >= y).into())),
    ("#<==>", |x, y| Some((x == y).into())),
];

/// An expression or a formula, which a test can both post and evaluate.
#[derive(Clone, Debug)]
enum Tree {
    Var(usize),
    Int(i64),
    Abs(Box<Tree>),
    Pair((&'static str, Meaning), Box<[Tree; 2]>),
}

use Tree::{Abs, Int, Var as At};

fn pair(name: &str, left: Tree, right: Tree) -> Tree {
    let mut rows = FUNCTIONS.iter().chain(&COMPARISONS).chain(&CONNECTIVES);
    let row = rows.find(|row| row.0 == name).unwrap();
    Tree::Pair(*row, Box::new([left, right]))
}

impl Tree {
    fn term(&self, bench: &mut Bench) -> Cell {
        let (name, args) = match self {
            At(position) => return bench.cells[*position],
            Int(value) => return Cell::int(*value),
            Abs(inner) => ("abs", vec![inner.term(bench)]),
            Tree::Pair((name, _), parts) => {
                (*name, parts.iter().map(|it| it.term(bench)).collect())
            }
        };
        bench.heap.term(name, &args)
    }

    fn value(&self, tuple: &[i64]) -> Option<i64> {
        match self {
            At(position) => Some(tuple[*position]),
            Int(value) => Some(*value),
            Abs(inner) => inner.value(tuple).map(i64::abs),
            Tree::Pair((name, meaning), parts) => {
                let operands = parts[0].value(tuple).zip(parts[1].value(tuple));
                let value = operands.and_then(|(x, y)| meaning(x, y));
                // A comparison of something undefined is false.
                value.or(name.starts_with('#').then_some(0))
            }
        }
    }

    fn post(&self, bench: &mut Bench) -> bool {
        let formula = self.term(bench);
        bench.post_formula(formula)
    }

    fn check(&self, dice: &mut Dice, domains: &[Vec<i64>], level: Consistency) {
        println!("{self:?}");
        let holds = |tuple: &[i64]| self.value(tuple) == Some(1);
        check(dice, domains, level, |bench| self.post(bench), holds);
    }
}

fn random_expression(dice: &mut Dice, depth: i64) -> Tree {
    let name = dice.pick(&FUNCTIONS).0;
    match dice.roll(0, 2 + 3 * depth) {
        0 => Int(dice.roll(-3, 3)),
        1 | 2 => At(dice.roll(0, 2) as usize),
        3 => Abs(Box::new(random_expression(dice, depth - 1))),
        _ if name == "^" => pair(name, random_expression(dice, 0), random_expression(dice, 0)),
        _ => pair(name, random_expression(dice, depth - 1), random_expression(dice, depth - 1)),
    }
}

fn random_formula(dice: &mut Dice, depth: i64) -> Tree {
    let (comparison, connective) = (dice.pick(&COMPARISONS).0, dice.pick(&CONNECTIVES).0);
    match dice.roll(0, depth) {
        0 => pair(comparison, random_expression(dice, 2), random_expression(dice, 1)),
        _ => pair(connective, random_formula(dice, depth - 1), random_formula(dice, depth - 1)),
    }
}

fn weighted_sum(dice: &mut Dice, count: usize, factors: &[i64]) -> Tree {
    let terms = (0..count).map(|at| pair("*", Int(dice.pick(factors)), At(at)));
    terms.reduce(|sum, term| pair("+", sum, term)).unwrap()
}

#[test]
fn linear_comparisons_other_than_equations_are_domain_consistent() {
    let mut dice = Dice::new();
    for _ in 0..4 * ROUNDS {
        let count = dice.roll(1, 3) as usize;
        let (name, domains) = (dice.pick(&COMPARISONS).0, dice.domains(count, -2, 3));
        let level = if name == "#=" { Consistency::Checking } else { Consistency::Domain };
        let sum = weighted_sum(&mut dice, count, &[-4, -2, -1, 0, 1, 2, 3]);
        pair(name, sum, Int(dice.roll(-6, 6))).check(&mut dice, &domains, level);
    }
}

#[test]
fn unit_equations_are_bounds_consistent_and_domain_consistent_in_pairs() {
    let mut dice = Dice::new();
    for _ in 0..ROUNDS {
        for (count, level) in [(2, Consistency::Domain), (4, Consistency::Bounds)] {
            let low = dice.pick(&[-2, 0, 59, 62]);
            let domains = dice.domains(count, low, low + 4);
            let sum = weighted_sum(&mut dice, count, &[-1, 1]);
            let total = sum.value(&[low + 2; 4]).unwrap() + dice.roll(-3, 3);
            pair("#=", sum, Int(total)).check(&mut dice, &domains, level);
        }
    }
}

#[test]
fn each_function_finds_exactly_the_solutions() {
    let mut dice = Dice::new();
    for (name, _) in FUNCTIONS {
        let level = match name {
            "min" | "max" => Consistency::Bounds,
            _ => Consistency::Checking,
        };
        for _ in 0..ROUNDS {
            let domains = [dice.values(-9, 9), dice.values(-4, 4), dice.values(-9, 9)];
            pair("#=", pair(name, At(0), At(1)), At(2)).check(&mut dice, &domains, level);
        }
    }
}

#[test]
fn missing_bounds_lose_no_solution_of_a_function() {
    let mut dice = Dice::new();
    for ((name, meaning), _) in FUNCTIONS.into_iter().cartesian_product(0..ROUNDS) {
        let (x, y) = (dice.roll(-9, 9), dice.roll(-4, 4));
        let Some(z) = meaning(x, y) else { continue };
        let mut bench = Bench::new([x, y, z].map(|value| {
            let low = dice.pick(&[INF, value, value - 2]);
            Domain::between(low, dice.pick(&[SUP, value, value + 2]))
        }));
        assert!(pair("#=", pair(name, At(0), At(1)), At(2)).post(&mut bench));
        assert!(bench.propagate(), "{x} {name} {y}");
        for (&var, value) in bench.vars.iter().zip([x, y, z]) {
            assert!(bench.store.domains.contains(var, value), "{x} {name} {y}");
        }
    }
}

#[test]
fn absolute_value_is_domain_consistent() {
    let mut dice = Dice::new();
    for _ in 0..ROUNDS {
        let (low, size) = dice.pick(&[(-5, -5), (-68, 58), (58, 58)]);
        let domains = [dice.values(low, low + 10), dice.values(size, size + 10)];
        pair("#=", Abs(Box::new(At(0))), At(1)).check(&mut dice, &domains, Consistency::Domain);
    }
}

#[test]
fn a_forbidden_distance_finds_exactly_the_solutions() {
    let mut dice = Dice::new();
    for _ in 0..ROUNDS {
        let (gap, domains) = (Abs(Box::new(pair("-", At(0), At(1)))), dice.domains(2, -2, 4));
        pair("#\\=", gap, Int(dice.roll(-1, 3))).check(&mut dice, &domains, Consistency::Checking);
    }
}

#[test]
fn a_disequation_with_offsets_is_domain_consistent() {
    let mut dice = Dice::new();
    for _ in 0..ROUNDS {
        let [left, right] =
            [0, 1].map(|at| pair(dice.pick(&["+", "-"]), At(at), Int(dice.roll(-2, 2))));
        let domains = dice.domains(2, -2, 4);
        pair("#\\=", left, right).check(&mut dice, &domains, Consistency::Domain);
    }
}

#[test]
fn connectives_are_domain_consistent() {
    let mut dice = Dice::new();
    for ((name, _), _) in CONNECTIVES.into_iter().cartesian_product(0..ROUNDS / 4) {
        let domains = dice.domains(3, 0, 1);
        let formula = pair("#<==>", pair(name, At(0), At(1)), At(2));
        formula.check(&mut dice, &domains, Consistency::Domain);
    }
}

#[test]
fn a_reified_comparison_with_a_constant_is_domain_consistent() {
    let mut dice = Dice::new();
    for _ in 0..ROUNDS {
        let domains = [dice.values(-2, 4), dice.values(0, 1)];
        let comparison = pair(dice.pick(&COMPARISONS).0, At(0), Int(dice.roll(-2, 4)));
        pair("#<==>", comparison, At(1)).check(&mut dice, &domains, Consistency::Domain);
    }
}

#[test]
fn random_formulas_find_exactly_the_solutions() {
    let mut dice = Dice::new();
    for _ in 0..12 * ROUNDS {
        let domains = dice.domains(3, -2, 3);
        random_formula(&mut dice, 2).check(&mut dice, &domains, Consistency::Checking);
    }
}

#[test]
fn residual_goals_say_what_the_formula_said() {
    let mut dice = Dice::new();
    for _ in 0..6 * ROUNDS {
        let (formula, domains) = (random_formula(&mut dice, 1), dice.domains(3, -2, 3));
        let restate = |bench: &mut Bench| {
            let mut goals = None;
            bench.attempt(|bench| {
                if formula.post(bench) && bench.propagate() {
                    let mut terms = bench.store.residuals(&mut bench.heap, &bench.cells);
                    terms.extend(&bench.cells);
                    let terms = bench.heap.list(&terms);
                    goals = Some(bench.heap.record(terms));
                }
            });
            let Some(goals) = goals else { return false };
            let copy = bench.heap.load(&goals);
            let terms = bench.heap.list_items(copy).unwrap();
            let (goals, copies) = terms.split_at(terms.len() - 3);
            let cells = bench.cells.clone();
            (copies.iter().zip(cells)).all(|(&copy, cell)| bench.heap.unify(copy, cell))
                && goals.iter().all(|&goal| bench.post_formula(bench.heap.arg(goal, 1)))
        };
        let holds = |tuple: &[i64]| formula.value(tuple) == Some(1);
        check(&mut dice, &domains, Consistency::Checking, restate, holds);
    }
}
