//! The functions that are exact on integers of any size.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Sub};

use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

use super::Function::{self, Binary, Constant, Unary};
use super::{Evaluator, rational, real};
use crate::huge;
use crate::term::Number::{self, Big, Float, Int, Ratio};
use crate::term::{Cell, Fault, Outcome};

pub(super) const FUNCTIONS: &[(&str, Function)] = &[
    ("+", Unary(|_, x| Ok(x))),
    ("-", Unary(|_, x| Ok(negate(x)))),
    ("+", Binary(add)),
    ("plus", Binary(add)),
    ("-", Binary(subtract)),
    ("*", Binary(multiply)),
    ("/", Binary(divide)),
    ("//", Binary(|e, x, y| Ok(division(e, x, y, Rounding::ToZero)?.0))),
    ("rem", Binary(|e, x, y| Ok(division(e, x, y, Rounding::ToZero)?.1))),
    ("div", Binary(|e, x, y| Ok(division(e, x, y, Rounding::Down)?.0))),
    ("mod", Binary(|e, x, y| Ok(division(e, x, y, Rounding::Down)?.1))),
    ("gcd", Binary(gcd)),
    ("lcm", Binary(lcm)),
    ("/\\", Binary(|e, x, y| exact(e, x, y, i128::bitand, BigInt::bitand))),
    ("\\/", Binary(|e, x, y| exact(e, x, y, i128::bitor, BigInt::bitor))),
    ("xor", Binary(|e, x, y| exact(e, x, y, i128::bitxor, BigInt::bitxor))),
    ("\\", Unary(|e, x| exact(e, x, Int(-1), i128::bitxor, BigInt::bitxor))),
    ("succ", Unary(|e, x| exact(e, x, Int(1), i128::add, BigInt::add))),
    ("<<", Binary(shift_left)),
    (">>", Binary(shift_right)),
    ("^", Binary(power)),
    ("**", Binary(float_or_power)),
    ("min", Binary(|_, x, y| Ok(if comes_first(&y, &x) { y } else { x }))),
    (
        "max",
        Binary(|_, x, y| {
            Ok(if comes_first(&negate(y.clone()), &negate(x.clone())) { y } else { x })
        }),
    ),
    ("abs", Unary(|_, x| Ok(absolute(x)))),
    ("sign", Unary(|_, x| Ok(sign(x)))),
    ("msb", Unary(|e, x| Ok(Int(at_least(e, x, 1)?.bits() as i64 - 1)))),
    ("lsb", Unary(|e, x| Ok(Int(at_least(e, x, 1)?.trailing_zeros().unwrap_or(0) as i64)))),
    ("popcount", Unary(popcount)),
    ("getbit", Binary(bit)),
    ("random", Unary(random)),
    ("max_integer", Constant(|_| Ok(Int(i64::MAX)))),
    ("min_integer", Constant(|_| Ok(Int(i64::MIN)))),
    ("max_tagged_integer", Constant(|_| Ok(Int(Cell::MAX_INT)))),
    ("min_tagged_integer", Constant(|_| Ok(Int(Cell::MIN_INT)))),
];

/// Applies a function that takes integers or floats. The widest operand picks the version.
fn mixed(
    left: Number,
    right: Number,
    small: fn(i64, i64) -> Option<i64>,
    big: fn(BigInt, BigInt) -> BigInt,
    float: fn(f64, f64) -> f64,
) -> Outcome<Number> {
    if let (Int(left), Int(right)) = (&left, &right)
        && let Some(result) = small(*left, *right)
    {
        return Ok(Int(result));
    }
    if left.is_float() || right.is_float() {
        return real::apply_binary(float, &left, &right);
    }
    Ok(big(left.into_big(), right.into_big()).into())
}

/// Applies a function that takes integers only.
fn exact(
    evaluator: &mut Evaluator,
    left: Number,
    right: Number,
    small: fn(i128, i128) -> i128,
    big: fn(BigInt, BigInt) -> BigInt,
) -> Outcome<Number> {
    if let (Int(left), Int(right)) = (&left, &right) {
        let result = small((*left).into(), (*right).into());
        return Ok(i64::try_from(result).map_or_else(|_| Big(result.into()), Int));
    }
    Ok(big(integer(evaluator, left)?, integer(evaluator, right)?).into())
}

#[derive(PartialEq)]
enum Rounding {
    ToZero,
    Down,
}

