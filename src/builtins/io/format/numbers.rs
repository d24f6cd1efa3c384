//! Numbers in the styles of `format/2`.

use itertools::Itertools;
use num_traits::Signed;

use crate::huge;
use crate::term::{Deadline, Number, Outcome};

/// A float has no digit but zero this far after its point.
const EXACT_DIGITS: usize = 1100;

/// An integer with its last `decimals` digits after a point, and the rest in groups.
pub fn grouped(integer: &str, decimals: usize, groups: Option<(usize, &str)>) -> String {
    let (sign, digits) = integer.split_at(usize::from(integer.starts_with('-')));
    let digits = "0".repeat((decimals + 1).saturating_sub(digits.len())) + digits;
    let (whole, fraction) = digits.split_at(digits.len() - decimals);
    let whole = match groups {
        Some((size @ 1.., separator)) => {
            (whole.as_bytes().rchunks(size).rev()).map(String::from_utf8_lossy).join(separator)
        }
        _ => whole.to_owned(),
    };
    let point = if decimals > 0 { "." } else { "" };
    format!("{sign}{whole}{point}{fraction}")
}

/// As C's `%f`, but exact for fractions and for integers of any size.
pub fn fixed(number: Number, decimals: usize, deadline: Deadline) -> Outcome<String> {
    let (text, written) = match number {
        Number::Float(value) if !value.is_finite() => return Ok(special(value)),
        Number::Float(value) => {
            let written = decimals.min(EXACT_DIGITS);
            (format!("{value:.written$}"), written)
        }
        Number::Ratio(value) => {
            let scale = huge::power(&10.into(), decimals as u64, deadline)?;
            let top = huge::multiply(&value.numerator.abs(), &scale, deadline)?;
            let halfway = top + (&value.denominator >> 1);
            let (rounded, _) = huge::divide(&halfway, &value.denominator, deadline)?;
            let sign = if value.numerator.is_negative() { "-" } else { "" };
            let digits = huge::digits(&rounded, 10, deadline)?;
            (grouped(&format!("{sign}{digits}"), decimals, None), decimals)
        }
        integer => {
            let point = if decimals == 0 { "" } else { "." };
            (huge::digits(&integer.into_big(), 10, deadline)? + point, 0)
        }
    };
    Ok(text + &"0".repeat(decimals - written))
}

/// As C's `%e`.
pub fn scientific(value: f64, decimals: usize) -> String {
    if !value.is_finite() {
        return special(value);
    }
    let written = decimals.min(EXACT_DIGITS);
    let (mantissa, exponent) = mantissa_and_exponent(value, written);
    let zeros = "0".repeat(decimals - written);
    format!("{mantissa}{zeros}e{exponent:+03}")
}

/// As C's `%g`: the shorter style, with at most `digits` significant digits.
pub fn general(value: f64, digits: usize) -> String {
    if !value.is_finite() {
        return special(value);
    }
    let decimals = digits.clamp(1, EXACT_DIGITS) - 1;
    let (mantissa, exponent) = mantissa_and_exponent(value, decimals);
    match decimals.checked_add_signed(-exponent) {
        Some(decimals) if exponent >= -4 => without_zeros(&format!("{value:.decimals$}")).into(),
        _ => format!("{}e{exponent:+03}", without_zeros(&mantissa)),
    }
}

fn mantissa_and_exponent(value: f64, decimals: usize) -> (String, isize) {
    let text = format!("{value:.decimals$e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    (mantissa.to_owned(), exponent.parse().unwrap_or_default())
}

fn without_zeros(text: &str) -> &str {
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }
}

fn special(value: f64) -> String {
    value.to_string().to_lowercase()
}
