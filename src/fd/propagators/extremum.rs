//! `max(x, y) = z` and `min(x, y) = z`. Bounds consistent.

use super::prelude::*;
use super::span::{INFINITY, Span};

/// `sign` is 1 for the maximum, and -1 for the minimum, which is the maximum of the negations.
pub fn narrow(space: &mut Space, [x, y, z]: [Var; 3], sign: i128) -> Narrowed {
    let span = |space: &Space, var| Span::of(space, var).signed(sign);
    let (left, right) = (span(space, x), span(space, y));
    let greatest = Span::new(left.low.max(right.low), left.high.max(right.high));
    greatest.signed(sign).confine(space, z)?;
    let greatest = span(space, z);
    for (operand, other) in [(x, right), (y, left)] {
        let must_be_it = other.high < greatest.low;
        let low = if must_be_it { greatest.low } else { -INFINITY };
        Span::new(low, greatest.high).signed(sign).confine(space, operand)?;
    }
    Ok(())
}
