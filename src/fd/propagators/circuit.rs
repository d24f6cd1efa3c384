//! Successors that form one tour.

use itertools::Itertools;

use super::components::{MOST_ARCS, components};
use super::prelude::*;

/// The variable at each position, counting from 1, names the next position of a single cycle.
///
/// Fails unless every position can reach every other. It strikes out only loops of one
/// step, so that `ff` finds tours in the order in which SWI-Prolog does.
/// An `AllDifferent` over the same variables must be posted with it.
pub struct Circuit(pub Vec<Var>);

impl Propagator for Circuit {
    fn vars(&self) -> &[Var] {
        &self.0
    }

    fn watch(&self) -> Watch {
        Watch::Domain
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn propagate(&mut self, space: &mut Space) -> Narrowed<Status> {
        let count = self.0.len();
        let mut choices = 0;
        for (&var, position) in self.0.iter().zip(1..) {
            space.keep_between(var, 1, count as i128)?;
            if count > 1 {
                space.remove(var, position)?;
            }
            choices += space.size(var) - 1;
        }
        if choices > MOST_ARCS {
            return Ok(Status::Active);
        }
        let next = |&var: &Var| space.domain(var).values().map(|next| next as usize - 1).collect();
        let successors: Vec<Vec<usize>> = self.0.iter().map(next).collect();
        require(components(count, |node| &successors[node]).iter().all_equal())?;
        Ok(Status::Active)
    }

    fn goal(&self, terms: &mut Terms) -> Option<Cell> {
        let list = terms.list(&self.0);
        Some(terms.term("circuit", &[list]))
    }
}
