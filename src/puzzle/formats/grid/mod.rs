//! Grids of a row to a line, whether drawn in a frame or saved from a spreadsheet.
//!
//! Blank lines stand between grids, but also between the bands of one. So paragraphs of rows are
//! joined until some way of cutting them into cells makes a square.

mod cut;
mod sheet;
mod table;

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;

use super::common::cells::{self, BLANKS};
use super::common::excerpt;
use super::common::input::Input;
use super::common::lines::{Line, Lines};
use super::common::role::Role;
use super::line;
use super::program::is_code;
use crate::puzzle::entry::Entry;
use crate::puzzle::{ReadError, ReadOptions, Size};
use cut::Cut;
pub use cut::{fields, raw_fields};
use table::Table;
pub use table::{commonest, counts_up, wrong_shape};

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
        if let Role::RuleOrRow(fill) = self.line.parsed().role { Some(fill) } else { None }
    }
}

/// What some rows were read as.
struct Reading {
    rows: usize,
    entries: Vec<Entry>,
    /// The lines in and around the grids that were left out.
    strays: Vec<usize>,
}

impl Reading {
    fn error(rows: usize, error: ReadError) -> Reading {
        Reading { rows, entries: vec![Err(error)], strays: Vec::new() }
    }

    fn puzzles(&self) -> usize {
        self.entries.iter().flatten().count()
    }
}

pub fn read(first: &Line, input: &mut Input) -> bool {
    if !matches!(first.parsed().role, Role::Row | Role::RuleOrRow(_)) {
        return false;
    }
    let options = input.options;
    let mut rows = paragraph(&mut input.lines, 0);
    let reading = match leading_grids(&rows, options) {
        Some(reading) => reading,
        // Dashes that belong to no grid underline a title, or part two puzzles.
        None if rows.iter().all(|row| row.rule_fill().is_some()) || likeliest(&rows).is_none() => {
            Reading { rows: rows.len(), entries: Vec::new(), strays: Vec::new() }
        }
        None => with_later_bands(&mut rows, input).unwrap_or_else(|| broken(&rows, input)),
    };
    let height = rows[reading.rows - 1].line.number + 1 - first.number;
    for entry in reading.entries {
        input.emit(entry, (reading.rows == 1).then_some(first.number));
    }
    for line in input.lines.from(0).take(height).filter(|it| reading.strays.contains(&it.number)) {
        input.found.unused(&excerpt(line.text.trim()), line.number);
    }
    input.lines.consume(height);
    true
}

/// The rows from `ahead` lines on, up to a blank line, prose, or the end of their frame.
fn paragraph(lines: &mut Lines, ahead: usize) -> Vec<Row> {
    let (mut rows, mut is_under_rule) = (Vec::new(), false);
    for line in lines.from(ahead) {
        match line.parsed().role {
            _ if rows.len() == LOOKAHEAD || ahead + rows.len() > 0 && is_code(&line.text) => break,
            Role::Rule if !is_under_rule => is_under_rule = true,
            Role::Row | Role::RuleOrRow(_) => {
                rows.push(Row { line, is_under_rule: std::mem::take(&mut is_under_rule) });
            }
            _ => break,
        }
    }
    rows
}

/// All the grids of a paragraph, or else the first, if a frame divides it from the next.
fn leading_grids(rows: &[Row], options: ReadOptions) -> Option<Reading> {
    let sound = |height: usize| grids(rows.get(..height)?, options).filter(|it| it.puzzles() > 0);
    let mut borders = (Size::MIN..rows.len().saturating_sub(Size::MIN - 1).min(TALLEST_GRID))
        .filter(|&it| rows[it].is_under_rule || rows[it].text().len() + 2 < rows[1].text().len());
    if rows.len() == LOOKAHEAD {
        // The end is out of sight, so a grid ends where its width says.
        let width = likeliest(&rows[..Size::MIN]).map_or(1, |it| it.width().clamp(1, TALLEST_GRID));
        let first = borders.take(Size::MAX + 1).chain(width..=width * 2).find_map(sound);
        return first.or_else(|| grids(&rows[..width], options));
    }
    let all = grids(rows, options);
    let is_sound = all.as_ref().is_some_and(|it| it.puzzles() > 0);
    if is_sound { all } else { borders.find_map(sound).or(all) }
}

