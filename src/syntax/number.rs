//! Numbers as text.

use std::fmt::Write;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while_m_n, take_while1};
use nom::character::complete::{char, digit1, none_of, one_of};
use nom::combinator::{not, opt, recognize, value, verify};
use nom::multi::{many0_count, many1_count};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};
use num_bigint::BigInt;

use super::chars::is_layout;
use super::escape::escape;
use crate::huge;
use crate::term::{Deadline, Number, Outcome};

/// Converting digits one by one takes quadratic time, so longer numbers are split in two.
const DIGITS_CONVERTED_AT_ONCE: usize = 4096;

/// Reading cannot be interrupted, and a longer number would take many seconds.
const MOST_DIGITS: usize = 5_000_000;

/// Nor can bringing a fraction to its lowest terms, which takes quadratic time.
const MOST_RATIO_DIGITS: usize = 200_000;

/// An unsigned number as it was written. Its value is worked out only on demand.
#[derive(Clone, Copy)]
pub enum Literal<'a> {
    Integer { digits: &'a str, radix: u32 },
    Code(char),
    Ratio { numerator: &'a str, denominator: &'a str },
    Float(&'a str),
    Special(f64),
}

impl Literal<'_> {
    /// The value, unless it is too large.
    pub fn value(self, negative: bool) -> Option<Number> {
        let magnitude = match self {
            Literal::Integer { digits, radix } => match i64::from_str_radix(digits, radix) {
                Ok(small) => Number::Int(small),
                Err(_) if digits.len() > MOST_DIGITS => return None,
                Err(_) => big_integer(ungrouped(digits).as_bytes(), radix)?.into(),
            },
            Literal::Code(character) => Number::Int(character as i64),
            Literal::Ratio { numerator, denominator } => {
                let part = |digits: &str| {
                    let digits = (digits.len() <= MOST_RATIO_DIGITS).then(|| ungrouped(digits))?;
                    big_integer(digits.as_bytes(), 10)
                };
                let top = part(numerator)? * if negative { -1 } else { 1 };
                return Some(huge::ratio(&top, &part(denominator)?, &|| Ok(())).ok()?.into());
            }
            Literal::Float(text) => {
                Number::Float(ungrouped(text).parse().ok().filter(|x: &f64| x.is_finite())?)
            }
            Literal::Special(value) => Number::Float(value),
        };
        Some(match magnitude {
            Number::Int(value) if negative => Number::Int(-value),
            Number::Big(value) if negative => (-value).into(),
            Number::Float(value) if negative => Number::Float(-value),
            _ => magnitude,
        })
    }
}

fn ungrouped(digits: &str) -> String {
    digits.replace(|c| c == '_' || is_layout(c), "")
}

fn big_integer(digits: &[u8], radix: u32) -> Option<BigInt> {
    if digits.len() <= DIGITS_CONVERTED_AT_ONCE || radix.is_power_of_two() {
        return BigInt::parse_bytes(digits, radix);
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    let scale = BigInt::from(radix).pow(low.len() as u32);
    Some(big_integer(high, radix)? * scale + big_integer(low, radix)?)
}

/// Parses the longest unsigned number that `input` starts with.
pub fn literal(input: &str) -> IResult<&str, Literal<'_>, ()> {
    // Most numbers are plain digits, and what follows them shows that at once.
    let (rest, digits) = digit1(input)?;
    if rest.is_empty() || rest.starts_with([',', ')', ']']) {
        return Ok((rest, Literal::Integer { digits, radix: 10 }));
    }
    alt((character_code, prefixed, with_radix, special, decimal)).parse(input)
}

/// Digits, in groups that are joined by `_` and then any layout.
fn groups<'a>(radix: u32) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    let group = move || take_while1(move |c: char| c.is_digit(radix));
    recognize((group(), many0_count((char('_'), take_while(is_layout), group()))))
}

