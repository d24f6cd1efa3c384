//! The grammars of a row of cells.

use nom::branch::alt;
use nom::bytes::complete::{is_a, tag, take, take_till, take_till1, take_while};
use nom::character::complete::{char, none_of};
use nom::combinator::{all_consuming, cond, opt, recognize};
use nom::multi::{many0, many1, separated_list1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::cells::plain;

/// The text of each cell.
pub type Cells<'a> = Vec<&'a str>;

/// The characters that stand between cells or boxes in a frame.
pub const WALLS: &str = "|!:";
/// The characters that may stand between the fields of a record, the most telling first.
pub const DELIMITERS: [char; 4] = ['\t', ';', ',', '|'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    /// `;;3;;4` as a spreadsheet saves it, or `|   | 3 |   |` as in Markdown.
    Fields(char),
    /// `. . 3 | 12 4`
    Words,
    /// `..3|.4.`
    Characters,
    /// `| 5 3   |   7   |`, with this many columns to a cell and spaces for blanks.
    Columns(usize),
}

impl Notation {
    /// The cells of a row, which are none if it is not in this notation.
    pub fn cells(self, text: &str) -> Cells<'_> {
        let parsed = match self {
            Notation::Fields(delimiter) if !text.contains(delimiter) => return Vec::new(),
            Notation::Fields(delimiter) => fields(text, delimiter),
            Notation::Words => many0(preceded(take_while(divides), word)).parse(text),
            Notation::Characters => many0(preceded(take_while(parts), take(1u8))).parse(text),
            Notation::Columns(pitch) => columns(text.trim(), pitch),
        };
        parsed.map_or(Vec::new(), |(_, cells)| cells)
    }
}

/// Whether a character may stand around a value, to quote it or to say how it was found.
pub fn pads(c: char) -> bool {
    matches!(c, ' ' | '[' | ']' | '(' | ')' | '{' | '}' | '<' | '>' | '~' | '\'' | '"' | '`' | '▸')
}

pub fn divides(c: char) -> bool {
    matches!(c, '\t' | ';' | ',' | '|' | '!' | ':') || pads(c)
}

/// Whether a character may part the groups of packed cells, as in `..3|.4.+9../5..`.
pub fn parts(c: char) -> bool {
    divides(c) || matches!(c, '/' | '+')
}

/// A comma alone does not end a word, because it lists the candidates of one cell.
fn word(text: &str) -> IResult<&str, &str> {
    recognize(separated_list1(char(','), take_till1(divides))).map(plain).parse(text)
}

fn fields(text: &str, delimiter: char) -> IResult<&str, Cells<'_>> {
    let framed = text.trim().strip_prefix('|').and_then(|it| it.strip_suffix('|'));
    let quoted = delimited(char('"'), take_till(|c| c == '"'), char('"'));
    // A spreadsheet may write 3 as `="3"`.
    let field = alt((quoted, take_till(|c| c == delimiter)))
        .map(|text: &str| plain(text.trim_matches(|c| c == '=' || pads(c))));
    separated_list1(char(delimiter), field).parse(framed.unwrap_or(text))
}

fn columns(text: &str, pitch: usize) -> IResult<&str, Cells<'_>> {
    let space = |is_there| cond(is_there, char(' '));
    // Inside a frame a space is a blank, and never a margin.
    let cell = alt((tag(" ").map(|_| "."), recognize(none_of(WALLS))));
    let cells = many1(delimited(space(pitch > 1), cell, space(pitch == 3)));
    let boxes = separated_list1(is_a(WALLS), terminated(cells, space(pitch == 2)));
    let row = delimited(is_a(WALLS), boxes, opt(is_a(WALLS)));
    all_consuming(row).map(|boxes| boxes.concat()).parse(text)
}

/// Whether labels run as `1 2 3`, `0 1 2`, `A B C` or `r1 r2 r3` do. Some lists of letters skip I.
pub fn counts_up<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> bool {
    let number = |label: &str| {
        let digits = label.trim_start_matches(['r', 'R', 'c', 'C', 'V']).trim_end_matches('.');
        digits.parse().or_else(|_| usize::from_str_radix(label, 36)).ok()
    };
    let (letter_a, letter_i) = (10, 18);
    let runs = [(0, None), (1, None), (letter_a, None), (letter_a, Some(letter_i))];
    labels.clone().nth(1).is_some()
        && runs.into_iter().any(|(first, skipped)| {
            let run = (first..).filter(|&it| Some(it) != skipped);
            labels.clone().zip(run).all(|(label, it)| number(label) == Some(it))
        })
}
