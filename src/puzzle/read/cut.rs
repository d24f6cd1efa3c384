//! The ways to cut the rows of a drawn or saved grid into cells.

use itertools::Itertools;
use nom::bytes::complete::{take_till, take_till1};
use nom::multi::many0;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::classify::{self, DELIMITERS, TRIMMINGS, WALLS};
use super::symbols::Spacing;

/// A line that may be a row of a grid.
pub struct Row {
    pub line: usize,
    pub text: String,
    /// What came between the row before and this one.
    pub gap: Gap,
    /// The character that fills it, if it could just as well be part of the frame.
    pub rule_fill: Option<char>,
    pub title: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    None,
    Rule,
    /// A blank line or a comment, or the end of one frame and the start of the next.
    Space,
    Prose,
}

/// A row of cells, and the line that it came from.
pub struct Record {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Record {
    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(String::is_empty)
    }
}

/// A way to cut a row into cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// `;;3;;4`, as a spreadsheet saves it.
    Fields(char),
    /// `. . 3 | 12 4`
    Words,
    /// `..3|.4.`
    Characters,
    /// `|   | 3 |   |`, as in a Markdown table.
    Walls,
    /// `| 5 3   |   7   |`, with this many columns to a cell and spaces for blanks.
    Columns(usize),
    /// Cells of several lines, each a keypad of candidates.
    Keypads,
}

impl Cut {
    /// Every way, the more literal first.
    pub const ALL: [Cut; 10] = [
        Cut::Fields('\t'),
        Cut::Fields(';'),
        Cut::Fields(','),
        Cut::Words,
        Cut::Characters,
        Cut::Keypads,
        Cut::Walls,
        Cut::Columns(2),
        Cut::Columns(1),
        Cut::Columns(3),
    ];

    pub fn spacing(self) -> Spacing {
        match self {
            Cut::Characters | Cut::Columns(_) => Spacing::Packed,
            _ => Spacing::Apart,
        }
    }

    /// The rows as cells, unless they lack the signs that this cut goes by.
    pub fn records(self, rows: &[Row]) -> Option<Vec<Record>> {
        let record = |row: &Row| Record {
            line: row.line,
            cells: self.cells(classify::without_remark(&row.text)),
        };
        self.suits(rows).then(|| match self {
            Cut::Keypads => keypads(rows),
            _ => rows.iter().map(record).collect(),
        })
    }

    fn suits(self, rows: &[Row]) -> bool {
        let most_have = |signs: &[char], fewest: usize| {
            let has = |row: &&Row| row.text.matches(signs).count() >= fewest;
            rows.iter().filter(has).count() * 2 > rows.len()
        };
        match self {
            Cut::Fields(delimiter) => most_have(&[delimiter], 3),
            Cut::Words | Cut::Characters => true,
            Cut::Walls | Cut::Columns(_) => most_have(&WALLS, 3),
            Cut::Keypads => {
                let bands = bands(rows).count();
                let are_bands_tall = bands * 3 < rows.len() * 2;
                most_have(&WALLS, 5) && bands > 3 && are_bands_tall
            }
        }
    }

    fn cells(self, text: &str) -> Vec<String> {
        match self {
            Cut::Fields(delimiter) => fields(text, delimiter),
            Cut::Words => words(text).into_iter().map(word_as_cell).collect(),
            Cut::Characters => {
                (classify::groups(text).flat_map(characters)).map(str::to_owned).collect()
            }
            Cut::Walls => walled(text).map(|it| words(it).join(" ")).collect(),
            Cut::Keypads => walled(text).map(|it| words(it).join(",")).collect(),
            Cut::Columns(pitch) => (walled(text).map(|segment| columns(segment, pitch)))
                .collect::<Option<Vec<_>>>()
                .map_or(Vec::new(), |segments| segments.concat()),
        }
    }
}

pub fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

