//! Keeping the store and the heap in step when either gives a variable a value.

use super::Store;
use super::domain::Domain;
use super::overflow::huge_domain;
use super::propagators::Alias;
use super::space::Var;
use super::store::{Id, overflow, verdict};
use crate::term::{Cell, Fault, Heap, Outcome};

impl Store {
    /// Hears that Prolog bound `var`, which has a constraint handle. Only queues propagation.
    pub fn bound(&mut self, heap: &mut Heap, var: Cell, value: Cell) -> Outcome {
        let Some(var) = heap.constraint_handle(var).map(Var) else {
            return Ok(true);
        };
        let value = heap.deref(value);
        if let Some(side) = huge_domain(heap, value) {
            self.bound_to_huge(heap, var, value, &side)
        } else if let Some(value) = value.as_int() {
            verdict(self.space(heap).fix(var, value))
        } else if value.is_var() {
            self.alias(heap, var, value);
            Ok(true)
        } else {
            let advice = "a constrained variable takes an integer: for arithmetic, write #=";
            // With its variables, the error would carry constraints on this very non-integer.
            let plain = heap.record(value);
            Err(Fault::wrong_type("integer", heap.load(&plain)).because(advice))
        }
    }

    fn alias(&mut self, heap: &mut Heap, var: Var, survivor: Cell) {
        let Some(other) = heap.constraint_handle(survivor).map(Var) else {
            heap.set_constraint_handle(survivor, var.0);
            return;
        };
        // A formula over both may now be decided, as `X #\= X` is.
        let relates_both = |&id: &Id| {
            let propagator = &self.propagators[id as usize];
            propagator.is_formula() && propagator.vars().contains(&other)
        };
        let stale: Vec<Id> = self.live_watchers(var).filter(relates_both).collect();
        self.restate_later(heap, stale);
        self.post(heap, Alias::new(var, other));
    }

    /// No domain can hold the value, so the variable's formulas are posted again without it.
    /// So are those of the variables that were unified with it earlier.
    fn bound_to_huge(&mut self, heap: &mut Heap, var: Var, value: Cell, side: &Domain) -> Outcome {
        let mut aliases = vec![var];
        while let Some(var) = aliases.pop() {
            if self.domains.domain(var).intersection(side).is_empty() {
                return Ok(false);
            }
            let stale: Vec<Id> = self.live_watchers(var).collect();
            for propagator in stale.iter().map(|&id| &self.propagators[id as usize]) {
                if !propagator.is_formula() {
                    return Err(overflow());
                }
                let is_alias = |&other: &Var| other != var && heap.deref(self.cell(other)) == value;
                aliases.extend(propagator.vars().iter().copied().filter(is_alias));
            }
            self.restate_later(heap, stale);
        }
        Ok(true)
    }

    /// Binds the twins of the variables that have become fixed.
    pub(super) fn bind_fixed(&mut self, heap: &mut Heap) {
        for &var in &self.domains.fixed {
            let cell = heap.deref(self.cells[var.index()]);
            let Some(handle) = heap.constraint_handle(cell) else {
                continue;
            };
            let value = Cell::int(self.domains.min(var));
            if handle == var.0 && heap.attributes(cell) == Cell::NIL {
                heap.assign(cell.address(), value);
            } else {
                heap.bind(cell, value);
            }
        }
        self.domains.fixed.clear();
    }
}
