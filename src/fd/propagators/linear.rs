//! A sum of multiples of variables, compared with a constant.

use std::cmp::Ordering;

use num_bigint::BigInt;

use super::prelude::*;
use super::span::floor_div;
use crate::fd::domain::{INF, LIMIT, SUP};
use crate::fd::space::saturate;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Unequal,
    AtMost,
    AtLeast,
}

impl Relation {
    #[inline]
    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Relation::Equal => order.is_eq(),
            Relation::Unequal => order.is_ne(),
            Relation::AtMost => order.is_le(),
            Relation::AtLeast => order.is_ge(),
        }
    }

    /// The opposite relation, and what it adds to the right side.
    pub fn negation(self) -> (Relation, i8) {
        match self {
            Relation::Equal => (Relation::Unequal, 0),
            Relation::Unequal => (Relation::Equal, 0),
            Relation::AtMost => (Relation::AtLeast, 1),
            Relation::AtLeast => (Relation::AtMost, -1),
        }
    }
}

/// `Σ factor * var` in a relation to `total`, each variable appearing once.
///
/// Inequalities and `Unequal` are domain consistent. `Equal` is bounds consistent over the reals,
/// and domain consistent once only two variables are open and their factors are 1 or -1.
#[derive(Clone)]
pub struct Linear {
    vars: Vec<Var>,
    factors: Vec<i64>,
    relation: Relation,
    total: i128,
}

/// One bound of the sum: its finite part, and how many terms have no such bound.
#[derive(Clone, Copy, Default)]
struct Extreme {
    finite: i128,
    unbounded: u32,
}

impl Extreme {
    #[inline]
    fn add(&mut self, factor: i64, bound: i64) {
        if bound == INF || bound == SUP {
            self.unbounded += 1;
        } else {
            self.finite += i128::from(factor) * i128::from(bound);
        }
    }

    fn value(self) -> Option<i128> {
        (self.unbounded == 0).then_some(self.finite)
    }
}

/// What one pass over the variables finds out.
#[derive(Default)]
struct Survey {
    low: Extreme,
    high: Extreme,
    /// The most that any one term can vary by.
    widest: u128,
    open: usize,
}

impl Linear {
    /// The magnitudes of the factors must add up to less than 2^63, and that of the total be less
    /// than 2^124. No sum then overflows an `i128`.
    pub fn new(vars: Vec<Var>, factors: Vec<i64>, relation: Relation, total: i128) -> Linear {
        Linear { vars, factors, relation, total }
    }

    pub fn negation(&self) -> Linear {
        let (relation, shift) = self.relation.negation();
        let total = self.total + i128::from(shift);
        Linear { relation, total, ..self.clone() }
    }

    pub fn is_inequality(&self) -> bool {
        matches!(self.relation, Relation::AtMost | Relation::AtLeast)
    }

