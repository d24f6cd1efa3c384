//! `abs(x) = z`. Domain consistent.

use super::prelude::*;
use crate::fd::domain::{Domain, shift};

pub fn narrow(space: &mut Space, x: Var, z: Var) -> Narrowed {
    space.at_least(z, 0)?;
    let (min, max) = space.bounds(x);
    if min > -64 && max < 64 && max - min < 64 && space.word(z) != 0 {
        let negated = space.window(x, -63).reverse_bits();
        space.keep_bits(z, space.window(x, 0) | negated)?;
        let sizes = space.word(z);
        let either_sign = shift(sizes, -min) | shift(sizes.reverse_bits(), -63 - min);
        return space.keep_window(x, min, either_sign);
    }
    let either_sign = |domain: Domain| domain.clone().negated().union(&domain);
    space.intersect(z, &either_sign(space.domain(x)))?;
    space.intersect(x, &either_sign(space.domain(z)))
}
