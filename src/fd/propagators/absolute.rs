//! `abs(x) = z`. Domain consistent.

use super::prelude::*;
use crate::fd::domain::Domain;

pub fn narrow(space: &mut Space, x: Var, z: Var) -> Narrowed {
    let either_sign = |domain: Domain| domain.clone().negated().union(&domain);
    space.at_least(z, 0)?;
    space.intersect(z, &either_sign(space.domain(x)))?;
    space.intersect(x, &either_sign(space.domain(z)))
}
