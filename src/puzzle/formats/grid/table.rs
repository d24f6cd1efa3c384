//! Cuts some rows into cells in each way that suits them, and takes the way that reads best.

use itertools::Itertools;

use super::{Row, fit};
use crate::puzzle::entry::Entry;
use crate::puzzle::formats::text::cells::{BLANKS, is_blank};
use crate::puzzle::formats::text::cut::{Cells, Cut, Cut::*, WALLS};
use crate::puzzle::formats::text::square::{self, Record};
use crate::puzzle::{ReadError, ReadOptions, Size};

/// The more literal first.
const CUTS: [Cut; 10] = [
    Fields('\t'),
    Fields(';'),
    Fields(','),
    Words,
    Characters,
    Keypads,
    Walls,
    Columns(2),
    Columns(1),
    Columns(3),
];

/// What some rows were read as.
#[derive(Default)]
pub struct Reading {
    /// The number of rows that were given, and the shape of the table that they made.
    pub rows: usize,
    pub width: usize,
    pub height: usize,
    /// Whether that is the shape of one or more grids. If not, there is at most one error.
    pub is_whole: bool,
    pub entries: Vec<Entry>,
    /// The lines that were left out, although they hold more than a number.
    pub strays: Vec<usize>,
    /// Among readings that fail, the likeliest has cells that are short and rows that are even.
    likelihood: (bool, usize),
}

impl Reading {
    pub(super) fn of(rows: &[Row]) -> Reading {
        let suits =
            |cut: &Cut| rows.iter().filter(|it| cut.suits(it.text())).count() * 2 > rows.len();
        let rank = |it: &Reading| (it.puzzles(), it.is_whole, it.likelihood);
        let mut best = Reading { rows: rows.len(), ..Reading::default() };
        for reading in CUTS.into_iter().filter(suits).filter_map(|cut| Reading::by(cut, rows)) {
            if reading.entries.iter().all(Result::is_ok) {
                return reading;
            } else if rank(&reading) > rank(&best) {
                best = reading;
            }
        }
        best
    }

    pub fn puzzles(&self) -> usize {
        self.entries.iter().flatten().count()
    }

    fn by(cut: Cut, rows: &[Row]) -> Option<Reading> {
        let options = rows[0].line.options;
        let mut table = if cut == Keypads { keypads(rows)? } else { records(cut, rows) };
        table.retain(|record| !record.cells.is_empty());
        let strays = fit::trim(&mut table, options);
        let (width, height) = (square::width(&table), table.len());
        let cells = || table.iter().flat_map(|record| &record.cells);
        let is_square = strays.is_some()
            && square::size(width, options).is_ok()
            && height.is_multiple_of(width);
        let entries = if is_square {
            table.chunks(width).map(|it| square::of_rows(it, cut.sets_apart(), options)).collect()
        } else if cells().all(|it| it.is_empty()) || rows.iter().all(|it| it.rule_fill().is_some())
        {
            // Dashes that belong to no grid underline a title, or part two puzzles.
            return None;
        } else {
            vec![Err(fault(&table, options))]
        };
        // Groups such as `..3. .5..` make a small square by chance.
        let are_short = cells().filter(|cell| cell.len() <= 2).count() * 4 > cells().count();
        let is_whole = is_square && (are_short || entries.iter().any(Result::is_ok));
        let even = table.iter().filter(|record| record.cells.len() == width).count();
        let likelihood = (are_short && width >= Size::MIN, even);
        let strays = strays.unwrap_or_default();
        Some(Reading { rows: rows.len(), width, height, is_whole, entries, strays, likelihood })
    }
}

/// A line such as `---------` can be a row only if the other rows use its character for blanks.
fn records(cut: Cut, rows: &[Row]) -> Vec<Record<'_>> {
    let table =
        rows.iter().map(|row| Record { line: row.line.number, cells: cut.cells(row.text()) });
    let table = table.collect_vec();
    let width = square::width(&table);
    let sure = || rows.iter().filter(|row| row.rule_fill().is_none());
    let may_be_a_row = |(record, row): &(Record, &Row)| {
        let Some(fill) = row.rule_fill() else { return true };
        let is_in_use = sure().any(|it| it.text().contains(fill)) || sure().next().is_none();
        is_in_use && record.cells.len() == width && record.cells.iter().all(|it| is_blank(it))
    };
    table.into_iter().zip(rows).filter(may_be_a_row).map(|(record, _)| record).collect()
}

/// Joins the lines between each pair of rules into one row of candidate lists.
fn keypads(rows: &[Row]) -> Option<Vec<Record<'_>>> {
    let join = |band: &[Row]| {
        let mut cells = Cells::new();
        for row in band.iter().filter(|row| row.rule_fill().is_none()) {
            // Row numbers stand outside the frame, on just one line of each cell.
            let parts = Keypads.cells(row.text().trim_start_matches(|c| !WALLS.contains(&c)));
            cells.resize(cells.len().max(parts.len()), "".into());
            for (cell, part) in cells.iter_mut().zip(parts) {
                *cell = format!("{cell},{part}").trim_matches(',').to_owned().into();
            }
        }
        Record { line: band[0].line.number, cells }
    };
    let bands =
        || rows.chunk_by(|above, below| !below.is_under_rule && above.rule_fill().is_none());
    let count = bands().count();
    (count > 3 && count * 3 < rows.len() * 2).then(|| bands().map(join).collect())
}

/// Why a table is no grid.
fn fault(table: &[Record], options: ReadOptions) -> ReadError {
    let at = |cause: &str| ReadError::at(table[0].line, cause);
    if let [Record { line, cells }] = table {
        let is_sign = |c: &char| !c.is_alphanumeric() && !BLANKS.contains(c) && *c != ',';
        let error = square::of_run(cells, true, *line, options).err();
        return match cells.concat().chars().find(is_sign) {
            Some(it) => {
                at(&format!("line {line} holds {it:?}, which is neither a value nor a blank"))
            }
            None => error.unwrap_or(at(&format!("line {line} is no part of a whole grid"))),
        };
    }
    let cells = || table.iter().flat_map(|record| &record.cells);
    let lengths = table.iter().map(|record| record.cells.len()).unique().count();
    let is_ragged = lengths > 1 + usize::from(table.len() == square::width(table));
    if is_ragged && cells().all(|it| it.parse::<u64>().is_ok() && !it.contains('0')) {
        return at("the rows differ in length and have no blanks: write each blank as a dot");
    }
    let error = square::of_rows(table, true, options).err();
    let mut error = error.unwrap_or(at("the grid may be smaller than its sheet"));
    if lengths == 1 && cells().any(|cell| cell.is_empty()) {
        error.cause += " (to tell blanks from margins, write them as dots)";
    }
    error
}
