//! Whether a variable lies in a set, with a variable for the answer.

use super::prelude::*;
use crate::fd::domain::{Domain, INF, SUP};

/// `var in set #<==> truth`. Domain consistent.
pub struct Membership {
    vars: [Var; 2],
    set: Domain,
    /// The part of the set that a word can hold.
    word: u64,
}

impl Membership {
    pub fn new(var: Var, set: Domain, truth: Var) -> Membership {
        Membership { vars: [var, truth], word: set.word(), set }
    }

    /// Whether the variable has values inside the set, and whether it has values outside.
    fn chances(&self, space: &Space) -> (bool, bool) {
        match space.word(self.vars[0]) {
            0 => {
                let domain = space.domain(self.vars[0]);
                let inside = domain.intersection(&self.set);
                (!inside.is_empty(), inside != domain)
            }
            word => (word & self.word != 0, word & !self.word != 0),
        }
    }

    /// The membership as a comparison, if it is one.
    fn as_comparison(&self) -> Option<(&'static str, i64)> {
        let (set, rest) = (&self.set, self.set.complement());
        match (set.size(), rest.size()) {
            (1, _) => Some(("#=", set.min())),
            (_, 1) => Some(("#\\=", rest.min())),
            (0, _) | (_, 0) => None,
            _ if *set == Domain::between(INF, set.max()) => Some(("#=<", set.max())),
            _ if *set == Domain::between(set.min(), SUP) => Some(("#>=", set.min())),
            _ => None,
        }
    }
}

impl Propagator for Membership {
    fn vars(&self) -> &[Var] {
        &self.vars
    }

    fn watch(&self) -> Watch {
        Watch::Domain
    }

    fn propagate(&mut self, space: &mut Space) -> Narrowed<Status> {
        let [var, truth] = self.vars;
        match space.value(truth) {
            Some(0) if space.word(var) != 0 => space.keep_bits(var, !self.word)?,
            Some(0) => space.intersect(var, &self.set.complement())?,
            Some(_) => space.intersect(var, &self.set)?,
            None => match self.chances(space) {
                (true, true) => return Ok(Status::Settled),
                (inside, _) => space.fix(truth, inside.into())?,
            },
        }
        Ok(Status::Entailed)
    }

    fn goal(&self, terms: &mut Terms) -> Option<Cell> {
        let [var, truth] = self.vars;
        let test = match self.as_comparison() {
            Some((name, value)) => terms.term(name, &[terms.var(var), Cell::int(value)]),
            None => terms.membership(var, &self.set),
        };
        Some(terms.term("#<==>", &[test, terms.var(truth)]))
    }

    fn is_formula(&self) -> bool {
        true
    }
}