/// The quotient and the remainder.
fn division(
    evaluator: &mut Evaluator,
    left: Number,
    right: Number,
    rounding: Rounding,
) -> Outcome<(Number, Number)> {
    if right == Int(0) && left.is_integer() {
        return Err(Fault::evaluation("zero_divisor"));
    }
    if let (Int(top), Int(bottom)) = (&left, &right)
        && *top != i64::MIN
    {
        let (quotient, remainder) = match rounding {
            Rounding::ToZero => top.div_rem(bottom),
            Rounding::Down => top.div_mod_floor(bottom),
        };
        return Ok((Int(quotient), Int(remainder)));
    }
    let (top, bottom) = (integer(evaluator, left)?, integer(evaluator, right)?);
    let (mut quotient, mut remainder) = huge::divide(&top, &bottom, evaluator.deadline)?;
    if rounding == Rounding::Down && remainder.sign() == -bottom.sign() {
        quotient -= 1;
        remainder += bottom;
    }
    Ok((quotient.into(), remainder.into()))
}

fn integer(evaluator: &mut Evaluator, number: Number) -> Outcome<BigInt> {
    match number {
        Float(_) | Ratio(_) => Err(evaluator.wrong_type("integer", &number)),
        _ => Ok(number.into_big()),
    }
}

fn at_least(evaluator: &mut Evaluator, number: Number, least: u8) -> Outcome<BigInt> {
    let value = integer(evaluator, number)?;
    if value >= least.into() {
        return Ok(value);
    }
    let expected = if least == 0 { "not_less_than_zero" } else { "not_less_than_one" };
    Err(evaluator.wrong_type(expected, &value.into()))
}

/// Refuses a result of `bits` bits if it could not be held.
pub(super) fn afford(evaluator: &Evaluator, bits: f64) -> Outcome<()> {
    (evaluator.afford)((bits / 8.0) as usize)
}

fn gcd(evaluator: &mut Evaluator, left: Number, right: Number) -> Outcome<Number> {
    if let (Int(left @ 0..), Int(right @ 0..)) = (&left, &right) {
        return Ok(Int(left.gcd(right)));
    }
    let (left, right) = (integer(evaluator, left)?, integer(evaluator, right)?);
    Ok(huge::gcd(&left, &right, evaluator.deadline)?.into())
}

fn lcm(evaluator: &mut Evaluator, left: Number, right: Number) -> Outcome<Number> {
    let common = gcd(evaluator, left.clone(), right.clone())?;
    if common == Int(0) {
        return Ok(common);
    }
    let (part, _) = division(evaluator, left, common, Rounding::ToZero)?;
    Ok(absolute(multiply(evaluator, part, right)?))
}

fn absolute(number: Number) -> Number {
    if number.to_f64().is_sign_negative() { negate(number) } else { number }
}

fn add(evaluator: &mut Evaluator, left: Number, right: Number) -> Outcome<Number> {
    if rational::applies(&left, &right) {
        return rational::add(evaluator, left, right);
    }
    mixed(left, right, i64::checked_add, BigInt::add, f64::add)
}

pub(super) fn subtract(evaluator: &mut Evaluator, left: Number, right: Number) -> Outcome<Number> {
    if rational::applies(&left, &right) {
        return rational::add(evaluator, left, negate(right));
    }
    mixed(left, right, i64::checked_sub, BigInt::sub, f64::sub)
}

fn negate(number: Number) -> Number {
    match number {
        Float(value) => Float(-value),
        Int(value) if value != i64::MIN => Int(-value),
        Ratio(mut value) => {
            value.numerator = -value.numerator;
            Ratio(value)
        }
        _ => (-number.into_big()).into(),
    }
}

fn sign(number: Number) -> Number {
    match number {
        Int(value) => Int(value.signum()),
        Big(value) => value.signum().into(),
        Ratio(value) => value.numerator.signum().into(),
        Float(0.0) => number,
        Float(value) => Float(value.signum()),
    }
}

/// Whether `min` prefers `number` to `other`: NaN always, and a float in a tie.
fn comes_first(number: &Number, other: &Number) -> bool {
    match number.compare(other) {
        Some(order) => order.is_lt() || order.is_eq() && number.is_float(),
        None => number.to_f64().is_nan(),
    }
}

fn multiply(evaluator: &mut Evaluator, left: Number, right: Number) -> Outcome<Number> {
    if rational::applies(&left, &right) {
        return rational::multiply(evaluator, left, right);
    }
    if let (Big(left), Big(right)) = (&left, &right) {
        afford(evaluator, (left.bits() + right.bits()) as f64)?;
        return Ok(huge::multiply(left, right, evaluator.deadline)?.into());
    }
    mixed(left, right, i64::checked_mul, BigInt::mul, f64::mul)
}

