//! The arithmetic that constraints may use, and what it means on known integers.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::huge;
use crate::term::{Deadline, Fault, Outcome};

/// An operation on integers. The unary ones ignore their second operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Add,
    Subtract,
    Negate,
    Multiply,
    /// `//`, which rounds towards zero.
    Divide,
    /// `div`, which rounds down.
    FloorDivide,
    Modulo,
    Remainder,
    Power,
    Absolute,
    Minimum,
    Maximum,
    And,
    Or,
    Xor,
    Not,
    ShiftLeft,
    ShiftRight,
    HighestBit,
    LowestBit,
    CountBits,
}

use Operation::*;

const NAMES: [(Operation, &str, u32); 21] = [
    (Add, "+", 2),
    (Subtract, "-", 2),
    (Negate, "-", 1),
    (Multiply, "*", 2),
    (Divide, "//", 2),
    (FloorDivide, "div", 2),
    (Modulo, "mod", 2),
    (Remainder, "rem", 2),
    (Power, "^", 2),
    (Absolute, "abs", 1),
    (Minimum, "min", 2),
    (Maximum, "max", 2),
    (And, "/\\", 2),
    (Or, "\\/", 2),
    (Xor, "xor", 2),
    (Not, "\\", 1),
    (ShiftLeft, "<<", 2),
    (ShiftRight, ">>", 2),
    (HighestBit, "msb", 1),
    (LowestBit, "lsb", 1),
    (CountBits, "popcount", 1),
];

/// Why an operation gave no result.
#[derive(Debug)]
pub enum NoResult {
    /// As for a division by zero. A constraint on it is false.
    Undefined,
    TooLarge,
    Interrupted(Fault),
}

impl From<Fault> for NoResult {
    fn from(fault: Fault) -> NoResult {
        NoResult::Interrupted(fault)
    }
}

impl Operation {
    #[inline]
    pub fn named(name: &str, arity: u32) -> Option<Operation> {
        let row = NAMES.iter().find(|row| row.2 == arity && row.1 == name)?;
        Some(row.0)
    }

    pub fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    pub fn arity(self) -> usize {
        NAMES[self as usize].2 as usize
    }

    /// The result in the easy cases. `None` leaves the question to [`Operation::exact`].
    #[inline]
    pub fn quick(self, x: i64, y: i64) -> Option<i64> {
        match self {
            Add => x.checked_add(y),
            Subtract => x.checked_sub(y),
            Negate => x.checked_neg(),
            Multiply => x.checked_mul(y),
            Divide => x.checked_div(y),
            Remainder => x.checked_rem(y),
            FloorDivide if y > 0 => Some(x.div_euclid(y)),
            Modulo if y > 0 => Some(x.rem_euclid(y)),
            Power => x.checked_pow(y.try_into().ok()?),
            Absolute => x.checked_abs(),
            Minimum => Some(x.min(y)),
            Maximum => Some(x.max(y)),
            _ => None,
        }
    }

    /// The result, unless it would have well over `most_bits` bits.
    pub fn exact(
        self,
        x: &BigInt,
        y: &BigInt,
        most_bits: u64,
        deadline: Deadline,
    ) -> Result<BigInt, NoResult> {
        Ok(match self {
            Divide | FloorDivide | Modulo | Remainder if y.is_zero() => Err(NoResult::Undefined)?,
            HighestBit | LowestBit if !x.is_positive() => Err(NoResult::Undefined)?,
            CountBits if x.is_negative() => Err(NoResult::Undefined)?,
            Multiply if x.bits() + y.bits() > most_bits => Err(NoResult::TooLarge)?,
            Add => x + y,
            Subtract => x - y,
            Negate => -x,
            Multiply => huge::multiply(x, y, deadline)?,
            Divide => huge::divide(x, y, deadline)?.0,
            FloorDivide => divide_down(x, y, deadline)?.0,
            Modulo => divide_down(x, y, deadline)?.1,
            Remainder => huge::divide(x, y, deadline)?.1,
            Power => power(x, y, most_bits, deadline)?,
            Absolute => x.abs(),
            Minimum => x.min(y).clone(),
            Maximum => x.max(y).clone(),
            And => x & y,
            Or => x | y,
            Xor => x ^ y,
            Not => !x,
            ShiftLeft => shift_left(x, y, most_bits)?,
            ShiftRight => shift_left(x, &-y, most_bits)?,
            HighestBit => (x.bits() - 1).into(),
            LowestBit => x.trailing_zeros().unwrap_or(0).into(),
            CountBits => x.magnitude().count_ones().into(),
        })
    }
}

/// The quotient rounded down, and what is left.
pub fn divide_down(x: &BigInt, y: &BigInt, deadline: Deadline) -> Outcome<(BigInt, BigInt)> {
    let (quotient, remainder) = huge::divide(x, y, deadline)?;
    let was_rounded_up = !remainder.is_zero() && remainder.sign() != y.sign();
    Ok(if was_rounded_up { (quotient - 1, remainder + y) } else { (quotient, remainder) })
}

fn power(
    base: &BigInt,
    exponent: &BigInt,
    most_bits: u64,
    deadline: Deadline,
) -> Result<BigInt, NoResult> {
    if exponent.is_zero() || base.magnitude().is_one() {
        return Ok(base.pow(exponent.is_odd().into()));
    }
    if exponent.is_negative() {
        return Err(NoResult::Undefined);
    }
    if base.is_zero() {
        return Ok(BigInt::ZERO);
    }
    let fits = |&exponent: &u32| (base.bits() - 1).saturating_mul(exponent.into()) <= most_bits;
    let exponent = exponent.to_u32().filter(fits);
    Ok(huge::power(base, exponent.ok_or(NoResult::TooLarge)?.into(), deadline)?)
}

fn shift_left(value: &BigInt, places: &BigInt, most_bits: u64) -> Result<BigInt, NoResult> {
    let distance = places.magnitude().to_u64().unwrap_or(u64::MAX);
    if places.is_negative() || value.is_zero() {
        Ok(value >> distance.min(value.bits()))
    } else if distance > most_bits {
        Err(NoResult::TooLarge)
    } else {
        Ok(value << distance)
    }
}
