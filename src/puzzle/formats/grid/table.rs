//! Cuts a block of rows into cells in each notation, and takes the one that reads best.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::margins::{self, Certainty};
use super::{LOOKAHEAD, records};
use crate::puzzle::entry::Entry;
use crate::puzzle::formats::text::Line;
use crate::puzzle::formats::text::Notation::{self, *};
use crate::puzzle::formats::text::square::{self, Record};
use crate::puzzle::{ReadError, ReadOptions, Size};

/// The more literal first.
const NOTATIONS: [Notation; 9] = [
    Fields('\t'),
    Fields(';'),
    Fields(','),
    Words,
    Characters,
    Fields('|'),
    Columns(2),
    Columns(1),
    Columns(3),
];

/// What a block was read as.
pub struct Reading {
    /// The numbers of the lines that it takes, which leaves out stray ones above and below.
    pub lines: Range<usize>,
    pub width: usize,
    pub height: usize,
    /// Whether that is the shape of one or more grids. If not, there is one error.
    pub is_whole: bool,
    pub entries: Vec<Entry>,
    /// Among readings that fail, the likeliest has cells that are short and rows that are even.
    likelihood: (bool, usize),
}

impl Reading {
    pub fn of(block: &[Arc<Line>]) -> Option<Reading> {
        let rank = |it: &Reading| (it.puzzles(), it.is_whole, it.likelihood);
        let mut best = None;
        let read = |notation| Reading::by(notation, records::of_rows(block, notation), block);
        for reading in NOTATIONS.into_iter().filter_map(read) {
            if reading.puzzles() == reading.entries.len() {
                return Some(reading);
            }
            best = best.filter(|best| rank(best) >= rank(&reading)).or(Some(reading));
        }
        best
    }

    /// A board whose cells are small keypads of candidates.
    pub fn of_keypads(block: &[Arc<Line>]) -> Option<Reading> {
        let rows = records::keypads(block);
        let table =
            rows.iter().map(|(line, text)| Record { line: *line, cells: Fields(';').cells(text) });
        let reading = Reading::by(Fields(';'), table.collect(), block)?;
        Some(Reading { lines: block[0].number..block[0].number + block.len(), ..reading })
    }

    pub fn puzzles(&self) -> usize {
        self.entries.iter().flatten().count()
    }

    fn by(notation: Notation, mut table: Vec<Record>, block: &[Arc<Line>]) -> Option<Reading> {
        let width = Some(square::width(&table)).filter(|&width| width > 1)?;
        let (start, options) = (table[0].line, block[0].options);
        if block.len() >= LOOKAHEAD && table.len() > width {
            // The end is out of sight, so the grids end where their width says.
            table.truncate(table.len() / width * width);
        }
        let certainty = margins::trim(&mut table, options);
        let (width, height) = (square::width(&table), table.len());
        let cells = || table.iter().flat_map(|record| &record.cells);
        cells().find(|cell| !cell.is_empty())?;
        let is_square = certainty != Certainty::Ambiguous
            && square::size(width, options).is_ok()
            && height.is_multiple_of(width);
        let are_apart = matches!(notation, Fields(_) | Words);
        let mut entries = match is_square {
            true => table.chunks(width).map(|it| square::of_rows(it, are_apart, options)).collect(),
            false => vec![Err(fault(&table, options))],
        };
        if let (Certainty::Likely, Ok(puzzle)) = (certainty, &mut entries[0]) {
            puzzle.add_note("the empty edges were taken as part of a 9×9 grid");
        }
        // Groups such as `..3. .5..` make a small square by chance.
        let are_short = cells().filter(|cell| cell.len() <= 2).count() * 4 > cells().count();
        let is_whole = is_square && (are_short || entries.iter().any(Result::is_ok));
        let even = table.iter().filter(|record| record.cells.len() == width).count();
        let lines = start..table[height - 1].line + 1;
        let likelihood = (are_short && width >= Size::MIN, even);
        Some(Reading { lines, width, height, is_whole, entries, likelihood })
    }
}

/// Why a table is no grid.
fn fault(table: &[Record], options: ReadOptions) -> ReadError {
    let at = |cause: &str| ReadError::at(table[0].line, cause);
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
