//! The grammar of cells, which lines, grids and tables share.
//!
//! ```text
//! divider = space | wall | delimiter | trimming
//! token   = anything but a divider, one or more times
//! word    = token ("," token)*
//! ```

use itertools::Itertools;
use nom::bytes::complete::{take_till1, take_while};
use nom::character::complete::char;
use nom::combinator::{iterator, recognize};
use nom::multi::{many1_count, separated_list1};
use nom::sequence::preceded;

use super::cells::{self, Spacing};

/// The characters that stand between cells or boxes in a frame.
pub const WALLS: [char; 3] = ['|', '!', ':'];
/// The characters that stand between the fields of a table.
pub const DELIMITERS: [char; 3] = ['\t', ';', ','];
/// The characters around a value that say how it was found, or that quote it.
pub const TRIMMINGS: [char; 13] =
    ['[', ']', '(', ')', '{', '}', '<', '>', '~', '\'', '"', '`', '▸'];

pub fn divides(character: char) -> bool {
    character == ' '
        || WALLS.contains(&character)
        || DELIMITERS.contains(&character)
        || TRIMMINGS.contains(&character)
}

/// The tokens of a line. The `signs` divide them too.
pub fn tokens<'a>(text: &'a str, signs: &'a [char]) -> impl Iterator<Item = &'a str> {
    let divides = move |c| divides(c) || signs.contains(&c);
    iterator::<_, (), _>(text, preceded(take_while(divides), take_till1(divides)))
}

/// The tokens of a row whose cells are packed, as in `..3|.4.+9../5..`.
pub fn groups(text: &str) -> impl Iterator<Item = &str> {
    tokens(text, &['/', '+'])
}

/// A comma alone does not end a word, because it lists the candidates of one cell.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let word = recognize(separated_list1(many1_count(char(',')), take_till1(divides)));
    iterator::<_, (), _>(text, preceded(take_while(divides), word))
}

pub fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

/// A way to cut a line into cells.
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
    pub fn spacing(self) -> Spacing {
        match self {
            Cut::Characters | Cut::Columns(_) => Spacing::Packed,
            _ => Spacing::Apart,
        }
    }

    /// Whether a line has enough of the signs that this cut goes by.
    pub fn suits(self, text: &str) -> bool {
        match self {
            Cut::Fields(delimiter) => text.matches(delimiter).count() >= 3,
            Cut::Words | Cut::Characters => true,
            Cut::Walls | Cut::Columns(_) => text.matches(WALLS).count() >= 3,
            Cut::Keypads => text.matches(WALLS).count() >= 5,
        }
    }

    pub fn cells(self, text: &str) -> Vec<String> {
        // A doubled wall counts once.
        let walled = text.trim().split(WALLS).filter(|it| !it.is_empty());
        match self {
            Cut::Fields(delimiter) => fields(text, delimiter).iter().map(|it| cell(it)).collect(),
            Cut::Words => words(text).map(cells::plain).collect(),
            Cut::Characters => groups(text).flat_map(characters).map_into().collect(),
            Cut::Walls => walled.map(|it| words(it).join(" ")).collect(),
            Cut::Keypads => walled.map(|it| tokens(it, &['.']).join(",")).collect(),
            Cut::Columns(pitch) => {
                let boxes: Option<Vec<_>> = walled.map(|it| columns(it, pitch)).collect();
                boxes.unwrap_or_default().concat()
            }
        }
    }
}

/// The fields of a CSV record, unquoted and trimmed.
pub fn fields(text: &str, delimiter: char) -> Vec<String> {
    // Setting up the CSV reader takes far longer than reading a record without quotes.
    if !text.contains('"') {
        return text.split(delimiter).map(|it| it.trim().into()).collect();
    }
    let mut csv = csv::ReaderBuilder::new();
    csv.has_headers(false).delimiter(delimiter as u8).buffer_capacity(text.len());
    let record = csv.from_reader(text.as_bytes()).records().next().and_then(Result::ok);
    record.iter().flatten().map(|it| it.trim().into()).collect()
}

/// Spreadsheets may write 3 as `="3"` or as `3,0`.
fn cell(field: &str) -> String {
    let bare = field.trim_matches(|c| matches!(c, ' ' | '=') || TRIMMINGS.contains(&c));
    cells::plain(&bare.replace(",0", ".0"))
}

/// The cells of one box's part of a row, if nothing stands between their columns.
fn columns(segment: &str, pitch: usize) -> Option<Vec<String>> {
    let slots = characters(segment).collect_vec();
    let (margin, spare) = (usize::from(pitch > 1), usize::from(pitch == 2));
    let cells = slots.iter().skip(margin).step_by(pitch).map(|it| it.trim().into()).collect_vec();
    let is_aligned = <[String]>::concat(&cells) == segment.replace(' ', "");
    (is_aligned && slots.len() == cells.len() * pitch + spare).then_some(cells)
}