/// As in `1 000 000`. Taking only groups of three keeps `[1 2]` the mistake that it is.
fn thousands(input: &str) -> IResult<&str, &str, ()> {
    let digits = |fewest| take_while_m_n(fewest, 3, |c: char| c.is_ascii_digit());
    recognize((digits(1), many1_count((char(' '), digits(3), not(digit1))))).parse(input)
}

fn integer<'a>(radix: u32) -> impl Parser<&'a str, Output = Literal<'a>, Error = ()> {
    groups(radix).map(move |digits| Literal::Integer { digits, radix })
}

fn character_code(input: &str) -> IResult<&str, Literal<'_>, ()> {
    let character =
        alt((escape.map_opt(|character| character), value('\'', tag("''")), none_of("\\")));
    preceded(tag("0'"), character.map(Literal::Code)).parse(input)
}

fn prefixed(input: &str) -> IResult<&str, Literal<'_>, ()> {
    let radix = alt((value(16, char('x')), value(8, char('o')), value(2, char('b'))));
    preceded(char('0'), radix).flat_map(integer).parse(input)
}

fn with_radix(input: &str) -> IResult<&str, Literal<'_>, ()> {
    terminated(digit1, char('\''))
        .map_opt(|digits: &str| digits.parse().ok().filter(|radix| (2..=36).contains(radix)))
        .flat_map(integer)
        .parse(input)
}

fn special(input: &str) -> IResult<&str, Literal<'_>, ()> {
    let float = alt((value(f64::INFINITY, tag("1.0Inf")), value(f64::NAN, tag("1.5NaN"))));
    float.map(Literal::Special).parse(input)
}

/// An integer, and what may follow it to make a float or a fraction.
fn decimal(input: &str) -> IResult<&str, Literal<'_>, ()> {
    let whole = || alt((thousands, groups(10)));
    let exponent = || recognize((one_of("eE"), opt(one_of("+-")), digit1));
    let fraction = recognize((char('.'), digit1, opt(exponent())));
    let is_positive = |digits: &str| digits.contains(|c| ('1'..='9').contains(&c));

    let (rest, digits) = whole().parse(input)?;
    let float = alt((fraction, exponent()))
        .map(|ending: &str| Literal::Float(&input[..digits.len() + ending.len()]));
    let ratio = preceded(char('r'), verify(whole(), is_positive))
        .map(|denominator| Literal::Ratio { numerator: digits, denominator });
    let (rest, longer) = opt(alt((float, ratio))).parse(rest)?;
    Ok((rest, longer.unwrap_or(Literal::Integer { digits, radix: 10 })))
}

/// The number that the whole of `text` spells, after optional layout and a sign.
pub fn parse_number(text: &str) -> Option<Number> {
    let text = text.trim_start_matches(is_layout);
    match literal(text.strip_prefix(['+', '-']).unwrap_or(text)) {
        Ok(("", literal)) => literal.value(text.starts_with('-')),
        _ => None,
    }
}

pub fn write_number(out: &mut String, number: &Number, deadline: Deadline) -> Outcome<()> {
    match number {
        // Writing to a string cannot fail.
        Number::Int(value) => _ = write!(out, "{value}"),
        Number::Big(value) => *out += &huge::digits(value, 10, deadline)?,
        Number::Ratio(value) => {
            *out += &huge::digits(&value.numerator, 10, deadline)?;
            out.push('r');
            *out += &huge::digits(&value.denominator, 10, deadline)?;
        }
        Number::Float(value) => *out += &float_text(*value),
    }
    Ok(())
}

/// The shortest text that reads back as `value`, always with a fraction.
fn float_text(value: f64) -> String {
    if value.is_nan() {
        return "1.5NaN".into();
    }
    if value.is_infinite() {
        return format!("{:.1}Inf", value.signum());
    }
    if value == 0.0 || (1e-4..1e15).contains(&value.abs()) {
        return format!("{value:?}");
    }
    let text = format!("{value:e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let fraction = if mantissa.contains('.') { "" } else { ".0" };
    let sign = if exponent.starts_with('-') { "" } else { "+" };
    format!("{mantissa}{fraction}e{sign}{exponent}")
}
