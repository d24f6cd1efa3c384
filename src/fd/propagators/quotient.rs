//! `x // y = z` and `x div y = z`. Narrows bounds, and rules out a zero divisor.

use super::prelude::*;
use super::span::{Span, ceil_div, floor_div, times};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    ToZero,
    Down,
}

pub fn narrow(space: &mut Space, [x, y, z]: [Var; 3], rounding: Rounding) -> Narrowed {
    space.remove(y, 0)?;
    let (dividend, divisor) = (Span::of(space, x), Span::of(space, y));
    divisor
        .over_nonzero_parts(|part, sign| quotients(dividend.signed(sign), part, rounding))
        .confine(space, z)?;
    let quotient = Span::of(space, z);
    divisor
        .over_nonzero_parts(|part, sign| dividends(quotient, part, rounding).signed(sign))
        .confine(space, x)?;
    if quotient.low > 0 {
        let largest = floor_div(dividend.magnitude(), quotient.low);
        Span::new(-largest, largest).confine(space, y)?;
    }
    Ok(())
}

/// The results of dividing by something positive.
fn quotients(dividend: Span, divisor: Span, rounding: Rounding) -> Span {
    let divide = |x, y| match rounding {
        Rounding::ToZero if x < 0 => ceil_div(x, y),
        _ => floor_div(x, y),
    };
    let for_low = if dividend.low < 0 { divisor.low } else { divisor.high };
    let for_high = if dividend.high < 0 { divisor.high } else { divisor.low };
    Span::new(divide(dividend.low, for_low), divide(dividend.high, for_high))
}

/// What may have been divided by something positive.
fn dividends(quotient: Span, divisor: Span, rounding: Rounding) -> Span {
    let low = match rounding {
        _ if quotient.low > 0 => times(quotient.low, divisor.low),
        Rounding::Down => times(quotient.low, divisor.high),
        Rounding::ToZero => times(quotient.low - 1, divisor.high) + 1,
    };
    let high = match rounding {
        _ if quotient.high >= 0 => times(quotient.high + 1, divisor.high) - 1,
        Rounding::Down => times(quotient.high + 1, divisor.low) - 1,
        Rounding::ToZero => times(quotient.high, divisor.low),
    };
    Span::new(low, high)
}
