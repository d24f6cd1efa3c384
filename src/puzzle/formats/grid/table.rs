//! Rows that were all cut in one way, less what is no part of a grid: rules, strays and labels.

use itertools::Itertools;

use super::cut::Cut;
use super::{Row, sheet};
use crate::puzzle::entry::Entry;
use crate::puzzle::formats::common::cells;
use crate::puzzle::{ReadError, ReadOptions, Size};

/// A row of cells.
pub struct Record {
    pub line: usize,
    pub cells: Vec<String>,
    rule_fill: Option<char>,
}

impl Record {
    pub(super) fn of(row: &Row, cells: Vec<String>) -> Record {
        Record { line: row.line.number, cells, rule_fill: row.rule_fill() }
    }

    pub fn filled_columns(&self) -> impl Iterator<Item = usize> {
        self.cells.iter().positions(|cell| !cell.is_empty())
    }
}

pub struct Table {
    pub cut: Cut,
    pub records: Vec<Record>,
    /// The lines that were left out, although they hold more than a number.
    pub strays: Vec<usize>,
}

impl Table {
    pub(super) fn cut(rows: &[Row], cut: Cut) -> Option<Table> {
        let mut table = Table { cut, records: cut.records(rows)?, strays: Vec::new() };
        table.drop_rules(rows);
        table.records.retain(|record| !record.cells.is_empty());
        if let Cut::Fields(_) = cut {
            sheet::restore_trailing_blanks(&mut table);
        }
        table.drop_strays();
        table.drop_labels();
        if let Cut::Fields(_) | Cut::Walls = cut {
            sheet::drop_gutters(&mut table);
            sheet::drop_margins(&mut table);
            table.drop_labels();
        }
        Some(table)
    }

    pub fn cells(&self) -> impl Iterator<Item = &String> {
        self.records.iter().flat_map(|record| &record.cells)
    }

    /// The number of cells that most rows have.
    pub fn width(&self) -> usize {
        commonest(self.records.iter().map(|record| record.cells.len()))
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
        let square = |records: &[Record]| {
            even_rows(records, records.len())?;
            let cells = records.iter().flat_map(|it| &it.cells).collect_vec();
            cells::interpret(&cells, self.cut.spacing(), options, |row| records[row].line)
        };
        self.records.chunks(self.width()).map(square).collect()
    }

    /// Why the table is not whole.
    pub fn fault(&self) -> ReadError {
        let (line, width, height) = (self.records[0].line, self.width(), self.records.len());
        let is_digits = |cell: &String| cell.parse::<u64>().is_ok() && !cell.contains('0');
        let lengths = self.records.iter().map(|record| record.cells.len()).unique();
        if lengths.count() > 1 + usize::from(height == width) && self.cells().all(is_digits) {
            let cause = "the rows differ in length and have no blanks: write each blank as a dot";
            return ReadError::at(line, cause);
        }
        let uneven = even_rows(&self.records, width).err();
        uneven.unwrap_or_else(|| ReadError::at(line, wrong_shape(height, width)))
    }

    /// Keeps the rows and the columns at the places that pass these tests.
    pub fn retain(&mut self, rows: impl Fn(usize) -> bool, columns: impl Fn(usize) -> bool) {
        retain_places(&mut self.records, rows);
        self.records.iter_mut().for_each(|record| retain_places(&mut record.cells, &columns));
    }

    /// A line such as `---------` is a row only if the other rows use its character for blanks.
    fn drop_rules(&mut self, rows: &[Row]) {
        let sure = || self.records.iter().filter(|record| record.rule_fill.is_none());
        let widths = sure().map(|record| record.cells.len()).collect_vec();
        if widths.len() == self.records.len() || widths.is_empty() && rows.len() == self.width() {
            return;
        }
        let is_blank =
            |fill| rows.iter().any(|it| it.rule_fill().is_none() && it.text().contains(fill));
        self.records.retain(|record| {
            record
                .rule_fill
                .is_none_or(|fill| is_blank(fill) && widths.contains(&record.cells.len()))
        });
        // Rules that look just like empty rows are known by their places between the bands.
        let Ok(size) = Size::new(self.width()) else { return };
        let has_outer_rules = self.records.len() == size.side() + size.box_width() + 1;
        let has_rules = has_outer_rules || self.records.len() == size.side() + size.box_width() - 1;
        let offset = usize::from(!has_outer_rules);
        let is_row = |index: usize| !(index + offset).is_multiple_of(size.box_height() + 1);
        if has_rules && self.records.iter().positions(|it| it.rule_fill.is_none()).all(is_row) {
            self.retain(is_row, |_| true);
        }
    }

