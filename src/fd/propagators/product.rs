//! `x * y = z`. Narrows bounds, and rules out a zero factor when the product cannot be zero.

use super::prelude::*;
use super::span::{Span, ceil_div, floor_div, times};

pub fn narrow(space: &mut Space, [x, y, z]: [Var; 3]) -> Narrowed {
    product(Span::of(space, x), Span::of(space, y)).confine(space, z)?;
    let may_be_zero = space.contains(z, 0);
    for (factor, other) in [(x, y), (y, x)] {
        if !may_be_zero {
            space.remove(factor, 0)?;
        } else if space.contains(other, 0) {
            continue;
        }
        let whole = Span::of(space, z);
        Span::of(space, other)
            .over_nonzero_parts(|divisor, sign| factors(whole.signed(sign), divisor))
            .confine(space, factor)?;
    }
    Ok(())
}

fn product(x: Span, y: Span) -> Span {
    let corners = [(x.low, y.low), (x.low, y.high), (x.high, y.low), (x.high, y.high)];
    let corners = corners.map(|(x, y)| times(x, y));
    (corners.into_iter()).fold(Span::EMPTY, |span, at| span.hull(Span::new(at, at)))
}

/// The integers that give something in `whole` when multiplied by a positive `divisor`.
fn factors(whole: Span, divisor: Span) -> Span {
    let for_low = if whole.low > 0 { divisor.high } else { divisor.low };
    let for_high = if whole.high < 0 { divisor.high } else { divisor.low };
    Span::new(ceil_div(whole.low, for_low), floor_div(whole.high, for_high))
}
