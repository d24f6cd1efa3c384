//! Code that matches and builds terms.

use super::Emitter;
use crate::compile::Instruction::{self, *};
use crate::compile::Slot;
use crate::compile::shape::{Pattern, Variable};
use crate::term::{Cell, Functor, Record, known};

impl Emitter<'_> {
    pub(super) fn head(&mut self, args: &[Pattern]) {
        // Plain variables go first, which frees their registers for the parts of the others.
        let (plain, others): (Vec<_>, Vec<_>) =
            args.iter().enumerate().partition(|(_, arg)| matches!(arg, Pattern::Variable(_)));
        for (register, arg) in plain.into_iter().chain(others) {
            self.variables.release_argument(register);
            if let Some(variable) = self.fresh(arg) {
                self.variables.adopt(variable, register);
            }
            self.variables.release_scratch(0);
            self.variables.land();
            self.get(arg, Slot::register(register));
        }
    }

    pub(super) fn unify(&mut self, left: &Pattern, right: &Pattern) {
        for (one, other) in [(left, right), (right, left)] {
            if let Some(variable) = self.fresh(one)
                && !other.mentions(variable)
            {
                let to = self.variables.occur(variable);
                return self.put(other, to);
            }
        }
        let (known, matched) = match right {
            Pattern::Variable(_) => (right, left),
            _ => (left, right),
        };
        let from = self.operand(known);
        self.get(matched, from);
    }

    /// The variable, if the pattern is one that has no value yet.
    pub(super) fn fresh(&self, pattern: &Pattern) -> Option<Variable> {
        match *pattern {
            Pattern::Variable(variable) if !self.variables.is_ready(variable) => Some(variable),
            _ => None,
        }
    }

    pub(super) fn copy(&mut self, from: Slot, to: Slot) {
        if from != to {
            self.push(Move { from, to });
        }
    }

    /// Unifies a pattern with the term in a slot.
    pub(super) fn get(&mut self, pattern: &Pattern, from: Slot) {
        match pattern {
            &Pattern::Variable(variable) if !self.variables.is_ready(variable) => {
                let is_void = self.variables.is_void(variable);
                let to = self.variables.occur(variable);
                if !is_void {
                    self.copy(from, to);
                }
            }
            &Pattern::Constant(constant) => self.push(GetConstant { constant, from }),
            Pattern::Compound(functor, args) => self.get_compound(*functor, args, from),
            Pattern::Template(..) => {
                // A variable of the template may move into the register that is being matched.
                let left = self.variables.scratch();
                self.copy(from, left);
                let right = self.operand(pattern);
                self.push(Unify { left, right });
            }
            _ => {
                let right = self.operand(pattern);
                self.push(Unify { left: from, right });
            }
        }
    }

    fn get_compound(&mut self, functor: Functor, args: &[Pattern], from: Slot) {
        self.push(match functor {
            Functor::LIST => GetList { from },
            _ => GetStruct { header: Cell::header(functor), from },
        });
        self.variables.land();
        let boxed = self.reserve_boxed(args);
        self.parts(args, &mut boxed.iter().map(|&(_, to)| ArgVar { to }));
        for (pattern, from) in boxed {
            self.get(pattern, from);
        }
    }

    /// The floats, strings and big integers among some patterns, each with a scratch register.
    fn reserve_boxed<'p>(&mut self, args: &'p [Pattern]) -> Vec<(&'p Pattern, Slot)> {
        let reserve = |arg: &'p Pattern| match arg {
            Pattern::Variable(_) | Pattern::Constant(_) => Vec::new(),
            Pattern::Compound(_, inner) => self.reserve_boxed(inner),
            _ => vec![(arg, self.variables.scratch())],
        };
        args.iter().flat_map(reserve).collect()
    }

    /// The `Arg` instructions of a compound. Those for its boxed constants come from `boxed`.
    fn parts(&mut self, args: &[Pattern], boxed: &mut dyn Iterator<Item = Instruction>) {
        for arg in args {
            match *arg {
                Pattern::Constant(constant) => self.push(ArgConstant { constant }),
                Pattern::Variable(variable) => self.variable_part(variable),
                Pattern::Compound(functor, ref inner) => {
                    self.push(match functor {
                        Functor::LIST => ArgList,
                        _ => ArgStruct { header: Cell::header(functor) },
                    });
                    self.parts(inner, boxed);
                }
                _ => boxed.take(1).for_each(|part| self.push(part)),
            }
        }
    }

    fn variable_part(&mut self, variable: Variable) {
        let is_ready = self.variables.is_ready(variable);
        let slot = self.variables.occur(variable);
        self.push(if is_ready { ArgValue { from: slot } } else { ArgVar { to: slot } });
    }

    /// A slot that holds the pattern's term.
    pub(super) fn operand(&mut self, pattern: &Pattern) -> Slot {
        if let Pattern::Variable(variable) = *pattern {
            let is_ready = self.variables.is_ready(variable);
            let home = self.variables.occur(variable);
            if !is_ready {
                self.push(NewVar { to: home });
            }
            return home;
        }
        let to = self.variables.scratch();
        self.put(pattern, to);
        to
    }

    /// Builds a pattern's term in a slot, which must not hold one of the pattern's variables.
    pub(super) fn put(&mut self, pattern: &Pattern, to: Slot) {
        match pattern {
            &Pattern::Variable(variable) if self.variables.is_void(variable) => {
                self.variables.occur(variable);
                self.push(NewVar { to });
            }
            Pattern::Variable(_) => {
                let from = self.operand(pattern);
                self.copy(from, to);
            }
            &Pattern::Constant(constant) => self.push(PutConstant { constant, to }),
            &Pattern::Float(value) => self.push(PutFloat { value, to }),
            Pattern::Ground(record) => {
                self.push(PutRecord { record: Box::new(record.clone()), to })
            }
            Pattern::Compound(functor, args) => self.put_compound(*functor, args, to),
            Pattern::Template(record, variables) => self.put_template(record, variables, to),
        }
    }

    fn put_compound(&mut self, functor: Functor, args: &[Pattern], to: Slot) {
        let boxed = self.reserve_boxed(args);
        for &(pattern, to) in &boxed {
            self.put(pattern, to);
        }
        self.push(match functor {
            Functor::LIST => PutList { to },
            _ => PutStruct { header: Cell::header(functor), to },
        });
        self.parts(args, &mut boxed.iter().map(|&(_, from)| ArgValue { from }));
    }

    fn put_template(&mut self, record: &Record, variables: &[Variable], to: Slot) {
        let from = self.variables.scratch();
        let header = Cell::header(known::MINUS.with_arity(1 + variables.len()));
        self.push(PutRecord { record: Box::new(record.clone()), to: from });
        // Only the copy's own variables get bound here, so nothing is woken.
        self.code.push(GetStruct { header, from });
        self.push(ArgVar { to });
        for &variable in variables {
            self.variable_part(variable);
        }
    }
}
