//! Makes a puzzle of cells from any format, or says why they are no square.

use std::borrow::Cow;

use itertools::Itertools;

use super::cells::Spelling;
use super::cut::Cells;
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

/// The puzzle in one or more rows.
pub fn of_rows(rows: &[Record], are_apart: bool, options: ReadOptions) -> Entry {
    let (height, width, line) = (rows.len(), width(rows), rows[0].line);
    if let Some((index, row)) = rows.iter().find_position(|row| row.cells.len() != width) {
        let place = match rows.iter().map(|row| row.line).all_unique() {
            true => format!("line {}", row.line),
            false => format!("row {}", index + 1),
        };
        let cause = format!("{place} has {} where the others have {width}", count(&row.cells));
        return Err(ReadError::at(row.line, cause));
    } else if height != width {
        return Err(ReadError::at(line, format!("the grid has {height} rows of {width} cells")));
    }
    let size = size(width, options).map_err(|error| ReadError::at(line, error.to_string()))?;
    let cells: Cells = rows.iter().flat_map(|row| &row.cells).map(|it| Cow::from(&**it)).collect();
    puzzle(&cells, size, are_apart, options, |row| rows[row].line)
}

/// The puzzle in cells that follow each other without a break.
pub fn of_run(cells: &[Cow<str>], are_apart: bool, line: usize, options: ReadOptions) -> Entry {
    if let Some(size) =
        size(cells.len().isqrt(), options).ok().filter(|it| it.cells() == cells.len())
    {
        return puzzle(cells, size, are_apart, options, |_| line);
    }
    let near = sizes().find(|size| size.cells().abs_diff(cells.len()) <= size.side() / 2);
    let advice = match near.unwrap_or(Size::CLASSIC) {
        _ if cells.len() > Size::MAX.pow(2) => {
            format!("and the largest grid is {0}×{0}", Size::MAX)
        }
        size => format!("but a {size} puzzle has {}", size.cells()),
    };
    Err(ReadError::at(line, format!("line {line} has {}, {advice}", count(cells))))
}

fn count(cells: &[Cow<str>]) -> String {
    format!("{} {}", cells.len(), if cells.len() == 1 { "cell" } else { "cells" })
}

fn puzzle(
    cells: &[Cow<str>],
    size: Size,
    are_apart: bool,
    options: ReadOptions,
    line_of_row: impl Fn(usize) -> usize,
) -> Entry {
    let line = line_of_row(0);
    let spelling = match options.size.filter(|&wanted| wanted != size) {
        Some(wanted) => Err(format!("the grid is {size}, but --size is {}", wanted.side())),
        None => Spelling::of(cells, size, are_apart, options.symbols),
    };
    let spelling = spelling.map_err(|cause| ReadError::at(line, cause))?;
    let mut grid = Grid::new(size);
    for (position, text) in size.positions().zip(cells) {
        grid[position] = spelling.cell(text).ok_or_else(|| {
            let cause = format!("{position} holds {}, {}", excerpt(text), spelling.advice(text));
            ReadError::at(line_of_row(usize::from(position.row - 1)), cause)
        })?;
    }
    Ok(Puzzle { alphabet: spelling.alphabet, line, ..Puzzle::new(grid) })
}
