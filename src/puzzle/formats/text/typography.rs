//! Reduces a line to the few characters that the formats know, and strips markup off a row.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till1, take_while};
use nom::character::complete::{anychar, digit1, one_of, space0};
use nom::combinator::{eof, opt, peek, recognize};
use nom::multi::many0_count;
use nom::{IResult, Parser};

/// Removes colour, and replaces typographic characters by their plain likenesses.
pub fn normalise(mut text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    while let Some(character) = text.chars().next() {
        text = &text[character.len_utf8()..];
        match character {
            ' '..='~' | '\t' => plain.push(character),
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
    plain
}

fn colour_code(text: &str) -> IResult<&str, &str> {
    recognize((tag("["), take_while(|c: char| c.is_ascii_digit() || c == ';'), anychar)).parse(text)
}

/// The line without what mail, YAML or a forum puts before its cells.
pub fn without_opening(text: &str) -> &str {
    // A dash before spaced cells is a blank, so an item of YAML must be quoted or in one piece.
    let one_piece = recognize((take_till1(|c| c == ' '), space0, eof));
    let item = recognize((space0, tag("- "), peek(alt((recognize(one_of("[\"'")), one_piece)))));
    let row_name = recognize((tag_no_case("row"), space0, digit1, one_of(":=)")));
    let quotes = many0_count(tag::<_, _, ()>("> "));
    let mut opening = (quotes, opt(alt((item, row_name, tag_no_case("[code]")))));
    opening.parse(text).map_or(text, |(rest, _)| rest)
}

/// The line without a remark, a forum's closing tag, or the full stop of a row in LaTeX.
pub fn without_ending(text: &str) -> &str {
    let remarks = [" # ", "\t# ", " //", "\t//", " % ", "\t% ", " <-", "[/"];
    let signs = text.match_indices(['#', '/', '%', '<']).filter_map(|it| it.0.checked_sub(1));
    let is_remark =
        |&at: &usize| remarks.iter().any(|it| text.as_bytes()[at..].starts_with(it.as_bytes()));
    let text = &text[..{ signs }.find(is_remark).unwrap_or(text.len())];
    let is_latex = text.trim_start().starts_with('|') && text.ends_with("|.");
    &text[..text.len() - usize::from(is_latex)]
}
