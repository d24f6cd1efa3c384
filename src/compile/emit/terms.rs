//! Code that matches and builds terms.

use itertools::Itertools;

use super::Emitter;
use crate::compile::Instruction::{self, *};
use crate::compile::shape::{Pattern, Variable};
use crate::compile::{Label, Slot};
use crate::term::{Cell, Functor, Record, Tag, known};

impl Emitter<'_> {
    /// Matches the constants that come before any other pattern. They need no frame, and a switch
    /// that has seen them can jump past.
    pub(super) fn leading_constants(&mut self, args: &[Pattern]) -> Vec<(usize, Label)> {
        let patterns = args.iter().enumerate().filter(|(_, arg)| arg.as_variable().is_none());
        let constants = patterns.take_while(|(_, arg)| matches!(arg, Pattern::Constant(_)));
        let emit = |(register, constant)| {
            self.get(constant, Slot::register(register));
            self.variables.release_argument(register);
            (register, self.code.here())
        };
        constants.map(emit).collect()
    }

    /// Matches the rest of the head.
    pub(super) fn head(&mut self, args: &[Pattern], constants: &[(usize, Label)]) {
        // New variables go first, which frees their registers for the parts of the others. Repeated
        // ones go last, as they are slower to match than a pattern and less likely to fail.
        let turn = |&(register, arg): &(usize, &Pattern)| match arg.as_variable() {
            Some(own) if args[..register].iter().any(|it| it.as_variable() == Some(own)) => 2,
            Some(_) => 0,
            None => 1,
        };
        let is_left = |&(register, _): &(usize, _)| constants.iter().all(|it| it.0 != register);
        for (register, arg) in args.iter().enumerate().filter(is_left).sorted_by_cached_key(turn) {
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
        self.push(opening(functor, args, from));
        self.variables.land();
        let boxed = self.reserve_boxed(args);
        self.parts(args, &mut boxed.iter().map(|&(_, to)| ArgVar { to }));
        for (pattern, from) in boxed {
            self.get(pattern, from);
        }
    }

    /// The floats, strings and big integers among some patterns, in the order in which `parts`
    /// meets them, each with a scratch register.
    fn reserve_boxed<'p>(&mut self, args: &'p [Pattern]) -> Vec<(&'p Pattern, Slot)> {
        let own = args.iter().filter(|arg| matches!(arg, Pattern::Float(_) | Pattern::Ground(_)));
        let mut boxed = own.map(|arg| (arg, self.variables.scratch())).collect_vec();
        for (_, inner) in args.iter().filter_map(Pattern::as_compound) {
            boxed.extend(self.reserve_boxed(inner));
        }
        boxed
    }

    /// The `Arg` instructions of a compound, and then the code for the compounds inside it, so
    /// that they are in the order of its cells. Those for boxed constants come from `boxed`.
    fn parts(&mut self, args: &[Pattern], boxed: &mut dyn Iterator<Item = Instruction>) {
        let (mut nested, mut end) = (Vec::new(), args.len());
        for (position, arg) in args.iter().enumerate() {
            match *arg {
                Pattern::Constant(constant) => self.push(ArgConstant { constant }),
                Pattern::Variable(variable) => self.variable_part(variable),
                Pattern::Compound(functor, ref inner) => {
                    let tag = if functor == Functor::LIST { Tag::List } else { Tag::Struct };
                    let to = self.variables.scratch();
                    self.push(ArgCompound { onward: Cell::pointer(tag, end - position), to });
                    nested.push((opening(functor, inner, to), inner));
                    end += usize::from(size(functor, inner));
                }
                _ => boxed.take(1).for_each(|part| self.push(part)),
            }
        }
        for (opening, inner) in nested {
            self.code.push_alone(opening);
            self.parts(inner, boxed);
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
        let size = size(functor, args);
        self.push(match functor {
            Functor::LIST => PutList { size, to },
            _ => PutStruct { header: Cell::header(functor), size, to },
        });
        self.parts(args, &mut boxed.iter().map(|&(_, from)| ArgValue { from }));
    }

    fn put_template(&mut self, record: &Record, variables: &[Variable], to: Slot) {
        let from = self.variables.scratch();
        let header = Cell::header(known::MINUS.with_arity(1 + variables.len()));
        self.push(PutRecord { record: Box::new(record.clone()), to: from });
        // Only the copy's own variables get bound here, so nothing is woken. Nor is anything built.
        self.code.push(GetStruct { header, size: 0, from });
        self.push(ArgVar { to });
        for &variable in variables {
            self.variable_part(variable);
        }
    }
}

/// The instruction that starts to match a compound.
fn opening(functor: Functor, args: &[Pattern], from: Slot) -> Instruction {
    let size = size(functor, args);
    match functor {
        Functor::LIST => GetList { size, from },
        _ => GetStruct { header: Cell::header(functor), size, from },
    }
}

/// How many cells a compound takes, with the compounds inside it.
fn size(functor: Functor, args: &[Pattern]) -> u16 {
    let inner = args.iter().filter_map(Pattern::as_compound).map(|(own, args)| size(own, args));
    u16::from(functor != Functor::LIST) + args.len() as u16 + inner.sum::<u16>()
}
