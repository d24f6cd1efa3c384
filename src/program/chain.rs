//! A run of clauses in their order, and the search along it for one that may match.

use std::collections::VecDeque;

use super::clause::Clauses;
use super::{Clause, ClauseId, End, Generation};
use crate::compile::{Key, Place};
use crate::term::Cell;

/// How many bound arguments are compared before a clause counts as a match.
const FILTERS: usize = 4;

/// Stands in a chain for a clause that has been freed.
pub const HOLE: ClauseId = ClauseId::MAX;

#[derive(Clone, Copy)]
pub struct Entry {
    pub order: i64,
    pub clause: ClauseId,
}

/// Some of a predicate's clauses, in order.
#[derive(Default)]
pub struct Chain {
    pub entries: VecDeque<Entry>,
    holes: usize,
    /// So many entries at the front are erased. It spares a queue from searching its past.
    erased_prefix: std::cell::Cell<usize>,
}

impl Chain {
    pub fn insert(&mut self, entry: Entry, end: End) {
        match end {
            End::Back => self.entries.push_back(entry),
            End::Front => {
                self.entries.push_front(entry);
                self.erased_prefix.set(0);
            }
        }
    }

    /// The position of the first entry that does not come before `order`.
    #[inline]
    fn position(&self, order: i64) -> usize {
        let first = self.entries.front().map_or(0, |entry| entry.order);
        let guess = order.saturating_sub(first).max(0) as usize;
        match self.entries.get(guess) {
            Some(entry) if entry.order == order => guess,
            _ => self.entries.partition_point(|entry| entry.order < order),
        }
    }

    pub fn remove(&mut self, order: i64) {
        let position = self.position(order);
        self.entries[position].clause = HOLE;
        self.holes += 1;
        let is_hole = |entry: Option<&Entry>| entry.is_some_and(|entry| entry.clause == HOLE);
        while is_hole(self.entries.front()) {
            self.entries.pop_front();
            self.holes -= 1;
            self.erased_prefix.set(self.erased_prefix.get().saturating_sub(1));
        }
        while is_hole(self.entries.back()) {
            self.entries.pop_back();
            self.holes -= 1;
        }
        if self.holes > self.entries.len() / 2 {
            self.entries.retain(|entry| entry.clause != HOLE);
            self.holes = 0;
            self.erased_prefix.set(0);
        }
        self.erased_prefix.set(self.erased_prefix.get().min(self.entries.len()));
    }

    /// The first acceptable entry after `after`, or for a new search, the first of all.
    #[inline(always)]
    pub(super) fn find(
        &self,
        after: Option<Match>,
        clauses: &Clauses,
        filter: &Filter,
    ) -> Option<Match> {
        let mut position = match after {
            Some(Match { clause, position }) => match self.entries.get(position as usize) {
                Some(entry) if entry.clause == clause => position as usize + 1,
                _ => self.position(clauses.get(clause).order + 1),
            },
            None => self.skip_erased(clauses),
        };
        loop {
            let clause = self.entries.get(position)?.clause;
            if clause != HOLE && filter.accepts(clauses.get(clause)) {
                return Some(Match { clause, position: position as u32 });
            }
            position += 1;
        }
    }

    #[inline]
    fn skip_erased(&self, clauses: &Clauses) -> usize {
        let is_gone = |entry: &Entry| entry.clause == HOLE || clauses.get(entry.clause).is_erased();
        while self.entries.get(self.erased_prefix.get()).is_some_and(is_gone) {
            self.erased_prefix.set(self.erased_prefix.get() + 1);
        }
        self.erased_prefix.get()
    }
}

/// A clause that a search has found, and where in its chain it was then.
#[derive(Clone, Copy)]
pub struct Match {
    pub clause: ClauseId,
    pub position: u32,
}

/// What a clause must be like to be worth trying.
pub struct Filter {
    generation: Generation,
    keys: [(u8, Key); FILTERS],
    count: usize,
}

impl Filter {
    /// The argument in `indexed` has been seen to already.
    #[inline(always)]
    pub fn new(
        generation: Generation,
        heap: &[Cell],
        args: &[Cell],
        indexed: Option<u8>,
    ) -> Filter {
        let mut filter = Filter { generation, keys: [(0, Key::LIST); FILTERS], count: 0 };
        for (argument, &arg) in (0..u8::MAX).zip(args) {
            if !arg.is_var()
                && indexed != Some(argument)
                && let Some(key) = Key::of(heap, arg)
                && let Some(free) = filter.keys.get_mut(filter.count)
            {
                *free = (argument, key);
                filter.count += 1;
            }
        }
        filter
    }

    #[inline(always)]
    pub fn accepts(&self, clause: &Clause) -> bool {
        for &(argument, key) in &self.keys[..self.count] {
            if clause.key(Place { argument, deep: false }).is_some_and(|own| own != key) {
                return false;
            }
        }
        clause.is_visible(self.generation)
    }
}
