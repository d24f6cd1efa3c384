//! Sets of integers, as sorted intervals.

use super::holes::Holes;
use crate::term::Cell;

/// The upper bound of a set that has none.
pub const SUP: i64 = i64::MAX;
/// The lower bound of a set that has none.
pub const INF: i64 = -SUP;
/// The largest magnitude of a finite bound. Sums of a few such values cannot overflow.
pub const LIMIT: i64 = Cell::MAX_INT;

/// The integers from the first to the second, both included.
pub type Range = (i64, i64);

/// A set of integers. One without holes needs no allocation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Domain {
    min: i64,
    max: i64,
    /// Sorted, apart from each other, and strictly between the bounds.
    holes: Holes,
}

impl Domain {
    pub const ALL: Domain = Domain::between(INF, SUP);
    pub const EMPTY: Domain = Domain::between(1, 0);

    pub const fn between(min: i64, max: i64) -> Domain {
        Domain { min, max, holes: Holes::NONE }
    }

    /// The union of ranges given in any order.
    pub fn union_of(ranges: impl IntoIterator<Item = Range>) -> Domain {
        let mut ranges: Vec<Range> = ranges.into_iter().collect();
        ranges.sort_unstable();
        Domain::from_sorted(ranges)
    }

    pub fn of_values(values: impl IntoIterator<Item = i64>) -> Domain {
        Domain::union_of(values.into_iter().map(|value| (value, value)))
    }

    fn from_sorted(ranges: impl IntoIterator<Item = Range>) -> Domain {
        let mut ranges = ranges.into_iter().filter(|(low, high)| low <= high);
        let Some((min, mut max)) = ranges.next() else {
            return Domain::EMPTY;
        };
        let gaps = ranges.filter_map(|(low, high)| {
            let gap = (low - 1 > max).then(|| (max + 1, low - 1));
            max = max.max(high);
            gap
        });
        let holes = gaps.collect();
        Domain { min, max, holes }
    }

    /// The positions of the bits that are set, of which there must be some.
    pub fn from_word(word: u64) -> Domain {
        Domain::from_window(0, word)
    }

    /// `base` plus the position of each bit that is set, of which there must be some.
    pub fn from_window(base: i64, word: u64) -> Domain {
        let (min, max) = (word.trailing_zeros().into(), word.ilog2().into());
        let gaps = !word & word_between(min, max);
        let ends = bits(gaps & !(gaps << 1)).zip(bits(gaps & !(gaps >> 1)));
        let holes = ends.map(|(low, high)| (base + low as i64, base + high as i64)).collect();
        Domain { min: base + min, max: base + max, holes }
    }

    /// The members from 0 to 63, as bits.
    pub fn word(&self) -> u64 {
        self.window(0)
    }

    /// The members from `base` to `base + 63`, as bits.
    pub fn window(&self, base: i64) -> u64 {
        let bits =
            |(low, high): Range| word_between(low.saturating_sub(base), high.saturating_sub(base));
        let (Ok(first) | Err(first)) = self.find_hole(base);
        let holes = self.holes[first..].iter().take_while(|hole| hole.0.saturating_sub(base) < 64);
        holes.fold(bits((self.min, self.max)), |word, &hole| word & !bits(hole))
    }

    pub fn min(&self) -> i64 {
        self.min
    }

    pub fn max(&self) -> i64 {
        self.max
    }

    pub fn is_empty(&self) -> bool {
        self.min > self.max
    }

    pub fn is_finite(&self) -> bool {
        self.min != INF && self.max != SUP
    }

    /// The number of members, or `u64::MAX` for infinitely many.
    pub fn size(&self) -> u64 {
        if !self.is_finite() {
            return u64::MAX;
        }
        let length = |(low, high): Range| (high - low + 1).max(0) as u64;
        length((self.min, self.max)) - self.holes.iter().copied().map(length).sum::<u64>()
    }

    pub fn contains(&self, value: i64) -> bool {
        (self.min..=self.max).contains(&value) && self.find_hole(value).is_err()
    }

    /// The index of the hole that `value` is in, or else of the first one above it.
    fn find_hole(&self, value: i64) -> Result<usize, usize> {
        let index = self.holes.partition_point(|&(_, high)| high < value);
        match self.holes.get(index) {
            Some(&(low, _)) if low <= value => Ok(index),
            _ => Err(index),
        }
    }

