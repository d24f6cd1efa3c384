//! Two lists in dictionary order.

use super::prelude::*;

/// The first list is lexicographically at most the second. Domain consistent.
pub struct Lex {
    /// Both lists, one after the other.
    vars: Vec<Var>,
}

impl Lex {
    /// The lists must have the same length.
    pub fn new(lesser: &[Var], greater: &[Var]) -> Lex {
        let vars = [lesser, greater].concat();
        Lex { vars }
    }

    fn lists(&self) -> (&[Var], &[Var]) {
        self.vars.split_at(self.vars.len() / 2)
    }
}

impl Propagator for Lex {
    fn vars(&self) -> &[Var] {
        &self.vars
    }

    fn watch(&self) -> Watch {
        Watch::Bounds
    }

    fn propagate(&mut self, space: &mut Space) -> Narrowed<Status> {
        let (lesser, greater) = self.lists();
        let mut pairs =
            (lesser.iter().copied().zip(greater.iter().copied())).filter(|(x, y)| x != y);
        let is_tied = |(x, y)| space.is_fixed(x) && space.value(x) == space.value(y);
        let Some((x, y)) = pairs.find(|&pair| !is_tied(pair)) else {
            return Ok(Status::Entailed);
        };
        // This pair may tie only if the rest can still come out in order.
        let mut best_cases = pairs.map(|(x, y)| space.min(x).cmp(&space.max(y)));
        let must_differ = best_cases.find(|order| order.is_ne()).is_some_and(|order| order.is_gt());
        let gap = i128::from(must_differ);
        space.at_most(x, i128::from(space.max(y)) - gap)?;
        space.at_least(y, i128::from(space.min(x)) + gap)?;
        Ok(Status::entailed_if(space.max(x) < space.min(y)))
    }

    fn goal(&self, terms: &mut Terms) -> Option<Cell> {
        let (lesser, greater) = self.lists();
        let lists = [terms.list(lesser), terms.list(greater)];
        let lists = terms.heap.list(&lists);
        Some(terms.term("lex_chain", &[lists]))
    }
}