/// The fields of a CSV record, unquoted and trimmed.
pub fn raw_fields(text: &str, delimiter: char) -> Vec<String> {
    if !text.contains('"') {
        return text.split(delimiter).map(|it| it.trim().into()).collect();
    }
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter as u8)
        .buffer_capacity(text.len())
        .from_reader(text.as_bytes());
    let record = reader.records().next().and_then(Result::ok);
    (record.iter().flatten().map(|it| it.trim().into())).collect()
}

/// The fields of a record as cells. Spreadsheets may write 3 as `="3"`.
pub fn fields(text: &str, delimiter: char) -> Vec<String> {
    let cell = |field: String| {
        let bare = field.trim_matches(|c| matches!(c, ' ' | '=') || TRIMMINGS.contains(&c));
        match classify::names_nothing(bare) || bare.eq_ignore_ascii_case("nan") {
            true => String::new(),
            false => whole_number(&bare.replace(",0", ".0")).unwrap_or_else(|| bare.to_owned()),
        }
    };
    raw_fields(text, delimiter).into_iter().map(cell).collect()
}

/// The value in `3.0` or `3.000e+00`, which is how numerical programs write 3.
fn whole_number(text: &str) -> Option<String> {
    let is_decorated = [".0", "E+", "e+"].iter().any(|it| text.find(it) > Some(0));
    let number: f32 = text.parse().ok().filter(|_| is_decorated)?;
    (number.fract() == 0.0 && number.abs() < 100.0).then(|| number.to_string())
}

fn words(text: &str) -> Vec<&str> {
    let divides =
        |c: char| matches!(c, ' ' | '\t' | ';') || WALLS.contains(&c) || TRIMMINGS.contains(&c);
    let word = preceded(take_till(|c| !divides(c)), take_till1(divides));
    let parsed: IResult<&str, Vec<&str>> = many0(word).parse(text);
    let words = parsed.map(|(_, words)| words).unwrap_or_default();
    (words.into_iter().map(|word| word.trim_matches(DELIMITERS)))
        .filter(|word| !word.is_empty())
        .collect()
}

fn word_as_cell(word: &str) -> String {
    match word.as_bytes() {
        // SadMan writes `u5` for a 5 that the player entered.
        [b'u', b'1'..=b'9'] => word[1..].to_owned(),
        _ => whole_number(word).unwrap_or_else(|| word.to_owned()),
    }
}

/// What stands between the walls of a row. A doubled wall counts once.
fn walled(text: &str) -> impl Iterator<Item = &str> {
    text.trim().split(WALLS).filter(|it| !it.is_empty())
}

/// The cells of one box's part of a row, if nothing stands between their columns.
fn columns(segment: &str, pitch: usize) -> Option<Vec<String>> {
    let slots = characters(segment).collect_vec();
    let (margin, spare) = (usize::from(pitch > 1), usize::from(pitch == 2));
    let cells =
        (slots.iter().skip(margin).step_by(pitch)).map(|slot| slot.trim().to_owned()).collect_vec();
    let is_aligned = cells.concat() == segment.replace(' ', "");
    (is_aligned && slots.len() == cells.len() * pitch + spare).then_some(cells)
}

/// The runs of lines between rules.
fn bands(rows: &[Row]) -> impl Iterator<Item = &[Row]> {
    rows.chunk_by(|above, below| below.gap == Gap::None && above.rule_fill.is_none())
}

/// Joins the lines between each pair of rules into one row of candidate lists.
fn keypads(rows: &[Row]) -> Vec<Record> {
    let join = |band: &[Row]| {
        let mut cells: Vec<String> = Vec::new();
        for row in band.iter().filter(|row| row.rule_fill.is_none()) {
            // Row numbers stand outside the frame, on just one line of each cell.
            let inside = row.text.find(WALLS).map_or("", |wall| &row.text[wall..]);
            let parts = Cut::Keypads.cells(&inside.replace('.', " "));
            cells.resize(cells.len().max(parts.len()), String::new());
            for (cell, part) in cells.iter_mut().zip(parts).filter(|it| !it.1.is_empty()) {
                *cell = [cell.as_str(), &part].join(if cell.is_empty() { "" } else { "," });
            }
        }
        let line = band[0].line;
        Record { line, cells }
    };
    bands(rows).map(join).collect()
}
