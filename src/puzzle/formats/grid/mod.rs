//! Grids of a row to a line, whether drawn in a frame or saved from a spreadsheet.
//!
//! Blank lines stand between grids, but also between the bands of one. So paragraphs of rows are
//! joined until some way of cutting them into cells makes a square.

mod table;
mod trim;

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;

use super::common::cells::BLANKS;
use super::common::{Input, Line, Lines, Role, excerpt, square};
use super::line;
use super::program::is_code;
use crate::puzzle::entry::Entry;
use crate::puzzle::{ReadError, ReadOptions, Size};
use table::Table;
pub use trim::counts_up;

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
    fn puzzles(&self) -> usize {
        self.entries.iter().flatten().count()
    }
}

pub fn read(first: &Line, input: &mut Input) {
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
    if rows.len() < Size::MIN {
        return None;
    }
    let mut best: Option<Reading> = None;
    for table in Table::all(rows).filter(Table::is_whole) {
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
    Table::all(rows).filter(|table| table.cells().any(|cell| !cell.is_empty())).min_by_key(
        |table| {
            let width = table.width();
            let even = table.records.iter().filter(|it| it.cells.len() == width);
            Reverse((width >= Size::MIN && table.has_short_cells(), even.count()))
        },
    )
}

/// One error for one broken grid or line, so that the puzzles after it keep their places.
fn broken(rows: &[Row], input: &Input) -> Reading {
    let is_puzzle = |row: &Row| row.line.parsed().puzzle.is_some();
    let is_among_lines = input.last_line.is_some() || rows.iter().any(is_puzzle);
    let rows = if rows.len() < Size::MIN && is_among_lines { &rows[..1] } else { rows };
    let line = rows[0].line.number;
    let fault = likeliest(rows).and_then(|table| fault(&table, input.options));
    let error =
        fault.unwrap_or(ReadError::at(line, format!("line {line} is no part of a whole grid")));
    Reading { rows: rows.len(), entries: vec![Err(error)], strays: Vec::new() }
}

/// Why a table that is not whole is no puzzle.
fn fault(table: &Table, options: ReadOptions) -> Option<ReadError> {
    let (line, spacing) = (table.records[0].line, table.cut.spacing());
    if let [row] = &table.records[..] {
        let is_sign = |c: &char| !c.is_alphanumeric() && !BLANKS.contains(c) && *c != ',';
        let Some(sign) = row.cells.concat().chars().find(is_sign) else {
            return line::read_run(&row.cells, spacing, line, options).err();
        };
        let cause = format!("line {line} holds {sign:?}, which is neither a value nor a blank");
        return Some(ReadError::at(line, cause));
    }
    let is_digits = |cell: &String| cell.parse::<u64>().is_ok() && !cell.contains('0');
    let lengths = table.records.iter().map(|record| record.cells.len()).unique().count();
    if lengths > 1 + usize::from(table.records.len() == table.width())
        && table.cells().all(is_digits)
    {
        let cause = "the rows differ in length and have no blanks: write each blank as a dot";
        return Some(ReadError::at(line, cause));
    }
    let mut error = square::of_rows(&table.records, spacing, options).err()?;
    if lengths == 1 && table.cells().any(String::is_empty) {
        error.cause += " (to tell blanks from margins, write them as dots)";
    }
    Some(error)
}
