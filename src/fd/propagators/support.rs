//! Collecting the values that a variable may keep.

use super::prelude::*;
use crate::fd::domain::{Domain, Range, word_of};

/// A growing set of values. Those from 0 to 63 cost no allocation.
#[derive(Clone, Default)]
pub struct Support {
    word: u64,
    ranges: Vec<Range>,
}

impl Support {
    #[inline]
    pub fn add(&mut self, value: i64) {
        match word_of(value) {
            0 if self.ranges.last() == Some(&(value, value)) => {}
            0 => self.ranges.push((value, value)),
            bit => self.word |= bit,
        }
    }

    pub fn add_domain(&mut self, domains: &Domains, var: Var) {
        match domains.word(var) {
            0 => self.ranges.extend(domains.domain(var).ranges()),
            word => self.word |= word,
        }
    }

    /// Removes every other value from a variable, and starts afresh.
    pub fn apply(&mut self, space: &mut Space, var: Var) -> Narrowed {
        let Support { word, mut ranges } = std::mem::take(self);
        if ranges.is_empty() && space.word(var) != 0 {
            return space.keep_bits(var, word);
        }
        if word != 0 {
            ranges.extend(Domain::from_word(word).ranges());
        }
        space.intersect(var, &Domain::union_of(ranges))
    }
}
