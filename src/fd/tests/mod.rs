//! Checks each propagator against plain enumeration, on seeded random domains.

mod arithmetic;
mod conflicts;
mod domains;
mod globals;

use itertools::Itertools;
use proptest::prelude::Rng as _;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::domain::Domain;
use super::{Branching, Cursor, Fixpoint, Selection, Store, Strategy, Var};
use crate::term::{Cell, Heap, Undo};

const ROUNDS: usize = 250;

struct Dice(TestRng);

impl Dice {
    fn new() -> Dice {
        Dice(TestRng::deterministic_rng(RngAlgorithm::XorShift))
    }

    fn roll(&mut self, low: i64, high: i64) -> i64 {
        low + i64::from(self.0.next_u32()) % (high - low + 1)
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.roll(0, items.len() as i64 - 1) as usize]
    }

    /// Some of the values from `low` to `high`, and at least one.
    fn values(&mut self, low: i64, high: i64) -> Vec<i64> {
        let (density, sure) = (self.roll(0, 9), self.roll(low, high));
        let values = (low..=high).filter(|&value| value == sure || self.roll(1, 8) <= density);
        values.collect()
    }

    fn domains(&mut self, count: usize, low: i64, high: i64) -> Vec<Vec<i64>> {
        (0..count).map(|_| self.values(low, high)).collect()
    }
}

/// What a propagator promises to have removed.
#[derive(Clone, Copy, PartialEq)]
enum Consistency {
    /// Only that it tells solutions from the rest.
    Checking,
    /// Each bound is part of a solution, if the other variables' holes are ignored.
    Bounds,
    /// Each value is part of a solution.
    Domain,
}

/// A store with as much of a machine as it needs.
#[derive(Default)]
struct Bench {
    heap: Heap,
    store: Store,
    cells: Vec<Cell>,
    vars: Vec<Var>,
}

impl Bench {
    fn new(domains: impl IntoIterator<Item = Domain>) -> Bench {
        let mut bench = Bench::default();
        bench.heap.boundary = usize::MAX;
        for domain in domains {
            let var = bench.store.fresh(&mut bench.heap, Domain::ALL);
            let cell = bench.store.cell(var);
            assert!(bench.store.restrict(&mut bench.heap, cell, &domain).unwrap());
            bench.cells.push(cell);
            bench.vars.push(var);
        }
        bench
    }

    fn post(&mut self, propagator: impl super::propagator::Propagator + 'static) -> bool {
        self.store.post(&mut self.heap, propagator);
        true
    }

    fn post_formula(&mut self, formula: Cell) -> bool {
        self.store.post_formula(&mut self.heap, &|_| Ok(()), formula).unwrap()
    }

    fn propagate(&mut self) -> bool {
        loop {
            for (var, value) in std::mem::take(&mut self.heap.woken) {
                if !self.store.bound(&mut self.heap, var, value).unwrap() {
                    return false;
                }
            }
            match self.store.propagate(&mut self.heap, &|_| Ok(())).unwrap() {
                Fixpoint::Failed => return false,
                Fixpoint::Reached if self.heap.woken.is_empty() => return true,
                _ => self.store.resume(),
            }
        }
    }

    fn domains(&self) -> Vec<Vec<i64>> {
        let values = |&var| self.store.domains.domain(var).values().collect();
        self.vars.iter().map(values).collect()
    }

    /// Runs `work` and then backtracks.
    fn attempt(&mut self, work: impl FnOnce(&mut Bench)) {
        let mark = self.heap.trail.entries.len();
        self.heap.trail.renew_stamp();
        work(self);
        self.heap.woken.clear();
        for entry in self.heap.trail.entries.split_off(mark).into_iter().rev() {
            match entry {
                Undo::Cell { address, old } => self.heap.set(address as usize, old),
                Undo::Store { kind, slot, old } => self.store.undo(kind, slot, old),
            }
        }
        self.heap.trail.renew_stamp();
    }

    /// Visits every node of a labelling.
    fn explore(&mut self, mut cursor: Cursor, visit: &mut impl FnMut(&Bench, bool)) {
        let decision = self.store.decide(&self.heap, &mut cursor, Cell::NIL);
        visit(self, decision.is_none());
        for (decision, first) in decision.into_iter().cartesian_product([true, false]) {
            self.attempt(|bench| {
                let branched = bench.store.branch(&mut bench.heap, decision, first);
                if branched.unwrap() && bench.propagate() {
                    bench.explore(cursor, visit);
                }
            });
        }
    }
}

fn solutions(domains: &[Vec<i64>], holds: &impl Fn(&[i64]) -> bool) -> Vec<Vec<i64>> {
    let tuples = domains.iter().cloned().multi_cartesian_product();
    tuples.filter(|tuple| holds(tuple)).collect()
}

fn assert_consistent(domains: &[Vec<i64>], level: Consistency, holds: &impl Fn(&[i64]) -> bool) {
    let ends = |values: &Vec<i64>| vec![values[0], values[values.len() - 1]];
    let filled = |values: &Vec<i64>| (values[0]..=values[values.len() - 1]).collect();
    let (claimed, searched): (Vec<_>, Vec<_>) = match level {
        Consistency::Checking => return,
        Consistency::Bounds => domains.iter().map(|it| (ends(it), filled(it))).unzip(),
        Consistency::Domain => (domains.to_vec(), domains.to_vec()),
    };
    let solutions = solutions(&searched, holds);
    for (position, values) in claimed.iter().enumerate() {
        for value in values {
            let is_supported = solutions.iter().any(|tuple| tuple[position] == *value);
            assert!(is_supported, "{value} was left at {position} in {domains:?}");
        }
    }
}

/// Asserts that labelling after `post` finds just the tuples that `holds` accepts, and that the
/// stated consistency is reached at every node on the way.
fn check(
    dice: &mut Dice,
    domains: &[Vec<i64>],
    level: Consistency,
    post: impl FnOnce(&mut Bench) -> bool,
    holds: impl Fn(&[i64]) -> bool,
) {
    let mut bench = Bench::new(domains.iter().cloned().map(Domain::of_values));
    let mut found = Vec::new();
    if bench.propagate() && post(&mut bench) && bench.propagate() {
        let strategy = Strategy {
            selection: dice.pick(&[Selection::Leftmost, Selection::Weighted, Selection::LeastMin]),
            branching: dice.pick(&[Branching::Step, Branching::Bisect]),
            descending: dice.pick(&[false, true]),
        };
        let cells: Vec<Cell> = bench.cells.iter().map(|&cell| bench.heap.deref(cell)).collect();
        let cursor = bench.store.begin_search(&bench.heap, &cells, strategy);
        bench.explore(cursor.unwrap(), &mut |bench, is_leaf| {
            assert_consistent(&bench.domains(), level, &holds);
            if is_leaf {
                let value = |&cell| bench.heap.deref(cell).as_int().unwrap();
                found.push(bench.cells.iter().map(value).collect_vec());
            }
        });
    }
    found.sort();
    assert_eq!(found, solutions(domains, &holds), "from {domains:?}");
}
