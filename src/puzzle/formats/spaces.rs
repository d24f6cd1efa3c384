//! Puzzles of digits whose blanks are just spaces, with no frame to count columns by.
//!
//! A line of such a grid says too little to be told from prose, so the whole block is looked at.

use itertools::Itertools;

use super::Reader;
use super::text::{Line, Notation, square};
use crate::puzzle::Size;

pub fn read(first: &Line, Reader { lines, found, .. }: &mut Reader) -> Option<usize> {
    let puzzle = |cells: &str| {
        let cells = cells.replace(' ', ".");
        square::of_run(&Notation::Characters.cells(&cells), false, first.number, first.options)
    };
    if is_whole_puzzle(&first.text) {
        return Some(found.push_titled(puzzle(&first.text), 1));
    }
    let block = lines.from(0).take(Size::MAX).take_while(|line| is_row(&line.text)).collect_vec();
    let rows = block.iter().map(|line| line.text.as_str()).collect_vec();
    // Mere spacing between cells would leave the gaps in the same places.
    let patterns = rows.iter().map(|row| filled_columns(row).collect_vec()).unique().count();
    let has_gaps = patterns * 2 > rows.len() && rows.iter().any(|row| row.trim().contains(' '));
    if rows.len() < Size::MIN || !has_gaps || !first.has_data() {
        return None;
    }
    let advice = "the blanks are spaces, and the columns cannot be counted: write them as dots";
    Some(found.push_titled(cells(&rows).map_or(first.error(advice), |it| puzzle(&it)), rows.len()))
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

fn filled_columns(row: &str) -> impl Iterator<Item = usize> {
    row.bytes().positions(|byte| byte != b' ')
}

/// Only digits in both outer columns tell a margin from an empty column.
fn cells(rows: &[&str]) -> Option<String> {
    let side = Size::new(rows.len()).ok()?.side();
    let filled = || rows.iter().flat_map(|row| filled_columns(row));
    let (left, right) = filled().minmax().into_option()?;
    let pitch = (1..=3).find(|pitch| right - left == (side - 1) * pitch)?;
    let cell = |(row, column): (&&str, usize)| row.chars().nth(left + column * pitch);
    let cells = rows.iter().cartesian_product(0..side).map(|place| cell(place).unwrap_or(' '));
    filled().all(|column| (column - left).is_multiple_of(pitch)).then(|| cells.collect())
}
