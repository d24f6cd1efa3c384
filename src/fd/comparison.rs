//! Posting a comparison of two expressions as the simplest constraint that says it.

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::domain::{Domain, INF, LIMIT, SUP};
use super::expression::quick_value;
use super::formula::{FALSE, Poster, TRUE};
use super::notation::shape;
use super::operation::{Operation, divide_down};
use super::overflow::huge_domain;
use super::propagators::{Linear, NotEqual, Reified, Relation};
use super::sum::Sum;
use super::{Store, Var, Watchdog};
use crate::huge;
use crate::term::{Cell, Deadline, Heap, Outcome, known};

/// A sum of more terms than this is made of subtotals, of so many terms each.
const LONGEST_SUM: usize = 256;
const SUBTOTAL_TERMS: usize = 32;

/// One of `#=`, `#\=`, `#<`, `#=<`, `#>` and `#>=`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comparison {
    relation: Relation,
    /// What to add to the left side, which is how a strict comparison is said.
    nudge: i8,
}

impl Comparison {
    pub const EQUAL: Comparison = Comparison::new(Relation::Equal, 0);
    pub const UNEQUAL: Comparison = Comparison::new(Relation::Unequal, 0);
    pub const LESS: Comparison = Comparison::new(Relation::AtMost, 1);
    pub const AT_MOST: Comparison = Comparison::new(Relation::AtMost, 0);
    pub const GREATER: Comparison = Comparison::new(Relation::AtLeast, -1);
    pub const AT_LEAST: Comparison = Comparison::new(Relation::AtLeast, 0);

    const fn new(relation: Relation, nudge: i8) -> Comparison {
        Comparison { relation, nudge }
    }

    pub fn named(name: &str) -> Option<Comparison> {
        Some(match name {
            "#=" => Comparison::EQUAL,
            "#\\=" => Comparison::UNEQUAL,
            "#<" => Comparison::LESS,
            "#=<" => Comparison::AT_MOST,
            "#>" => Comparison::GREATER,
            "#>=" => Comparison::AT_LEAST,
            _ => return None,
        })
    }

    /// Settles at once a comparison of known values, or one that just gives a plain variable its
    /// value. This keeps `N1 #= N - 1` nearly as cheap as `is/2`.
    #[inline]
    pub fn shortcut(self, heap: &mut Heap, left: Cell, right: Cell) -> Option<bool> {
        let (var, value) = match (quick_value(heap, left), quick_value(heap, right)) {
            (Some(left), Some(right)) => {
                let left = left.checked_add(self.nudge.into())?;
                return Some(self.relation.holds(left.cmp(&right)));
            }
            (None, Some(value)) => (left, value),
            (Some(value), None) => (right, value),
            (None, None) => return None,
        };
        (self == Comparison::EQUAL && var.is_var()).then(|| {
            let value = heap.integer(value);
            heap.bind(var, value);
            true
        })
    }
}

impl Store {
    /// Posts a comparison of dereferenced expressions as true. Only queues propagation.
    pub fn post_comparison(
        &mut self,
        heap: &mut Heap,
        watchdog: Watchdog,
        comparison: Comparison,
        [left, right]: [Cell; 2],
    ) -> Outcome {
        let mut poster = Poster::new(self, heap, watchdog, &[left, right]);
        Ok(poster.compare(comparison, left, right, TRUE)? && poster.post_pending()?)
    }
}

