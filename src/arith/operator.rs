//! The operators that compile to instructions of their own, and their quick cases.

use crate::term::{Atom, Cell, Heap, Tag, known};

/// How many operators an expression may have to be tried the quick way.
const MOST_QUICK_OPERATORS: u32 = 32;

/// A binary function with a quick case for immediate integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Quotient,
    Modulo,
    Remainder,
    Min,
    Max,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
}

/// In the order of the variants.
const NAMES: [(Operator, Atom); 14] = [
    (Operator::Add, known::PLUS),
    (Operator::Subtract, known::MINUS),
    (Operator::Multiply, known::STAR),
    (Operator::Divide, known::SLASH),
    (Operator::Quotient, known::DOUBLE_SLASH),
    (Operator::Modulo, known::MOD),
    (Operator::Remainder, known::REM),
    (Operator::Min, known::MIN),
    (Operator::Max, known::MAX),
    (Operator::And, known::BIT_AND),
    (Operator::Or, known::BIT_OR),
    (Operator::Xor, known::XOR),
    (Operator::ShiftLeft, known::SHIFT_LEFT),
    (Operator::ShiftRight, known::SHIFT_RIGHT),
];

impl Operator {
    pub fn named(name: Atom) -> Option<Operator> {
        NAMES.iter().find(|row| row.1 == name).map(|row| row.0)
    }

    pub fn name(self) -> Atom {
        NAMES[self as usize].1
    }

    /// The result for two immediate integers, or `None` where the general function must decide.
    #[inline(always)]
    pub fn on_cells(self, left: Cell, right: Cell) -> Option<Cell> {
        let values = (left.as_int()?, right.as_int()?);
        // A sum keeps the tag of one operand, and overflows just when it would not fit a cell.
        let (tagged, untagged) = (left.bits() as i64, (right.bits() - Tag::Int as u64) as i64);
        match self {
            Operator::Add => Some(Cell::from_bits(tagged.checked_add(untagged)? as u64)),
            Operator::Subtract => Some(Cell::from_bits(tagged.checked_sub(untagged)? as u64)),
            _ => Cell::try_int(self.on_ints(values.0, values.1)?),
        }
    }

    #[inline(always)]
    pub fn on_ints(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Operator::Add => Some(left + right),
            Operator::Subtract => Some(left - right),
            Operator::Multiply => left.checked_mul(right),
            Operator::Quotient => left.checked_div(right),
            Operator::Modulo if right > 0 => Some(left.rem_euclid(right)),
            Operator::Remainder => left.checked_rem(right),
            Operator::Min => Some(left.min(right)),
            Operator::Max => Some(left.max(right)),
            Operator::And => Some(left & right),
            Operator::Or => Some(left | right),
            Operator::Xor => Some(left ^ right),
            Operator::ShiftLeft if (0..62).contains(&right) => left.checked_mul(1 << right),
            Operator::ShiftRight if (0..64).contains(&right) => Some(left >> right),
            _ => None,
        }
    }

    /// The result for two floats, or `None` where the general function must decide.
    #[inline]
    pub fn on_floats(self, left: f64, right: f64) -> Option<f64> {
        let result = match self {
            Operator::Add => left + right,
            Operator::Subtract => left - right,
            Operator::Multiply => left * right,
            Operator::Divide => left / right,
            _ => return None,
        };
        result.is_finite().then_some(result)
    }
}

/// The value of a short expression, if it is made of operators, `abs` and immediate integers.
pub(super) fn small_value(heap: &Heap, expression: Cell) -> Option<i64> {
    fn value(heap: &Heap, term: Cell, operators_left: &mut u32) -> Option<Cell> {
        if term.as_int().is_some() {
            return Some(term);
        }
        *operators_left = operators_left.checked_sub(1)?;
        let mut operand = |part| value(heap, heap.deref(part), operators_left);
        match (heap.functor(term)?.name, heap.args(term)) {
            (known::ABS, &[only]) => Cell::try_int(operand(only)?.as_int()?.abs()),
            (name, &[left, right]) => {
                Operator::named(name)?.on_cells(operand(left)?, operand(right)?)
            }
            _ => None,
        }
    }
    value(heap, expression, &mut { MOST_QUICK_OPERATORS })?.as_int()
}
