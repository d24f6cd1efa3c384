//! The ways to cut the rows of a grid into cells.

use itertools::Itertools;

use super::Row;
use super::table::Record;
use crate::puzzle::formats::common::cells::{self, Spacing};
use crate::puzzle::formats::common::characters;
use crate::puzzle::formats::common::typography::{self, TRIMMINGS, WALLS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// `;;3;;4`, as a spreadsheet saves it.
    Fields(char),
    /// `. . 3 | 12 4`
    Words,
    /// `..3|.4.`
    Characters,
    /// Cells of several lines, each a keypad of candidates.
    Keypads,
    /// `|   | 3 |   |`, as in a Markdown table.
    Walls,
    /// `| 5 3   |   7   |`, with this many columns to a cell and spaces for blanks.
    Columns(usize),
}

impl Cut {
    /// Every way, the more literal first.
    pub const ALL: [Cut; 10] = {
        use Cut::*;
        let [tabs, semicolons, commas] = [Fields('\t'), Fields(';'), Fields(',')];
        let [one, two, three] = [Columns(1), Columns(2), Columns(3)];
        [tabs, semicolons, commas, Words, Characters, Keypads, Walls, two, one, three]
    };

    pub fn spacing(self) -> Spacing {
        match self {
            Cut::Characters | Cut::Columns(_) => Spacing::Packed,
            _ => Spacing::Apart,
        }
    }

    /// The rows as cells, unless they lack the signs that this cut goes by.
    pub(super) fn records(self, rows: &[Row]) -> Option<Vec<Record>> {
        let most_have = |signs: &[char], fewest: usize| {
            let has = |row: &&Row| row.text().matches(signs).count() >= fewest;
            rows.iter().filter(has).count() * 2 > rows.len()
        };
        let suits = match self {
            Cut::Fields(delimiter) => most_have(&[delimiter], 3),
            Cut::Words | Cut::Characters => true,
            Cut::Walls | Cut::Columns(_) => most_have(&WALLS, 3),
            Cut::Keypads => return most_have(&WALLS, 5).then(|| keypads(rows))?,
        };
        suits.then(|| rows.iter().map(|row| Record::of(row, self.cells(row.text()))).collect())
    }

    fn cells(self, text: &str) -> Vec<String> {
        match self {
            Cut::Fields(delimiter) => fields(text, delimiter),
            Cut::Words => words(text).map(word_as_cell).collect(),
            Cut::Characters => typography::groups(text).flat_map(characters).map_into().collect(),
            Cut::Walls => walled(text).map(|it| words(it).join(" ")).collect(),
            Cut::Keypads => walled(text).map(|it| words(it).join(",")).collect(),
            Cut::Columns(pitch) => {
                let boxes: Option<Vec<_>> = walled(text).map(|it| columns(it, pitch)).collect();
                boxes.unwrap_or_default().concat()
            }
        }
    }
}

/// The fields of a CSV record, unquoted and trimmed.
pub fn raw_fields(text: &str, delimiter: char) -> Vec<String> {
    if !text.contains('"') {
        return text.split(delimiter).map(|it| it.trim().into()).collect();
    }
    let mut csv = csv::ReaderBuilder::new();
    csv.has_headers(false).delimiter(delimiter as u8).buffer_capacity(text.len());
    let record = csv.from_reader(text.as_bytes()).records().next().and_then(Result::ok);
    record.iter().flatten().map(|it| it.trim().into()).collect()
}

/// The fields of a record as cells. Spreadsheets may write 3 as `="3"` or as `3,0`.
pub fn fields(text: &str, delimiter: char) -> Vec<String> {
    let cell = |field: String| {
        let bare = field.trim_matches(|c| matches!(c, ' ' | '=') || TRIMMINGS.contains(&c));
        cells::plain(&bare.replace(",0", ".0"))
    };
    raw_fields(text, delimiter).into_iter().map(cell).collect()
}

/// Commas do not divide words, because they list the candidates of one cell.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c| c != ',' && typography::divides(c));
    words.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty())
}

fn word_as_cell(word: &str) -> String {
    match word.as_bytes() {
        // SadMan writes `u5` for a 5 that the player entered.
        [b'u', b'1'..=b'9'] => word[1..].to_owned(),
        _ => cells::plain(word),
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
    let cells = slots.iter().skip(margin).step_by(pitch).map(|it| it.trim().into()).collect_vec();
    let is_aligned = <[String]>::concat(&cells) == segment.replace(' ', "");
    (is_aligned && slots.len() == cells.len() * pitch + spare).then_some(cells)
}

/// Joins the lines between each pair of rules into one row of candidate lists.
fn keypads(rows: &[Row]) -> Option<Vec<Record>> {
    let join = |band: &[Row]| {
        let mut cells: Vec<String> = Vec::new();
        for row in band.iter().filter(|row| row.rule_fill().is_none()) {
            // Row numbers stand outside the frame, on just one line of each cell.
            let inside = row.text().find(WALLS).map_or("", |wall| &row.text()[wall..]);
            let parts = Cut::Keypads.cells(&inside.replace('.', " "));
            cells.resize(cells.len().max(parts.len()), String::new());
            for (cell, part) in cells.iter_mut().zip(parts).filter(|it| !it.1.is_empty()) {
                *cell = [cell.as_str(), &part].join(if cell.is_empty() { "" } else { "," });
            }
        }
        Record::of(&band[0], cells)
    };
    let bands = rows.chunk_by(|above, below| !below.is_under_rule && above.rule_fill().is_none());
    let bands: Vec<_> = bands.collect();
    let count = bands.len();
    (count > 3 && count * 3 < rows.len() * 2).then(|| bands.into_iter().map(join).collect())
}
