//! Single operations on long natural numbers, each by the library that is quicker at it.

pub use system::{digits, division, gcd, product};

#[cfg(any(unix, windows))]
mod system {
    use dashu_int::UBig;
    use dashu_int::ops::{DivRem, Gcd};
    use num_bigint::BigUint;
    use num_integer::Integer;

    use crate::huge::newton;

    /// Below so many bits, converting a number costs more than it saves.
    const LONG: u64 = if cfg!(test) { 1 << 7 } else { 1 << 14 };

    fn to_dashu(value: &BigUint) -> UBig {
        let words: Vec<_> = value.iter_u64_digits().map(u64::to_le_bytes).collect();
        UBig::from_le_bytes(words.as_flattened())
    }

    fn from_dashu(value: &UBig) -> BigUint {
        BigUint::from_bytes_le(&value.to_le_bytes())
    }

    pub fn product(one: &BigUint, other: &BigUint) -> BigUint {
        match one.bits().min(other.bits()) < LONG {
            true => one * other,
            false => from_dashu(&(to_dashu(one) * to_dashu(other))),
        }
    }

    pub fn division(top: &BigUint, bottom: &BigUint) -> (BigUint, BigUint) {
        let (quotient, remainder) =
            match bottom.bits().min(top.bits().saturating_sub(bottom.bits())) {
                ..LONG => return top.div_rem(bottom),
                LONG..newton::FEWEST_BITS => to_dashu(top).div_rem(to_dashu(bottom)),
                _ => newton::division(to_dashu(top), to_dashu(bottom)),
            };
        (from_dashu(&quotient), from_dashu(&remainder))
    }

    /// Neither may be zero.
    pub fn gcd(one: &BigUint, other: &BigUint) -> Option<BigUint> {
        Some(from_dashu(&to_dashu(one).gcd(to_dashu(other))))
    }

    pub fn digits(value: &BigUint, radix: u32) -> String {
        match radix == 10 && value.bits() >= LONG {
            true => to_dashu(value).to_string(),
            false => value.to_str_radix(radix),
        }
    }
}

#[cfg(not(any(unix, windows)))]
mod system {
    use num_bigint::BigUint;
    use num_integer::Integer;

    pub fn product(one: &BigUint, other: &BigUint) -> BigUint {
        one * other
    }

    pub fn division(top: &BigUint, bottom: &BigUint) -> (BigUint, BigUint) {
        top.div_rem(bottom)
    }

    /// That of num-bigint is slower than the caller's own.
    pub fn gcd(_: &BigUint, _: &BigUint) -> Option<BigUint> {
        None
    }

    pub fn digits(value: &BigUint, radix: u32) -> String {
        value.to_str_radix(radix)
    }
}