    fn terms(&self) -> impl Iterator<Item = (Var, i64)> + '_ {
        self.vars.iter().copied().zip(self.factors.iter().copied())
    }

    #[inline(always)]
    fn survey(&self, domains: &Domains) -> Survey {
        let mut survey = Survey::default();
        for (var, factor) in self.terms() {
            let (min, max) = domains.bounds(var);
            let (low, high) = if factor > 0 { (min, max) } else { (max, min) };
            survey.low.add(factor, low);
            survey.high.add(factor, high);
            let width = u128::from(factor.unsigned_abs()) * u128::from(max.abs_diff(min));
            let is_unbounded = min == INF || max == SUP;
            survey.widest = survey.widest.max(if is_unbounded { u128::MAX } else { width });
            survey.open += usize::from(min != max);
        }
        survey
    }

    /// The least and the greatest value of the sum, if they are within the limit.
    pub fn range(&self, domains: &Domains) -> Option<(i64, i64)> {
        let Survey { low, high, .. } = self.survey(domains);
        let bound = |extreme: Extreme| {
            extreme.value().filter(|value| value.abs() <= LIMIT.into()).map(|value| value as i64)
        };
        bound(low).zip(bound(high))
    }

    /// What the open terms must make up, and the last two of them.
    fn rest(&self, domains: &Domains) -> (i128, [(Var, i64); 2]) {
        let (mut rest, mut open) = (self.total, [(Var(0), 0); 2]);
        for (var, factor) in self.terms() {
            match domains.value(var) {
                Some(value) => rest -= i128::from(factor) * i128::from(value),
                None => open = [(var, factor), open[0]],
            }
        }
        (rest, open)
    }

    /// Whether the relation holds, if the domains already say.
    pub fn truth(&self, domains: &Domains) -> Option<bool> {
        self.truth_from(domains, &self.survey(domains))
    }

    #[inline]
    fn truth_from(&self, domains: &Domains, survey: &Survey) -> Option<bool> {
        let lowest = (survey.low.value()).map_or(Ordering::Less, |low| low.cmp(&self.total));
        let highest = (survey.high.value()).map_or(Ordering::Greater, |high| high.cmp(&self.total));
        let at_lowest = self.relation.holds(lowest);
        if lowest == highest {
            return Some(at_lowest);
        }
        if self.is_inequality() {
            return (at_lowest == self.relation.holds(highest)).then_some(at_lowest);
        }
        let is_possible = |(var, value)| domains.contains(var, value);
        let never_equal = survey.open == 1 && !self.last_value(domains).is_some_and(is_possible);
        never_equal.then_some(self.relation == Relation::Unequal)
    }

    /// The only open variable, with the value that makes the sum equal the total, if one does.
    fn last_value(&self, domains: &Domains) -> Option<(Var, i64)> {
        let (rest, [(var, factor), _]) = self.rest(domains);
        let value = floor_div(rest, factor.into());
        (value * i128::from(factor) == rest).then(|| (var, saturate(value)))
    }

    /// Keeps the sum from rising above the total, or with a `sign` of -1 from falling below it.
    /// Returns whether anything changed.
    #[inline(always)]
    fn cap(&self, space: &mut Space, sign: i64, survey: &Survey) -> Narrowed<bool> {
        let (slack, unbounded) = match sign {
            1 => (self.total - survey.low.finite, survey.low.unbounded),
            _ => (survey.high.finite - self.total, survey.high.unbounded),
        };
        let has_room = unbounded == 0 && slack as u128 >= survey.widest;
        if has_room || unbounded > 1 {
            return Ok(false);
        }
        let news = space.narrowed.len();
        for (var, factor) in self.terms() {
            let (min, max) = space.bounds(var);
            let rises = (factor > 0) == (sign > 0);
            let (start, end) = if rises { (min, max) } else { (-max, -min) };
            let factor = i128::from(factor.abs());
            let start = match (start, unbounded) {
                (INF, _) => 0,
                (_, 0) if end == SUP || factor * i128::from(end - start) > slack => start,
                _ => continue,
            };
            let end = i128::from(start) + floor_div(slack, factor);
            if rises {
                space.at_most(var, end)?;
            } else {
                space.at_least(var, -end)?;
            }
        }
        Ok(space.narrowed.len() > news)
    }

    #[inline(always)]
    fn equate(&self, space: &mut Space, survey: &Survey) -> Narrowed<Status> {
        if survey.open == 2
            && let (rest, [x @ (_, 1 | -1), y @ (_, 1 | -1)]) = self.rest(space)
            && rest.abs() <= LIMIT.into()
        {
            for ((target, a), (source, b)) in [(x, y), (y, x)] {
                mirror(space, target, source, a == b, a * rest as i64)?;
            }
            return Ok(Status::Settled);
        }
        // A change puts the survey out of date, so the rest is left to the next run.
        if !self.cap(space, 1, survey)? {
            self.cap(space, -1, survey)?;
        }
        Ok(Status::Active)
    }
}

/// Keeps the values of `target` that are `offset` plus a value of `source`, or minus one.
fn mirror(space: &mut Space, target: Var, source: Var, minus: bool, offset: i64) -> Narrowed {
    let (min, max) = space.bounds(target);
    if max.saturating_sub(min) >= 64 {
        let domain = space.domain(source);
        let domain = if minus { domain.negated() } else { domain };
        return space.intersect(target, &domain.shifted(offset));
    }
    let image = match minus {
        true => space.window(source, offset - min - 63).reverse_bits(),
        false => space.window(source, min - offset),
    };
    space.keep_window(target, min, image)
}