/// `/` gives an integer where the division of integers is exact.
fn divide(evaluator: &mut Evaluator, left: Number, right: Number) -> Outcome<Number> {
    let state = &evaluator.state;
    let is_exact = state.prefers_rationals && !state.is_iso && left.is_integer();
    if is_exact && right.is_integer() || rational::applies(&left, &right) {
        return rational::divide(evaluator, left, right);
    }
    if right.to_f64() == 0.0 && !left.to_f64().is_nan() {
        let undefined = left.to_f64() == 0.0 && (left.is_float() || right.is_float());
        return Err(Fault::evaluation(if undefined { "undefined" } else { "zero_divisor" }));
    }
    match (&left, &right) {
        (Float(_), _) | (_, Float(_)) => real::apply_binary(f64::div, &left, &right),
        _ if evaluator.state.is_iso => real::apply_binary(f64::div, &left, &right),
        (Int(top), Int(bottom)) if top.wrapping_rem(*bottom) != 0 => {
            Ok(Float(*top as f64 / *bottom as f64))
        }
        _ => divide_big(evaluator, left.into_big(), right.into_big()),
    }
}

fn divide_big(evaluator: &Evaluator, top: BigInt, bottom: BigInt) -> Outcome<Number> {
    let (quotient, remainder) = huge::divide(&top, &bottom, evaluator.deadline)?;
    if remainder.sign() == Sign::NoSign {
        return Ok(quotient.into());
    }
    // Two integers beyond the range of floats may still have a modest ratio.
    let excess = top.bits().max(bottom.bits()).saturating_sub(1000);
    real::apply_binary(f64::div, &(top >> excess).into(), &(bottom >> excess).into())
}

fn shift_right(evaluator: &mut Evaluator, value: Number, places: Number) -> Outcome<Number> {
    let (value, places) = (integer(evaluator, value)?, integer(evaluator, places)?);
    shift_left(evaluator, value.into(), (-places).into())
}

fn shift_left(evaluator: &mut Evaluator, value: Number, places: Number) -> Outcome<Number> {
    let (value, places) = (integer(evaluator, value)?, integer(evaluator, places)?);
    let distance = places.magnitude().to_u64().unwrap_or(u64::MAX);
    if places.is_negative() || value.sign() == Sign::NoSign {
        let distance = distance.min(value.bits());
        return Ok((value >> distance).into());
    }
    afford(evaluator, value.bits() as f64 + distance as f64)?;
    Ok((value << distance).into())
}

/// As in SWI-Prolog, a negative power of an integer is a float, where ISO has an error for `^`.
pub(super) fn power(evaluator: &mut Evaluator, base: Number, exponent: Number) -> Outcome<Number> {
    let negative = exponent.to_f64() < 0.0;
    let is_exact = negative && evaluator.state.prefers_rationals && base.is_integer();
    if is_exact && exponent.is_integer() || rational::applies(&base, &exponent) {
        return rational::power(evaluator, base, exponent);
    }
    if negative && base.to_f64() == 0.0 {
        return Err(Fault::evaluation("zero_divisor"));
    }
    if let (Int(base), Int(exponent)) = (&base, &exponent)
        && let Some(result) = u32::try_from(*exponent).ok().and_then(|n| base.checked_pow(n))
    {
        return Ok(Int(result));
    }
    match base {
        _ if base.is_float() || exponent.is_float() => {
            real::apply_binary(f64::powf, &base, &exponent)
        }
        Int(-1) if exponent.clone().into_big().is_even() => Ok(Int(1)),
        Int(-1..=1) => Ok(base),
        _ if negative => real::apply_binary(f64::powf, &base, &exponent),
        _ => {
            let base = base.into_big();
            afford(evaluator, base.bits() as f64 * exponent.to_f64())?;
            let exponent = exponent.into_big().to_u64().unwrap_or(u64::MAX);
            Ok(huge::power(&base, exponent, evaluator.deadline)?.into())
        }
    }
}

fn float_or_power(evaluator: &mut Evaluator, base: Number, exponent: Number) -> Outcome<Number> {
    let base = if evaluator.state.is_iso { real::apply(|same| same, &base)? } else { base };
    power(evaluator, base, exponent)
}

fn popcount(evaluator: &mut Evaluator, number: Number) -> Outcome<Number> {
    Ok(Int(match number {
        Int(value @ 0..) => value.count_ones().into(),
        _ => at_least(evaluator, number, 0)?.magnitude().count_ones() as i64,
    }))
}

fn bit(evaluator: &mut Evaluator, number: Number, index: Number) -> Outcome<Number> {
    let value = at_least(evaluator, number, 0)?;
    let index = at_least(evaluator, index, 0)?.to_u64();
    Ok(Int(index.is_some_and(|index| value.bit(index)).into()))
}

fn random(evaluator: &mut Evaluator, limit: Number) -> Outcome<Number> {
    if let Int(limit @ 1..) = limit {
        return Ok(Int(evaluator.state.random.i64(0..limit)));
    }
    let limit = at_least(evaluator, limit, 1)?;
    // Two spare words make the bias of the remainder negligible.
    let words = limit.bits().div_ceil(32) + 2;
    let noise = (0..words).map(|_| evaluator.state.random.u32(..)).collect();
    Ok((BigInt::new(Sign::Plus, noise) % limit).into())
}
