//! Code for the builtins that need no call. It builds no term for an expression that it can see.

use super::Emitter;
use crate::arith::Operator;
use crate::compile::Instruction::{self, *};
use crate::compile::shape::{Pattern, Test};
use crate::compile::{InlineBuiltin, Label, Slot};

/// The right operand of a binary instruction.
enum Right {
    Slot(Slot),
    Int(i32),
}

impl Emitter<'_> {
    pub(super) fn is(&mut self, result: &Pattern, expression: &Pattern) {
        let instruction = self.computation(expression);
        self.variables.land();
        if let Some(variable) = self.fresh(result) {
            let to = self.variables.occur(variable);
            self.push(instruction(to));
        } else {
            let value = self.variables.scratch();
            self.push(instruction(value));
            self.get(result, value);
        }
    }

    pub(super) fn test(&mut self, test: &Test, otherwise: Label) {
        let otherwise = otherwise.0;
        let instruction = match *test {
            Test::Type(test, ref term) => CheckType { test, from: self.operand(term), otherwise },
            Test::Terms(test, ref left, ref right) => {
                let (left, right) = (self.operand(left), self.operand(right));
                CompareTerms { test, left, right, otherwise }
            }
            Test::Numbers(test, ref left, ref right) => {
                let (test, left, right) = match left.as_small_int() {
                    Some(_) => (test.mirrored(), right, left),
                    None => (test, left, right),
                };
                match (self.value(left), self.right(right)) {
                    (left, Right::Slot(right)) => Compare { test, left, right, otherwise },
                    (left, Right::Int(right)) => CompareInt { test, left, right, otherwise },
                }
            }
        };
        self.push(instruction);
    }

    pub(super) fn inline(&mut self, builtin: InlineBuiltin, patterns: &[Pattern]) {
        let is_alone = |variable| patterns.iter().filter(|it| it.mentions(variable)).count() == 1;
        let outputs: Vec<_> = (patterns.iter().enumerate())
            .filter_map(|(at, pattern)| Some((at, self.fresh(pattern)?)))
            .filter(|&(_, variable)| is_alone(variable))
            .collect();
        let fresh: u8 = outputs.iter().map(|(at, _)| 1 << at).sum();
        let mut args = [Slot::register(0); 3];
        for (at, pattern) in patterns.iter().enumerate().filter(|(at, _)| fresh >> at & 1 == 0) {
            args[at] = self.operand(pattern);
        }
        self.variables.land();
        for (at, variable) in outputs {
            args[at] = self.variables.occur(variable);
        }
        self.push(Inline { builtin, fresh, args });
        self.push(Wake { live: self.live() });
    }

    /// A slot for an instruction to take an expression's value from. It may hold any term,
    /// since an instruction evaluates an operand that is not a number.
    fn value(&mut self, expression: &Pattern) -> Slot {
        if !matches!(expression, Pattern::Compound(..)) {
            return self.operand(expression);
        }
        let instruction = self.computation(expression);
        let to = self.variables.scratch();
        self.push(instruction(to));
        to
    }

    fn right(&mut self, expression: &Pattern) -> Right {
        match expression.as_small_int() {
            Some(value) => Right::Int(value),
            None => Right::Slot(self.value(expression)),
        }
    }

    /// Emits the code for an expression's operands, and returns its last instruction, which still
    /// lacks a destination.
    fn computation(&mut self, expression: &Pattern) -> Box<dyn Fn(Slot) -> Instruction> {
        if let Pattern::Compound(functor, args) = expression {
            if let ([left, right], Some(operator)) = (&args[..], Operator::named(functor.name)) {
                let (left, right) = (self.value(left), self.right(right));
                return Box::new(move |to| operation(operator, left, &right, to));
            }
            if let [arg] = &args[..] {
                let (function, from) = (functor.name, self.value(arg));
                return Box::new(move |to| Apply { function, from, to });
            }
        }
        let from = self.operand(expression);
        Box::new(move |to| Evaluate { from, to })
    }
}

fn operation(operator: Operator, left: Slot, right: &Right, to: Slot) -> Instruction {
    match (operator, right) {
        (Operator::Add, &Right::Slot(right)) => Add { left, right, to },
        (Operator::Add, &Right::Int(right)) => AddInt { left, right, to },
        (Operator::Subtract, &Right::Slot(right)) => Subtract { left, right, to },
        (Operator::Multiply, &Right::Slot(right)) => Multiply { left, right, to },
        // Subtracting zero is not adding it: the two differ on -0.0.
        (Operator::Subtract, &Right::Int(right @ 1..)) => AddInt { left, right: -right, to },
        (_, &Right::Slot(right)) => Operate { operator, left, right, to },
        (_, &Right::Int(right)) => OperateInt { operator, left, right, to },
    }
}
