//! Finds the runs of cells in a line.
//!
//! ```text
//! line = (run | token)*
//! run  = cell (gap cell)+ | group (gap group)+ | stretch
//! ```

use std::cmp::min_by_key;

use itertools::Itertools;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1, take_while, take_while1};
use nom::character::complete::{char, satisfy};
use nom::combinator::{consumed, eof, not, opt, recognize, verify};
use nom::error::Error;
use nom::multi::{many_m_n, many0, separated_list1};
use nom::sequence::terminated;
use nom::{IResult, Parser};

use crate::puzzle::Size;
use crate::puzzle::formats::text::cells::{BLANKS, SIGNS, is_blank, is_digit_or_blank, plain};
use crate::puzzle::formats::text::row::{DELIMITERS, divides, pads};
use crate::puzzle::formats::text::{Cells, Notation, counts_up};

/// A 4×4 that has lost a cell.
pub const SHORTEST_RUN: usize = Size::MIN * Size::MIN - 1;

pub enum Piece<'a> {
    Apart(Cells<'a>),
    Packed(Cells<'a>),
    Other,
}

/// The pieces of a line, each with its text.
pub fn pieces(text: &str) -> Vec<(&str, Piece<'_>)> {
    // However many candidates a framed row lists, it is no puzzle. A table may hold one.
    let is_framed = text.trim_end().ends_with('|') && text.matches('|').count() > 2;
    let has_gaps = text.split(divides).count() >= SHORTEST_RUN;
    let piece = |text| match (is_framed, has_gaps) {
        (true, _) => alt((stretch, token)).parse(text),
        (false, false) => alt((groups, stretch, token)).parse(text),
        (false, true) => alt((cells, groups, stretch, token)).parse(text),
    };
    many0(consumed(piece)).parse(text).map_or(Vec::new(), |(_, pieces)| pieces)
}

/// `,,3,,,5` or `0 0 3 0 0 5`, whichever reaches further. A colon ends a label.
fn cells(text: &str) -> IResult<&str, Piece<'_>> {
    let is_long = |cells: &[&str]| cells.len() >= SHORTEST_RUN;
    let fields = |delimiter| {
        let gap =
            verify(recognize((take_while(pads), char(delimiter), take_while(pads))), is_level);
        verify(separated_list1(gap, cell(delimiter != ',')), is_long).parse(text)
    };
    let gap = verify(take_while1(|c| divides(c) && c != ':'), is_level);
    let word = verify(cell(true), |cell: &str| !cell.is_empty());
    let words = verify(separated_list1(gap, word), is_long).parse(text);
    let left = |way: &IResult<&str, _>| way.as_ref().map_or(usize::MAX, |(rest, _)| rest.len());
    let ways = DELIMITERS.into_iter().map(fields);
    let (rest, mut cells) = ways.rfold(words, |best, way| min_by_key(way, best, left))?;

    let empty = cells.iter().positions(|cell| cell.is_empty()).collect_vec();
    // A sheet's title is followed by empty fields, and a data set's header may number the cells.
    if empty.len() == cells.len() || counts_up(cells.iter().copied()) {
        return Ok((rest, Piece::Other));
    }
    // The last cell may be followed by a delimiter too.
    if empty == [cells.len() - 1] && Size::with_cells(cells.len()).is_none() {
        cells.pop();
    }
    Ok((rest, Piece::Apart(cells)))
}

/// A list that opens after a delimiter, as in `7,"[[0, 3`, starts a run of its own.
fn is_level(gap: &str) -> bool {
    !(gap.starts_with(DELIMITERS) && gap.ends_with('['))
}

/// Where commas do not part the cells, they list the candidates of one.
fn cell<'a>(has_commas: bool) -> impl Parser<&'a str, Output = &'a str, Error = Error<&'a str>> {
    let more =
        many_m_n(0, if has_commas { Size::MAX } else { 0 }, (char(','), take_till1(ends_token)));
    verify(recognize((take_till(ends_token), more)).map(plain), is_cell)
}

/// `..3..56.2 .4..9...5`, in groups of one length that are set apart for the eye.
fn groups(text: &str) -> IResult<&str, Piece<'_>> {
    let length = text.find(ends_token).unwrap_or(text.len());
    let is_alike = |group: &str| group.len() == length && (3..=Size::MAX).contains(&length);
    let groups = separated_list1(take_while1(ends_token), verify(take_till(ends_token), is_alike));
    let are_rows = |groups: &[&str]| {
        groups.len() >= Size::MIN.max(length - 1) && !groups.iter().all(|it| is_cell(plain(it)))
    };
    let (rest, groups) = verify(groups, are_rows).parse(text)?;
    // Words may be of one length too, as in `c10,c11,c12`.
    let are_words = groups.iter().all(|group| group.starts_with(char::is_alphabetic));
    if are_words || !is_grid_like(&groups.concat()) {
        return Ok((rest, Piece::Other));
    }
    Ok((rest, Piece::Packed(groups.into_iter().flat_map(characters).collect())))
}

/// `..3..56.2.4..9...5`
fn stretch(text: &str) -> IResult<&str, Piece<'_>> {
    let stretch = terminated(verify(take_till(ends_token), is_grid_like), opt(tag("\",")));
    stretch.map(characters).map(Piece::Packed).parse(text)
}

fn token(text: &str) -> IResult<&str, Piece<'_>> {
    let token = (not(eof), take_till(ends_token), take_while(pads), opt(satisfy(ends_token)));
    token.map(|_| Piece::Other).parse(text)
}

fn ends_token(c: char) -> bool {
    divides(c) || matches!(c, '=' | '#' | '%' | '/' | '&')
}

fn characters(text: &str) -> Cells<'_> {
    Notation::Characters.cells(text)
}

/// A symbol, a blank, one or more numbers, or pencil marks, which are in order.
fn is_cell(text: &str) -> bool {
    let marks = text.trim_start_matches(SIGNS).as_bytes();
    let are_marks = matches!(marks, [b'1'..=b'9', .., b'1'..=b'9']) && marks.is_sorted();
    let is_symbol = text.len() == 1 && !text.starts_with(ends_token);
    let are_numbers = || text.split(',').all(|it| it.len() <= 2 && it.parse::<i8>().is_ok());
    is_symbol || is_blank(text) || are_marks || are_numbers()
}

/// Whether text could be a puzzle with a character for each cell, unlike a word or a checksum.
fn is_grid_like(text: &str) -> bool {
    let length = text.len();
    let share = |test: fn(char) -> bool| text.matches(test).count() as f32 / length as f32;
    let is_rule = || share(|c| matches!(c, '-' | '*' | '_' | '+')) == 1.0;
    let is_digest = || {
        length <= 64 && share(|c| c.is_ascii_hexdigit()) == 1.0 && share(char::is_alphabetic) > 0.15
    };
    let is_lettered = || length >= 81 && share(|c| c.is_ascii_alphanumeric()) > 0.2;
    let has_cells = || share(is_digit_or_blank) >= 0.8 || share(|c| BLANKS.contains(&c)) > 0.33;
    length >= SHORTEST_RUN && (is_lettered() || has_cells()) && !is_rule() && !is_digest()
}