    /// Drops a line such as a year or a puzzle's number from above or below a whole grid.
    fn drop_strays(&mut self) {
        let width = self.width();
        let is_stray = |record: &&Record| record.cells.len().abs_diff(width) > 2;
        let above = self.records.iter().take_while(is_stray).count();
        let below = self.records.iter().rev().take_while(is_stray).count();
        let body = above..self.records.len() - below;
        let is_labelled = body.len() + 1 == width && has_labels(&self.records[body.clone()], 0);
        if above <= 2 && below <= 2 && (is_labelled || [width, width + 1].contains(&body.len())) {
            let left_out = self.records[..above].iter().chain(&self.records[body.end..]);
            let is_data = |record: &&Record| {
                let text = record.cells.concat();
                !text.is_empty() && text.parse::<u16>().is_err()
            };
            self.strays = left_out.filter(is_data).map(|record| record.line).collect();
            self.retain(|row| body.contains(&row), |_| true);
        }
    }

    /// Drops the numbers or letters that name the columns and the rows, if a square is left.
    fn drop_labels(&mut self) {
        let (width, height) = (self.width(), self.records.len());
        let is_header = |record: &Record, side: usize| {
            let labels = record.cells.iter().filter(|it| !it.is_empty()).collect_vec();
            (side..=side + 1).contains(&labels.len()) && counts_up(&labels[labels.len() - side..])
        };
        // The number of label rows above and below, and of label columns left and right.
        let layouts = [(1, 1), (1, 0), (0, 1), (0, 0)];
        for ((above, below), (left, right)) in layouts.into_iter().cartesian_product(layouts) {
            let side = height.saturating_sub(above + below);
            let body = above..above + side;
            let fits = side + left + right == width
                && Size::new(side).is_ok()
                && (above == 0 || is_header(&self.records[0], side))
                && (below == 0 || is_header(&self.records[height - 1], side))
                && (left == 0 || has_labels(&self.records[body.clone()], 0))
                && (right == 0 || has_labels(&self.records[body.clone()], width - 1));
            if fits {
                let is_label = |column| column < left || right == 1 && column == width - 1;
                return self.retain(|row| body.contains(&row), |column| !is_label(column));
            }
        }
    }
}

fn retain_places<T>(items: &mut Vec<T>, is_wanted: impl Fn(usize) -> bool) {
    let mut places = 0..;
    items.retain(|_| places.next().is_some_and(&is_wanted));
}

pub fn commonest(lengths: impl Iterator<Item = usize>) -> usize {
    lengths.sorted_unstable().dedup_with_count().max().map_or(0, |(_, length)| length)
}

pub fn wrong_shape(height: usize, width: usize) -> String {
    match Size::new(width) {
        Err(error) if height == width => error.to_string(),
        _ => format!("the grid has {height} rows of {width} cells"),
    }
}

fn even_rows(records: &[Record], width: usize) -> Result<(), ReadError> {
    let Some(Record { line, cells, .. }) = records.iter().find(|it| it.cells.len() != width) else {
        return Ok(());
    };
    let count = cells::counted(cells.len());
    Err(ReadError::at(*line, format!("line {line} has {count} where the others have {width}")))
}

/// Whether a column numbers the rows, or is the bullets of a list.
fn has_labels(records: &[Record], column: usize) -> bool {
    let labels: Option<Vec<_>> = records.iter().map(|it| it.cells.get(column)).collect();
    labels.is_some_and(|it| counts_up(&it) || column == 0 && it.iter().all(|label| *label == "-"))
}

/// Whether labels run as `1 2 3`, `0 1 2`, `A B C` or `r1 r2 r3` do. Some lists of letters skip I.
pub fn counts_up(labels: &[impl AsRef<str>]) -> bool {
    let labels = || labels.iter().map(AsRef::as_ref);
    let number = |label: &str| {
        let digits = label.trim_start_matches(['r', 'R', 'c', 'C', 'V']).trim_end_matches('.');
        digits.parse().or_else(|_| usize::from_str_radix(label, 36)).ok()
    };
    let is_run = |first| labels().zip(first..).all(|(label, it)| number(label) == Some(it));
    let letters = labels().join("").to_ascii_uppercase();
    let skips_i = letters.len() == labels().count() && "ABCDEFGHJKLMNOPQ".starts_with(&letters);
    let is_lettered = labels().zip(10..).all(|(it, value)| u8::from_str_radix(it, 36) == Ok(value));
    is_run(0) || is_run(1) || is_lettered || skips_i
}
