//! Showing that linear inequalities have no solution, by Fourier-Motzkin elimination.
//!
//! The work does not depend on the size of the domains, as that of moving bounds does.

use std::collections::BTreeMap;

use itertools::{Either, Itertools};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::Store;
use super::domain::{INF, SUP};
use super::space::Var;
use super::store::{Id, State};
use crate::term::Heap;

/// An inequality with a larger factor or constant is left out, which only makes refuting harder.
const MOST_FACTOR_BITS: u64 = 256;
const MOST_CONSTANT_BITS: u64 = 1 << 14;

/// How many propagators a quick attempt takes in, and what it may cost.
const NEIGHBOURS: usize = 16;
const SMALL_BUDGET: usize = 1000;

/// Multiples of variables, in the order of the variables.
type Sum = Vec<(Var, BigInt)>;

/// Sums, each with the most that it can be.
#[derive(Default)]
pub struct Relaxation {
    rows: BTreeMap<Sum, BigInt>,
    is_refuted: bool,
}

impl Relaxation {
    pub fn at_most(&mut self, terms: impl IntoIterator<Item = (Var, i64)>, most: i128) {
        self.add(terms.into_iter().map(|(var, factor)| (var, factor.into())), most.into());
    }

    pub fn equal(&mut self, one: Var, other: Var) {
        self.at_most([(one, 1), (other, -1)], 0);
        self.at_most([(one, -1), (other, 1)], 0);
    }

    fn add(&mut self, terms: impl IntoIterator<Item = (Var, BigInt)>, most: BigInt) {
        let mut factors: BTreeMap<Var, BigInt> = BTreeMap::new();
        for (var, factor) in terms {
            *factors.entry(var).or_default() += factor;
        }
        factors.retain(|_, factor| !factor.is_zero());
        if factors.is_empty() {
            self.is_refuted |= most.is_negative();
            return;
        }
        let is_too_large = |factor: &BigInt| factor.bits() > MOST_FACTOR_BITS;
        if most.bits() > MOST_CONSTANT_BITS || factors.values().any(is_too_large) {
            return;
        }
        // The variables are integers, so dividing may round the constant down.
        let divisor = factors.values().fold(BigInt::ZERO, |divisor, it| divisor.gcd(it));
        let sum = factors.into_iter().map(|(var, factor)| (var, factor / &divisor)).collect();
        let most = most.div_floor(&divisor);
        let known = self.rows.entry(sum).or_insert_with(|| most.clone());
        if most < *known {
            *known = most;
        }
    }

    /// Gives up after looking at about `budget` terms.
    fn refute(mut self, mut budget: usize) -> bool {
        while !self.is_refuted
            && let Some(var) = self.easiest()
        {
            let terms: usize = self.rows.keys().map(Vec::len).sum();
            let (above, below): (Vec<_>, Vec<_>) = self.take_rows_of(var);
            let longest = above.iter().chain(&below).map(|row| row.1.len()).max().unwrap_or(0);
            match budget.checked_sub(terms + above.len() * below.len() * 2 * longest) {
                Some(left) => budget = left,
                None => return false,
            }
            for ((a, upper, upper_most), (b, lower, lower_most)) in
                above.iter().cartesian_product(&below)
            {
                let upper = upper.iter().map(|(var, factor)| (*var, factor * b));
                let lower = lower.iter().map(|(var, factor)| (*var, factor * a));
                self.add(upper.chain(lower), upper_most * b + lower_most * a);
            }
        }
        self.is_refuted
    }

    /// The variable whose elimination makes the fewest rows. Those with factors of 1 and -1 come
    /// first, since eliminating them loses nothing over the integers.
    fn easiest(&self) -> Option<Var> {
        let mut tallies: BTreeMap<Var, (bool, [usize; 2])> = BTreeMap::new();
        for (var, factor) in self.rows.keys().flatten() {
            let (is_scaled, by_sign) = tallies.entry(*var).or_default();
            *is_scaled |= !factor.magnitude().is_one();
            by_sign[usize::from(factor.is_positive())] += 1;
        }
        let easiest =
            tallies.into_iter().min_by_key(|&(_, (is_scaled, [n, p]))| (is_scaled, n * p));
        Some(easiest?.0)
    }

    /// Removes the rows that bound `var` from above, and those that bound it from below. Each
    /// comes with the magnitude of the variable's factor.
    fn take_rows_of(&mut self, var: Var) -> (Vec<Row>, Vec<Row>) {
        let mut taken = Vec::new();
        self.rows.retain(|sum, most| {
            let factor = sum.iter().find(|term| term.0 == var).map(|term| &term.1);
            taken.extend(factor.map(|factor| (factor.clone(), sum.clone(), most.clone())));
            factor.is_none()
        });
        taken.into_iter().partition_map(|(factor, sum, most)| match factor.is_positive() {
            true => Either::Left((factor, sum, most)),
            false => Either::Right((-factor, sum, most)),
        })
    }
}

type Row = (BigInt, Sum, BigInt);

impl Store {
    /// Whether what these propagators imply is enough to show that they have no solution.
    pub(super) fn refutes(
        &self,
        heap: &Heap,
        suspects: impl IntoIterator<Item = Id>,
        budget: usize,
    ) -> bool {
        let mut relaxation = Relaxation::default();
        for id in suspects {
            if matches!(self.states.get(id as usize), Some(State::Idle | State::Queued)) {
                self.propagators[id as usize].relax(&self.domains, &mut relaxation);
            }
        }
        let vars = relaxation.rows.keys().flatten().map(|term| term.0).unique().collect_vec();
        for var in vars {
            let (min, max) = self.domains.bounds(var);
            let value = self.known_value(heap, var);
            if let Some(min) = value.clone().or((min != INF).then(|| min.into())) {
                relaxation.add([(var, -BigInt::one())], -min);
            }
            if let Some(max) = value.or((max != SUP).then(|| max.into())) {
                relaxation.add([(var, BigInt::one())], max);
            }
        }
        relaxation.refute(budget)
    }

    /// Makes a quick attempt to refute a propagator together with those round it.
    pub(super) fn is_refuted_nearby(&mut self, heap: &Heap, id: Id) -> bool {
        self.domains.effort += SMALL_BUDGET as u64;
        self.refutes(heap, self.neighbours(id), SMALL_BUDGET)
    }

    /// A propagator, and the nearest of those that it is tied to through infinite domains.
    fn neighbours(&self, id: Id) -> Vec<Id> {
        let (mut found, mut next) = (vec![id], 0);
        while let Some(&id) = found.get(next) {
            next += 1;
            let vars = self.propagators[id as usize].vars().iter();
            let unbounded = vars.filter(|&&var| self.domains.size(var) == u64::MAX);
            for other in unbounded.flat_map(|&var| self.live_watchers(var)) {
                if found.len() == NEIGHBOURS {
                    return found;
                }
                if !found.contains(&other) {
                    found.push(other);
                }
            }
        }
        found
    }
}