/// Adds the paragraphs below to `rows`, for as long as that brings them nearer to a square.
fn with_later_bands(rows: &mut Vec<Row>, input: &mut Input) -> Option<Reading> {
    let (start, mut prose) = (rows[0].line.number, Vec::new());
    loop {
        let mut ahead = rows[rows.len() - 1].line.number + 1 - start;
        for line in input.lines.from(ahead).take(Size::MAX) {
            match line.parsed().role {
                Role::Row | Role::RuleOrRow(_) | Role::Puzzle => break,
                Role::Prose => prose.push(line.number),
                _ => {}
            }
            ahead += 1;
        }
        let band = paragraph(&mut input.lines, ahead);
        if band.is_empty() || rows.len() + band.len() > TALLEST_GRID {
            return None;
        }
        let joined = [&rows[..], &band].concat();
        // Two broken grids must not pass for two whole ones because their rows add up.
        if let Some(mut reading) = grids(&joined, input.options).filter(|it| it.entries.len() == 1)
        {
            *rows = joined;
            reading.strays.extend(prose);
            return Some(reading);
        }
        let table = likeliest(&joined)?;
        let (width, height) = (table.width(), table.records.len());
        let is_nearer = height.abs_diff(width) <= width.abs_diff(height.saturating_sub(band.len()));
        let is_a_puzzle = band[0].line.parsed().puzzle.is_some() && rows.len() == 1;
        if !is_nearer || is_a_puzzle || grids(&band, input.options).is_some() {
            return None;
        }
        *rows = joined;
    }
}

/// The grids in these rows, by the cut that reads the most of them, if any finds their shape.
fn grids(rows: &[Row], options: ReadOptions) -> Option<Reading> {
    let mut best: Option<Reading> = None;
    let cuts = Cut::ALL.into_iter().filter(|_| rows.len() >= Size::MIN);
    for table in cuts.filter_map(|cut| Table::cut(rows, cut)).filter(Table::is_whole) {
        let (entries, strays) = (table.read(options), table.strays.clone());
        let reading = Reading { rows: rows.len(), entries, strays };
        if reading.puzzles() == reading.entries.len() {
            return Some(reading);
        }
        // Groups such as `..3. .5..` make a small square by chance.
        let is_plausible = reading.puzzles() > 0 || table.has_short_cells();
        if is_plausible && best.as_ref().is_none_or(|it| it.puzzles() < reading.puzzles()) {
            best = Some(reading);
        }
    }
    best
}

/// The table that looks most like a grid, unless the rows hold nothing at all.
fn likeliest(rows: &[Row]) -> Option<Table> {
    let tables = Cut::ALL.into_iter().filter_map(|cut| Table::cut(rows, cut));
    tables.filter(|table| table.cells().any(|cell| !cell.is_empty())).min_by_key(|table| {
        let width = table.width();
        let even = table.records.iter().filter(|it| it.cells.len() == width);
        Reverse((width >= Size::MIN && table.has_short_cells(), even.count()))
    })
}

/// One error for one broken grid or line, so that the puzzles after it keep their places.
fn broken(rows: &[Row], input: &Input) -> Reading {
    let is_puzzle = |row: &Row| row.line.parsed().puzzle.is_some();
    let is_among_lines = input.last_line.is_some() || rows.iter().any(is_puzzle);
    let rows = if rows.len() < Size::MIN && is_among_lines { &rows[..1] } else { rows };
    let line = rows[0].line.number;
    let error = match likeliest(rows) {
        Some(table) if table.records.len() > 1 => table.fault(),
        Some(table) => broken_line(&table, line, input.options),
        None => ReadError::at(line, format!("line {line} has no cells")),
    };
    Reading::error(rows.len(), error)
}

fn broken_line(table: &Table, line: usize, options: ReadOptions) -> ReadError {
    let is_stray = |c: &char| !c.is_alphanumeric() && !BLANKS.contains(c) && *c != ',';
    let cause = match table.cells().flat_map(|cell| cell.chars()).find(is_stray) {
        Some(sign) => format!("line {line} holds {sign:?}, which is neither a value nor a blank"),
        None => {
            let cells = table.cells().collect_vec();
            match cells::interpret(&cells, table.cut.spacing(), options, |_| line) {
                Err(error) => return line::of_line(error),
                Ok(_) => format!("line {line} is one row of a grid, with no others"),
            }
        }
    };
    ReadError::at(line, cause)
}
