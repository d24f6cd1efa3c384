//! Exact arithmetic on fractions, and the functions that make them and take them apart.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Float as _, One, Signed, ToPrimitive, Zero};

use super::Function::{self, Binary, Unary};
use super::{Evaluator, integer, real};
use crate::huge;
use crate::term::Number::{self, Float, Int};
use crate::term::{Fault, Outcome, Ratio};

pub(super) const FUNCTIONS: &[(&str, Function)] = &[
    ("rdiv", Binary(divide)),
    ("numerator", Unary(|e, x| Ok(ratio(e, x)?.numerator.into()))),
    ("denominator", Unary(|e, x| Ok(ratio(e, x)?.denominator.into()))),
    ("rational", Unary(rational)),
    ("rationalize", Unary(rationalize)),
];

/// The search for an exact root cannot be interrupted, so a longer integer gets a float.
const MOST_ROOT_BITS: u64 = 1 << 16;

/// Whether an operation on these is exact, and is not one on integers.
pub(super) fn applies(left: &Number, right: &Number) -> bool {
    (left.is_ratio() || right.is_ratio()) && !left.is_float() && !right.is_float()
}

fn ratio(evaluator: &mut Evaluator, number: Number) -> Outcome<Ratio> {
    match number {
        Float(_) => Err(evaluator.wrong_type("rational", &number)),
        _ => Ok(number.into_ratio()),
    }
}

fn product(evaluator: &Evaluator, left: &BigInt, right: &BigInt) -> Outcome<BigInt> {
    integer::afford(evaluator, (left.bits() + right.bits()) as f64)?;
    huge::multiply(left, right, evaluator.deadline)
}

fn quotient(evaluator: &Evaluator, top: &BigInt, bottom: &BigInt) -> Outcome<Number> {
    Ok(huge::ratio(top, bottom, evaluator.deadline)?.into())
}

pub(super) fn add(e: &mut Evaluator, left: Number, right: Number) -> Outcome<Number> {
    let (left, right) = (ratio(e, left)?, ratio(e, right)?);
    let top = product(e, &left.numerator, &right.denominator)?
        + product(e, &right.numerator, &left.denominator)?;
    quotient(e, &top, &product(e, &left.denominator, &right.denominator)?)
}

pub(super) fn multiply(e: &mut Evaluator, left: Number, right: Number) -> Outcome<Number> {
    let (left, right) = (ratio(e, left)?, ratio(e, right)?);
    let top = product(e, &left.numerator, &right.numerator)?;
    quotient(e, &top, &product(e, &left.denominator, &right.denominator)?)
}

pub(super) fn divide(e: &mut Evaluator, left: Number, right: Number) -> Outcome<Number> {
    let (left, right) = (ratio(e, left)?, ratio(e, right)?);
    let top = product(e, &left.numerator, &right.denominator)?;
    quotient(e, &top, &product(e, &left.denominator, &right.numerator)?)
}

/// The power of two exact numbers. It is a float where it needs a root that is not rational.
pub(super) fn power(e: &mut Evaluator, base: Number, exponent: Number) -> Outcome<Number> {
    let Ratio { numerator, denominator } = base.clone().into_ratio();
    let Ratio { numerator: times, denominator: degree } = exponent.clone().into_ratio();
    if numerator.is_negative() && degree.is_even() {
        return Err(Fault::evaluation("undefined"));
    }
    let Some((top, bottom)) = root(&numerator, &degree).zip(root(&denominator, &degree)) else {
        let size = real::apply_binary(|base, by| base.abs().powf(by), &base, &exponent)?;
        let is_negative = numerator.is_negative() && times.is_odd();
        return Ok(if is_negative { Float(-size.to_f64()) } else { size });
    };
    let mut raised = |part: BigInt| integer::power(e, part.into(), times.abs().into());
    let (numerator, denominator) = (raised(top)?.into_big(), raised(bottom)?.into_big());
    match times.is_negative() {
        true => quotient(e, &denominator, &numerator),
        false => Ok(Ratio { numerator, denominator }.into()),
    }
}

fn root(value: &BigInt, degree: &BigInt) -> Option<BigInt> {
    if degree.is_one() || value.bits() <= 1 {
        return Some(value.clone());
    }
    let degree = degree.to_u32().filter(|_| value.bits() <= MOST_ROOT_BITS)?;
    Some(value.nth_root(degree)).filter(|root| root.pow(degree) == *value)
}

/// Rounds a fraction to an integer as `rounding` would a float.
pub(super) fn round(e: &Evaluator, value: &Ratio, rounding: fn(f64) -> f64) -> Outcome<Number> {
    let (whole, rest) = huge::divide(&value.numerator, &value.denominator, e.deadline)?;
    // All that matters of the rest is its sign, and whether it is less than a half.
    let size = if rest.abs() * 2 < value.denominator { 0.25 } else { 0.75 };
    let step = rounding(if rest.is_negative() { -size } else { size });
    Ok((whole + step as i8).into())
}

/// The exact value of a float.
fn rational(evaluator: &mut Evaluator, number: Number) -> Outcome<Number> {
    match number {
        Float(value) if value.is_nan() => Err(Fault::evaluation("undefined")),
        Float(value) if value.is_infinite() => Err(Fault::evaluation("rational_overflow")),
        Float(value) => {
            let (mantissa, exponent, sign) = value.integer_decode();
            let top = (BigInt::from(mantissa) * sign) << exponent.max(0);
            quotient(evaluator, &top, &(BigInt::one() << (-exponent).max(0)))
        }
        exact => Ok(exact),
    }
}

/// The first convergent of a float's continued fraction that rounds to that float.
fn rationalize(evaluator: &mut Evaluator, number: Number) -> Outcome<Number> {
    let Float(value) = number else {
        return Ok(number);
    };
    let exact = rational(evaluator, number)?;
    let Ratio { numerator: mut top, denominator: mut bottom } = exact.clone().into_ratio();
    let mut earlier = Int(0).into_ratio();
    let mut latest = Ratio { numerator: BigInt::one(), denominator: BigInt::ZERO };
    while !bottom.is_zero() {
        let (term, rest) = top.div_rem(&bottom);
        let numerator = &term * &latest.numerator + earlier.numerator;
        let denominator = &term * &latest.denominator + earlier.denominator;
        let candidate = quotient(evaluator, &numerator, &denominator)?;
        if candidate.to_f64() == value {
            return Ok(candidate);
        }
        (earlier, latest) = (latest, Ratio { numerator, denominator });
        (top, bottom) = (bottom, rest);
    }
    Ok(exact)
}
