//! The boards that gridlog draws for a puzzle with regions or cages, which are refused.
//!
//! Their values alone would be another puzzle, and the picture lacks any other clue that it had.

use itertools::Itertools;

use super::Reader;
use super::grid::TALLEST_GRID;
use super::text::{Line, Role};

/// The corners and dashes that a heavy frame of plain boxes never has.
const IRREGULAR: &str = "╃╄╅╆╇╈╉╊┌┐└┘┅┇";

pub fn refuse(first: &Line, Reader { lines, found, .. }: &mut Reader) -> Option<usize> {
    if first.text.is_ascii() || !first.text.contains('┏') || first.role() == Role::Comment {
        return None;
    }
    let inside = lines.from(1).take(TALLEST_GRID).take_while(|it| !it.text.contains(['┏', '┗']));
    let height = inside.count() + 2;
    let board = lines.from(0).take(height).collect_vec();
    // A cage's total is written into the wall above it.
    let has_total = |text: &str| {
        text.chars().tuple_windows().any(|(a, b)| a.is_ascii_digit() && matches!(b, '━' | '─'))
    };
    let is_irregular = |text: &str| has_total(text) || text.contains(|c| IRREGULAR.contains(c));
    let cause = "this board has regions or cages drawn in, and a picture is not read: \
                 write the puzzle with --format json";
    let is_refused = board.iter().any(|line| is_irregular(&line.text));
    is_refused.then(|| found.push_titled(first.error(cause), board.len()))
}