impl Poster<'_> {
    pub fn compare(
        &mut self,
        comparison: Comparison,
        left: Cell,
        right: Cell,
        truth: Cell,
    ) -> Outcome {
        self.is_reified = truth != TRUE;
        if comparison == Comparison::UNEQUAL && !self.is_reified && self.keep_apart(left, right)? {
            return Ok(true);
        }
        // In `Z #= X * Y` the product needs no variable of its own.
        let is_equation = comparison == Comparison::EQUAL && !self.is_reified;
        let [left_target, right_target] = [right, left].map(|side| {
            (is_equation && (side.is_var() || huge_domain(self.heap, side).is_some()))
                .then_some(side)
        });
        self.operands.clear();
        let left_sum = self.read_sum(left, left_target)?;
        let mut difference = left_sum.minus(self.read_sum(right, right_target)?);
        difference.constant += comparison.nudge;
        let Some(truth) = self.allow_for_flaws(truth) else {
            return self.settle(false, truth);
        };
        let difference = difference.simplified(self.heap);
        let is_suspect = truth == TRUE && self.eludes_bounds(&difference);
        let holds = self.relate(difference, comparison.relation, truth)?;
        let suspect = self.newest.take().filter(|_| is_suspect);
        Ok(holds && !suspect.is_some_and(|id| self.store.is_refuted_nearby(self.heap, id)))
    }

    /// Whether moving bounds may miss that a short sum is contradictory. It compares a function
    /// with its own operand, as `abs(X) #< X` does, or has a constant that no bound can be.
    fn eludes_bounds(&self, sum: &Sum) -> bool {
        const SHORT: usize = 4;
        let is_circular = || sum.terms.iter().any(|(var, _)| self.operands.contains(var));
        sum.terms.len() <= SHORT && (sum.constant.bits() > LIMIT.ilog2().into() || is_circular())
    }

    /// Posts the commonest disequations without building sums, if that is what the sides are.
    fn keep_apart(&mut self, left: Cell, right: Cell) -> Outcome {
        let heap = &*self.heap;
        let by_offset = || {
            let ((x, a), (y, b)) = (offset_var(heap, left)?, offset_var(heap, right)?);
            Some((x, y, b.checked_sub(a)?, false))
        };
        let by_distance = |gap, distance| {
            let difference = (shape(heap, gap)? == ("abs", 1)).then(|| heap.arg(gap, 0))?;
            let [x, y] = heap.unpack(difference, known::MINUS)?;
            let distance = quick_value(heap, distance).filter(|&it| it >= 0)?;
            (x.is_var() && y.is_var()).then_some((x, y, distance, true))
        };
        let parts = by_offset()
            .or_else(|| by_distance(left, right))
            .or_else(|| by_distance(right, left))
            .filter(|&(x, y, offset, _)| x != y && (-LIMIT..=LIMIT).contains(&offset));
        if let Some((x, y, offset, either_way)) = parts {
            let vars = [self.store.var(self.heap, x)?, self.store.var(self.heap, y)?];
            (self.store).post(self.heap, NotEqual::new(vars, offset, either_way));
        }
        Ok(parts.is_some())
    }

    /// The truth that the comparison has where it is defined. `None` if it is defined nowhere.
    fn allow_for_flaws(&mut self, truth: Cell) -> Option<Cell> {
        let flaws = std::mem::take(&mut self.flaws);
        if flaws.is_empty() {
            return Some(truth);
        }
        if flaws.contains(&TRUE) {
            return None;
        }
        let where_defined = self.new_truth();
        let conjunction = flaws.into_iter().fold(where_defined, |conjunction, flaw| {
            let flawless = self.heap.term("#\\", &[flaw]);
            self.heap.term("#/\\", &[conjunction, flawless])
        });
        self.pending.push((conjunction, truth));
        Some(where_defined)
    }

    /// Posts that a simplified sum stands in a relation to zero.
    fn relate(&mut self, mut sum: Sum, mut relation: Relation, mut truth: Cell) -> Outcome {
        if truth == FALSE {
            let shift;
            (relation, shift) = relation.negation();
            sum.constant -= shift;
            truth = TRUE;
        }
        if let Some(holds) = reduce(&mut sum, relation, &self.deadline())? {
            return self.settle(holds, truth);
        }
        let offset = sum.constant.to_i64().filter(|c| (-LIMIT..=LIMIT).contains(c));
        match (sum.terms.as_slice(), relation, truth, offset) {
            ([(var, sign)], Relation::Equal, TRUE, _) => {
                let value = self.heap.number(&(-sum.constant * sign).into());
                Ok(self.heap.unify(*var, value))
            }
            ([(var, sign)], _, _, Some(offset)) => {
                let values = solutions(relation, -offset);
                let values = if sign.is_one() { values } else { values.negated() };
                self.post_membership(*var, values, truth)
            }
            ([(x, a), (y, b)], Relation::Equal, TRUE, Some(0)) if (a + b).is_zero() => {
                self.store.var(self.heap, *x)?;
                Ok(self.heap.unify(*x, *y))
            }
            ([(x, a), (y, b)], Relation::Unequal, TRUE, Some(offset)) if (a + b).is_zero() => {
                let vars = [self.store.var(self.heap, *x)?, self.store.var(self.heap, *y)?];
                let offset = if a.is_one() { -offset } else { offset };
                self.store.post(self.heap, NotEqual::new(vars, offset, false));
                Ok(true)
            }
            _ => {
                let linear = self.linear(sum, relation)?;
                if truth == TRUE {
                    self.install(linear);
                } else {
                    let truth = self.store.var(self.heap, truth)?;
                    self.install(Reified::new(linear, truth));
                }
                Ok(true)
            }
        }
    }

    /// The propagator for a simplified sum in a relation to zero.
    ///
    /// Numbers too large for it are given variables: the constant its own, and a factor one for
    /// its product.
    pub fn linear(&mut self, sum: Sum, relation: Relation) -> Outcome<Linear> {
        let largest_factor = i64::MAX.unsigned_abs() / (sum.terms.len() as u64 + 1);
        let mut vars = Vec::with_capacity(sum.terms.len());
        let mut factors = Vec::with_capacity(sum.terms.len());
        for (mut var, factor) in sum.terms {
            let small = factor.to_i64().filter(|it| it.unsigned_abs() <= largest_factor);
            factors.push(small.unwrap_or(sign(&factor)));
            if small.is_none() {
                let (size, operand) = (Sum::of_constant(factor.abs()), Sum::of_var(var));
                var = self.heap.new_var();
                self.post_function(Operation::Multiply, size, operand, Some(var))?;
            }
            vars.push(self.store.var(self.heap, var)?);
        }
        let constant = sum.constant.to_i128().filter(|it| it.unsigned_abs() < 1 << 123);
        if constant.is_none() {
            let size = self.heap.number(&sum.constant.abs().into());
            vars.push(self.store.operand(self.heap, size)?);
            factors.push(sign(&sum.constant));
        }
        while vars.len() > LONGEST_SUM
            && let Some(subtotals) = self.subtotals(&vars, &factors)
        {
            (factors, vars) = (vec![1; subtotals.len()], subtotals);
        }
        Ok(Linear::new(vars, factors, relation, -constant.unwrap_or(0)))
    }

    /// Variables for the sums of each few terms, if those have bounds. A change to one term then
    /// costs a pass over its own few, and not over all.
    fn subtotals(&mut self, vars: &[Var], factors: &[i64]) -> Option<Vec<Var>> {
        let parts = vars.chunks(SUBTOTAL_TERMS).zip(factors.chunks(SUBTOTAL_TERMS));
        let range = |(vars, factors): (&[Var], &[i64])| {
            let part = Linear::new(vars.to_vec(), factors.to_vec(), Relation::Equal, 0);
            part.range(&self.store.domains).filter(|(low, high)| low < high)
        };
        let ranges: Vec<_> = parts.clone().map(range).collect::<Option<_>>()?;
        let subtotals = parts.zip(ranges).map(|((vars, factors), (low, high))| {
            let subtotal = self.store.fresh(self.heap, Domain::between(low, high));
            let (vars, factors) = ([vars, &[subtotal]].concat(), [factors, &[-1]].concat());
            self.store.post(self.heap, Linear::new(vars, factors, Relation::Equal, 0));
            subtotal
        });
        Some(subtotals.collect())
    }
}

