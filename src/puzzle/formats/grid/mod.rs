//! Grids of a row to a line, whether drawn in a frame or saved from a spreadsheet.
//!
//! Rules and blank lines stand between grids, but also between the bands of one. So the block of
//! rows grows from one such place to the next, until it makes a square.

mod margins;
mod records;
mod table;

use std::sync::Arc;

use itertools::Itertools;

use super::Reader;
use super::brackets::is_code;
use super::found::{excerpt, unused};
use super::text::row::DELIMITERS;
use super::text::{Line, Lines, Role};
use crate::puzzle::Size;
use table::Reading;

/// The most lines that one grid takes: keypads of six lines each, and rules between them.
pub const TALLEST_GRID: usize = Size::MAX * 7 + 2;
/// The most lines to look at. A missing row is noticed only by counting the rows after it.
const LOOKAHEAD: usize = 1000;

pub fn read(first: &Line, Reader { lines, found, .. }: &mut Reader) -> Option<usize> {
    let mut block = is_row(first).then(|| paragraph(lines, 0))?;
    let gap = first_gap(&block).inspect(|&gap| block.truncate(gap));
    // Dashes that belong to no grid underline a title, or part two puzzles.
    let skipped = (!block.iter().any(|line| line.is_filled())).then_some(block.len().max(1));
    let Some(reading) = likeliest(block, lines) else { return skipped };
    let height = reading.lines.end - first.number;
    let block = lines.from(0).take(height).collect_vec();
    // A row that stands alone, or above the grid, is left to the next format.
    let above = &block[..reading.lines.start - first.number];
    if reading.height == 1 || above.iter().any(|line| line.is_filled()) {
        return None;
    }
    for entry in reading.entries {
        found.push_titled(entry, height);
    }
    for line in block.iter().filter(|it| reading.is_whole && it.role() == Role::Prose) {
        found.remark(unused(&excerpt(line.text.trim()), line.number));
    }
    Some(height + usize::from(gap == Some(height)))
}

/// Where square sheets follow each other, one empty record stands between each two.
fn first_gap(block: &[Arc<Line>]) -> Option<usize> {
    let width = block.first()?.plain().split(DELIMITERS).count();
    let mut gaps = block.iter().skip(width).step_by(width + 1);
    let are_sheets = width >= Size::MIN && block.len() > 2 * width;
    (are_sheets && gaps.all(|line| line.role() == Role::Row && !line.has_data())).then_some(width)
}

fn is_row(line: &Line) -> bool {
    matches!(line.role(), Role::Row | Role::RuleOrRow(_))
}

/// The first grid that ends within a paragraph, or else all of it and the bands that belong to it.
fn likeliest(mut block: Vec<Arc<Line>>, lines: &mut Lines) -> Option<Reading> {
    let has_puzzle = |reading: &Reading| reading.puzzles() > 0;
    let keypads = Reading::of_keypads(&block).filter(has_puzzle);
    if let Some(reading) = keypads.or_else(|| beginnings(&block).find(has_puzzle)) {
        return Some(reading);
    }
    let misfit = |it: &Reading| it.height.abs_diff(it.width);
    let mut best = Reading::of(&block)?;
    while !best.is_whole
        && let Some(band) = next_band(lines, block.len())
    {
        block.extend(band);
        let is_nearer = |it: &Reading| it.height < it.width || misfit(it) <= misfit(&best);
        // Two broken grids must not pass for two whole ones because their rows add up.
        match Reading::of(&block).filter(|it| it.entries.len() == 1 && is_nearer(it)) {
            Some(joined) => best = joined,
            None => break,
        }
    }
    Some(best)
}

/// A block read up to each rule or empty record that has room for another grid below it.
fn beginnings(block: &[Arc<Line>]) -> impl Iterator<Item = Reading> {
    let filled = block.iter().positions(|line| line.is_filled()).collect_vec();
    let ends = filled.windows(Size::MIN + 1).filter(|it| it[0] + 1 < it[1] && it[1] < TALLEST_GRID);
    let readings = ends.map(|it| it[1]).collect_vec().into_iter().map(|end| &block[..end]);
    readings.filter_map(Reading::of).take_while_inclusive(|it| it.height < it.width)
}

/// The rows and rules from `ahead` lines on.
fn paragraph(lines: &mut Lines, ahead: usize) -> Vec<Arc<Line>> {
    let belongs = |line: &Arc<Line>| line.role() == Role::Rule || is_row(line) && !is_code(line);
    lines.from(ahead).take(LOOKAHEAD).take_while(belongs).collect()
}

/// The lines up to the end of the next paragraph, unless that is a grid by itself.
fn next_band(lines: &mut Lines, ahead: usize) -> Option<Vec<Arc<Line>>> {
    let is_gap = |it: &Arc<Line>| !is_row(it) && it.role() != Role::Puzzle && !is_code(it);
    let gap = lines.from(ahead).take(Size::MAX).take_while(is_gap).collect_vec();
    let band = paragraph(lines, ahead + gap.len());
    let is_band = (1..TALLEST_GRID.saturating_sub(ahead)).contains(&band.len())
        && Reading::of(&band).is_none_or(|it| !it.is_whole);
    is_band.then(|| [gap, band].concat())
}
