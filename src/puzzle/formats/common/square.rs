//! Makes a puzzle of cells from any format, or says why they are no square.

use std::fmt::Display;

use itertools::Itertools;

use super::cells::{self, Spacing};
use crate::puzzle::entry::Entry;
use crate::puzzle::{ReadError, ReadOptions, Size};

/// A row of cells.
pub struct Record {
    pub line: usize,
    pub cells: Vec<String>,
}

pub fn commonest(lengths: impl Iterator<Item = usize>) -> usize {
    lengths.sorted_unstable().dedup_with_count().max().map_or(0, |(_, length)| length)
}

/// The puzzle in one or more rows.
pub fn of_rows(rows: &[Record], spacing: Spacing, options: ReadOptions) -> Entry {
    let (height, width) = (rows.len(), commonest(rows.iter().map(|row| row.cells.len())));
    if let Some((index, row)) = rows.iter().find_position(|row| row.cells.len() != width) {
        let place = match rows.iter().map(|row| row.line).all_unique() {
            true => format!("line {}", row.line),
            false => format!("row {}", index + 1),
        };
        let cause = format!("{} where the others have {width}", has(place, row.cells.len()));
        return Err(ReadError::at(row.line, cause));
    }
    let size = match height == width {
        true => (options.size.filter(|size| size.side() == width))
            .map_or_else(|| Size::new(width), Ok)
            .map_err(|error| error.to_string()),
        false => Err(format!("the grid has {height} rows of {width} cells")),
    };
    let size = size.map_err(|cause| ReadError::at(rows[0].line, cause))?;
    let cells = rows.iter().flat_map(|row| &row.cells).map(String::as_str).collect_vec();
    cells::interpret(&cells, size, spacing, options, |row| rows[row].line)
}

/// The puzzle in cells that follow each other without a break. An error calls them `place`.
pub fn of_run(
    cells: &[impl AsRef<str>],
    spacing: Spacing,
    options: ReadOptions,
    place: impl Display,
    line: usize,
) -> Entry {
    let count = cells.len();
    if let Some(size) = Size::with_cells(count) {
        let cells = cells.iter().map(AsRef::as_ref).collect_vec();
        return cells::interpret(&cells, size, spacing, options, |_| line);
    }
    let near = sizes().find(|size| size.cells().abs_diff(count) <= size.side() / 2);
    let advice = match near.unwrap_or(Size::CLASSIC) {
        _ if count > Size::MAX * Size::MAX => format!("and the largest grid is {0}×{0}", Size::MAX),
        size => format!("but a {size} puzzle has {}", size.cells()),
    };
    Err(ReadError::at(line, format!("{}, {advice}", has(place, count))))
}

/// Every size, from the smallest.
pub fn sizes() -> impl Iterator<Item = Size> {
    (Size::MIN..=Size::MAX).filter_map(|side| Size::new(side).ok())
}

fn has(place: impl Display, count: usize) -> String {
    format!("{place} has {count} {}", if count == 1 { "cell" } else { "cells" })
}
