//! Sets of values that a cell may still take.

use std::fmt;

use super::Size;

/// A set of values, each from 1 to [`Size::MAX`]. Other numbers are never members.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Candidates(u64);

impl Candidates {
    /// No value at all: a contradiction.
    pub const NONE: Candidates = Candidates(0);

    /// Every value of a grid of this size.
    pub fn all(size: Size) -> Candidates {
        Candidates((1 << size.side()) - 1)
    }

    /// The set that holds just `value`.
    pub fn only(value: u8) -> Candidates {
        match usize::from(value) {
            1..=Size::MAX => Candidates(1 << (value - 1)),
            _ => Candidates::NONE,
        }
    }

    /// This set with `value` added.
    pub fn with(self, value: u8) -> Candidates {
        Candidates(self.0 | Candidates::only(value).0)
    }

    /// Whether `value` is a member.
    pub fn contains(self, value: u8) -> bool {
        self.0 & Candidates::only(value).0 != 0
    }

    /// The number of members.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether no value is left.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The member, if there is exactly one.
    pub(super) fn single(self) -> Option<u8> {
        self.iter().next().filter(|_| self.len() == 1)
    }

    /// The members, smallest first.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let lowest = (rest != 0).then(|| rest.trailing_zeros() as u8 + 1)?;
            rest &= rest - 1;
            Some(lowest)
        })
    }

    /// The set as a bit mask, in which bit 0 stands for the value 1.
    pub(super) fn bits(self) -> u64 {
        self.0
    }
}

impl FromIterator<u8> for Candidates {
    fn from_iter<I: IntoIterator<Item = u8>>(values: I) -> Candidates {
        values.into_iter().fold(Candidates::NONE, Candidates::with)
    }
}

impl fmt::Debug for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
