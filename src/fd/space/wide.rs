//! Narrowing the domains that do not fit a word.

use super::{Narrowed, Space, Stop, Var};
use crate::fd::domain::{Domain, INF, LIMIT, SUP};
use crate::fd::undo::Change;

/// Changing a domain with so many holes is as much work as a cheap run.
const HOLES_PER_RUN: u64 = 8;

/// A domain that does not fit a word, with the stamp under which it was last trailed.
#[derive(Clone)]
pub struct Wide {
    pub domain: Domain,
    pub stamp: u64,
}

impl Wide {
    pub const VACANT: Wide = Wide { domain: Domain::ALL, stamp: 0 };
}

/// How to take back a change to a wide domain.
pub enum Earlier {
    /// With the bytes of holes that it does not share with the domain after it.
    Whole(Wide, usize),
    /// The same but for this value. A copy of many holes for each new one would be quadratic.
    With(i64),
}

impl Earlier {
    pub fn bytes(&self) -> usize {
        size_of::<(Var, Earlier)>() + if let Earlier::Whole(_, own) = *self { own } else { 0 }
    }
}

/// A change that drops some values of a wide domain, but not all.
pub enum Edit {
    Trim(i64, i64),
    Punch(i64),
    Become(Domain),
}

impl Space<'_> {
    pub(super) fn intersect_wide(&mut self, var: Var, allowed: &Domain) -> Narrowed {
        let mut new = self.wide(var).intersection(allowed);
        if new.is_empty() {
            return self.empty(var);
        }
        if new.ranges().all(|(low, high)| low > LIMIT || high < -LIMIT) {
            return if self.is_huge(var) { Ok(()) } else { Err(Stop::Overflow) };
        }
        new.relax_to_limit();
        if new == *self.wide(var) {
            return Ok(());
        }
        self.change_wide(var, Edit::Become(new));
        Ok(())
    }

    #[inline(never)]
    pub(super) fn remove_wide(&mut self, var: Var, value: i64) -> Narrowed {
        let domain = self.wide(var);
        if !domain.contains(value) {
            Ok(())
        } else if value.abs() > LIMIT {
            Err(Stop::Overflow)
        } else if value == domain.min() {
            self.keep_between_wide(var, value + 1, SUP)
        } else if value == domain.max() {
            self.keep_between_wide(var, INF, value - 1)
        } else {
            self.change_wide(var, Edit::Punch(value));
            Ok(())
        }
    }

    #[inline(never)]
    pub(super) fn keep_between_wide(&mut self, var: Var, min: i64, max: i64) -> Narrowed {
        let (old_min, old_max) = self.bounds(var);
        if min.max(old_min) > max.min(old_max) {
            return self.empty(var);
        }
        let raises = min > old_min && min >= -LIMIT;
        let lowers = max < old_max && max <= LIMIT;
        if !raises && !lowers {
            return Ok(());
        }
        let (min, max) = (min.max(old_min), max.min(old_max));
        let domain = self.wide(var);
        if !domain.is_finite() || !(domain.contains(min) || domain.contains(max)) {
            // The general way notices an overflow, or both bounds falling into one hole.
            return self.intersect_wide(var, &Domain::between(min, max));
        }
        self.change_wide(var, Edit::Trim(min, max));
        Ok(())
    }

    /// Makes a change to a wide domain, trails it and announces it.
    pub(super) fn change_wide(&mut self, var: Var, edit: Edit) {
        let domains = &mut *self.domains;
        let wide = &mut domains.wide[var.index()];
        if wide.stamp != self.trail.stamp() {
            let earlier = match edit {
                Edit::Punch(value) if wide.domain.has_many_holes() => Earlier::With(value),
                _ => {
                    let own = if let Edit::Trim(..) = edit { 0 } else { wide.domain.bytes() };
                    let whole = Earlier::Whole(wide.clone(), own);
                    wide.stamp = self.trail.stamp();
                    whole
                }
            };
            domains.saved_bytes += earlier.bytes();
            domains.saved.push((var, earlier));
            Change::Wide.record(self.trail, var.index(), 0);
        }
        let old = (wide.domain.min(), wide.domain.max());
        match edit {
            Edit::Trim(min, max) => wide.domain.trim(min, max),
            Edit::Punch(value) => wide.domain.punch(value),
            Edit::Become(domain) => {
                domains.effort += domain.hole_count() as u64 / HOLES_PER_RUN;
                wide.domain = domain;
            }
        }
        let (min, max) = (wide.domain.min(), wide.domain.max());
        if min >= 0 && max < 64 {
            domains.words[var.index()] = wide.domain.word();
            Change::Word.record(self.trail, var.index(), 0);
        }
        domains.narrowed.push((var, old != (min, max)));
        if min == max {
            domains.fixed.push(var);
        }
    }
}
