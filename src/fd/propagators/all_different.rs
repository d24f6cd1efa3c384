//! Variables that all differ, kept so by removing each fixed value from the others.

use super::prelude::*;
use crate::fd::domain::bits;

/// As strong as a `#\=` between each pair. No variable may appear twice.
pub struct AllDifferent {
    vars: Vec<Var>,
    /// Whether a stronger constraint posted it as its first stage, and speaks for it.
    is_part: bool,
}

impl AllDifferent {
    pub fn new(vars: Vec<Var>, is_part: bool) -> AllDifferent {
        AllDifferent { vars, is_part }
    }
}

impl Propagator for AllDifferent {
    fn vars(&self) -> &[Var] {
        &self.vars
    }

    fn watch(&self) -> Watch {
        Watch::Value
    }

    fn propagate(&mut self, space: &mut Space) -> Narrowed<Status> {
        for position in 0..self.vars.len() {
            if space.is_fixed(self.vars[position]) {
                self.react(space, self.vars[position])?;
            }
        }
        Ok(Status::Active)
    }

    fn react(&mut self, space: &mut Space, fixed: Var) -> Narrowed {
        let (value, bit) = (space.min(fixed), space.word(fixed));
        for peers in self.vars.chunks(64) {
            // Which peers have the value is unpredictable, so find them without branching.
            let suspects = peers.iter().rev().fold(0, |suspects, &peer| {
                let word = space.word(peer);
                suspects << 1 | u64::from((peer != fixed) & ((word & bit != 0) | (word == 0)))
            });
            for position in bits(suspects) {
                space.remove(peers[position], value)?;
            }
        }
        Ok(())
    }

    fn is_part(&self) -> bool {
        self.is_part
    }

    fn goal(&self, terms: &mut Terms) -> Option<Cell> {
        terms.domains.has_two_open(&self.vars).then(|| {
            let list = terms.list(&self.vars);
            terms.term(if self.is_part { "all_distinct" } else { "all_different" }, &[list])
        })
    }
}
