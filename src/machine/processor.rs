//! The machine as the run loop holds it, with the pointers that every instruction needs.

use std::hint::select_unpredictable;

use super::Machine;
use crate::compile::{Address, Instruction, PredicateId, Slot};
use crate::term::{Cell, Heap, seldom};

/// Where an instruction is. Only `Processor::go` may add code, and no cursor outlives that.
#[derive(Clone, Copy)]
pub(super) struct Cursor(*const Instruction);

impl Cursor {
    #[inline(always)]
    pub fn next(self) -> Cursor {
        self.skip(1)
    }

    #[inline(always)]
    pub fn skip(self, count: usize) -> Cursor {
        Cursor(self.0.wrapping_add(count))
    }
}

/// A local of the run loop, so that its fields can stay in the computer's registers. Whatever may
/// move the stack goes through `with`, which finds it again.
///
/// Without `FRAMED`, it takes every slot for a register, which is much quicker. That will do from
/// a call until the next `Allocate` or return.
pub(super) struct Processor<'m, const FRAMED: bool> {
    machine: &'m mut Machine,
    registers: *mut Cell,
    frame: *mut Cell,
}

impl<'m, const FRAMED: bool> Processor<'m, FRAMED> {
    #[inline(always)]
    pub fn new(machine: &'m mut Machine) -> Self {
        let (registers, frame) = machine.stack.pointers();
        Processor { registers, frame, machine }
    }

    #[inline(always)]
    pub fn with<T>(&mut self, work: impl FnOnce(&mut Machine) -> T) -> T {
        let result = work(self.machine);
        (self.registers, self.frame) = self.machine.stack.pointers();
        result
    }

    #[inline(always)]
    pub fn cursor(&self, address: Address) -> Cursor {
        Cursor(self.machine.program.code.span().start.wrapping_add(address as usize))
    }

    #[inline(always)]
    pub fn address(&self, cursor: Cursor) -> Address {
        let bytes = cursor.0.addr() - self.machine.program.code.span().start.addr();
        (bytes / size_of::<Instruction>()) as Address
    }

    /// Notes a call from `site`, and returns whether it can go ahead with no more ado.
    #[inline(always)]
    pub fn begin_call(&mut self, site: Address, returns: bool) -> bool {
        if returns {
            self.machine.continuation = site + 1;
        }
        self.machine.call_site = site;
        self.machine.begin_call()
    }

    #[inline(always)]
    pub fn machine(&self) -> &Machine {
        self.machine
    }

    #[inline(always)]
    pub fn heap(&self) -> &Heap {
        &self.machine.heap
    }

    #[inline(always)]
    pub fn heap_mut(&mut self) -> &mut Heap {
        &mut self.machine.heap
    }

    #[inline(always)]
    pub fn fetch(&self, cursor: Cursor) -> &'m Instruction {
        debug_assert!(self.machine.program.code.span().contains(&cursor.0));
        // SAFETY: every jump target is an address that `Code` has filled, every block ends in a
        // jump, and the array has not moved since the cursor was made.
        unsafe { &*cursor.0 }
    }

    #[inline(always)]
    pub fn entry(&self, predicate: PredicateId) -> Cursor {
        debug_assert!(self.machine.program.entries().len() > predicate.0 as usize);
        // SAFETY: code names only the predicates of its own program, which never loses one.
        self.cursor(unsafe { *self.machine.program.entries().get_unchecked(predicate.0 as usize) })
    }

    #[inline(always)]
    pub fn get(&self, slot: Slot) -> Cell {
        // SAFETY: the compiler names only the registers and the slots of the clause's own frame,
        // and the stack has made room for those.
        unsafe { *self.place(slot) }
    }

    #[inline(always)]
    pub fn set(&mut self, slot: Slot, term: Cell) {
        // SAFETY: as for `get`.
        unsafe { *self.place(slot) = term }
    }

    /// The dereferenced term in a slot.
    #[inline(always)]
    pub fn value(&self, slot: Slot) -> Cell {
        self.heap().deref(self.get(slot))
    }

    /// The same, where the slot most likely holds the term itself.
    #[inline(always)]
    pub fn input(&self, slot: Slot) -> Cell {
        let term = self.get(slot);
        if !term.is_var() {
            return term;
        }
        seldom();
        self.heap().deref(term)
    }

    #[inline(always)]
    fn place(&self, slot: Slot) -> *mut Cell {
        debug_assert!(self.machine.stack.has(slot));
        debug_assert!(FRAMED || slot.is_register());
        let base = select_unpredictable(FRAMED && !slot.is_register(), self.frame, self.registers);
        base.wrapping_offset(slot.0 as isize)
    }
}
