//! Reading an arithmetic expression as a sum of multiples of variables.
//!
//! Each part that is not linear gets a variable of its own, tied to its operands by a propagator.

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::domain::Domain;
use super::formula::{Poster, TRUE};
use super::notation::shape;
use super::operation::{NoResult, Operation};
use super::propagators::{Function, Relation};
use super::space::Var;
use super::sum::Sum;
use crate::term::{Cell, Fault, Heap, Outcome, Tag, known};

/// The size in bits past which a known result is refused.
const MOST_BITS: u64 = 1 << 24;
/// A rough cost of one term of a sum.
const TERM_BYTES: usize = 64;

/// The value of a shallow expression over small integers, which is what most loops compute.
#[inline]
pub fn quick_value(heap: &Heap, term: Cell) -> Option<i64> {
    const DEPTH: u32 = 6;
    term.as_int().or_else(|| quick_compound(heap, term, DEPTH))
}

fn quick_compound(heap: &Heap, term: Cell, depth: u32) -> Option<i64> {
    if !term.is(Tag::Struct) || depth == 0 {
        return None;
    }
    let operand = |&arg: &Cell| {
        let arg = heap.deref(arg);
        (arg.as_int()).or_else(|| quick_compound(heap, arg, depth - 1))
    };
    let (x, y) = match heap.args(term) {
        [x] => (operand(x)?, 0),
        [x, y] => (operand(x)?, operand(y)?),
        _ => return None,
    };
    operation_of(heap, term)?.quick(x, y)
}

#[inline]
fn operation_of(heap: &Heap, term: Cell) -> Option<Operation> {
    let functor = heap.functor(term)?;
    match (functor.name, functor.arity) {
        (known::PLUS, 2) => Some(Operation::Add),
        (known::MINUS, 2) => Some(Operation::Subtract),
        (known::STAR, 2) => Some(Operation::Multiply),
        (name, arity) => Operation::named(heap.atoms.text(name), arity),
    }
}

fn bytes(number: &BigInt) -> usize {
    (number.bits() / 8) as usize
}

enum Step {
    Read(Cell),
    Apply(Operation),
}

