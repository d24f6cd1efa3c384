//! The instructions that match and build compounds. `args` is where their `Arg` instructions are.

use super::Machine;
use super::run::Step;
use crate::compile::Instruction::{ArgConstant, ArgValue, ArgVar};
use crate::compile::{Address, Slot};
use crate::term::{Cell, Tag};

impl Machine {
    #[inline(always)]
    pub(super) fn get_list(&mut self, term: Cell, args: Address) -> Step {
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
    pub(super) fn get_struct(&mut self, term: Cell, header: Cell, args: Address) -> Step {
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

    /// Returns the list, and the address of the next instruction.
    #[inline(always)]
    pub(super) fn build_list(&mut self, args: Address) -> (Cell, Address) {
        let address = self.heap.allocate(2);
        (
            Cell::pointer(Tag::List, address),
            self.write_arguments(address, 2, args),
        )
    }

    #[inline(always)]
    pub(super) fn build_struct(&mut self, header: Cell, args: Address) -> (Cell, Address) {
        let arity = header.functor().arity;
        let address = self.heap.allocate(1 + arity as usize);
        self.heap.set(address, header);
        (
            Cell::pointer(Tag::Struct, address),
            self.write_arguments(address + 1, arity, args),
        )
    }

    #[inline(always)]
    fn write_arguments(&mut self, first: usize, count: u32, args: Address) -> Address {
        for (address, instruction) in (first..).zip(args..args + count) {
            match *self.program.code.at(instruction) {
                ArgValue { from } => self.heap.set(address, self.stack.get(from)),
                ArgVar { to } => self.take_argument(address, true, to),
                ArgConstant { constant } => self.heap.set(address, constant),
                _ => unreachable!("a compound's instruction is followed by its arguments"),
            }
        }
        args + count
    }

    #[inline(always)]
    fn match_arguments(&mut self, first: usize, count: u32, args: Address) -> Step {
        for (address, instruction) in (first..).zip(args..args + count) {
            let arg = self.heap.get(address);
            match *self.program.code.at(instruction) {
                ArgVar { to } => self.stack.set(to, arg),
                ArgValue { from } if self.heap.unify(arg, self.stack.get(from)) => {}
                ArgConstant { constant } if self.heap.unify(arg, constant) => {}
                _ => return Step::Fail,
            }
        }
        Step::Go(args + count)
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
    pub(super) fn unify_constant(&mut self, term: Cell, constant: Cell) -> bool {
        let term = self.heap.deref(term);
        if term.is_var() {
            self.heap.bind(term, constant);
            return true;
        }
        term == constant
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
