//! Numbering variables and propagators, so that the numbers of freed ones are used again.

use super::propagator::{Propagator, Status, Watch};
use super::residual::Terms;
use super::space::{Narrowed, Space, Var};
use crate::term::Cell;

#[derive(Default)]
pub struct Slots {
    count: u32,
    vacant: Vec<u32>,
}

impl Slots {
    pub fn in_use(&self) -> usize {
        self.count as usize - self.vacant.len()
    }

    pub fn take(&mut self) -> u32 {
        self.vacant.pop().unwrap_or_else(|| {
            self.count += 1;
            self.count - 1
        })
    }

    /// Returns whether it was the last slot, which then ceases to exist.
    pub fn give_back(&mut self, slot: u32) -> bool {
        let is_last = slot + 1 == self.count;
        if is_last {
            self.count = slot;
        } else {
            self.vacant.push(slot);
        }
        is_last
    }
}

/// What fills the slot of a freed propagator: the constraint that always holds.
pub struct Vacant;

impl Propagator for Vacant {
    fn vars(&self) -> &[Var] {
        &[]
    }

    fn watch(&self) -> Watch {
        Watch::Value
    }

    fn propagate(&mut self, _space: &mut Space) -> Narrowed<Status> {
        Ok(Status::Entailed)
    }

    fn goal(&self, _terms: &mut Terms) -> Option<Cell> {
        None
    }
}
