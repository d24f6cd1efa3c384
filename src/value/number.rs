//! Numbers as Rust values, for arithmetic and text.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};

use super::Ratio;

/// A number off the heap. `Big` never holds a value that fits `Int`, nor `Ratio` an integer: build
/// them with `into`.
#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    Int(i64),
    Big(BigInt),
    Ratio(Box<Ratio>),
    Float(f64),
}

impl From<BigInt> for Number {
    fn from(value: BigInt) -> Number {
        match value.to_i64() {
            Some(small) => Number::Int(small),
            None => Number::Big(value),
        }
    }
}

impl Number {
    /// The nearest float, which is infinite for a huge integer.
    pub fn to_f64(&self) -> f64 {
        match self {
            Number::Int(value) => *value as f64,
            Number::Big(value) => value.to_f64().unwrap_or(f64::NAN),
            Number::Ratio(value) => value.to_f64(),
            Number::Float(value) => *value,
        }
    }

    /// The value without its fraction. Zero for an infinite float or NaN.
    pub fn into_big(self) -> BigInt {
        match self {
            Number::Int(value) => value.into(),
            Number::Big(value) => value,
            Number::Ratio(value) => value.numerator / value.denominator,
            Number::Float(value) => BigInt::from_f64(value).unwrap_or_default(),
        }
    }

    /// An exact number as a fraction.
    pub fn into_ratio(self) -> Ratio {
        match self {
            Number::Ratio(value) => *value,
            integer => Ratio { numerator: integer.into_big(), denominator: 1.into() },
        }
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Number::Int(_) | Number::Big(_))
    }

    pub fn is_ratio(&self) -> bool {
        matches!(self, Number::Ratio(_))
    }

    pub fn is_float(&self) -> bool {
        matches!(self, Number::Float(_))
    }

    /// Compares by value, but a fraction meets a float as a float. `None` if either is NaN.
    pub fn compare(&self, other: &Number) -> Option<Ordering> {
        use Number::{Big, Float, Int, Ratio};
        match (self, other) {
            (Int(left), Int(right)) => Some(left.cmp(right)),
            (Big(left), Big(right)) => Some(left.cmp(right)),
            (Float(left), Float(right)) => left.partial_cmp(right),
            (Big(left), Int(_)) => Some(left.cmp(&BigInt::ZERO)),
            (Ratio(left), Int(_) | Big(_) | Ratio(_)) => {
                let right = other.clone().into_ratio();
                let scaled = &left.numerator * right.denominator;
                Some(scaled.cmp(&(right.numerator * &left.denominator)))
            }
            (Int(_) | Big(_) | Ratio(_), Float(right)) => match self.to_f64().partial_cmp(right)? {
                Ordering::Equal if right.is_infinite() => 0.0.partial_cmp(right),
                // Rounding to a float may have hidden a difference.
                Ordering::Equal if right.abs() > 1e15 && self.is_integer() => {
                    Some(self.clone().into_big().cmp(&other.clone().into_big()))
                }
                order => Some(order),
            },
            _ => other.compare(self).map(Ordering::reverse),
        }
    }
}