fn sign(number: &BigInt) -> i64 {
    if number.is_negative() { -1 } else { 1 }
}

/// Reads `X`, `X + Known` or `X - Known`.
fn offset_var(heap: &Heap, term: Cell) -> Option<(Cell, i64)> {
    if term.is_var() {
        return Some((term, 0));
    }
    let (sign, [var, offset]) = match heap.unpack(term, known::PLUS) {
        Some(parts) => (1, parts),
        None => (-1, heap.unpack(term, known::MINUS)?),
    };
    let offset = quick_value(heap, offset)?.checked_mul(sign)?;
    var.is_var().then_some((var, offset))
}

/// Divides a sum by the common divisor of its factors. Returns the relation's truth if that, or
/// a lack of variables, decides it.
fn reduce(sum: &mut Sum, relation: Relation, deadline: Deadline) -> Outcome<Option<bool>> {
    if sum.is_constant() {
        return Ok(Some(relation.holds(sum.constant.cmp(&BigInt::ZERO))));
    }
    if sum.terms.iter().any(|term| term.1.magnitude().is_one()) {
        return Ok(None);
    }
    let mut factors = sum.terms.iter().map(|term| &term.1);
    let divisor =
        factors.try_fold(BigInt::ZERO, |divisor, it| huge::gcd(&divisor, it, deadline))?;
    let (quotient, remainder) = divide_down(&sum.constant, &divisor, deadline)?;
    sum.constant = match relation {
        Relation::Equal | Relation::Unequal if remainder.is_positive() => {
            return Ok(Some(relation == Relation::Unequal));
        }
        Relation::AtMost if remainder.is_positive() => quotient + 1,
        _ => quotient,
    };
    for (_, factor) in &mut sum.terms {
        (*factor, _) = huge::divide(factor, &divisor, deadline)?;
    }
    Ok(None)
}

/// The integers that stand in a relation to `value`.
fn solutions(relation: Relation, value: i64) -> Domain {
    match relation {
        Relation::Equal => Domain::between(value, value),
        Relation::Unequal => Domain::between(value, value).complement(),
        Relation::AtMost => Domain::between(INF, value),
        Relation::AtLeast => Domain::between(value, SUP),
    }
}
