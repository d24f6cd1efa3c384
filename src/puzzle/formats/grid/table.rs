//! The rows of a paragraph, all cut into cells in one way.

use super::{Row, trim};
use crate::puzzle::entry::Entry;
use crate::puzzle::formats::common::cut::Cut::{self, *};
use crate::puzzle::formats::common::cut::WALLS;
use crate::puzzle::formats::common::square::{self, Record};
use crate::puzzle::{ReadOptions, Size};

pub struct Table {
    pub cut: Cut,
    pub records: Vec<Record>,
    /// The lines that were left out, although they hold more than a number.
    pub strays: Vec<usize>,
}

impl Table {
    /// The table by each cut that suits most of the rows, the more literal first.
    pub(super) fn all(rows: &[Row]) -> impl Iterator<Item = Table> {
        let cuts = [Fields('\t'), Fields(';'), Fields(','), Words, Characters, Keypads, Walls];
        let cuts = cuts.into_iter().chain([2, 1, 3].map(Columns));
        let suits =
            |cut: &Cut| rows.iter().filter(|it| cut.suits(it.text())).count() * 2 > rows.len();
        cuts.filter(suits).filter_map(|cut| {
            let record = |row: &Row| Record { line: row.line.number, cells: cut.cells(row.text()) };
            let records =
                if cut == Keypads { keypads(rows)? } else { rows.iter().map(record).collect() };
            let mut table = Table { cut, records, strays: Vec::new() };
            trim::trim(&mut table, rows);
            Some(table)
        })
    }

    pub fn cells(&self) -> impl Iterator<Item = &String> {
        self.records.iter().flat_map(|record| &record.cells)
    }

    /// The number of cells that most rows have.
    pub fn width(&self) -> usize {
        square::commonest(self.records.iter().map(|record| record.cells.len()))
    }

    /// Whether the rows are as many as one or more grids need.
    pub fn is_whole(&self) -> bool {
        let width = self.width();
        Size::new(width).is_ok() && self.records.len().is_multiple_of(width)
    }

    /// Whether most cells are single values, blanks or pencil marks, rather than groups of cells.
    pub fn has_short_cells(&self) -> bool {
        self.cells().filter(|cell| cell.len() <= 2).count() * 4 > self.cells().count()
    }

    /// The grids of a whole table.
    pub fn read(&self, options: ReadOptions) -> Vec<Entry> {
        let grids = self.records.chunks(self.width());
        grids.map(|rows| square::of_rows(rows, self.cut.spacing(), options)).collect()
    }
}

/// Joins the lines between each pair of rules into one row of candidate lists.
fn keypads(rows: &[Row]) -> Option<Vec<Record>> {
    let join = |band: &[Row]| {
        let mut cells: Vec<String> = Vec::new();
        for row in band.iter().filter(|row| row.rule_fill().is_none()) {
            // Row numbers stand outside the frame, on just one line of each cell.
            let parts = Keypads.cells(row.text().trim_start_matches(|c| !WALLS.contains(&c)));
            cells.resize(cells.len().max(parts.len()), String::new());
            for (cell, part) in cells.iter_mut().zip(parts).filter(|it| !it.1.is_empty()) {
                *cell = [cell.as_str(), &part].join(if cell.is_empty() { "" } else { "," });
            }
        }
        Record { line: band[0].line.number, cells }
    };
    let bands = rows.chunk_by(|above, below| !below.is_under_rule && above.rule_fill().is_none());
    let bands: Vec<_> = bands.collect();
    let count = bands.len();
    (count > 3 && count * 3 < rows.len() * 2).then(|| bands.into_iter().map(join).collect())
}
