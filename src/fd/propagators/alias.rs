//! Two variables of the store that Prolog has unified.

use super::prelude::*;

/// Keeps two domains the same. Domain consistent.
pub struct Alias([Var; 2]);

impl Alias {
    pub fn new(one: Var, other: Var) -> Alias {
        Alias([one, other])
    }
}

impl Propagator for Alias {
    fn vars(&self) -> &[Var] {
        &self.0
    }

    fn watch(&self) -> Watch {
        Watch::Domain
    }

    fn propagate(&mut self, space: &mut Space) -> Narrowed<Status> {
        let [one, other] = self.0;
        space.intersect_with(one, other)?;
        space.intersect_with(other, one)?;
        Ok(Status::Settled)
    }

    /// On the heap they are one variable, which says it all.
    fn goal(&self, _terms: &mut Terms) -> Option<Cell> {
        None
    }

    fn relax(&self, _domains: &Domains, relaxation: &mut Relaxation) {
        relaxation.equal(self.0[0], self.0[1]);
    }

    fn is_formula(&self) -> bool {
        true
    }
}
