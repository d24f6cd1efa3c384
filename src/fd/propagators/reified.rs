//! A linear constraint with a variable for its truth.

use super::Linear;
use super::prelude::*;

/// Fixes the truth once the bounds decide it, or the domain of the last open variable does.
/// With the truth known, it narrows as the constraint or its negation would.
pub struct Reified {
    /// The constraint's variables, and then its truth.
    vars: Vec<Var>,
    truth: Var,
    when_true: Linear,
    when_false: Linear,
}

impl Reified {
    pub fn new(linear: Linear, truth: Var) -> Reified {
        Reified {
            vars: [linear.vars(), &[truth]].concat(),
            truth,
            when_false: linear.negation(),
            when_true: linear,
        }
    }

    /// The constraint or its negation, once the truth says which.
    fn in_force(&self, domains: &Domains) -> Option<&Linear> {
        Some(if domains.value(self.truth)? == 0 { &self.when_false } else { &self.when_true })
    }
}

impl Propagator for Reified {
    fn vars(&self) -> &[Var] {
        &self.vars
    }

    fn watch(&self) -> Watch {
        match self.when_true.is_inequality() {
            true => Watch::Bounds,
            false => Watch::Domain,
        }
    }

    fn propagate(&mut self, space: &mut Space) -> Narrowed<Status> {
        match space.value(self.truth) {
            Some(0) => self.when_false.propagate(space),
            Some(_) => self.when_true.propagate(space),
            None => match self.when_true.truth(space) {
                Some(holds) => (space.fix(self.truth, holds.into())).map(|()| Status::Entailed),
                None => Ok(Status::Settled),
            },
        }
    }

    fn goal(&self, terms: &mut Terms) -> Option<Cell> {
        match self.in_force(terms.domains) {
            Some(linear) => linear.goal(terms),
            None => {
                let sides = [self.when_true.comparison(terms), terms.var(self.truth)];
                Some(terms.term("#<==>", &sides))
            }
        }
    }

    fn relax(&self, domains: &Domains, relaxation: &mut Relaxation) {
        if let Some(linear) = self.in_force(domains) {
            linear.relax(domains, relaxation);
        }
    }

    fn is_formula(&self) -> bool {
        true
    }

    fn is_calculation(&self, domains: &Domains) -> bool {
        match self.in_force(domains) {
            Some(linear) => linear.is_calculation(domains),
            None => self.when_true.vars().iter().all(|&var| domains.is_known(var)),
        }
    }
}
