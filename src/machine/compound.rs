//! The instructions that match and build compounds. `args` is where their `Arg` instructions are.

use super::Machine;
use super::run::Step;
use crate::compile::Instruction::{ArgConstant, ArgList, ArgStruct, ArgValue, ArgVar};
use crate::compile::Slot;
use crate::program::Cursor;
use crate::term::{Cell, Functor, Tag};

const LIST: Cell = Cell::header(Functor::LIST);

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
        (Cell::pointer(Tag::List, address), self.write_arguments(address, 2, args))
    }

    #[inline(always)]
    pub(super) fn build_struct(&mut self, header: Cell, args: Cursor) -> (Cell, Cursor) {
        let arity = header.functor().arity;
        let address = self.heap.allocate(1 + arity as usize);
        self.heap.set(address, header);
        (Cell::pointer(Tag::Struct, address), self.write_arguments(address + 1, arity, args))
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
                _ => match self.match_nested(address, args) {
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

    /// The header of the nested compound that starts at `at`, if one does.
    #[inline(always)]
    fn nested_header(&self, at: Cursor) -> Option<Cell> {
        match *self.program.code.under(at) {
            ArgList => Some(LIST),
            ArgStruct { header } => Some(header),
            _ => None,
        }
    }

    /// Recurses no deeper than a pattern is nested, which the compiler bounds. Along a list it
    /// only loops.
    #[inline(never)]
    fn write_nested(&mut self, mut address: usize, mut at: Cursor) -> Cursor {
        while let Some(header) = self.nested_header(at) {
            if header != LIST {
                let (term, after) = self.build_struct(header, at.next());
                self.heap.set(address, term);
                return after;
            }
            let pair = self.heap.allocate(2);
            self.heap.set(address, Cell::pointer(Tag::List, pair));
            (address, at) = (pair + 1, self.write_arguments(pair, 1, at.next()));
        }
        self.write_arguments(address, 1, at)
    }

    #[inline(never)]
    fn match_nested(&mut self, mut address: usize, mut at: Cursor) -> Option<Cursor> {
        while let Some(header) = self.nested_header(at) {
            let term = self.heap.deref(self.heap.get(address));
            if header != LIST {
                return self.get_struct(term, header, at.next()).destination();
            }
            if !term.is(Tag::List) {
                return self.get_list(term, at.next()).destination();
            }
            at = self.match_arguments(term.address(), 1, at.next()).destination()?;
            address = term.address() + 1;
        }
        self.match_arguments(address, 1, at).destination()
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
