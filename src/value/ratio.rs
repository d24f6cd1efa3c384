//! Fractions of integers of any size.

use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

use super::Number;

/// A fraction in its lowest terms, with a positive denominator.
#[derive(Clone, Debug, PartialEq)]
pub struct Ratio {
    pub numerator: BigInt,
    pub denominator: BigInt,
}

impl From<Ratio> for Number {
    fn from(ratio: Ratio) -> Number {
        match ratio.denominator.is_one() {
            true => ratio.numerator.into(),
            false => Number::Ratio(Box::new(ratio)),
        }
    }
}

impl Ratio {
    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        // A quotient of 64 bits rounds correctly, if its last bit says whether more would follow.
        let scale = 64 + self.denominator.bits() as i64 - self.numerator.bits() as i64;
        let top = self.numerator.magnitude() << scale.max(0);
        let (mut quotient, rest) = top.div_rem(&(self.denominator.magnitude() << (-scale).max(0)));
        if !rest.is_zero() {
            quotient.set_bit(0, true);
        }
        // The whole power of two might be out of range where the result is not.
        let halves = [scale / 2, scale - scale / 2].map(|half| (-half as f64).exp2());
        let size = quotient.to_f64().unwrap_or(f64::NAN) * halves[0] * halves[1];
        if self.numerator.sign() == Sign::Minus { -size } else { size }
    }

    /// The length of the numerator, and then both parts.
    pub fn to_bytes(&self) -> Vec<u8> {
        let numerator = self.numerator.to_signed_bytes_le();
        let length = (numerator.len() as u32).to_le_bytes();
        [&length[..], &numerator, &self.denominator.to_signed_bytes_le()].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Ratio> {
        let (length, parts) = bytes.split_first_chunk()?;
        let (numerator, denominator) = parts.split_at(u32::from_le_bytes(*length) as usize);
        Some(Ratio {
            numerator: BigInt::from_signed_bytes_le(numerator),
            denominator: BigInt::from_signed_bytes_le(denominator),
        })
    }
}
