//! The arithmetic instructions: a quick case inline, and the general one behind a call.

use super::Machine;
use super::run::Step;
use crate::arith::{Evaluator, Operator};
use crate::compile::{Address, Comparison, Slot};
use crate::program::Cursor;
use crate::term::{Atom, Cell, Fault, Functor, Number, Outcome, known};

const IS: Functor = known::IS.with_arity(2);

impl Machine {
    /// The value of an arithmetic expression.
    #[inline]
    pub fn evaluate(&mut self, expression: Cell) -> Outcome<Number> {
        match expression.as_int() {
            Some(value) => Ok(Number::Int(value)),
            None => self.calculate(|evaluator| evaluator.evaluate(expression)),
        }
    }

    fn calculate<T>(&mut self, work: impl FnOnce(&mut Evaluator) -> T) -> T {
        let (limits, host) = (&self.limits, self.streams.clocks());
        work(&mut Evaluator {
            state: &mut self.arithmetic,
            heap: &mut self.heap,
            host,
            afford: &|bytes| limits.afford_integer(bytes),
            patience: &|| limits.patience(host),
        })
    }

    #[inline(always)]
    pub(super) fn operate(
        &mut self,
        here: Cursor,
        operator: Operator,
        left: Slot,
        right: Cell,
        to: Slot,
    ) -> Step {
        let left = self.value(left);
        if let Some(result) = operator.on_cells(left, right) {
            self.stack.set(to, result);
            return Step::Next;
        }
        Step::go(self.operate_on_boxes(here.address(), operator, [left, right], to))
    }

    #[inline(never)]
    fn operate_on_boxes(
        &mut self,
        here: Address,
        operator: Operator,
        operands: [Cell; 2],
        to: Slot,
    ) -> Address {
        if let (Operator::Divide, [Some(top), Some(bottom)]) =
            (operator, operands.map(Cell::as_int))
            && top.checked_rem(bottom) == Some(0)
            && !self.arithmetic.is_iso
        {
            self.stack.set(to, self.heap.integer(top / bottom));
            return here + 1;
        }
        if let Some((left, right)) = self.floats(operands)
            && let Some(result) = operator.on_floats(left, right)
        {
            self.stack.set(to, self.heap.float(result));
            return here + 1;
        }
        self.operate_slowly(here, operator, operands, to)
    }

    #[inline(never)]
    fn operate_slowly(
        &mut self,
        here: Address,
        operator: Operator,
        operands: [Cell; 2],
        to: Slot,
    ) -> Address {
        if let Some(result) = operator.on_digits(&mut self.heap, operands) {
            self.stack.set(to, result);
            self.note_growth();
            return here + 1;
        }
        let functor = operator.name().with_arity(2);
        let result = (self.evaluate_both(operands))
            .and_then(|values| self.calculate(|evaluator| evaluator.apply(functor, values)));
        self.deliver(here, result, to)
    }

    /// The operands as floats, if one is a float and the other is one or converts exactly.
    #[inline(always)]
    fn floats(&self, [left, right]: [Cell; 2]) -> Option<(f64, f64)> {
        let converted = |term: Cell| Some(f64::from(i32::try_from(term.as_int()?).ok()?));
        match (self.heap.as_float(left), self.heap.as_float(right)) {
            (Some(left), Some(right)) => Some((left, right)),
            (Some(left), None) => Some((left, converted(right)?)),
            (None, Some(right)) => Some((converted(left)?, right)),
            (None, None) => None,
        }
    }

    fn evaluate_both(&mut self, [left, right]: [Cell; 2]) -> Outcome<[Number; 2]> {
        Ok([self.evaluate(left)?, self.evaluate(right)?])
    }

    #[inline(never)]
    pub(super) fn evaluate_into(&mut self, here: Address, from: Slot, to: Slot) -> Address {
        let term = self.value(from);
        if self.heap.is_number(term) {
            self.stack.set(to, term);
            return here + 1;
        }
        let result = self.evaluate(term);
        self.deliver(here, result, to)
    }

    #[inline(never)]
    pub(super) fn apply(&mut self, here: Address, function: Atom, from: Slot, to: Slot) -> Address {
        let term = self.value(from);
        if let Some(float) = self.heap.as_float(term).or(term.as_int().map(|value| value as f64))
            && !matches!(function, known::ABS | known::MINUS)
            && let Some(result) = self.arithmetic.on_float(function, float)
        {
            self.stack.set(to, self.heap.float(result));
            return here + 1;
        }
        let result = match (function, term.as_int()) {
            (known::ABS, Some(value)) => Ok(Number::Int(value.abs())),
            (known::MINUS, Some(value)) => Ok(Number::Int(-value)),

            _ if self.arithmetic.is_function(function.with_arity(1)) => {
                self.calculate(|evaluator| {
                    let value = evaluator.evaluate(term)?;
                    evaluator.apply(function.with_arity(1), [value])
                })
            }
            _ => Err(Fault::wrong_type("evaluable", self.heap.indicator(function.with_arity(1)))),
        };
        self.deliver(here, result, to)
    }

    fn deliver(&mut self, here: Address, result: Outcome<Number>, to: Slot) -> Address {
        match result {
            Ok(number) => {
                self.stack.set(to, self.heap.number(&number));
                self.note_growth();
                here + 1
            }
            Err(fault) => self.raise_at(here, fault.raised_by(IS)),
        }
    }

    #[inline(always)]
    pub(super) fn compare(
        &mut self,
        here: Cursor,
        test: Comparison,
        left: Slot,
        right: Cell,
        otherwise: Address,
    ) -> Step {
        let left = self.value(left);
        match left.compare_ints(right) {
            Some(order) => Step::next_or(test.holds(order), otherwise),
            None => match self.compare_numbers(test, [left, right]) {
                Ok(holds) => Step::next_or(holds, otherwise),
                Err(fault) => {
                    Step::go(self.raise_at(here.address(), fault.raised_by(test.functor())))
                }
            },
        }
    }

    #[inline(never)]
    pub fn compare_numbers(&mut self, test: Comparison, operands: [Cell; 2]) -> Outcome {
        if let Some((left, right)) = self.floats(operands) {
            return Ok(test.holds_partially(left.partial_cmp(&right)));
        }
        let [left, right] = self.evaluate_both(operands)?;
        Ok(test.holds_partially(left.compare(&right)))
    }

    #[inline(always)]
    pub(super) fn compare_terms(&mut self, test: Comparison, left: Slot, right: Slot) -> bool {
        let (left, right) = (self.stack.get(left), self.stack.get(right));
        match test {
            Comparison::EQUAL => self.heap.identical(left, right),
            Comparison::UNEQUAL => !self.heap.identical(left, right),
            _ => test.holds(self.heap.compare(left, right)),
        }
    }
}
