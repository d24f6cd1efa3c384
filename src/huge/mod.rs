//! Work on integers so large that one call of the library would outlast a time limit.
//!
//! Each operation is split until its pieces take a moment, and asks between them whether to go on.

mod long;
#[cfg(any(unix, windows))]
mod newton;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::term::{Deadline, Fault, Outcome, Ratio};

/// Operands of up to so many bits are left to the library.
const PIECE: u64 = match (cfg!(test), cfg!(any(unix, windows))) {
    (true, _) => 1 << 9,
    (false, true) => 1 << 22,
    (false, false) => 1 << 20,
};

/// Work on fewer bits than this is too quick to be worth a look at the clock.
const NOTICEABLE: u64 = PIECE / 16;

/// A common divisor takes quadratic time, so its pieces are smaller.
const GCD_PIECE: u64 = PIECE / 8;

const WORD: u64 = u64::BITS as u64;

fn split(value: &BigUint, bits: u64) -> (BigUint, BigUint) {
    let high = value >> bits;
    let low = value - (&high << bits);
    (high, low)
}

fn ask(deadline: Deadline, value: &BigUint) -> Outcome<()> {
    if value.bits() > NOTICEABLE { deadline() } else { Ok(()) }
}

pub fn multiply(left: &BigInt, right: &BigInt, deadline: Deadline) -> Outcome<BigInt> {
    let magnitude = product(left.magnitude(), right.magnitude(), deadline)?;
    Ok(BigInt::from_biguint(left.sign() * right.sign(), magnitude))
}

/// Karatsuba's method.
fn product(one: &BigUint, other: &BigUint, deadline: Deadline) -> Outcome<BigUint> {
    let (longer, short) = if one.bits() < other.bits() { (other, one) } else { (one, other) };
    ask(deadline, longer)?;
    if longer.bits() <= PIECE || short.bits() <= WORD {
        return Ok(long::product(longer, short));
    }
    let half = longer.bits() / 2;
    let (high, low) = split(longer, half);
    if short.bits() <= half {
        return Ok((product(&high, short, deadline)? << half) + product(&low, short, deadline)?);
    }
    let (other_high, other_low) = split(short, half);
    let top = product(&high, &other_high, deadline)?;
    let bottom = product(&low, &other_low, deadline)?;
    let middle = product(&(high + low), &(other_high + other_low), deadline)? - &top - &bottom;
    Ok((((top << half) + middle) << half) + bottom)
}

pub fn power(base: &BigInt, exponent: u64, deadline: Deadline) -> Outcome<BigInt> {
    // Factors of two are a shift, which is far cheaper.
    let zeros = base.trailing_zeros().unwrap_or(0);
    let odd = base >> zeros;
    let mut result = BigInt::one();
    for bit in (0..u64::BITS - exponent.leading_zeros()).rev() {
        result = multiply(&result, &result, deadline)?;
        if exponent >> bit & 1 == 1 {
            result = multiply(&result, &odd, deadline)?;
        }
    }
    Ok(result << (zeros * exponent))
}

/// The quotient, rounded towards zero, and the remainder.
pub fn divide(top: &BigInt, bottom: &BigInt, deadline: Deadline) -> Outcome<(BigInt, BigInt)> {
    let (quotient, remainder) = division(top.magnitude(), bottom.magnitude(), deadline)?;
    let quotient = BigInt::from_biguint(top.sign() * bottom.sign(), quotient);
    Ok((quotient, BigInt::from_biguint(top.sign(), remainder)))
}

fn division(top: &BigUint, bottom: &BigUint, deadline: Deadline) -> Outcome<(BigUint, BigUint)> {
    ask(deadline, top)?;
    let quotient_bits = top.bits().saturating_sub(bottom.bits());
    if top.bits() <= PIECE || quotient_bits.min(bottom.bits()) <= WORD {
        return Ok(long::division(top, bottom));
    }
    if let Some(spare @ 1..) = bottom.bits().checked_sub(quotient_bits + WORD) {
        // The leading bits give the quotient, or one more.
        let (mut quotient, _) = division(&(top >> spare), &(bottom >> spare), deadline)?;
        let mut taken = product(&quotient, bottom, deadline)?;
        if taken > *top {
            quotient -= 1u8;
            taken -= bottom;
        }
        return Ok((quotient, top - taken));
    }
    let half = quotient_bits / 2;
    let (high, low) = split(top, half);
    let (leading, carried) = division(&high, bottom, deadline)?;
    let (trailing, remainder) = division(&((carried << half) + low), bottom, deadline)?;
    Ok(((leading << half) + trailing, remainder))
}

