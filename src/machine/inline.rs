//! The builtins that run inside a clause. Only their usual cases are here: for any other, the
//! clause is put aside and the builtin itself is called.

use super::Machine;
use super::processor::Processor;
use crate::compile::{Address, InlineBuiltin, Instruction, Slot};
use crate::term::{Cell, Functor, known};

/// A term with more arguments than this has to ask for its memory.
const WIDEST: i64 = 255;

/// An argument of an inline builtin.
#[derive(Clone, Copy)]
struct Operand {
    slot: Slot,
    /// What the slot held before the instruction, which means nothing if `is_fresh`.
    term: Cell,
    /// Whether this is a variable's first occurrence, so that the slot is only to be filled.
    is_fresh: bool,
}

impl<const FRAMED: bool> Processor<'_, FRAMED> {
    /// Whether the builtin holds, or `None` if it has to be called.
    #[inline(always)]
    pub(super) fn inline(
        &mut self,
        builtin: InlineBuiltin,
        fresh: u8,
        slots: &[Slot; 3],
    ) -> Option<bool> {
        let operands = |own: &Self| {
            let operand = |at: usize| Operand {
                slot: slots[at],
                term: own.get(slots[at]),
                is_fresh: fresh >> at & 1 == 1,
            };
            [operand(0), operand(1), operand(2)]
        };
        match builtin {
            InlineBuiltin::Functor => self.functor(operands(self)),
            InlineBuiltin::Arg => self.arg(operands(self)),
            InlineBuiltin::Compare => self.order(operands(self)),
            InlineBuiltin::NotUnifiable => self.differ(operands(self)),
        }
    }

    #[inline(always)]
    fn given(&self, operand: Operand) -> Option<Cell> {
        (!operand.is_fresh).then(|| self.heap().deref(operand.term))
    }

    #[inline(always)]
    fn output(&mut self, operand: Operand, value: Cell) -> bool {
        if operand.is_fresh {
            self.set(operand.slot, value);
            return true;
        }
        self.heap_mut().unify(operand.term, value)
    }

    #[inline(always)]
    fn functor(&mut self, [term, name, arity]: [Operand; 3]) -> Option<bool> {
        if let Some(known) = self.given(term).filter(|term| !term.is_var()) {
            let (own_name, own_arity) = self.heap().name_and_arity(known);
            return Some(self.output(name, own_name) && self.output(arity, Cell::size(own_arity)));
        }
        let built = match (self.given(name)?, self.given(arity)?.as_int()?) {
            (name, 0) if !name.is_pointer() => name,
            (name, arity @ 1..=WIDEST) => {
                self.heap_mut().skeleton(Functor { name: name.as_atom()?, arity: arity as u32 })
            }
            _ => return None,
        };
        Some(self.output(term, built))
    }

    #[inline(always)]
    fn arg(&mut self, [index, term, argument]: [Operand; 3]) -> Option<bool> {
        let index = usize::try_from(self.given(index)?.as_int()?).ok()?;
        let term = self.given(term).filter(|term| term.is_compound())?;
        let addresses = self.heap().arg_addresses(term);
        if !(1..=addresses.len()).contains(&index) {
            return Some(false);
        }
        Some(self.output(argument, self.heap().get(addresses.start + index - 1)))
    }

    #[inline(always)]
    fn order(&mut self, [order, left, right]: [Operand; 3]) -> Option<bool> {
        let (left, right) = (self.given(left)?, self.given(right)?);
        if self.given(order).is_some_and(|order| !order.is_var() && !known::is_order(order)) {
            return None;
        }
        let found = known::order(self.heap_mut().compare(left, right));
        Some(self.output(order, found))
    }

    #[inline(always)]
    fn differ(&mut self, [left, right, _]: [Operand; 3]) -> Option<bool> {
        let (left, right) = (self.given(left)?, self.given(right)?);
        self.heap_mut().differ(left, right)
    }
}

impl Machine {
    /// Makes an ordinary call in place of the inline builtin at `here`.
    #[cold]
    #[inline(never)]
    pub(super) fn call_from_clause(&mut self, here: Address) -> Address {
        let &Instruction::Inline { builtin, fresh, args } = self.program.code.at(here) else {
            return here + 1;
        };
        let mut terms = args.map(|slot| self.stack.get(slot));
        for at in (0..args.len()).filter(|at| fresh >> at & 1 == 1) {
            terms[at] = self.heap.new_var();
            self.stack.set(args[at], terms[at]);
        }
        self.suspend_clause(here + 1);
        self.stack.registers_mut(terms.len()).copy_from_slice(&terms);
        self.call_site = here;
        let callee = self.program.mention(&mut self.heap.atoms, known::SYSTEM, builtin.functor());
        self.enter(callee)
    }
}
