//! How switches and guards look at the arguments of a call.

use super::Machine;
use super::run::Step;
use crate::compile::Instruction::Switch;
use crate::compile::{Address, Key, Place, Probe, SwitchTable};
use crate::program::Cursor;
use crate::term::{Cell, Tag};

impl Machine {
    /// Goes to `there`, or if a switch is there, to where that leads.
    #[inline(always)]
    pub(super) fn follow_switch(&mut self, there: Cursor) -> Step {
        let Switch { argument, list, ref table } = *self.program.code.under(there) else {
            return Step::Go(there);
        };
        let term = self.arg(argument.into());
        // Guards rely on what is found here, and `nb_setarg/3` can change any cell on the way to it.
        self.stack.set_register(argument.into(), term);
        Step::go(if term.is(Tag::List) {
            list
        } else if term.is_var() {
            table.unbound
        } else if term.is(Tag::Struct) {
            table.target(Key::of_cell(self.heap.get(term.address())))
        } else if term.is(Tag::Boxed) {
            self.switch_slowly(Place { argument, deep: false }, table)
        } else {
            table.target(Key::of_cell(term))
        })
    }

    #[inline(always)]
    pub(super) fn switch_deeply(&self, argument: u8, table: &SwitchTable) -> Address {
        self.switch_slowly(Place { argument, deep: true }, table)
    }

    #[inline(never)]
    fn switch_slowly(&self, place: Place, table: &SwitchTable) -> Address {
        let key = place.key(self.heap.cells(), self.arg(place.argument.into()));
        key.map_or(table.unbound, |key| table.target(key))
    }

    #[inline(always)]
    pub(super) fn probe(&self, Probe { argument, part }: Probe) -> Cell {
        let term = self.arg(argument.into());
        let Some(part) = part else {
            return term;
        };
        debug_assert!(usize::from(part.get()) <= self.heap.args(term).len());
        let address = term.address() + usize::from(part.get()) - usize::from(term.is(Tag::List));
        self.heap.deref(self.heap.get(address))
    }
}
