//! The one log of changes that backtracking undoes.

use super::{Cell, push_quickly};

/// How to take back one change.
#[derive(Clone, Copy, Debug)]
pub enum Undo {
    /// Put `old` back into a heap cell.
    Cell { address: u32, old: Cell },
    /// A change to the constraint store, which alone knows what the fields mean.
    Store { kind: u16, slot: u32, old: u64 },
}

/// The changes made since the first choice point, oldest first.
#[derive(Default)]
pub struct Trail {
    pub entries: Vec<Undo>,
    stamp: u64,
}

impl Trail {
    #[inline(always)]
    pub fn push(&mut self, undo: Undo) {
        push_quickly(&mut self.entries, undo);
    }

    /// Names the stretch of work since a choice point was last made or resumed. State that was
    /// trailed under the current stamp need not be trailed again. Stamps never repeat.
    #[inline]
    pub fn stamp(&self) -> u64 {
        self.stamp
    }

    #[inline]
    pub fn renew_stamp(&mut self) {
        self.stamp += 1;
    }
}
