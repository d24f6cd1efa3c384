//! Global variables. Each is the one argument of a compound that backtracking leaves in place.

use super::Machine;
use crate::term::{Atom, Cell, known};

/// What a variable holds before it is set, and again once `set_global` is undone.
const UNSET: Cell = Cell::atom(known::UNSET);

impl Machine {
    #[inline]
    pub fn global(&self, name: Atom) -> Option<Cell> {
        let value = self.heap.deref(self.heap.get(self.globals.get(&name)?.address() + 1));
        (value != UNSET).then_some(value)
    }

    /// Sets a variable until backtracking.
    #[inline]
    pub fn set_global(&mut self, name: Atom, value: Cell) {
        let home = self.global_home(name);
        self.heap.assign(home, value);
    }

    /// The address of the cell that holds a variable's value.
    #[inline]
    pub fn global_home(&mut self, name: Atom) -> usize {
        if let Some(holder) = self.globals.get(&name) {
            return holder.address() + 1;
        }
        let holder = self.heap.compound(name, &[UNSET]);
        self.heap.atoms.pin(name);
        self.globals.insert(name, holder);
        self.freeze_heap();
        holder.address() + 1
    }
}
