//! The functions that work in floating point, and those that round to integers.

use std::f64::consts;

use super::Function::{self, Binary, Constant, Real, Unary};
use super::{Evaluator, integer, rational};
use crate::term::Number::{self, Float, Int, Ratio};
use crate::term::{Fault, Outcome};

pub(super) const FUNCTIONS: &[(&str, Function)] = &[
    ("pi", Constant(|_| Ok(Float(consts::PI)))),
    ("e", Constant(|_| Ok(Float(consts::E)))),
    ("inf", Constant(|_| Ok(Float(f64::INFINITY)))),
    ("infinite", Constant(|_| Ok(Float(f64::INFINITY)))),
    ("nan", Constant(|_| Ok(Float(f64::NAN)))),
    ("epsilon", Constant(|_| Ok(Float(f64::EPSILON)))),
    ("random_float", Constant(|e| Ok(Float(e.state.random.f64().max(f64::MIN_POSITIVE))))),
    ("cputime", Constant(|e| Ok(Float(e.host.cpu_time().as_secs_f64())))),
    ("realtime", Constant(|e| Ok(Int(e.host.wall_clock().as_secs() as i64)))),
    ("float", Real(|x| x)),
    ("float_integer_part", Unary(integer_part)),
    ("float_fractional_part", Unary(fractional_part)),
    ("sqrt", Real(f64::sqrt)),
    ("exp", Real(f64::exp)),
    ("sin", Real(f64::sin)),
    ("cos", Real(f64::cos)),
    ("tan", Real(f64::tan)),
    ("cot", Real(|x| if x == 0.0 { f64::NAN } else { x.tan().recip() })),
    ("asin", Real(f64::asin)),
    ("acos", Real(f64::acos)),
    ("atan", Real(f64::atan)),
    ("acot", Real(|x| x.recip().atan())),
    ("sinh", Real(f64::sinh)),
    ("cosh", Real(f64::cosh)),
    ("tanh", Real(f64::tanh)),
    ("asinh", Real(f64::asinh)),
    ("acosh", Real(f64::acosh)),
    ("atanh", Real(f64::atanh)),
    ("log", Unary(|_, x| logarithm(f64::ln, &x))),
    ("log2", Unary(|_, x| logarithm(f64::log2, &x))),
    ("log10", Unary(|_, x| logarithm(f64::log10, &x))),
    ("log", Binary(|_, base, x| logarithm_in(&base, &x))),
    ("atan", Binary(|_, y, x| apply_binary(f64::atan2, &y, &x))),
    ("atan2", Binary(|_, y, x| apply_binary(f64::atan2, &y, &x))),
    ("copysign", Binary(|_, x, y| apply_binary(f64::copysign, &x, &y))),
    ("integer", Unary(|e, x| to_integer(e, f64::round, x))),
    ("round", Unary(|e, x| to_integer(e, f64::round, x))),
    ("truncate", Unary(|e, x| to_integer(e, f64::trunc, x))),
    ("trunc", Unary(|e, x| to_integer(e, f64::trunc, x))),
    ("floor", Unary(|e, x| to_integer(e, f64::floor, x))),
    ("ceiling", Unary(|e, x| to_integer(e, f64::ceil, x))),
];

pub(super) fn apply(function: fn(f64) -> f64, number: &Number) -> Outcome<Number> {
    let value = to_float(number)?;
    checked(function(value), [value])
}

pub(super) fn apply_binary(
    function: fn(f64, f64) -> f64,
    left: &Number,
    right: &Number,
) -> Outcome<Number> {
    let (left, right) = (to_float(left)?, to_float(right)?);
    checked(function(left, right), [left, right])
}

fn to_float(number: &Number) -> Outcome<f64> {
    let value = number.to_f64();
    if value.is_infinite() && !number.is_float() {
        return Err(Fault::evaluation("float_overflow"));
    }
    Ok(value)
}

/// A result may be infinite or NaN only if an operand was.
fn checked<const N: usize>(result: f64, operands: [f64; N]) -> Outcome<Number> {
    if result.is_nan() && !operands.iter().any(|operand| operand.is_nan()) {
        Err(Fault::evaluation("undefined"))
    } else if result.is_infinite() && operands.iter().all(|operand| operand.is_finite()) {
        Err(Fault::evaluation("float_overflow"))
    } else {
        Ok(Float(result))
    }
}

fn logarithm(function: fn(f64) -> f64, number: &Number) -> Outcome<Number> {
    match number.to_f64() {
        0.0 if number.is_float() => Err(Fault::evaluation("zero_divisor")),
        ..=0.0 => Err(Fault::evaluation("undefined")),
        _ => apply(function, number),
    }
}

fn logarithm_in(base: &Number, number: &Number) -> Outcome<Number> {
    let (top, bottom) = (logarithm(f64::ln, number)?, logarithm(f64::ln, base)?);
    apply_binary(|top, bottom| top / bottom, &top, &bottom)
}

fn integer_part(evaluator: &mut Evaluator, number: Number) -> Outcome<Number> {
    match number {
        Float(_) => apply(f64::trunc, &number),
        _ => to_integer(evaluator, f64::trunc, number),
    }
}

fn fractional_part(evaluator: &mut Evaluator, number: Number) -> Outcome<Number> {
    if number.is_float() {
        return apply(f64::fract, &number);
    }
    let whole = integer_part(evaluator, number.clone())?;
    integer::subtract(evaluator, number, whole)
}

fn to_integer(evaluator: &Evaluator, rounding: fn(f64) -> f64, number: Number) -> Outcome<Number> {
    match number {
        Ratio(value) => rational::round(evaluator, &value, rounding),
        Float(value) if !value.is_finite() => Err(Fault::evaluation("undefined")),
        Float(value) if value.abs() < 1e18 => Ok(Int(rounding(value) as i64)),
        Float(_) => Ok(number.into_big().into()),
        _ => Ok(number),
    }
}