    pub fn ranges(&self) -> impl Iterator<Item = Range> + '_ {
        let count = if self.is_empty() { 0 } else { self.holes.len() + 1 };
        (0..count).map(|index| {
            let before = self.holes.get(index.wrapping_sub(1));
            let low = before.map_or(self.min, |hole| hole.1 + 1);
            (low, self.holes.get(index).map_or(self.max, |hole| hole.0 - 1))
        })
    }

    pub fn values(&self) -> impl Iterator<Item = i64> + '_ {
        self.ranges().flat_map(|(low, high)| low..=high)
    }

    pub fn hole_count(&self) -> usize {
        self.holes.len()
    }

    pub fn has_many_holes(&self) -> bool {
        self.holes.are_many()
    }

    /// The integer that is missing, if all others are members.
    pub fn only_gap(&self) -> Option<i64> {
        match (self.min, &*self.holes, self.max) {
            (INF, &[(low, high)], SUP) if low == high => Some(low),
            _ => None,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.holes)
    }

    pub fn intersection(&self, other: &Domain) -> Domain {
        let mut left = self.ranges().peekable();
        let mut right = other.ranges().peekable();
        Domain::from_sorted(std::iter::from_fn(|| {
            let (one, other) = (*left.peek()?, *right.peek()?);
            if one.1 < other.1 {
                left.next();
            } else {
                right.next();
            }
            Some((one.0.max(other.0), one.1.min(other.1)))
        }))
    }

    pub fn union(&self, other: &Domain) -> Domain {
        Domain::from_sorted(itertools::merge(self.ranges(), other.ranges()))
    }

    pub fn complement(&self) -> Domain {
        if self.is_empty() {
            return Domain::ALL;
        }
        let below = (self.min != INF).then(|| (INF, self.min - 1));
        let above = (self.max != SUP).then(|| (self.max + 1, SUP));
        Domain::from_sorted(below.into_iter().chain(self.holes.iter().copied()).chain(above))
    }

    pub fn negated(mut self) -> Domain {
        (self.min, self.max) = (-self.max, -self.min);
        self.holes = self.holes.iter().rev().map(|&(low, high)| (-high, -low)).collect();
        self
    }

    /// Adds `offset`, which must be within the limit, to every member.
    pub fn shifted(mut self, offset: i64) -> Domain {
        for bound in [&mut self.min, &mut self.max] {
            if bound.abs() != SUP {
                *bound += offset;
            }
        }
        self.holes = self.holes.iter().map(|&(low, high)| (low + offset, high + offset)).collect();
        self
    }

    /// Adds members until no bound or hole lies past the limit. Some member must be within it.
    pub fn relax_to_limit(&mut self) {
        if self.max > LIMIT {
            self.max = SUP;
            let within = self.holes.iter().filter(|hole| hole.0 <= LIMIT);
            self.holes = within.map(|&(low, high)| (low, high.min(LIMIT))).collect();
        }
        if self.min < -LIMIT {
            self.min = INF;
            let within = self.holes.iter().filter(|hole| hole.1 >= -LIMIT);
            self.holes = within.map(|&(low, high)| (low.max(-LIMIT), high)).collect();
        }
    }

    /// Moves the bounds inwards. Some member must be left.
    pub fn trim(&mut self, min: i64, max: i64) {
        let (kept, max) = match self.find_hole(max) {
            Ok(index) => (index, self.holes[index].0 - 1),
            Err(index) => (index, max),
        };
        let (passed, min) = match self.find_hole(min) {
            Ok(index) => (index + 1, self.holes[index].1 + 1),
            Err(index) => (index, min),
        };
        self.holes.keep(passed..kept);
        (self.min, self.max) = (min, max);
    }

    /// Drops a member that lies strictly between the bounds.
    pub fn punch(&mut self, value: i64) {
        let (Ok(index) | Err(index)) = self.find_hole(value);
        let below = index.checked_sub(1).filter(|&at| self.holes[at].1 == value - 1);
        let above = self.holes.get(index).filter(|hole| hole.0 == value + 1);
        let hole = (below.map_or(value, |at| self.holes[at].0), above.map_or(value, |hole| hole.1));
        let joined = below.unwrap_or(index)..index + usize::from(above.is_some());
        self.holes.splice(joined, &[hole]);
    }

    /// Takes back [`punch`](Domain::punch).
    pub fn fill(&mut self, value: i64) {
        if let Ok(index) = self.find_hole(value) {
            let (low, high) = self.holes[index];
            let parts = [(low, value - 1), (value + 1, high)];
            let left = usize::from(low == value)..1 + usize::from(value < high);
            self.holes.splice(index..index + 1, &parts[left]);
        }
    }
}

/// The positions of the bits that are set, lowest first.
#[inline]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// Whether at most one bit is set.
#[inline]
pub fn is_single(word: u64) -> bool {
    word & word.wrapping_sub(1) == 0
}

/// Moves the bits up by `places`, or down if that is negative.
#[inline]
pub fn shift(word: u64, places: i64) -> u64 {
    match places {
        0..64 => word << places,
        -63..0 => word >> -places,
        _ => 0,
    }
}

/// The word with the one bit `value`, or with none if there is no such bit.
#[inline]
pub fn word_of(value: i64) -> u64 {
    u64::from((value as u64) < 64) << (value & 63)
}

/// The word with those bits from `low` to `high` that exist.
#[inline]
pub fn word_between(low: i64, high: i64) -> u64 {
    if low > 63 || high < 0 {
        return 0;
    }
    (u64::MAX << low.max(0)) & (u64::MAX >> (63 - high.min(63)))
}
