//! Division as multiplication by a reciprocal, which Newton's method finds.

use dashu_int::ops::{BitTest, DivRemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};

/// With a shorter divisor or quotient, the library's own division is quicker.
pub const FEWEST_BITS: u64 = 1 << 19;

/// The bits beyond those that are wanted, which take up the errors of rounding.
const GUARD: usize = 64;

/// The quotient and the remainder.
pub fn division(top: UBig, bottom: UBig) -> (UBig, UBig) {
    let (bits, quotient_bits) = (bottom.bit_len(), top.bit_len() - bottom.bit_len());
    let steps = quotient_bits.div_ceil(bits * 2 / 3).max(2);
    let step = quotient_bits.div_ceil(steps);
    let (mut rest, bottom, mut quotient) = (IBig::from(top), IBig::from(bottom), IBig::ZERO);
    let inverse = reciprocal(&(&bottom >> (bits - step - GUARD)));
    for shift in (0..steps).rev().map(|index| index * step) {
        let part = ((&rest >> (shift + bits - GUARD)) * &inverse) >> (step + 2 * GUARD);
        rest -= (&part * &bottom) << shift;
        quotient += part << shift;
    }
    // Each part may be one out either way, and the next part makes up for it. This does for the last.
    let (correction, remainder) = rest.div_rem_euclid(bottom);
    ((quotient + correction).unsigned_abs(), remainder)
}

/// Nearly `4^n / value`, for a value of `n` bits.
fn reciprocal(value: &IBig) -> IBig {
    let bits = value.bit_len();
    if bits < 1 << 14 {
        return (IBig::ONE << (2 * bits)) / value;
    }
    let half = bits / 2 + GUARD;
    let rough = reciprocal(&(value >> (bits - half)));
    let error = ((IBig::ONE << (bits + half)) - value * &rough) >> (half - GUARD);
    (&rough << (bits - half)) + ((rough * error) >> (half + GUARD))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_product_and_a_remainder_come_apart_again() {
        let ones = |bits| (UBig::ONE << bits) - UBig::ONE;
        let factors = [UBig::from(3u8).pow(50_000), ones(70_000), UBig::ONE << 200_000];
        for (quotient, bottom) in itertools::iproduct!(&factors, &factors) {
            for remainder in [UBig::ZERO, bottom >> 1, bottom - UBig::ONE] {
                let found = division(quotient * bottom + &remainder, bottom.clone());
                assert!(found == (quotient.clone(), remainder));
            }
        }
    }
}
