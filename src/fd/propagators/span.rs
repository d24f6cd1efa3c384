//! Interval arithmetic, for the propagators that multiply and divide.

use std::ops::Neg;

use super::prelude::*;
use crate::fd::domain::{INF, SUP};

/// Stands for a missing bound. Divided by any value of a domain, it is still past the limit.
pub const INFINITY: i128 = 1 << 125;

/// The integers from `low` to `high`.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub low: i128,
    pub high: i128,
}

impl Span {
    pub const EMPTY: Span = Span::new(INFINITY, -INFINITY);

    pub const fn new(low: i128, high: i128) -> Span {
        Span { low, high }
    }

    #[inline]
    pub fn of(domains: &Domains, var: Var) -> Span {
        let (min, max) = domains.bounds(var);
        Span {
            low: if min == INF { -INFINITY } else { min.into() },
            high: if max == SUP { INFINITY } else { max.into() },
        }
    }

    /// The smallest span that holds both.
    pub fn hull(self, other: Span) -> Span {
        if other.low > other.high {
            return self;
        }
        Span::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// The greatest absolute value.
    pub fn magnitude(self) -> i128 {
        self.high.max(-self.low)
    }

    /// The hull of `work(part, sign)` over the positive part, with sign 1, and over the negated
    /// negative part, with sign -1.
    #[inline]
    pub fn over_nonzero_parts(self, work: impl Fn(Span, i128) -> Span) -> Span {
        let parts = [(self, 1), (-self, -1)].into_iter();
        parts
            .filter(|(span, _)| span.high > 0)
            .map(|(span, sign)| work(Span::new(span.low.max(1), span.high), sign))
            .fold(Span::EMPTY, Span::hull)
    }

    pub fn signed(self, sign: i128) -> Span {
        if sign < 0 { -self } else { self }
    }

    #[inline]
    pub fn confine(self, space: &mut Space, var: Var) -> Narrowed {
        if self.low > self.high {
            return space.empty(var);
        }
        space.keep_between(var, self.low, self.high)
    }
}

impl Neg for Span {
    type Output = Span;

    fn neg(self) -> Span {
        Span::new(-self.high, -self.low)
    }
}

#[inline]
pub fn times(x: i128, y: i128) -> i128 {
    match (i64::try_from(x), i64::try_from(y)) {
        (Ok(x), Ok(y)) => i128::from(x) * i128::from(y),
        _ => x.saturating_mul(y).clamp(-INFINITY, INFINITY),
    }
}

#[inline]
pub fn floor_div(x: i128, y: i128) -> i128 {
    // Dividing 128 bits is slow, and seldom needed.
    match (i64::try_from(x), i64::try_from(y)) {
        (_, Ok(1)) => x,
        (_, Ok(-1)) => -x,
        (Ok(x), Ok(y)) => num_integer::div_floor(x, y).into(),
        _ => num_integer::div_floor(x, y),
    }
}

#[inline]
pub fn ceil_div(x: i128, y: i128) -> i128 {
    -floor_div(-x, y)
}
