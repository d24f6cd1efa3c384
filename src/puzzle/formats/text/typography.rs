//! Reduces a line to the few characters that the formats know, and strips markup off a row.

use itertools::Itertools;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till1, take_while};
use nom::character::complete::{anychar, digit1, one_of, space0};
use nom::combinator::{eof, opt, peek, recognize};
use nom::multi::many0_count;
use nom::{IResult, Parser};

use super::cut::divides;

/// Removes colour, and replaces typographic characters by their plain likenesses.
pub fn normalise(mut text: &str) -> String {
    let simple = text.bytes().take_while(|byte| matches!(byte, b' '..=b'~' | b'\t')).count();
    let mut plain = text[..simple].to_owned();
    text = &text[simple..];
    while let Some(character) = text.chars().next() {
        text = &text[character.len_utf8()..];
        match character {
            '\t' => plain.push(character),
            '\x1B' => text = colour_code(text).map_or(text, |(rest, _)| rest),
            '…' => plain += "...",
            '·' | '•' | '∙' | '⋅' | '・' | '□' | '○' | '◦' => plain.push('.'),
            '‐'..='―' | '−' => plain.push('-'),
            '×' => plain.push('x'),
            '‘' | '’' | '“' | '”' => plain.push('"'),
            '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => plain.push('|'),
            '─'..='╿' => plain.push('='),
            '！'..='～' => plain.push(char::from((u32::from(character) - 0xFEE0) as u8)),
            '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\x1A' => {}
            _ if character.is_whitespace() => plain.push(' '),
            _ => plain.push(character),
        }
    }
    if memchr::memchr2(b'o', b'O', plain.as_bytes()).is_some() {
        rings_as_dots(&plain)
    } else {
        plain
    }
}

fn colour_code(text: &str) -> IResult<&str, &str> {
    recognize((tag("["), take_while(|c: char| c.is_ascii_digit() || c == ';'), anychar)).parse(text)
}

/// Turns `oo3oo56o2` into `..3..56.2`, which cannot be taken for a word. Where O is a value, it
/// comes once in a row, or else among other letters.
fn rings_as_dots(text: &str) -> String {
    let is_cells = |group: &str| {
        group.trim_end_matches(divides).chars().all(|c| matches!(c, '1'..='9' | 'o' | 'O'))
            && group.matches(['o', 'O']).count() > 1
    };
    (text.split_inclusive(divides))
        .map(|group| if is_cells(group) { group.replace(['o', 'O'], ".") } else { group.into() })
        .collect()
}

/// The line without what mail, YAML, forums, LaTeX or a remark put around its cells.
pub fn without_markup(text: &str) -> &str {
    let remarks = [" # ", "\t# ", " //", "\t//", " % ", "\t% ", " <-", "[/"];
    let signs = text.bytes().positions(|byte| matches!(byte, b'#' | b'/' | b'%' | b'<'));
    let is_remark = |&at: &usize| {
        remarks.iter().any(|start| text.as_bytes()[at..].starts_with(start.as_bytes()))
    };
    let end = signs.filter_map(|sign| sign.checked_sub(1)).find(is_remark);
    let text = &text[..end.unwrap_or(text.len())];
    let text = opening(text).map_or(text, |(rest, _)| rest);
    let is_latex = text.trim_start().starts_with('|') && text.ends_with("|.");
    &text[..text.len() - usize::from(is_latex)]
}

fn opening(text: &str) -> IResult<&str, &str> {
    // A dash before spaced cells is a blank, so an item of YAML must be quoted or in one piece.
    let one_piece = recognize((take_till1(|c| c == ' '), space0, eof));
    let item = recognize((space0, tag("- "), peek(alt((recognize(one_of("[\"'")), one_piece)))));
    let row_name = recognize((tag_no_case("row"), space0, digit1, one_of(":=)")));
    recognize((many0_count(tag("> ")), opt(alt((item, row_name, tag_no_case("[code]"))))))
        .parse(text)
}
