//! The boards that gridlog draws for a puzzle with regions or cages, which are refused.
//!
//! Their values alone would be another puzzle, and the picture lacks any other clue that it had.

use itertools::Itertools;

use super::grid::TALLEST_GRID;
use super::text::{Line, Lines, Role};
use crate::puzzle::ReadError;
use crate::puzzle::entry::Entry;

/// The corners and dashes that a heavy frame of plain boxes never has.
const IRREGULAR: &str = "╃╄╅╆╇╈╉╊┌┐└┘┅┇";

pub fn detect(first: &Line, lines: &mut Lines) -> Option<(Entry, usize)> {
    if first.text.is_ascii() || !first.text.contains('┏') || first.role() == Role::Comment {
        return None;
    }
    let board = lines.from(0).take(TALLEST_GRID).take_while_inclusive(|it| !it.text.contains('┗'));
    let board = board.collect_vec();
    // A cage's total is written into the wall above it.
    let has_total = |text: &str| {
        text.chars().tuple_windows().any(|(a, b)| a.is_ascii_digit() && matches!(b, '━' | '─'))
    };
    let is_irregular = |text: &str| has_total(text) || text.contains(|c| IRREGULAR.contains(c));
    let cause = "this board has regions or cages drawn in, and a picture is not read: \
                 write the puzzle with --format json";
    let error = Err(ReadError::at(first.number, cause));
    board.iter().any(|line| is_irregular(&line.text)).then_some((error, board.len()))
}
