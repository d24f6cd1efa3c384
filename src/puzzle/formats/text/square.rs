//! Makes a puzzle of cells from any format, or says why they are no square.

use itertools::Itertools;

use super::Cells;
use super::cells::Spelling;
use crate::puzzle::entry::Entry;
use crate::puzzle::formats::found::excerpt;
use crate::puzzle::{Grid, Puzzle, ReadError, ReadOptions, Size, SizeError};

/// A row of cells.
pub struct Record<'a> {
    pub line: usize,
    pub cells: Cells<'a>,
}

/// The number of cells that most rows have.
pub fn width(rows: &[Record]) -> usize {
    let lengths = rows.iter().map(|row| row.cells.len()).sorted_unstable();
    lengths.dedup_with_count().max().map_or(0, |(_, length)| length)
}

/// A side may be prime only if it is stated.
pub fn size(side: usize, options: ReadOptions) -> Result<Size, SizeError> {
    options.size.filter(|size| size.side() == side).map_or_else(|| Size::new(side), Ok)
}

/// Every size, from the smallest.
pub fn sizes() -> impl Iterator<Item = Size> {
    (Size::MIN..=Size::MAX).filter_map(|side| Size::new(side).ok())
}

/// The puzzle in one or more rows. Cells that `are_apart` leave room for numbers above 9.
pub fn of_rows(rows: &[Record], are_apart: bool, options: ReadOptions) -> Entry {
    let (height, width, line) = (rows.len(), width(rows), rows[0].line);
    let at = |cause| ReadError::at(line, cause);
    if let Some((index, row)) = rows.iter().find_position(|row| row.cells.len() != width) {
        let place = match rows.iter().map(|row| row.line).all_unique() {
            true => format!("line {}", row.line),
            false => format!("row {}", index + 1),
        };
        let cause = format!("{place} has {} where the others have {width}", count(&row.cells));
        return Err(ReadError::at(row.line, cause));
    } else if height != width {
        return Err(at(format!("the grid has {height} rows of {width} cells")));
    }
    let size = size(width, options).map_err(|error| at(error.to_string()))?;
    if let Some(wanted) = options.size.filter(|&wanted| wanted != size) {
        return Err(at(format!("the grid is {size}, but --size is {}", wanted.side())));
    }
    let cells = rows.iter().flat_map(|row| &row.cells).copied().collect_vec();
    let spelling = Spelling::of(&cells, size, are_apart, options.symbols).map_err(at)?;
    let mut grid = Grid::new(size);
    for (position, text) in size.positions().zip(cells) {
        grid[position] = spelling.cell(text).ok_or_else(|| {
            let cause = format!("{position} holds {}, {}", excerpt(text), spelling.advice(text));
            ReadError::at(rows[usize::from(position.row - 1)].line, cause)
        })?;
    }
    Ok(Puzzle { alphabet: spelling.alphabet, line, ..Puzzle::new(grid) })
}

/// The puzzle in cells that follow each other without a break.
pub fn of_run(cells: &[&str], are_apart: bool, line: usize, options: ReadOptions) -> Entry {
    let side = cells.len().isqrt();
    if side * side == cells.len() && size(side, options).is_ok() {
        let rows = cells.chunks(side).map(|row| Record { line, cells: row.to_vec() });
        return of_rows(&rows.collect_vec(), are_apart, options);
    }
    let near = sizes().find(|size| size.cells().abs_diff(cells.len()) <= size.side() / 2);
    let advice = match near.unwrap_or(Size::CLASSIC) {
        _ if side >= Size::MAX => format!("and the largest grid is {0}×{0}", Size::MAX),
        size => format!("but a {size} puzzle has {}", size.cells()),
    };
    Err(ReadError::at(line, format!("line {line} has {}, {advice}", count(cells))))
}

fn count(cells: &[&str]) -> String {
    format!("{} {}", cells.len(), if cells.len() == 1 { "cell" } else { "cells" })
}
