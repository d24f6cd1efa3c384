//! `x ^ y = z`. Narrows bounds, fully when the exponent is known.

use num_integer::Roots;

use super::prelude::*;
use super::span::{INFINITY, Span};
use crate::fd::domain::{Domain, SUP};

pub fn narrow(space: &mut Space, [x, y, z]: [Var; 3]) -> Narrowed {
    if !space.contains(x, 1) && !space.contains(x, -1) {
        space.at_least(y, 0)?;
    }
    match space.value(y) {
        Some(0) => space.fix(z, 1),
        Some(exponent) if exponent > 0 && exponent % 2 == 0 => even(space, x, exponent.into(), z),
        Some(exponent) if exponent > 0 => odd(space, x, exponent.into(), z),
        _ => unknown(space, [x, y, z]),
    }
}

fn odd(space: &mut Space, x: Var, exponent: i128, z: Var) -> Narrowed {
    let base = Span::of(space, x);
    let raise = |value: i128| value.signum() * power(value.abs(), exponent);
    Span::new(raise(base.low), raise(base.high)).confine(space, z)?;
    let root_below = |value| match value {
        0.. => floor_root(value, exponent),
        _ => -ceil_root(-value, exponent),
    };
    let result = Span::of(space, z);
    Span::new(-root_below(-result.low), root_below(result.high)).confine(space, x)
}

fn even(space: &mut Space, x: Var, exponent: i128, z: Var) -> Narrowed {
    let base = Span::of(space, x);
    let nearest = base.low.max(-base.high).max(0);
    Span::new(power(nearest, exponent), power(base.magnitude(), exponent)).confine(space, z)?;
    let result = Span::of(space, z);
    let low = ceil_root(result.low, exponent) as i64;
    let high = floor_root(result.high, exponent).min(SUP.into()) as i64;
    if base.low >= 0 {
        return space.keep_between(x, low.into(), high.into());
    }
    space.intersect(x, &Domain::union_of([(-high, -low), (low, high)]))
}

fn unknown(space: &mut Space, [x, y, z]: [Var; 3]) -> Narrowed {
    let (base, exponent) = (Span::of(space, x), Span::of(space, y));
    let largest = power(base.magnitude().max(1), exponent.high.max(0));
    let least = match base.low {
        1.. => power(base.low, exponent.low.max(0)),
        0 => 0,
        _ => -largest,
    };
    Span::new(least, largest).confine(space, z)?;
    let result = Span::of(space, z);
    if exponent.low > 0 {
        let largest = floor_root(result.magnitude(), exponent.low);
        Span::new(-largest, largest).confine(space, x)?;
    }
    if base.low >= 2 && result.high != INFINITY {
        space.at_most(y, result.high.ilog(base.low).into())?;
    }
    if base.low >= 2 && result.low >= 2 {
        space.at_least(y, i128::from((result.low - 1).ilog(base.high)) + 1)?;
    }
    Ok(())
}

/// Of numbers that are not negative, like the two below.
fn power(base: i128, exponent: i128) -> i128 {
    base.saturating_pow(exponent.min(128) as u32).min(INFINITY)
}

fn floor_root(value: i128, degree: i128) -> i128 {
    match value {
        INFINITY => INFINITY,
        _ => (value as u64).nth_root(degree.min(64) as u32).into(),
    }
}

fn ceil_root(value: i128, degree: i128) -> i128 {
    let root = floor_root(value, degree);
    root + i128::from(power(root, degree) < value)
}
