//! The instructions that match and build compounds. `args` is where their `Arg` instructions are.

use super::Machine;
use super::run::Step;
use crate::compile::Instruction::{ArgConstant, ArgStruct, ArgValue, ArgVar};
use crate::compile::Slot;
use crate::program::Cursor;
use crate::term::{Cell, Tag};

impl Machine {
    #[inline(always)]
    pub(super) fn get_list(&mut self, term: Cell, args: Cursor) -> Step {
        if term.is(Tag::List) {
            self.match_arguments(term.address(), 2, args)
        } else if term.is_var() {
            let (list, next) = self.build_list(args);
            self.heap.bind(term, list);
            Step::Go(next)
        } else {
            Step::Fail
        }
    }

    #[inline(always)]
    pub(super) fn get_struct(&mut self, term: Cell, header: Cell, args: Cursor) -> Step {
        if term.is(Tag::Struct) && self.heap.get(term.address()) == header {
            self.match_arguments(term.address() + 1, header.functor().arity, args)
        } else if term.is_var() {
            let (built, next) = self.build_struct(header, args);
            self.heap.bind(term, built);
            Step::Go(next)
        } else {
            Step::Fail
        }
    }

    /// Returns the list, and where the next instruction is.
    #[inline(always)]
    pub(super) fn build_list(&mut self, args: Cursor) -> (Cell, Cursor) {
        let address = self.heap.allocate(2);
        (
            Cell::pointer(Tag::List, address),
            self.write_arguments(address, 2, args),
        )
    }

    #[inline(always)]
    pub(super) fn build_struct(&mut self, header: Cell, args: Cursor) -> (Cell, Cursor) {
        let arity = header.functor().arity;
        let address = self.heap.allocate(1 + arity as usize);
        self.heap.set(address, header);
        (
            Cell::pointer(Tag::Struct, address),
            self.write_arguments(address + 1, arity, args),
        )
    }

    #[inline(always)]
    fn write_arguments(&mut self, first: usize, count: u32, mut args: Cursor) -> Cursor {
        for address in first..first + count as usize {
            match *self.program.code.under(args) {
                ArgValue { from } => self.heap.set(address, self.stack.get(from)),
                ArgVar { to } => self.take_argument(address, true, to),
                ArgConstant { constant } => self.heap.set(address, constant),
                _ => {
                    args = self.write_nested(address, args);
                    continue;
                }
            }
            args = args.next();
        }
        args
    }

    #[inline(always)]
    fn match_arguments(&mut self, first: usize, count: u32, mut args: Cursor) -> Step {
        for address in first..first + count as usize {
            let arg = self.heap.get(address);
            match *self.program.code.under(args) {
                ArgVar { to } => self.stack.set(to, arg),
                ArgValue { from } if self.heap.unify(arg, self.stack.get(from)) => {}
                ArgConstant { constant } if self.heap.unify_constant(arg, constant) => {}
                ArgValue { .. } | ArgConstant { .. } => return Step::Fail,
                _ => match self.match_nested(arg, args) {
                    Some(after) => {
                        args = after;
                        continue;
                    }
                    None => return Step::Fail,
                },
            }
            args = args.next();
        }
        Step::Go(args)
    }

    /// Recurses no deeper than a pattern is nested, which the compiler bounds.
    #[inline(never)]
    fn write_nested(&mut self, address: usize, at: Cursor) -> Cursor {
        let (term, after) = match *self.program.code.under(at) {
            ArgStruct { header } => self.build_struct(header, at.next()),
            _ => self.build_list(at.next()),
        };
        self.heap.set(address, term);
        after
    }

    #[inline(never)]
    fn match_nested(&mut self, term: Cell, at: Cursor) -> Option<Cursor> {
        let term = self.heap.deref(term);
        let step = match *self.program.code.under(at) {
            ArgStruct { header } => self.get_struct(term, header, at.next()),
            _ => self.get_list(term, at.next()),
        };
        match step {
            Step::Go(after) => Some(after),
            _ => None,
        }
    }

    #[inline(always)]
    fn take_argument(&mut self, address: usize, writing: bool, to: Slot) {
        if writing {
            self.heap.set(address, Cell::var(address));
            self.stack.set(to, Cell::var(address));
        } else {
            self.stack.set(to, self.heap.get(address));
        }
    }

    #[inline(always)]
    pub(super) fn split_list(&mut self, from: Slot, head: Slot, tail: Slot) -> bool {
        let term = self.value(from);
        let (address, writing) = if term.is(Tag::List) {
            (term.address(), false)
        } else if term.is_var() {
            let address = self.heap.allocate(2);
            self.heap.bind(term, Cell::pointer(Tag::List, address));
            (address, true)
        } else {
            return false;
        };
        self.take_argument(address, writing, head);
        self.take_argument(address + 1, writing, tail);
        true
    }

    #[inline(always)]
    pub(super) fn match_head(&mut self, from: Slot, head: Slot, tail: Slot) -> bool {
        let (term, head) = (self.value(from), self.stack.get(head));
        if term.is_var() {
            let address = self.heap.allocate(2);
            self.heap.set(address, head);
            self.take_argument(address + 1, true, tail);
            self.heap.bind(term, Cell::pointer(Tag::List, address));
            true
        } else if term.is(Tag::List) {
            self.take_argument(term.address() + 1, false, tail);
            self.heap.unify(self.heap.get(term.address()), head)
        } else {
            false
        }
    }
}
