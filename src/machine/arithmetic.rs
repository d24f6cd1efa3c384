//! The arithmetic instructions: a quick case inline, and the general one behind a call.

use super::Machine;
use super::processor::{Cursor, Processor};
use super::run::Step;
use crate::arith::{Evaluator, Operator, as_floats};
use crate::compile::{Address, Comparison, Slot};
use crate::term::{Atom, Cell, Fault, Functor, Number, Outcome, known, seldom};

const IS: Functor = known::IS.with_arity(2);

impl<const FRAMED: bool> Processor<'_, FRAMED> {
    #[inline(always)]
    pub(super) fn operate(
        &mut self,
        here: Cursor,
        operator: Operator,
        left: Slot,
        right: Cell,
        to: Slot,
    ) -> Step {
        let left = self.input(left);
        if let Some(result) = operator.on_cells(left, right) {
            return self.put(to, result);
        }
        seldom();
        if let Some((left, right)) = self.both_floats(left, right)
            && let Some(result) = operator.on_floats(left, right)
        {
            let float = self.heap_mut().float(result);
            return self.put(to, float);
        }
        self.go_from(here, |m, here| m.operate_slowly(here, operator, [left, right], to))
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
        let left = self.input(left);
        if let Some(order) = left.compare_ints(right) {
            return self.next_or(test.holds(order), otherwise);
        }
        seldom();
        if let Some((left, right)) = self.both_floats(left, right) {
            return self.next_or(test.holds_partially(left.partial_cmp(&right)), otherwise);
        }
        self.go_from(here, |m, here| m.compare_slowly(here, test, [left, right], otherwise))
    }

    #[inline(always)]
    fn both_floats(&self, left: Cell, right: Cell) -> Option<(f64, f64)> {
        Some((self.heap().as_float(left)?, self.heap().as_float(right)?))
    }

    #[inline(always)]
    pub(super) fn compare_terms(&mut self, test: Comparison, left: Slot, right: Slot) -> bool {
        let (left, right) = (self.get(left), self.get(right));
        match test {
            Comparison::EQUAL => self.heap_mut().identical(left, right),
            Comparison::UNEQUAL => !self.heap_mut().identical(left, right),
            _ => test.holds(self.heap_mut().compare(left, right)),
        }
    }
}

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
            deadline: &|| limits.check_deadline(host),
        })
    }

    #[inline(never)]
    fn operate_slowly(
        &mut self,
        here: Address,
        operator: Operator,
        operands: [Cell; 2],
        to: Slot,
    ) -> Address {
        let quick = self.arithmetic.operate_quickly(&mut self.heap, operator, operands);
        let result = quick.map(Ok).unwrap_or_else(|| {
            let values = self.evaluate_both(operands)?;
            self.apply_to(operator.name().with_arity(2), values)
        });
        self.deliver(here, result, to)
    }

    fn apply_to<const N: usize>(
        &mut self,
        function: Functor,
        values: [Number; N],
    ) -> Outcome<Cell> {
        let result = self.calculate(|evaluator| evaluator.apply(function, values))?;
        Ok(self.heap.number(&result))
    }

    fn evaluate_both(&mut self, [left, right]: [Cell; 2]) -> Outcome<[Number; 2]> {
        Ok([self.evaluate(left)?, self.evaluate(right)?])
    }

    #[inline(never)]
    pub(super) fn evaluate_into(&mut self, here: Address, from: Slot, to: Slot) -> Address {
        let term = self.heap.deref(self.stack.get(from));
        let result = match self.heap.is_number(term) {
            true => Ok(term),
            false => self.evaluate(term).map(|number| self.heap.number(&number)),
        };
        self.deliver(here, result, to)
    }

    #[inline(never)]
    pub(super) fn apply(&mut self, here: Address, name: Atom, from: Slot, to: Slot) -> Address {
        let (term, function) = (self.heap.deref(self.stack.get(from)), name.with_arity(1));
        let result = match self.arithmetic.apply_quickly(&mut self.heap, name, term) {
            Some(result) => Ok(result),
            None if self.arithmetic.is_function(function) => {
                self.evaluate(term).and_then(|value| self.apply_to(function, [value]))
            }
            None => Err(Fault::wrong_type("evaluable", self.heap.indicator(function))),
        };
        self.deliver(here, result, to)
    }

    #[inline(always)]
    fn deliver(&mut self, here: Address, result: Outcome<Cell>, to: Slot) -> Address {
        match result {
            Ok(number) => {
                self.stack.set(to, number);
                self.note_growth();
                here + 1
            }
            Err(fault) => self.raise_at(here, fault.raised_by(IS)),
        }
    }

    #[inline(never)]
    pub fn compare_numbers(&mut self, test: Comparison, operands: [Cell; 2]) -> Outcome {
        if let Some(order) = operands[0].compare_ints(operands[1]) {
            return Ok(test.holds(order));
        }
        if let Some((left, right)) = as_floats(&self.heap, operands) {
            return Ok(test.holds_partially(left.partial_cmp(&right)));
        }
        let [left, right] = self.evaluate_both(operands)?;
        Ok(test.holds_partially(left.compare(&right)))
    }

    #[inline(never)]
    fn compare_slowly(
        &mut self,
        here: Address,
        test: Comparison,
        operands: [Cell; 2],
        otherwise: Address,
    ) -> Address {
        match self.compare_numbers(test, operands) {
            Ok(true) => here + 1,
            Ok(false) => otherwise,
            Err(fault) => self.raise_at(here, fault.raised_by(test.functor())),
        }
    }
}
