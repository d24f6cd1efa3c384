//! The usual cases of functions, on dereferenced terms, that need no `Number`. Each gives `None`
//! where the general function must decide.

use super::{Arithmetic, Function, Operator};
use crate::term::{Atom, Cell, Heap, known};

impl Arithmetic {
    /// For what is left once two immediate integers have been tried.
    #[inline]
    pub fn operate_quickly(
        &self,
        heap: &mut Heap,
        operator: Operator,
        operands: [Cell; 2],
    ) -> Option<Cell> {
        if let (Operator::Divide, [Some(top), Some(bottom)]) =
            (operator, operands.map(Cell::as_int))
        {
            let is_exact = top.checked_rem(bottom) == Some(0) && !self.is_iso;
            return is_exact.then(|| heap.integer(top / bottom));
        }
        match as_floats(heap, operands) {
            Some((left, right)) => Some(heap.float(operator.on_floats(left, right)?)),
            None => operator.on_digits(heap, operands),
        }
    }

    #[inline]
    pub fn apply_quickly(&self, heap: &mut Heap, name: Atom, operand: Cell) -> Option<Cell> {
        let integer = operand.as_int();
        match name {
            known::ABS => return Cell::try_int(integer?.abs()),
            known::MINUS => return Cell::try_int(-integer?),
            _ => {}
        }
        let value = heap.as_float(operand).or(integer.map(|value| value as f64))?;
        let Function::Real(real) = self.functions.get(&name.with_arity(1))? else {
            return None;
        };
        Some(real(value)).filter(|result| result.is_finite()).map(|result| heap.float(result))
    }
}

/// The operands as floats, if one is a float and the other is one or converts exactly.
#[inline(always)]
pub fn as_floats(heap: &Heap, [left, right]: [Cell; 2]) -> Option<(f64, f64)> {
    let converted = |term: Cell| Some(f64::from(i32::try_from(term.as_int()?).ok()?));
    match (heap.as_float(left), heap.as_float(right)) {
        (Some(left), Some(right)) => Some((left, right)),
        (Some(left), None) => Some((left, converted(right)?)),
        (None, Some(right)) => Some((converted(left)?, right)),
        (None, None) => None,
    }
}
