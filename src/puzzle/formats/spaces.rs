//! Puzzles of digits whose blanks are just spaces, with no frame to count columns by.
//!
//! A line of such a grid says too little to be told from prose, so the whole block is looked at.

use itertools::Itertools;

use super::common::cells::Spacing;
use super::common::cut::characters;
use super::common::{Input, Line};
use super::line::read_run;
use crate::puzzle::entry::Entry;
use crate::puzzle::{ReadError, Size};

/// The entry that starts here, and the number of lines that it takes up.
pub fn detect(first: &Line, input: &mut Input) -> Option<(Entry, usize)> {
    let (height, text) = if is_whole_puzzle(&first.text) {
        (1, Some(first.text.clone()))
    } else {
        let rows = input.lines.from(0).take(Size::MAX).map(|line| line.text.clone());
        let rows = rows.take_while(|row| is_row(row)).collect_vec();
        if first.text.trim().is_empty() || !have_gaps(&rows) {
            return None;
        }
        (rows.len(), cells(&rows))
    };
    let advice = "the blanks are spaces, and the columns cannot be counted: write them as dots";
    let Some(text) = text else { return Some((Err(ReadError::at(first.number, advice)), height)) };
    let cells = characters(&text).map(str::trim).collect_vec();
    Some((read_run(&cells, Spacing::Packed, first.number, input.options), height))
}

fn is_digits_and_spaces(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| matches!(byte, b'1'..=b'9' | b' '))
}

fn is_row(text: &str) -> bool {
    is_digits_and_spaces(text) && text.bytes().filter(|&byte| byte != b' ').all_unique()
}

/// A row of pencil marks may be just as long, but it lists each cell's digits in order.
fn is_whole_puzzle(text: &str) -> bool {
    text.len() == Size::CLASSIC.cells()
        && is_digits_and_spaces(text)
        && text.contains("  ")
        && text.split(' ').any(|digits| !digits.as_bytes().is_sorted())
}

/// Whether the rows have gaps in different places, which mere spacing between cells would not.
fn have_gaps(rows: &[String]) -> bool {
    let patterns = rows.iter().map(|row| filled_columns(row).collect_vec()).unique();
    rows.len() >= Size::MIN
        && rows.iter().any(|row| row.trim().contains(' '))
        && patterns.count() * 2 > rows.len()
}

fn filled_columns(row: &str) -> impl Iterator<Item = usize> {
    row.bytes().positions(|byte| byte != b' ')
}

/// Only digits in both outer columns tell a margin from an empty column.
fn cells(rows: &[String]) -> Option<String> {
    let side = Size::new(rows.len()).ok()?.side();
    let filled = || rows.iter().flat_map(|row| filled_columns(row));
    let (left, right) = filled().minmax().into_option()?;
    let pitch = (1..=3).find(|pitch| right - left == (side - 1) * pitch)?;
    let cell = |(row, column): (&String, usize)| row.chars().nth(left + column * pitch);
    let cells = rows.iter().cartesian_product(0..side).map(|place| cell(place).unwrap_or(' '));
    filled().all(|column| (column - left).is_multiple_of(pitch)).then(|| cells.collect())
}
