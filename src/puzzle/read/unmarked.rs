//! Reads puzzles of digits whose blanks are just spaces, with no frame to count columns by.
//!
//! A line of such a grid says too little to be told from prose, so the whole block is looked at.

use itertools::Itertools;

use super::lines::{Line, Lines};
use super::symbols::{self, Spacing};
use super::{Entry, Puzzle, ReadError, ReadOptions};
use crate::puzzle::Size;

/// The puzzle that begins with `first`, if it is of this kind. Its other lines are then used up.
pub fn read(first: &Line, lines: &mut Lines, options: ReadOptions) -> Option<Entry> {
    if !is_digits_and_spaces(&first.text) || first.text.trim().is_empty() {
        return None;
    }
    let cells = if is_whole_puzzle(&first.text) {
        Some(first.text.chars().collect())
    } else {
        let rows = block(first, lines)?;
        lines.take(rows.len() - 1).for_each(drop);
        cells(&rows)
    };
    let line = first.number;
    let Some(cells) = cells else {
        let cause = "the blanks are spaces, and the columns cannot be counted: write them as dots";
        return Some(Err(ReadError::at(line, cause)));
    };
    let cells = cells.iter().map(|cell| cell.to_string().replace(' ', ".")).collect_vec();
    Some(match symbols::interpret(&cells, Spacing::Packed, options) {
        Ok(puzzle) => Ok(Puzzle { line, ..puzzle }),
        Err(flaw) => Err(ReadError::at(line, flaw.cause)),
    })
}

fn is_digits_and_spaces(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| matches!(byte, b'1'..=b'9' | b' '))
}

/// A row of pencil marks may be just as long, but it lists each cell's digits in order.
fn is_whole_puzzle(text: &str) -> bool {
    text.len() == Size::CLASSIC.cells()
        && text.contains("  ")
        && text.split(' ').any(|digits| !digits.as_bytes().is_sorted())
}

/// The lines from `first` on, if they are rows with gaps in different places.
fn block(first: &Line, lines: &mut Lines) -> Option<Vec<String>> {
    let is_row =
        |text: &str| is_digits_and_spaces(text) && text.replace(' ', "").chars().all_unique();
    if !is_row(&first.text) {
        return None;
    }
    let following = (0..Size::MAX).map_while(|ahead| {
        lines.peek(ahead).map(|line| line.text.clone()).filter(|text| is_row(text))
    });
    let rows = [first.text.clone()].into_iter().chain(following).collect_vec();
    let patterns = rows.iter().map(|row| filled_columns(row).collect_vec()).unique().count();
    let has_gaps = rows.iter().any(|row| row.trim().contains(' '));
    (rows.len() >= Size::MIN && has_gaps && patterns * 2 > rows.len()).then_some(rows)
}

fn filled_columns(row: &str) -> impl Iterator<Item = usize> {
    row.bytes().positions(|byte| byte != b' ')
}

/// Only digits in both outer columns tell a margin from an empty column.
fn cells(rows: &[String]) -> Option<Vec<char>> {
    let side = Size::new(rows.len()).ok()?.side();
    let filled = || rows.iter().flat_map(|row| filled_columns(row));
    let (left, right) = filled().minmax().into_option()?;
    let pitch = (1..=3).find(|pitch| right - left == (side - 1) * pitch)?;
    let cell = |(row, column): (&String, usize)| row.chars().nth(left + column * pitch);
    let cells = rows.iter().cartesian_product(0..side).map(|place| cell(place).unwrap_or(' '));
    filled().all(|column| (column - left).is_multiple_of(pitch)).then(|| cells.collect())
}
