//! Grids of a row to a line, whether drawn in a frame or saved from a spreadsheet.
//!
//! Blank lines stand between grids, but also between the bands of one. So paragraphs of rows are
//! joined until some way of cutting them into cells makes a square.

mod fit;
mod table;

use std::sync::Arc;

use super::brackets::is_code;
use super::found::{Found, excerpt, unused};
use super::text::{Line, Lines, Role};
use crate::puzzle::Size;
pub use fit::counts_up;
use table::Reading;

/// The most lines that one grid takes: keypads of six lines each, and rules between them.
pub const TALLEST_GRID: usize = Size::MAX * 7 + 2;
/// The most rows to look at. A missing row is noticed only by counting the rows after it.
const LOOKAHEAD: usize = 1000;

#[derive(Clone)]
struct Row {
    line: Arc<Line>,
    is_under_rule: bool,
}

impl Row {
    fn text(&self) -> &str {
        &self.line.parsed().text
    }

    /// The character that fills it, if it could just as well be part of the frame.
    fn rule_fill(&self) -> Option<char> {
        if let Role::RuleOrRow(fill) = self.line.role() { Some(fill) } else { None }
    }
}

/// Reads the grids that start at this line, and gives the number of lines that they take.
pub fn read(first: &Line, lines: &mut Lines, found: &mut Found) -> usize {
    let mut rows = paragraph(lines, 0);
    let mut reading = leading_grids(&rows);
    rows.truncate(reading.rows);
    while !reading.is_whole
        && !reading.entries.is_empty()
        && let Some(joined) = with_next_band(&mut rows, lines)
    {
        reading = joined;
    }
    // Among puzzles of one line each, a short line is one error, so that the rest keep their places.
    let is_among_lines =
        found.last_line.is_some() || rows.iter().any(|row| row.line.parsed().puzzle.is_some());
    if rows.len() < Size::MIN && is_among_lines {
        reading = Reading::of(&rows[..1]);
    }
    for entry in reading.entries {
        found.push_titled(entry, (reading.rows == 1).then_some(first.number));
    }
    let height = rows[reading.rows - 1].line.number + 1 - first.number;
    for line in lines.from(0).take(height).filter(|_| reading.is_whole) {
        if line.role() == Role::Prose || reading.strays.contains(&line.number) {
            found.remark(unused(&excerpt(line.text.trim()), line.number));
        }
    }
    height
}

/// The rows from `ahead` lines on, up to a blank line, prose, or the end of their frame.
fn paragraph(lines: &mut Lines, ahead: usize) -> Vec<Row> {
    let (mut rows, mut is_under_rule) = (Vec::new(), false);
    for line in lines.from(ahead) {
        match line.role() {
            _ if rows.len() == LOOKAHEAD || ahead + rows.len() > 0 && is_code(&line) => break,
            Role::Rule if !is_under_rule => is_under_rule = true,
            Role::Row | Role::RuleOrRow(_) => {
                rows.push(Row { line, is_under_rule: std::mem::take(&mut is_under_rule) });
            }
            _ => break,
        }
    }
    rows
}

/// All the grids of a paragraph, or else the first, if a rule or a short line follows that.
fn leading_grids(rows: &[Row]) -> Reading {
    let first = || {
        (Size::MIN..rows.len().saturating_sub(Size::MIN - 1).min(TALLEST_GRID))
            .filter(|&it| {
                rows[it].is_under_rule || rows[it].text().len() + 2 < rows[1].text().len()
            })
            .map(|height| Reading::of(&rows[..height]))
            .find(|reading| reading.puzzles() > 0)
    };
    if rows.len() == LOOKAHEAD {
        // The end is out of sight, so the grids end where their width says.
        let width = Reading::of(&rows[..Size::MIN]).width.clamp(1, TALLEST_GRID);
        return first().unwrap_or_else(|| Reading::of(&rows[..LOOKAHEAD / width * width]));
    }
    let all = Reading::of(rows);
    if all.puzzles() > 0 { all } else { first().unwrap_or(all) }
}

/// Adds the next paragraph to `rows`, if that brings them nearer to a square.
fn with_next_band(rows: &mut Vec<Row>, lines: &mut Lines) -> Option<Reading> {
    let end = rows[rows.len() - 1].line.number + 1 - rows[0].line.number;
    let has_cells =
        |it: Arc<Line>| matches!(it.role(), Role::Row | Role::RuleOrRow(_) | Role::Puzzle);
    let gap = lines.from(end).take(Size::MAX).position(has_cells)?;
    let band = paragraph(lines, end + gap);
    if band.is_empty() || rows.len() + band.len() > TALLEST_GRID {
        return None;
    }
    let joined = Reading::of(&[&rows[..], &band].concat());
    let Reading { width, height, .. } = joined;
    // Two broken grids must not pass for two whole ones because their rows add up.
    let is_square = joined.is_whole && joined.entries.len() == 1;
    let is_nearer = height.abs_diff(width) <= width.abs_diff(height.saturating_sub(band.len()));
    let is_a_puzzle = band[0].line.parsed().puzzle.is_some() && rows.len() == 1;
    let belongs = is_square || is_nearer && !is_a_puzzle && !Reading::of(&band).is_whole;
    belongs.then(|| {
        rows.extend(band);
        joined
    })
}