/// Lehmer's method, which works out many of Euclid's steps from the leading bits alone.
pub fn gcd(left: &BigInt, right: &BigInt, deadline: Deadline) -> Outcome<BigInt> {
    let (left, right) = (left.abs(), right.abs());
    let (mut large, mut small) = if left < right { (right, left) } else { (left, right) };
    while !small.is_zero() {
        ask(deadline, large.magnitude())?;
        if large.bits() <= GCD_PIECE
            && let Some(common) = long::gcd(large.magnitude(), small.magnitude())
        {
            return Ok(common.into());
        }
        let dropped = large.bits().saturating_sub(61);
        let leading = |value: &BigInt| (value >> dropped).to_i64().unwrap_or_default();
        (large, small) = match euclid_steps(leading(&large), leading(&small)) {
            [_, 0, _, _] => {
                let (_, remainder) = divide(&large, &small, deadline)?;
                (small, remainder)
            }
            [a, b, c, d] => (&large * a + &small * b, &large * c + &small * d),
        };
    }
    Ok(large)
}

/// The matrix of those steps whose quotients cannot depend on the bits that were dropped.
fn euclid_steps(mut large: i64, mut small: i64) -> [i64; 4] {
    let [mut a, mut b, mut c, mut d] = [1, 0, 0, 1];
    while small + c != 0 && small + d != 0 {
        let quotient = (large + a) / (small + c);
        if quotient != (large + b) / (small + d) {
            break;
        }
        [a, b, c, d] = [c, d, a - quotient * c, b - quotient * d];
        (large, small) = (small, large - quotient * small);
    }
    [a, b, c, d]
}

/// `top / bottom`, exactly.
pub fn ratio(top: &BigInt, bottom: &BigInt, deadline: Deadline) -> Outcome<Ratio> {
    if bottom.is_zero() {
        return Err(Fault::evaluation("zero_divisor"));
    }
    let common = gcd(top, bottom, deadline)? * bottom.signum();
    Ok(Ratio {
        numerator: divide(top, &common, deadline)?.0,
        denominator: divide(bottom, &common, deadline)?.0,
    })
}

pub fn digits(value: &BigInt, radix: u32, deadline: Deadline) -> Outcome<String> {
    ask(deadline, value.magnitude())?;
    if value.bits() <= PIECE || radix.is_power_of_two() {
        let sign = if value.is_negative() { "-" } else { "" };
        return Ok(sign.to_owned() + &long::digits(value.magnitude(), radix));
    }
    let count = (value.bits() as f64 / f64::from(radix).log2() / 2.0) as usize;
    let (high, low) = divide(value, &power(&radix.into(), count as u64, deadline)?, deadline)?;
    let low = digits(&low.abs(), radix, deadline)?;
    Ok(digits(&high, radix, deadline)? + &"0".repeat(count - low.len()) + &low)
}

#[cfg(test)]
mod tests {
    use num_bigint::Sign;
    use num_integer::Integer;

    use super::*;

    /// Runs of zeros and of ones provoke carries and corrections.
    fn number(random: &mut fastrand::Rng) -> BigInt {
        let word = |random: &mut fastrand::Rng| [0, u32::MAX, random.u32(..)][random.usize(..3)];
        let words = (0..random.usize(1..200)).map(|_| word(random)).collect();
        BigInt::new(if random.bool() { Sign::Plus } else { Sign::Minus }, words)
    }

    #[test]
    fn pieces_add_up_to_what_the_library_gives() {
        let (random, go_on): (_, Deadline) = (&mut fastrand::Rng::with_seed(13), &|| Ok(()));
        for _ in 0..300 {
            let (one, other, factor) = (number(random), number(random), number(random));
            assert_eq!(multiply(&one, &other, go_on).unwrap(), &one * &other);
            assert_eq!(power(&one, 5, go_on).unwrap(), one.pow(5));
            assert_eq!(digits(&one, 10, go_on).unwrap(), one.to_string());
            let (left, right) = (&one * &factor, &other * &factor);
            assert_eq!(gcd(&left, &right, go_on).unwrap(), left.gcd(&right));
            if !other.is_zero() {
                assert_eq!(divide(&one, &other, go_on).unwrap(), one.div_rem(&other));
                let just_short = &right - 1u8;
                assert_eq!(divide(&just_short, &other, go_on).unwrap(), just_short.div_rem(&other));
            }
        }
    }

    #[test]
    fn work_on_huge_numbers_gives_up_when_told_to() {
        let (huge, give_up): (_, Deadline) = (BigInt::from(3).pow(999), &|| Err(Fault::overdue()));
        assert!(multiply(&huge, &huge, give_up).is_err());
        assert!(divide(&huge, &7.into(), give_up).is_err());
        assert!(gcd(&huge, &7.into(), give_up).is_err());
        assert!(digits(&huge, 10, give_up).is_err());
        assert!(power(&3.into(), 999, give_up).is_err());
    }
}
