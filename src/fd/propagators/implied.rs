//! The linear inequalities that `operation(x, y) = z` implies within the current domains.

use super::prelude::*;
use crate::fd::domain::SUP;
use crate::fd::operation::Operation::{self, *};

pub fn inequalities(
    operation: Operation,
    [x, y, z]: [Var; 3],
    domains: &Domains,
    relaxation: &mut Relaxation,
) {
    if operation == Multiply {
        return envelope([x, y, z], domains, relaxation);
    }
    let ((x_min, x_max), (y_min, y_max)) = (domains.bounds(x), domains.bounds(y));
    let mut given = |condition: bool, terms: &[(Var, i64)], most: i64| {
        if condition {
            relaxation.at_most(terms.iter().copied(), most.into());
        }
    };
    match operation {
        Absolute => {
            given(true, &[(x, 1), (z, -1)], 0);
            given(true, &[(x, -1), (z, -1)], 0);
            given(x_min >= 0, &[(z, 1), (x, -1)], 0);
            given(x_max <= 0, &[(z, 1), (x, 1)], 0);
        }
        Maximum | Minimum => {
            let sign = if operation == Maximum { 1 } else { -1 };
            for (operand, other) in [(x, y), (y, x)] {
                given(true, &[(operand, sign), (z, -sign)], 0);
                let must_be_it = operand == other || !domains.overlap(other, z);
                given(must_be_it, &[(z, sign), (operand, -sign)], 0);
            }
        }
        Modulo | Remainder => {
            given(x_min >= 0, &[(z, 1), (x, -1)], 0);
            given(x_max <= 0, &[(x, 1), (z, -1)], 0);
            for sign in [1, -1] {
                given(y_min > 0, &[(z, sign), (y, -1)], -1);
                given(y_max < 0, &[(z, sign), (y, 1)], -1);
            }
        }
        Divide | FloorDivide if y_min > 0 => {
            given(x_min >= 0, &[(z, y_min), (x, -1)], 0);
            given(x_min >= 0 && y_max != SUP, &[(x, 1), (z, -y_max)], y_max - 1);
            given(x_max <= 0, &[(x, 1), (z, -1)], 0);
        }
        Power => {
            let is_even = y_min == y_max && y_min % 2 == 0;
            given(y_min > 0 && (is_even || x_min >= 0), &[(x, 1), (z, -1)], 0);
            given(y_min > 0 && is_even, &[(x, -1), (z, -1)], 0);
            given(x_min >= 2, &[(y, 1), (z, -1)], -1);
        }
        _ => {}
    }
}

/// For a bound `a` of `x` and a bound `b` of `y`, the sign of `(x - a) * (y - b)` is known.
fn envelope([x, y, z]: [Var; 3], domains: &Domains, relaxation: &mut Relaxation) {
    let bounds = |var| {
        let (min, max) = domains.bounds(var);
        [(min, 1), (max, -1)].into_iter().filter(|(bound, _)| bound.abs() != SUP)
    };
    for (a, x_side) in bounds(x) {
        for (b, y_side) in bounds(y) {
            let sign: i64 = x_side * y_side;
            let most = i128::from(sign * a) * i128::from(b);
            relaxation.at_most([(x, sign * b), (y, sign * a), (z, -sign)], most);
        }
    }
}