impl Poster<'_> {
    /// Reads an expression. If it is not linear at the top, its result is `target`, if given.
    pub fn read_sum(&mut self, expression: Cell, target: Option<Cell>) -> Outcome<Sum> {
        if let Some(sum) = self.read_leaf(expression) {
            return Ok(sum);
        }
        let mut steps = vec![Step::Read(expression)];
        let mut sums: Vec<Sum> = Vec::new();
        while let Some(step) = steps.pop() {
            self.step()?;
            match step {
                Step::Read(term) => {
                    let term = self.heap.deref(term);
                    match self.read_leaf(term) {
                        Some(sum) => {
                            self.spend(0, bytes(&sum.constant) + sum.terms.len() * TERM_BYTES)?;
                            sums.push(sum);
                        }
                        None => self.take_apart(term, &mut steps)?,
                    }
                }
                Step::Apply(operation) => {
                    let right = sums.pop_if(|_| operation.arity() == 2).unwrap_or_default();
                    let left = sums.pop().unwrap_or_default();
                    let target = target.filter(|_| steps.is_empty());
                    sums.push(self.apply(operation, left, right, target)?);
                }
            }
        }
        Ok(sums.pop().unwrap_or_default())
    }

    fn read_leaf(&self, term: Cell) -> Option<Sum> {
        let term = self.heap.deref(term);
        if term.is_var() {
            return Some(Sum::of_var(term));
        }
        let number = self.heap.as_number(term).filter(|n| n.is_integer())?;
        Some(Sum::of_constant(number.into_big()))
    }

    fn take_apart(&self, term: Cell, steps: &mut Vec<Step>) -> Outcome<()> {
        let heap = &*self.heap;
        let malformed = Fault::domain("clpfd_expression", term);
        match (operation_of(heap, term), shape(heap, term)) {
            (Some(operation), _) => steps.push(Step::Apply(operation)),
            // These mark their argument as an integer to be.
            (None, Some(("#" | "?", 1))) => {
                let marked = heap.arg(term, 0);
                if !marked.is_var() && !heap.is_integer(marked) {
                    return Err(Fault::wrong_type("integer", marked));
                }
            }
            (None, Some(("/", 2))) => return Err(malformed.because("use // to divide integers")),
            (None, Some(("**", 2))) => return Err(malformed.because("use ^ for a power")),
            _ => return Err(malformed.because("constraints are over integers")),
        }
        steps.extend(heap.args(term).iter().rev().map(|&arg| Step::Read(arg)));
        Ok(())
    }

    fn apply(
        &mut self,
        operation: Operation,
        left: Sum,
        right: Sum,
        target: Option<Cell>,
    ) -> Outcome<Sum> {
        self.spend(bytes(&left.constant) + bytes(&right.constant), 0)?;
        Ok(match operation {
            Operation::Add => left.plus(right),
            Operation::Subtract => left.plus(self.scale(right, &BigInt::from(-1))?),
            Operation::Negate => self.scale(left, &BigInt::from(-1))?,
            _ if left.is_constant() && right.is_constant() => {
                Sum::of_constant(self.calculate(operation, &left.constant, &right.constant)?)
            }
            Operation::Multiply if left.is_constant() => self.scale(right, &left.constant)?,
            Operation::Multiply if right.is_constant() => self.scale(left, &right.constant)?,
            Operation::Multiply if left == right => {
                let two = Sum::of_constant(2.into());
                self.post_function(Operation::Power, left, two, target)?
            }
            _ => self.post_function(operation, left, right, target)?,
        })
    }

    fn scale(&mut self, mut sum: Sum, multiplier: &BigInt) -> Outcome<Sum> {
        for number in sum.numbers() {
            *number = self.calculate(Operation::Multiply, number, multiplier)?;
        }
        Ok(sum)
    }

    pub fn calculate(&mut self, operation: Operation, x: &BigInt, y: &BigInt) -> Outcome<BigInt> {
        match operation.exact(x, y, MOST_BITS, &self.deadline()) {
            Ok(value) => {
                let growth = bytes(&value).saturating_sub(bytes(x));
                self.spend(TERM_BYTES + bytes(x) + bytes(y), growth).map(|()| value)
            }
            Err(NoResult::Undefined) => {
                self.flaws.push(Cell::int(1));
                Ok(BigInt::ZERO)
            }
            Err(NoResult::Interrupted(fault)) => Err(fault),
            Err(NoResult::TooLarge) => Err(Fault::resource("memory")
                .because("the result would have more than 16 million bits")),
        }
    }

    pub fn post_function(
        &mut self,
        operation: Operation,
        left: Sum,
        right: Sum,
        target: Option<Cell>,
    ) -> Outcome<Sum> {
        let mut operands = [self.name_sum(left)?; 2];
        if operation.arity() == 2 {
            operands[1] = self.name_sum(right)?;
        }
        if self.is_reified {
            operands = self.make_defined(operation, operands);
        }
        self.operands.extend(operands.map(|var| self.store.cell(var)));
        let result = target.unwrap_or_else(|| self.heap.new_var());
        let var = self.store.operand(self.heap, result)?;
        if self.store.domains.is_huge(var)
            && let Some(formula) = self.invert(operation, [operands[0], operands[1], var])?
        {
            self.pending.push((formula, TRUE));
        } else {
            self.install(Function::new(operation, operands, var));
        }
        self.read_sum(result, None)
    }

    /// A variable that equals the sum.
    fn name_sum(&mut self, sum: Sum) -> Outcome<Var> {
        match sum.terms.as_slice() {
            [] => {
                let constant = self.heap.number(&sum.constant.into());
                self.store.operand(self.heap, constant)
            }
            [(var, factor)] if factor.is_one() && sum.constant.is_zero() => {
                self.store.var(self.heap, *var)
            }
            _ => {
                let name = self.store.fresh(self.heap, Domain::ALL);
                let difference = sum.minus(Sum::of_var(self.store.cell(name)));
                let linear = self.linear(difference.simplified(self.heap), Relation::Equal)?;
                self.install(linear);
                Ok(name)
            }
        }
    }

    /// Under reification an undefined result must make the comparison false, not fail outright.
    /// So the risky operand is replaced by one that is 1 in that case, and the case is a flaw.
    fn make_defined(&mut self, operation: Operation, [x, y]: [Var; 2]) -> [Var; 2] {
        use Operation::*;
        let domains = &self.store.domains;
        let (base, risky) = (self.store.cell(x), self.store.cell(y));
        let (zero, one) = (Cell::int(0), Cell::int(1));
        let heap = &mut *self.heap;
        let trouble = match operation {
            Divide | FloorDivide | Modulo | Remainder if domains.contains(y, 0) => {
                heap.term("#=", &[risky, zero])
            }
            Power if domains.min(y) < 0 => {
                let size = heap.term("abs", &[base]);
                let both = [heap.term("#<", &[risky, zero]), heap.term("#\\=", &[size, one])];
                heap.term("#/\\", &both)
            }
            HighestBit | LowestBit if domains.min(y) < 1 => heap.term("#<", &[risky, one]),
            CountBits if domains.min(y) < 0 => heap.term("#<", &[risky, zero]),
            _ => return [x, y],
        };
        let values = domains.domain(y).union(&Domain::between(1, 2));
        let safe = self.store.fresh(self.heap, values);
        let flaw = self.name_formula(trouble);
        self.flaws.push(flaw);
        for (connective, value) in [("#==>", one), ("#\\/", risky)] {
            let equation = self.heap.term("#=", &[self.store.cell(safe), value]);
            let formula = self.heap.term(connective, &[flaw, equation]);
            self.pending.push((formula, one));
        }
        [if operation.arity() == 1 { safe } else { x }, safe]
    }
}
