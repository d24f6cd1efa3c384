//! Keeping the posting of one constraint within the limits on time and memory.
//!
//! A short term can take long to post: it may share its parts, or hold a huge power.

use super::formula::Poster;
use crate::term::{Cell, Outcome};

/// Fails if time is up, or if the work may not have so many bytes in all.
pub type Watchdog<'a> = &'a dyn Fn(usize) -> Outcome<()>;

/// How many bytes are worked through between two questions to the watchdog.
const BYTES_BETWEEN_CHECKS: usize = 1 << 18;

/// What posting has cost so far.
#[derive(Default)]
pub struct Expense {
    /// Bytes worked through since the last check.
    unchecked: usize,
    /// Bytes that may still be held outside the store and the heap.
    held: usize,
}

impl<'a> Poster<'a> {
    /// The watchdog as work on huge integers takes it.
    pub fn deadline(&self) -> impl Fn() -> Outcome<()> + use<'a> {
        let watchdog = self.watchdog;
        move || watchdog(0)
    }

    /// Accounts for working through some bytes, and for keeping some.
    #[inline]
    pub fn spend(&mut self, worked: usize, kept: usize) -> Outcome<()> {
        self.expense.held += kept;
        self.expense.unchecked += worked + kept;
        if self.expense.unchecked < BYTES_BETWEEN_CHECKS {
            return Ok(());
        }
        self.expense.unchecked = 0;
        let bytes = self.expense.held + self.store.bytes() + self.heap.top() * size_of::<Cell>();
        (self.watchdog)(bytes)
    }
}