impl Propagator for Linear {
    fn vars(&self) -> &[Var] {
        &self.vars
    }

    fn watch(&self) -> Watch {
        let mut units = self.factors.iter().filter(|factor| factor.abs() == 1);
        match self.relation {
            Relation::Unequal => Watch::Value,
            Relation::Equal if units.nth(1).is_some() => Watch::Domain,
            _ => Watch::Bounds,
        }
    }

    fn propagate(&mut self, space: &mut Space) -> Narrowed<Status> {
        let survey = self.survey(space);
        if let Some(holds) = self.truth_from(space, &survey) {
            return require(holds).map(|()| Status::Entailed);
        }
        match self.relation {
            Relation::Equal => return self.equate(space, &survey),
            Relation::AtMost => self.cap(space, 1, &survey)?,
            Relation::AtLeast => self.cap(space, -1, &survey)?,
            Relation::Unequal if survey.open > 1 => false,
            Relation::Unequal => {
                if let Some((var, value)) = self.last_value(space) {
                    space.remove(var, value)?;
                }
                return Ok(Status::Entailed);
            }
        };
        Ok(Status::Settled)
    }

    fn goal(&self, terms: &mut Terms) -> Option<Cell> {
        (self.truth(terms.domains) != Some(true)).then(|| self.comparison(terms))
    }

    fn relax(&self, _domains: &Domains, relaxation: &mut Relaxation) {
        if matches!(self.relation, Relation::Equal | Relation::AtMost) {
            relaxation.at_most(self.terms(), self.total);
        }
        if matches!(self.relation, Relation::Equal | Relation::AtLeast) {
            relaxation.at_most(self.terms().map(|(var, factor)| (var, -factor)), -self.total);
        }
    }

    fn is_formula(&self) -> bool {
        true
    }

    fn is_calculation(&self, domains: &Domains) -> bool {
        let unknowns = self.vars.iter().filter(|&&var| !domains.is_known(var)).count();
        unknowns <= usize::from(self.relation == Relation::Equal)
    }
}

/// Writing it down.
impl Linear {
    /// The constraint as a term, with no negative factors, arranged as SWI-Prolog would.
    pub fn comparison(&self, terms: &mut Terms) -> Cell {
        let (mut constant, _) = self.rest(terms.domains);
        let (mut left, mut right) = (Vec::new(), Vec::new());
        for (var, factor) in self.terms().filter(|&(var, _)| !terms.domains.is_fixed(var)) {
            let product = match factor.abs() {
                1 => terms.var(var),
                size => {
                    let args = [terms.heap.integer(size), terms.var(var)];
                    terms.term("*", &args)
                }
            };
            if factor > 0 { &mut left } else { &mut right }.push(product);
        }
        let is_lone = |side: &[Cell]| matches!(side, [term] if term.is_var());
        let is_plain_pair = is_lone(&left) && is_lone(&right) && constant == 0;
        let (name, turn) = match self.relation {
            Relation::Equal if is_lone(&left) && constant == 0 => ("#=", !right.is_empty()),
            Relation::Equal => ("#=", (left.len(), 0) < (right.len(), constant)),
            Relation::Unequal => ("#\\=", left.is_empty()),
            Relation::AtMost if is_plain_pair || left.is_empty() => ("#>=", true),
            Relation::AtMost => ("#=<", false),
            Relation::AtLeast if is_plain_pair || right.is_empty() => ("#>=", false),
            Relation::AtLeast => ("#=<", true),
        };
        if turn {
            (left, right, constant) = (right, left, -constant);
        }
        let side = if name == "#=" && constant < 0 && !right.is_empty() {
            constant = -constant;
            &mut left
        } else {
            &mut right
        };
        if constant != 0 {
            side.push(terms.heap.number(&BigInt::from(constant).into()));
        }
        let sides = [left, right].map(|side| {
            let sum = (side.into_iter()).reduce(|sum, next| terms.term("+", &[sum, next]));
            sum.unwrap_or(Cell::int(0))
        });
        terms.term(name, &sides)
    }
}
