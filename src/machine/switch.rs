//! How switches and guards look at the arguments of a call.

use super::processor::{Cursor, Processor};
use crate::compile::Instruction::{Case, Jump, Switch};
use crate::compile::{Cases, Comparison, Key, Probe, Slot};
use crate::term::{Cell, Tag, keep_branch, seldom};

impl<const FRAMED: bool> Processor<'_, FRAMED> {
    /// Goes to `there`, or if a switch is there, to where that leads.
    #[inline(always)]
    pub(super) fn follow_switch(&mut self, there: Cursor) -> Cursor {
        let Switch { argument, ref cases } = *self.fetch(there) else {
            return there;
        };
        let register = Slot::register(argument.into());
        let mut term = self.get(register);
        if term.is(Tag::List) {
            return self.cursor(cases.list);
        }
        if term.is_var() {
            // Guards rely on what was found, and `nb_setarg/3` can change any cell on the way to it.
            term = self.heap().deref(term);
            self.set(register, term);
        }
        self.switch(there, term, cases)
    }

    #[inline(always)]
    pub(super) fn switch(&self, here: Cursor, term: Cell, cases: &Cases) -> Cursor {
        let key = if !term.is_pointer() {
            Key::of_cell(term)
        } else if term.is(Tag::Struct) {
            Key::of_cell(self.heap().get(term.address()))
        } else if term.is_var() {
            return self.cursor(cases.unbound);
        } else if term.is(Tag::List) {
            return self.cursor(cases.list);
        } else {
            seldom();
            Key::of_box(self.heap().box_cells(term))
        };
        let mut row = here.next();
        if cases.mask != 0 {
            keep_branch();
            row = row.skip(key.scattered() & cases.mask as usize);
        }
        loop {
            match *self.fetch(row) {
                Case { key: own, target } if own == key => return self.cursor(target),
                Case { .. } => row = row.next(),
                Jump { target } => return self.cursor(target),
                _ => return row,
            }
        }
    }

    #[inline(always)]
    pub(super) fn probe(&self, Probe { argument, part }: Probe) -> Cell {
        let term = self.input(Slot::register(argument.into()));
        let Some(part) = part else {
            return term;
        };
        debug_assert!(usize::from(part.get()) <= self.heap().args(term).len());
        let address = term.address() + usize::from(part.get()) - usize::from(term.is(Tag::List));
        self.heap().deref(self.heap().get(address))
    }

    /// Whether a comparison of terms holds, if no binding that a head makes can change that.
    #[inline(always)]
    pub(super) fn foresee(&self, test: Comparison, left: Probe, right: Probe) -> Option<bool> {
        let (left, right) = (self.probe(left), self.probe(right));
        match test {
            _ if left == right => Some(test.holds(std::cmp::Ordering::Equal)),
            Comparison::EQUAL | Comparison::UNEQUAL => {
                self.heap().clashes_at_top(left, right).then_some(test == Comparison::UNEQUAL)
            }
            _ if left.is_var() || right.is_var() => None,
            _ => {
                let order = self.heap().compare_tops(left, right);
                order.is_ne().then(|| test.holds(order))
            }
        }
    }
}
