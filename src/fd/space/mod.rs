//! The current domain of every variable, and the ways to narrow one.

mod wide;

use std::ops::Deref;

use wide::{Earlier, Edit, Wide};

use super::domain::{Domain, INF, LIMIT, SUP, is_single, shift, word_between, word_of};
use super::undo::Change;
use crate::term::Trail;

/// A variable of the store. Its number is the constraint handle of its twin on the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Var(pub(super) u32);

impl Var {
    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Why narrowing cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// There is no solution.
    Conflict,
    /// Any solution needs an integer past the limit.
    Overflow,
}

pub type Narrowed<T = ()> = Result<T, Stop>;

/// A conflict unless `condition` holds.
#[inline]
pub fn require(condition: bool) -> Narrowed {
    condition.then_some(()).ok_or(Stop::Conflict)
}

/// The domains, and the news of their changes that propagators have yet to hear.
#[derive(Default)]
pub struct Domains {
    /// A bit for each value if all lie from 0 to 63. Otherwise zero, and `wide` has the domain.
    words: Vec<u64>,
    wide: Vec<Wide>,
    /// What wide domains were before their trailed changes, oldest first.
    saved: Vec<(Var, Earlier)>,
    saved_bytes: usize,
    /// One trailed word for each propagator, to use as it likes.
    pub(super) notes: Vec<u64>,
    /// Variables that lost values, each with whether a bound moved.
    pub(super) narrowed: Vec<(Var, bool)>,
    /// Variables that have come down to one value and are not yet bound on the heap.
    pub(super) fixed: Vec<Var>,
    /// The variable that a conflict would have left without a value.
    pub(super) emptied: Option<Var>,
    /// The work done since the last pause, in runs of a cheap propagator.
    pub(super) effort: u64,
}

impl Domains {
    /// The domain as bits, or zero if it has a value outside 0 to 63.
    #[inline]
    pub fn word(&self, var: Var) -> u64 {
        self.words[var.index()]
    }

    /// The values from `base` to `base + 63`, as bits.
    #[inline]
    pub fn window(&self, var: Var, base: i64) -> u64 {
        match self.word(var) {
            0 => self.wide(var).window(base),
            word => shift(word, -base),
        }
    }

    #[inline]
    fn wide(&self, var: Var) -> &Domain {
        &self.wide[var.index()].domain
    }

    pub fn domain(&self, var: Var) -> Domain {
        match self.word(var) {
            0 => self.wide(var).clone(),
            word => Domain::from_word(word),
        }
    }

    /// The least and the greatest value, which may be `INF` and `SUP`.
    #[inline]
    pub fn bounds(&self, var: Var) -> (i64, i64) {
        match self.word(var) {
            0 => (self.wide(var).min(), self.wide(var).max()),
            word => (word.trailing_zeros().into(), word.ilog2().into()),
        }
    }

    #[inline]
    pub fn min(&self, var: Var) -> i64 {
        self.bounds(var).0
    }

    #[inline]
    pub fn max(&self, var: Var) -> i64 {
        self.bounds(var).1
    }

    /// The number of values, or `u64::MAX` for infinitely many.
    #[inline]
    pub fn size(&self, var: Var) -> u64 {
        match self.word(var) {
            0 => self.wide(var).size(),
            word => word.count_ones().into(),
        }
    }

    #[inline]
    pub fn is_fixed(&self, var: Var) -> bool {
        match self.word(var) {
            0 => self.wide(var).min() == self.wide(var).max(),
            word => is_single(word),
        }
    }

    /// Whether it stands for a known integer past the limit, of which it holds only the sign.
    pub fn is_huge(&self, var: Var) -> bool {
        let (min, max) = self.bounds(var);
        min > LIMIT || max < -LIMIT
    }

    pub fn is_known(&self, var: Var) -> bool {
        self.is_fixed(var) || self.is_huge(var)
    }

    /// The value, if only one is left.
    #[inline]
    pub fn value(&self, var: Var) -> Option<i64> {
        self.is_fixed(var).then(|| self.min(var))
    }

    #[inline]
    pub fn contains(&self, var: Var, value: i64) -> bool {
        match self.word(var) {
            0 => self.wide(var).contains(value),
            word => word & word_of(value) != 0,
        }
    }

    pub fn has_two_open(&self, vars: &[Var]) -> bool {
        let mut open = vars.iter().filter(|&&var| !self.is_fixed(var));
        open.nth(1).is_some()
    }

    /// Whether two variables have a value in common.
    pub fn overlap(&self, one: Var, other: Var) -> bool {
        match (self.word(one), self.word(other)) {
            (0, _) if self.is_fixed(one) => self.contains(other, self.min(one)),
            (0, 0) => !self.wide(one).intersection(self.wide(other)).is_empty(),
            (0, word) => self.wide(one).word() & word != 0,
            (word, 0) => self.wide(other).word() & word != 0,
            (one, other) => one & other != 0,
        }
    }

    pub(super) fn saved_bytes(&self) -> usize {
        self.saved_bytes
    }

    /// Opens the domains to narrowing by the propagator with the number `running`.
    #[inline]
    pub(super) fn space<'a>(&'a mut self, trail: &'a mut Trail, running: usize) -> Space<'a> {
        Space { domains: self, trail, running }
    }

    /// Makes room for so many variables.
    pub(super) fn resize(&mut self, count: usize) {
        self.words.resize(count, 0);
        self.wide.resize(count, Wide::VACANT);
    }

