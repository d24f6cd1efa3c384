//! Visiting every part of a term, even a cyclic one.

use std::hash::Hash;
use std::ops::ControlFlow;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Cell, Heap, Tag};

/// So many compounds are walked by plain recursion, which is fastest, before a work list takes over.
pub(super) const QUICK_STEPS: u32 = 100;

/// Stops a walk from going round a cycle, at almost no cost to ordinary terms.
///
/// A walk of a tree cannot take more steps than the heap has cells. Only a walk that does is
/// made to remember where it has been.
pub(super) struct Revisits<Key> {
    free_steps: usize,
    seen: FxHashSet<Key>,
}

impl<Key: Hash + Eq> Revisits<Key> {
    #[inline]
    pub fn new(heap: &Heap) -> Revisits<Key> {
        Revisits { free_steps: heap.top() / 2, seen: FxHashSet::default() }
    }

    #[inline]
    pub fn is_repeat(&mut self, key: Key) -> bool {
        if self.free_steps > 0 {
            self.free_steps -= 1;
            return false;
        }
        self.remember(key)
    }

    #[cold]
    fn remember(&mut self, key: Key) -> bool {
        !self.seen.insert(key)
    }
}

impl Heap {
    /// Calls `visit` on each occurrence of an unbound variable, from left to right.
    /// Occurrences inside a subterm that is met twice may be reported only once.
    pub fn each_var<B>(
        &self,
        term: Cell,
        mut visit: impl FnMut(Cell) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut revisits = Revisits::new(self);
        let mut pending = Vec::new();
        let mut next = Some(term);
        while let Some(cell) = next {
            let cell = self.deref(cell);
            if cell.is_var() {
                visit(cell)?;
            } else if cell.is_compound() && !revisits.is_repeat(cell) {
                pending.extend(self.args(cell).iter().rev().filter(|arg| arg.is_pointer()));
            }
            next = pending.pop();
        }
        ControlFlow::Continue(())
    }

    /// The distinct variables of a term, in order of first appearance.
    pub fn variables(&self, term: Cell) -> Vec<Cell> {
        let mut seen = FxHashSet::default();
        let mut variables = Vec::new();
        let _ = self.each_var::<()>(term, |var| {
            if seen.insert(var) {
                variables.push(var);
            }
            ControlFlow::Continue(())
        });
        variables
    }

    /// The variables of a term in order, each with how often `each_var` meets it.
    pub fn occurrences(&self, term: Cell) -> IndexMap<Cell, usize, FxBuildHasher> {
        let mut counts = IndexMap::default();
        let _ = self.each_var::<()>(term, |var| {
            *counts.entry(var).or_default() += 1;
            ControlFlow::Continue(())
        });
        counts
    }

    /// The variables with attributes or constraints in a term, and in those attributes in turn.
    pub fn attributed_variables(&self, term: Cell) -> Vec<Cell> {
        let mut seen = FxHashSet::default();
        let mut found = Vec::new();
        let mut pending = vec![term];
        while let Some(term) = pending.pop() {
            let _ = self.each_var::<()>(term, |var| {
                if self.is_constrained(var) && seen.insert(var) {
                    found.push(var);
                    pending.push(self.attributes(var));
                }
                ControlFlow::Continue(())
            });
        }
        found
    }

    /// Whether a dereferenced term is a variable that has attributes or constraints.
    pub fn is_constrained(&self, term: Cell) -> bool {
        term.is(Tag::Attributed)
            && (self.attributes(term) != Cell::NIL || self.constraint_handle(term).is_some())
    }

    pub fn is_ground(&self, term: Cell) -> bool {
        self.each_var(term, ControlFlow::Break).is_continue()
    }

    pub fn is_cyclic(&self, term: Cell) -> bool {
        !self.is_tree(term) && !self.cycle_entries(term).is_empty()
    }

    /// A quick proof that a term has no cycle. Heavy sharing makes it fail too.
    fn is_tree(&self, term: Cell) -> bool {
        let mut pending = vec![term];
        for _ in 0..=self.top() {
            let Some(cell) = pending.pop() else {
                return true;
            };
            let args = self.args(self.deref(cell));
            pending.extend(args.iter().rev().filter(|arg| arg.is_pointer()));
            if pending.len() > self.top() {
                break;
            }
        }
        false
    }

    /// The compounds in a term that a walk from the top meets again inside themselves.
    /// Cutting the term at these leaves it finite.
    pub fn cycle_entries(&self, term: Cell) -> Vec<Cell> {
        #[derive(PartialEq)]
        enum State {
            Open,
            Closed,
            Entry,
        }
        let mut states = FxHashMap::default();
        let mut entries = Vec::new();
        let mut pending = vec![(self.deref(term), false)];
        while let Some((cell, leaving)) = pending.pop() {
            if leaving {
                states.insert(cell, State::Closed);
            } else if states.get(&cell) == Some(&State::Open) {
                states.insert(cell, State::Entry);
                entries.push(cell);
            } else if cell.is_compound() && !states.contains_key(&cell) {
                states.insert(cell, State::Open);
                pending.push((cell, true));
                pending.extend(self.args(cell).iter().rev().map(|&arg| (self.deref(arg), false)));
            }
        }
        entries
    }
}
