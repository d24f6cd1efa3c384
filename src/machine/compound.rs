//! The instructions that match and build compounds. `args` is where their `Arg` instructions are.

use super::Machine;
use super::processor::{Cursor, Processor};
use super::run::Step;
use crate::compile::Instruction::{
    ArgCompound, ArgConstant, ArgValue, ArgVar, GetStruct, PutRecord,
};
use crate::compile::{Address, Slot};
use crate::term::{Cell, Tag, keep_branch};

impl<const FRAMED: bool> Processor<'_, FRAMED> {
    #[inline(always)]
    pub(super) fn get_list(&mut self, term: Cell, size: u16, args: Cursor) -> Step {
        if term.is(Tag::List) {
            return self.match_arguments(term.address(), 2, args);
        }
        self.bind_to_new(term, None, size, args)
    }

    #[inline(always)]
    pub(super) fn get_struct(&mut self, term: Cell, header: Cell, size: u16, args: Cursor) -> Step {
        if term.is(Tag::Struct) && self.heap().get(term.address()) == header {
            return self.match_arguments(term.address() + 1, header.functor().arity, args);
        }
        self.bind_to_new(term, Some(header), size, args)
    }

    #[inline(always)]
    fn bind_to_new(&mut self, term: Cell, header: Option<Cell>, size: u16, args: Cursor) -> Step {
        if !term.is_var() {
            return Step::Fail;
        }
        let (built, after) = self.build(header, size, args);
        self.heap_mut().bind(term, built);
        Step::Go(after)
    }

    /// Returns the compound, which is a list if it has no header, and the next instruction.
    #[inline(always)]
    pub(super) fn build(
        &mut self,
        header: Option<Cell>,
        size: u16,
        mut args: Cursor,
    ) -> (Cell, Cursor) {
        let start = self.heap_mut().allocate(size.into());
        let (mut address, end) = (start, start + usize::from(size));
        if let Some(header) = header {
            self.write(address, header);
            address += 1;
        }
        loop {
            if let ArgValue { from } = *self.fetch(args) {
                self.write(address, self.get(from));
            } else if let ArgVar { to } = *self.fetch(args) {
                self.take_argument(address, true, to);
            } else {
                keep_branch();
                match *self.fetch(args) {
                    ArgCompound { onward, .. } => self.write(address, onward.moved_by(address)),
                    ArgConstant { constant: cell } | GetStruct { header: cell, .. } => {
                        self.write(address, cell)
                    }
                    // A list has no header, so its `GetList` takes no cell.
                    _ => address -= 1,
                }
            }
            (address, args) = (address + 1, args.next());
            if address == end {
                return (Cell::pointer(header.map_or(Tag::List, |_| Tag::Struct), start), args);
            }
        }
    }

    #[inline(always)]
    fn match_arguments(&mut self, mut address: usize, count: u32, mut args: Cursor) -> Step {
        let end = address + count as usize;
        loop {
            let arg = self.heap().get(address);
            if let ArgVar { to } | ArgCompound { to, .. } = *self.fetch(args) {
                self.set(to, arg);
            } else {
                keep_branch();
                let is_matched = match *self.fetch(args) {
                    ArgConstant { constant } => self.heap_mut().unify_constant(arg, constant),
                    ArgValue { from } => self.unify(arg, self.get(from)),
                    _ => false,
                };
                if !is_matched {
                    return Step::Fail;
                }
            }
            (address, args) = (address + 1, args.next());
            if address == end {
                return Step::Go(args);
            }
        }
    }

    #[inline(always)]
    fn write(&mut self, address: usize, cell: Cell) {
        self.heap_mut().set(address, cell);
    }

    #[inline(always)]
    pub(super) fn unify(&mut self, left: Cell, right: Cell) -> bool {
        self.heap_mut().unify(left, right)
    }

    #[inline(always)]
    fn take_argument(&mut self, address: usize, writing: bool, to: Slot) {
        if writing {
            self.write(address, Cell::var(address));
            self.set(to, Cell::var(address));
        } else {
            self.set(to, self.heap().get(address));
        }
    }

    #[inline(always)]
    pub(super) fn split_list(&mut self, from: Slot, head: Slot, tail: Slot) -> bool {
        let term = self.input(from);
        let (address, writing) = if term.is(Tag::List) {
            (term.address(), false)
        } else if term.is_var() {
            let address = self.heap_mut().allocate(2);
            self.heap_mut().bind(term, Cell::pointer(Tag::List, address));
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
        let (term, head) = (self.value(from), self.get(head));
        if term.is_var() {
            let address = self.heap_mut().allocate(2);
            self.write(address, head);
            self.take_argument(address + 1, true, tail);
            self.heap_mut().bind(term, Cell::pointer(Tag::List, address));
            true
        } else if term.is(Tag::List) {
            self.take_argument(term.address() + 1, false, tail);
            self.unify(self.heap().get(term.address()), head)
        } else {
            false
        }
    }
}

impl Machine {
    #[inline(never)]
    pub(super) fn put_record(&mut self, here: Address) -> Address {
        if let PutRecord { ref record, to } = *self.program.code.at(here) {
            self.stack.set(to, self.heap.load(record));
            self.note_growth();
        }
        here + 1
    }
}
