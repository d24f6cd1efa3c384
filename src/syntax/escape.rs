//! Quoted text: its escape sequences, in both directions.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::{take_while, take_while_m_n};
use nom::character::complete::{anychar, char, hex_digit1, line_ending, oct_digit1, space0};
use nom::combinator::{opt, value};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::chars::is_layout;

/// The control characters that are written with a letter.
const CONTROLS: [(char, char); 7] = [
    ('a', '\x07'),
    ('b', '\x08'),
    ('f', '\x0c'),
    ('n', '\n'),
    ('r', '\r'),
    ('t', '\t'),
    ('v', '\x0b'),
];

/// Parses a backslash and what it governs. A line continuation stands for no character.
pub fn escape(input: &str) -> IResult<&str, Option<char>, ()> {
    let continuation =
        alt((value(None, (char('c'), take_while(is_layout))), value(None, (line_ending, space0))));
    let character = alt((anychar.map_opt(by_letter), by_code));
    preceded(char('\\'), alt((character.map(Some), continuation))).parse(input)
}

fn by_letter(letter: char) -> Option<char> {
    match letter {
        '\\' | '\'' | '"' | '`' => Some(letter),
        'e' => Some('\x1b'),
        's' => Some(' '),
        _ => Some(CONTROLS.iter().find(|pair| pair.0 == letter)?.1),
    }
}

fn by_code(input: &str) -> IResult<&str, char, ()> {
    let hex_digits = |count| take_while_m_n(count, count, |c: char| c.is_ascii_hexdigit());
    let in_radix =
        |radix| move |digits: &str| char::from_u32(u32::from_str_radix(digits, radix).ok()?);
    alt((
        terminated(oct_digit1, opt(char('\\'))).map_opt(in_radix(8)),
        delimited(char('x'), hex_digit1, opt(char('\\'))).map_opt(in_radix(16)),
        preceded(char('u'), hex_digits(4)).map_opt(in_radix(16)),
        preceded(char('U'), hex_digits(8)).map_opt(in_radix(16)),
    ))
    .parse(input)
}

/// How much of `text`, which follows an opening quote, runs up to and over the closing one.
pub fn quoted_length(text: &str, quote: char) -> Option<usize> {
    let mut rest = text;
    loop {
        rest = &rest[rest.find([quote, '\\'])?..];
        if rest.starts_with('\\') {
            rest = escape(rest).map_or(&rest[1..], |(after, _)| after);
        } else if rest[1..].starts_with(quote) {
            rest = &rest[2..];
        } else {
            return Some(text.len() - rest.len() + 1);
        }
    }
}

/// The text that a quoted token stands for, or the place in the token of a bad escape.
pub fn unquote(token: &str) -> Result<Cow<'_, str>, Range<usize>> {
    let quote = char::from(token.as_bytes()[0]);
    let mut rest = &token[1..token.len() - 1];
    if !rest.contains([quote, '\\', '\r']) {
        return Ok(rest.into());
    }
    let mut text = String::with_capacity(rest.len());
    while let Some(next) = rest.chars().next() {
        if next == '\\' {
            let Ok((after, character)) = escape(rest) else {
                let start = token.len() - 1 - rest.len();
                let length: usize = rest.chars().take(2).map(char::len_utf8).sum();
                return Err(start..start + length);
            };
            text.extend(character);
            rest = after;
        } else if rest.starts_with("\r\n") {
            rest = &rest[1..];
        } else {
            text.push(next);
            rest = &rest[if next == quote { 2 } else { next.len_utf8() }..];
        }
    }
    Ok(text.into())
}

/// Writes `text` between quotes, so that it reads back the same.
pub fn write_quoted(out: &mut String, text: &str, quote: char) {
    out.push(quote);
    for c in text.chars() {
        if c == quote || c == '\\' {
            out.extend(['\\', c]);
        } else if c == ' ' || !(c.is_control() || is_layout(c)) {
            out.push(c);
        } else if let Some(&(letter, _)) = CONTROLS.iter().find(|pair| pair.1 == c) {
            out.extend(['\\', letter]);
        } else {
            let _ = write!(out, "\\x{:X}\\", u32::from(c));
        }
    }
    out.push(quote);
}
