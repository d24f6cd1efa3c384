//! `x mod y = z` and `x rem y = z`. Narrows bounds, and rules out a zero divisor.

use super::prelude::*;
use super::span::{INFINITY, Span, floor_div};

/// The result has the sign of the divisor.
pub fn narrow_mod(space: &mut Space, [x, y, z]: [Var; 3]) -> Narrowed {
    space.remove(y, 0)?;
    let (dividend, divisor) = (Span::of(space, x), Span::of(space, y));
    Span::new((divisor.low + 1).min(0), (divisor.high - 1).max(0)).confine(space, z)?;
    if dividend.low >= 0 {
        space.at_most(z, dividend.high)?;
    }
    let result = Span::of(space, z);
    if result.low > 0 {
        space.at_least(y, result.low + 1)?;
    } else if result.high < 0 {
        space.at_most(y, result.high - 1)?;
    }
    match space.value(y) {
        Some(modulus) => cycle(space, x, z, modulus.abs(), modulus.signum().into()),
        None => Ok(()),
    }
}

/// The result has the sign of the dividend.
pub fn narrow_rem(space: &mut Space, [x, y, z]: [Var; 3]) -> Narrowed {
    space.remove(y, 0)?;
    let (dividend, largest) = (Span::of(space, x), Span::of(space, y).magnitude() - 1);
    Span::new(dividend.low.clamp(-largest, 0), dividend.high.clamp(0, largest))
        .confine(space, z)?;
    let result = Span::of(space, z);
    if result.low > 0 {
        space.at_least(x, result.low)?;
    } else if result.high < 0 {
        space.at_most(x, result.high)?;
    }
    match space.value(y) {
        Some(modulus) if dividend.low >= 0 => cycle(space, x, z, modulus.abs(), 1),
        Some(modulus) if dividend.high <= 0 => cycle(space, x, z, modulus.abs(), -1),
        _ => Ok(()),
    }
}

/// Narrows `(sign * x) mod modulus = sign * z` for a positive modulus.
fn cycle(space: &mut Space, x: Var, z: Var, modulus: i64, sign: i128) -> Narrowed {
    let modulus = i128::from(modulus);
    let round_start = |value| floor_div(value, modulus) * modulus;
    let Span { mut low, mut high } = Span::of(space, x).signed(sign);
    let result = Span::of(space, z).signed(sign);
    if low != -INFINITY {
        let start = round_start(low + modulus - 1 - result.high);
        low = low.max(start + result.low);
    }
    if high != INFINITY {
        let start = round_start(high - result.low);
        high = high.min(start + result.high);
    }
    Span::new(low, high).signed(sign).confine(space, x)?;
    let start = round_start(low);
    if high - start < modulus {
        Span::new(low - start, high - start).signed(sign).confine(space, z)?;
    }
    Ok(())
}
