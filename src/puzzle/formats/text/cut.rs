//! The ways to cut a line into cells, which lines, grids and tables share.

use std::borrow::Cow;

use itertools::Itertools;

use super::cells;

/// The text of each cell.
pub type Cells<'a> = Vec<Cow<'a, str>>;

/// The characters that stand between cells or boxes in a frame.
pub const WALLS: [char; 3] = ['|', '!', ':'];

/// Whether a character may stand around a value, to quote it or to say how it was found.
fn is_trimming(c: char) -> bool {
    matches!(c, ' ' | '[' | ']' | '(' | ')' | '{' | '}' | '<' | '>' | '~' | '\'' | '"' | '`' | '▸')
}

pub fn divides(c: char) -> bool {
    matches!(c, '\t' | ';' | ',' | '|' | '!' | ':') || is_trimming(c)
}

pub fn pieces(text: &str, divides: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    text.split(divides).filter(|piece| !piece.is_empty())
}

/// The pieces of a row whose cells are packed, as in `..3|.4.+9../5..`.
pub fn groups(text: &str) -> impl Iterator<Item = &str> {
    pieces(text, |c| divides(c) || matches!(c, '/' | '+'))
}

/// A comma alone does not end a word, because it lists the candidates of one cell.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c| c != ',' && divides(c));
    words.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty())
}

pub fn characters(text: &str) -> impl Iterator<Item = Cow<'_, str>> {
    text.split_inclusive(|_| true).map(Cow::from)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// `;;3;;4`, as a spreadsheet saves it.
    Fields(char),
    /// `. . 3 | 12 4`
    Words,
    /// `..3|.4.`
    Characters,
    /// `| 1 . 3 | . 2 . |`, which is one line of some keypads of candidates.
    Keypads,
    /// `|   | 3 |   |`, as in a Markdown table.
    Walls,
    /// `| 5 3   |   7   |`, with this many columns to a cell and spaces for blanks.
    Columns(usize),
}

impl Cut {
    /// Whether it leaves room for numbers above 9.
    pub fn sets_apart(self) -> bool {
        !matches!(self, Cut::Characters | Cut::Columns(_))
    }

    /// Whether a line has enough of the signs that this cut goes by.
    pub fn suits(self, text: &str) -> bool {
        match self {
            Cut::Fields(delimiter) => text.matches(delimiter).nth(2).is_some(),
            Cut::Words | Cut::Characters => true,
            Cut::Walls | Cut::Columns(_) => text.matches(WALLS).count() >= 3,
            Cut::Keypads => text.matches(WALLS).count() >= 5,
        }
    }

    pub fn cells(self, text: &str) -> Cells<'_> {
        // A doubled wall counts once.
        let walled = pieces(text.trim(), |c| WALLS.contains(&c));
        match self {
            Cut::Fields(delimiter) => fields(text, delimiter).into_iter().map(bare).collect(),
            Cut::Words => words(text).map(cells::plain).collect(),
            Cut::Characters => groups(text).flat_map(characters).collect(),
            Cut::Walls => walled.map(|it| words(it).join(" ").into()).collect(),
            Cut::Keypads => {
                walled.map(|it| pieces(it, |c| divides(c) || c == '.').join(",").into()).collect()
            }
            Cut::Columns(pitch) => {
                let boxes: Option<Vec<_>> = walled.map(|it| columns(it, pitch)).collect();
                boxes.unwrap_or_default().concat()
            }
        }
    }
}

/// The fields of a CSV record, unquoted and trimmed.
pub fn fields(text: &str, delimiter: char) -> Cells<'_> {
    // Setting up the CSV reader takes far longer than reading a record without quotes.
    if !text.contains('"') {
        return text.split(delimiter).map(|it| it.trim().into()).collect();
    }
    let mut csv = csv::ReaderBuilder::new();
    csv.has_headers(false).delimiter(delimiter as u8).buffer_capacity(text.len());
    let record = csv.from_reader(text.as_bytes()).records().next().and_then(Result::ok);
    record.iter().flatten().map(|it| it.trim().to_owned().into()).collect()
}

/// Spreadsheets may write 3 as `="3"` or as `3,0`.
fn bare(field: Cow<str>) -> Cow<str> {
    if field.len() <= 1 && !field.contains(is_trimming) {
        return field;
    }
    let text = field.trim_matches(|c| c == '=' || is_trimming(c)).replace(",0", ".0");
    cells::plain(&text).into_owned().into()
}

/// The cells of one box's part of a row, if nothing stands between their columns.
fn columns(segment: &str, pitch: usize) -> Option<Cells<'_>> {
    let slots = segment.split_inclusive(|_| true).collect_vec();
    let (margin, spare) = (usize::from(pitch > 1), usize::from(pitch == 2));
    let cells = slots.iter().copied().skip(margin).step_by(pitch).collect_vec();
    let is_aligned = cells.concat().replace(' ', "") == segment.replace(' ', "")
        && slots.len() == cells.len() * pitch + spare;
    // Inside a frame a space is a blank, and never a margin.
    is_aligned
        .then(|| cells.into_iter().map(|it| if it == " " { "." } else { it }.into()).collect())
}
