//! The store's part in garbage collection.
//!
//! A variable matters if the program can reach it and it is not bound for good. So do the
//! propagators that watch it, and their other variables in turn, and all that a paused
//! propagation has yet to look at. The rest is freed.

use super::Store;
use super::space::Var;
use super::store::Id;
use crate::term::{Cell, Heap, Undo};

impl Store {
    /// The twins that Prolog goals wait on. Propagation may wake those goals, so the collector
    /// must mark what they refer to before [`Store::sweep`].
    pub fn anchors<'a>(&'a self, heap: &'a Heap) -> impl Iterator<Item = Cell> + 'a {
        let is_awaited = |&cell: &Cell| heap.attributes(cell) != Cell::NIL;
        let unsettled = self.unsettled(heap);
        let twins = self.cells.iter().zip(unsettled).filter(|(_, it)| *it);
        twins.flat_map(move |(&twin, _)| aliases(heap, twin).filter(is_awaited))
    }

    /// Frees what can no longer matter, given the heap addresses that the program can reach.
    /// The collector must then drop the trail entries for which [`Store::is_swept`] holds.
    pub fn sweep(&mut self, heap: &Heap, is_reachable: impl Fn(usize) -> bool) {
        let unsettled = self.unsettled(heap);
        let is_held = |twin| aliases(heap, twin).any(|cell| is_reachable(cell.address()));
        let mut live_vars: Vec<bool> = (self.cells.iter().zip(&unsettled))
            .map(|(&twin, &unsettled)| unsettled && is_held(twin))
            .collect();
        let mut live_propagators = vec![false; self.propagators.len()];
        for var in self.busy_vars() {
            live_vars[var.index()] = true;
        }
        for id in self.agenda.waiting() {
            live_propagators[id as usize] = true;
        }

        let mut pending: Vec<usize> = (0..live_vars.len()).filter(|&at| live_vars[at]).collect();
        while let Some(index) = pending.pop() {
            for id in self.watchers[index].all() {
                if std::mem::replace(&mut live_propagators[id as usize], true) {
                    continue;
                }
                for var in self.propagators[id as usize].vars() {
                    let is_new = !std::mem::replace(&mut live_vars[var.index()], true);
                    if is_new && unsettled[var.index()] {
                        pending.push(var.index());
                    }
                }
            }
        }
        self.keep_only(&live_vars, &live_propagators);
        // A settled twin's attributes may mention variables that have just been freed.
        for (twin, _) in self.cells.iter_mut().zip(unsettled).filter(|(_, it)| !it) {
            *twin = heap.deref(*twin);
        }
    }

    /// For each variable, whether it is open or backtracking could make it so.
    fn unsettled(&self, heap: &Heap) -> Vec<bool> {
        let is_unbound = |twin: &Cell| twin.is_var() && heap.get(twin.address()).is_var();
        let mut unsettled: Vec<bool> = self.cells.iter().map(is_unbound).collect();
        if unsettled.is_empty() {
            return unsettled;
        }
        for entry in &heap.trail.entries {
            if let Undo::Cell { address, old } = *entry
                && old.address() == address as usize
                && let Some(handle) = heap.constraint_handle(old)
            {
                unsettled[handle as usize] = true;
            }
        }
        unsettled
    }

    fn keep_only(&mut self, live_vars: &[bool], live_propagators: &[bool]) {
        for watchers in &mut self.watchers {
            watchers.retain(|&id| live_propagators[id as usize]);
        }
        for id in (0..live_propagators.len() as Id).rev() {
            if !live_propagators[id as usize] && self.has_propagator(id) {
                self.free_propagator(id);
            }
        }
        for var in (0..live_vars.len() as u32).rev().map(Var) {
            if !live_vars[var.index()] && self.has_variable(var) {
                self.free_variable(var);
            }
        }
        self.domains.retain_saved(|var| live_vars[var.index()]);
        self.forget_search();
    }
}

/// A variable, and those that it has been bound to.
fn aliases(heap: &Heap, var: Cell) -> impl Iterator<Item = Cell> + '_ {
    let next = |var: &Cell| Some(heap.get(var.address())).filter(|it| it.is_var() && it != var);
    std::iter::successors(Some(var), next)
}