    /// Gives a new variable its first domain.
    pub(super) fn reset(&mut self, var: Var, domain: Domain, stamp: u64) {
        let fits = domain.min() >= 0 && domain.max() < 64;
        self.words[var.index()] = if fits { domain.word() } else { 0 };
        self.wide[var.index()] = Wide { domain, stamp };
    }

    /// Drops the earlier domains of variables whose trail entries are being dropped.
    pub(super) fn retain_saved(&mut self, keep: impl Fn(Var) -> bool) {
        self.saved.retain(|&(var, _)| keep(var));
        self.saved_bytes = self.saved.iter().map(|(_, earlier)| earlier.bytes()).sum();
    }

    #[inline]
    pub(super) fn restore_word(&mut self, index: usize, word: u64) {
        self.words[index] = word;
    }

    pub(super) fn restore_wide(&mut self) {
        if let Some((var, earlier)) = self.saved.pop() {
            self.saved_bytes -= earlier.bytes();
            match earlier {
                Earlier::Whole(wide, _) => self.wide[var.index()] = wide,
                Earlier::With(value) => self.wide[var.index()].domain.fill(value),
            }
        }
    }
}

/// The domains with the trail, as a propagator sees them.
///
/// Bounds are given as `i128`, so that callers need not fear overflow. One that is too loose to
/// record is ignored, and one that leaves only values past the limit is an overflow.
pub struct Space<'a> {
    domains: &'a mut Domains,
    trail: &'a mut Trail,
    running: usize,
}

impl Deref for Space<'_> {
    type Target = Domains;

    #[inline]
    fn deref(&self) -> &Domains {
        self.domains
    }
}

impl Space<'_> {
    /// The conflict of a variable that has no value left.
    #[inline]
    pub fn empty(&mut self, var: Var) -> Narrowed {
        self.domains.emptied = Some(var);
        Err(Stop::Conflict)
    }

    /// Keeps the values whose bits are in `mask`. The domain must be a word.
    #[inline(always)]
    pub fn keep_bits(&mut self, var: Var, mask: u64) -> Narrowed {
        let word = &mut self.domains.words[var.index()];
        let (old, new) = (*word, *word & mask);
        if new == old {
            return Ok(());
        }
        if new == 0 {
            return self.empty(var);
        }
        *word = new;
        Change::Word.record(self.trail, var.index(), old);
        let lost = old ^ new;
        let moved = (lost > new) | (lost & old.wrapping_neg() & old != 0);
        self.domains.narrowed.push((var, moved));
        if is_single(new) {
            self.domains.fixed.push(var);
        }
        Ok(())
    }

    /// Keeps `base` plus the position of each bit of `mask`. There must be no other values than
    /// those from `base` to `base + 63`.
    #[inline]
    pub fn keep_window(&mut self, var: Var, base: i64, mask: u64) -> Narrowed {
        if self.word(var) != 0 {
            return self.keep_bits(var, shift(mask, base));
        }
        let old = self.wide(var).window(base);
        if old & mask == 0 {
            return self.empty(var);
        }
        if old & mask != old {
            self.change_wide(var, Edit::Become(Domain::from_window(base, old & mask)));
        }
        Ok(())
    }

    #[inline]
    pub fn fix(&mut self, var: Var, value: i64) -> Narrowed {
        match self.word(var) {
            0 => self.keep_between(var, value.into(), value.into()),
            _ => self.keep_bits(var, word_of(value)),
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, var: Var, value: i64) -> Narrowed {
        match self.word(var) {
            0 => self.remove_wide(var, value),
            _ => self.keep_bits(var, !word_of(value)),
        }
    }

    #[inline]
    pub fn at_least(&mut self, var: Var, min: i128) -> Narrowed {
        self.keep_between(var, min, i128::MAX)
    }

    #[inline]
    pub fn at_most(&mut self, var: Var, max: i128) -> Narrowed {
        self.keep_between(var, i128::MIN, max)
    }

    #[inline]
    pub fn keep_between(&mut self, var: Var, min: i128, max: i128) -> Narrowed {
        let (min, max) = (saturate(min), saturate(max));
        match self.word(var) {
            0 => self.keep_between_wide(var, min, max),
            _ => self.keep_bits(var, word_between(min, max)),
        }
    }

    pub fn intersect(&mut self, var: Var, allowed: &Domain) -> Narrowed {
        if self.word(var) != 0 {
            return self.keep_bits(var, allowed.word());
        }
        if self.wide(var).has_many_holes() {
            let is_within = |value: &i64| value.abs() < LIMIT;
            if let Some(value) = allowed.only_gap().filter(is_within) {
                return self.remove_wide(var, value);
            }
            if allowed.hole_count() == 0 && self.wide(var).is_finite() {
                return self.keep_between_wide(var, allowed.min(), allowed.max());
            }
        }
        self.intersect_wide(var, allowed)
    }

    /// Keeps the values that `other` has too.
    pub fn intersect_with(&mut self, var: Var, other: Var) -> Narrowed {
        match (self.word(var), self.word(other)) {
            (0, _) | (_, 0) => self.intersect(var, &self.domain(other)),
            (_, mask) => self.keep_bits(var, mask),
        }
    }

    /// The running propagator's own word, zero at first, which backtracking restores.
    #[inline]
    pub fn note(&self) -> u64 {
        self.notes[self.running]
    }

    #[inline]
    pub fn set_note(&mut self, note: u64) {
        let old = std::mem::replace(&mut self.domains.notes[self.running], note);
        if old != note {
            Change::Note.record(self.trail, self.running, old);
        }
    }
}

/// The nearest `i64` that cannot be taken for infinity.
#[inline]
pub fn saturate(value: i128) -> i64 {
    value.clamp((INF + 1).into(), (SUP - 1).into()) as i64
}
