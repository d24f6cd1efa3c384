//! Calling a goal that is a term.

use super::Machine;
use crate::compile::{Address, MAX_ARITY, PredicateId};
use crate::term::{Atom, Cell, Fault, Outcome, known};

impl Machine {
    /// Takes the `Module:` prefixes off a term, and returns the innermost module with the rest.
    #[inline]
    pub fn strip_module(&self, term: Cell, module: Atom) -> (Atom, Cell) {
        let term = self.heap.deref(term);
        let is_qualified = self.heap.has_functor(term, known::COLON.with_arity(2));
        if is_qualified { self.strip_prefixes(term, module) } else { (module, term) }
    }

    #[inline(never)]
    fn strip_prefixes(&self, mut term: Cell, mut module: Atom) -> (Atom, Cell) {
        // The bound ends a cyclic chain of prefixes.
        for _ in 0..=self.heap.top() {
            let Some([prefix, rest]) = self.heap.unpack(term, known::COLON) else {
                break;
            };
            let Some(prefix) = prefix.as_atom() else {
                break;
            };
            (module, term) = (prefix, rest);
        }
        (module, term)
    }

    pub fn qualified(&mut self, module: Atom, term: Cell) -> Cell {
        self.heap.compound(known::COLON, &[module.into(), term])
    }

    /// Makes the running builtin go on as `goal`, in its caller's module, once it returns true.
    pub fn jump(&mut self, goal: Cell) -> Outcome {
        self.jump_in(self.context(), goal, &[])
    }

    /// Like `jump`, in a given module and with further arguments.
    #[inline]
    pub fn jump_in(&mut self, module: Atom, goal: Cell, extra: &[Cell]) -> Outcome {
        self.successor = Some(self.load_goal(module, goal, extra)?);
        Ok(true)
    }

    /// Goes on as a predicate of the system, with these arguments.
    #[inline]
    pub fn jump_to(&mut self, name: Atom, args: &[Cell]) -> Outcome {
        self.jump_in(known::SYSTEM, name.into(), args)
    }

    /// Goes on with `goal` as a call of `called`, which is the predicate of its name and arity.
    /// If that leads to an observed predicate, this goes past its entry to its clauses.
    #[inline]
    pub fn jump_past_entry(&mut self, called: PredicateId, goal: Cell) -> Outcome {
        assert_eq!(self.heap.functor(goal), Some(self.program.predicate(called).functor));
        for (register, address) in self.heap.arg_addresses(goal).enumerate() {
            self.stack.set_register(register, self.heap.get(address));
        }
        let target = self.program.follow(called);
        let Some(inside) = self.program.inside(&mut self.heap, target) else {
            self.successor = Some(called);
            return Ok(true);
        };
        if called != target {
            let meta = self.program.qualified_arguments(target);
            self.qualify_arguments(self.program.predicate(called).module, meta);
        }
        self.successor = Some(inside);
        Ok(true)
    }

    /// Puts a goal's arguments in the registers, and returns its predicate.
    #[inline]
    pub(super) fn load_goal(
        &mut self,
        module: Atom,
        goal: Cell,
        extra: &[Cell],
    ) -> Outcome<PredicateId> {
        let (module, goal) = self.strip_module(goal, module);
        let functor = self.heap.functor(goal).ok_or_else(|| Fault::expected("callable", goal))?;
        let own = functor.arity as usize;
        if own + extra.len() > MAX_ARITY {
            return Err(Fault::representation("max_procedure_arity"));
        }
        for (register, address) in self.heap.arg_addresses(goal).enumerate() {
            self.stack.set_register(register, self.heap.get(address));
        }
        for (register, &arg) in (own..).zip(extra) {
            self.stack.set_register(register, arg);
        }
        let functor = functor.name.with_arity(own + extra.len());
        Ok(self.program.mention(&mut self.heap.atoms, module, functor))
    }

    /// The goal that the registers stand for, in a call of `predicate`.
    pub(super) fn goal_term(&mut self, predicate: PredicateId) -> Cell {
        let functor = self.program.predicate(predicate).functor;
        self.heap.compound(functor.name, self.stack.registers(functor.arity as usize))
    }

    /// Handles the first call of a predicate. An undefined one is left to `'$undefined'/1`.
    #[cold]
    pub(super) fn prepare(&mut self, predicate: PredicateId) -> Address {
        self.tidy(predicate);
        if let Some(entry) = self.program.prepare(predicate, &mut self.heap) {
            return entry;
        }
        let goal = self.goal_term(predicate);
        let goal = self.qualified(self.program.predicate(predicate).module, goal);
        let handler = self.heap.term("$undefined", &[goal]);
        self.call_system(handler)
    }

    pub(super) fn call_system(&mut self, goal: Cell) -> Address {
        self.cut_barrier = self.choices.len();
        match self.load_goal(known::SYSTEM, goal, &[]) {
            Ok(predicate) => self.program.entry(predicate),
            Err(fault) => self.raise(fault),
        }
    }

    /// Readies a call to go on in the module that defines its predicate.
    #[inline(always)]
    pub(super) fn forward(&mut self, module: Atom, meta: u32, from_user: bool) {
        if from_user {
            self.note_user_site();
        }
        if meta != 0 {
            self.qualify_arguments(module, meta);
        }
    }

    /// Prefixes the caller's module to the arguments whose bits are set in `meta`.
    #[inline(never)]
    pub(super) fn qualify_arguments(&mut self, module: Atom, mut meta: u32) {
        while meta != 0 {
            let register = meta.trailing_zeros() as usize;
            meta &= meta - 1;
            let (module, term) = self.strip_module(self.stack.at(register), module);
            let qualified = self.qualified(module, term);
            self.stack.set_register(register, qualified);
        }
    }
}
