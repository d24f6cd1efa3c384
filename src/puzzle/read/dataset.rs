//! Reads CSV data sets: a header, and then a puzzle in the same column of each record.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use super::classify::{self, DELIMITERS, Kind};
use super::cut::raw_fields;
use super::lines::{Line, Lines};
use super::{Entry, Puzzle, ReadError, ReadOptions, one_line, rows, text, tree};
use crate::puzzle::Size;

pub struct Dataset {
    header: Vec<String>,
    delimiter: char,
    /// One column, or one for each cell.
    columns: Range<usize>,
    name_column: Option<usize>,
}

impl Dataset {
    /// The data set that `header` begins, if `line` starts a record of it that holds a puzzle.
    pub fn recognise(
        header: &str,
        line: &Line,
        lines: &mut Lines,
        options: ReadOptions,
    ) -> Option<Dataset> {
        let mut delimiters = DELIMITERS.into_iter().chain(['|']);
        delimiters.find_map(|delimiter| {
            if !header.contains(delimiter) || !line.text.contains(delimiter) {
                return None;
            }
            let header = raw_fields(header, delimiter);
            let fields = raw_fields(&record(line, lines).0, delimiter);
            if fields.len() != header.len() {
                return None;
            }
            let one_column = || puzzle_column(&header, &fields, options).map(|it| it..it + 1);
            Some(Dataset {
                columns: cell_columns(&header).or_else(one_column)?,
                name_column: header.iter().position(|it| tree::names_a_name(it)),
                header,
                delimiter,
            })
        })
    }

    /// The puzzle in the record that starts at `line`, or nothing if it is no record of this set.
    pub fn read(&self, line: &Line, lines: &mut Lines, options: ReadOptions) -> Option<Vec<Entry>> {
        let (text, further_lines) = record(line, lines);
        let fields = raw_fields(&text, self.delimiter);
        let is_comment = || classify::kind(&text) == Kind::Comment;
        if fields.len() != self.header.len() || text.starts_with(['#', '%', '/']) && is_comment() {
            return None;
        }
        lines.take(further_lines).for_each(drop);
        if self.is_furniture(&fields) {
            return Some(Vec::new());
        }
        let number = line.number;
        let name = self.name_column.map(|column| fields[column].clone());
        let entry = match read_field(&fields[self.columns.clone()].join(","), options) {
            Some(Ok(puzzle)) => {
                Ok(Puzzle { line: number, name: name.filter(|name| !name.is_empty()), ..puzzle })
            }
            Some(Err(fault)) => Err(fault.describe(&format!("line {number}"))),
            None => {
                let column = super::excerpt(&self.header[self.columns.start]);
                Err(format!("line {number} has no puzzle in the column {column}"))
            }
        };
        Some(vec![entry.map_err(|cause| ReadError::at(number, cause))])
    }

    /// The header again, a row of totals, an empty row, or the rule under a Markdown header.
    fn is_furniture(&self, fields: &[String]) -> bool {
        let is_rule = |field: &String| field.chars().all(|c| matches!(c, '-' | ':'));
        let is_total = || fields[0].to_lowercase().starts_with("total");
        fields == self.header
            || fields.iter().all(is_rule)
            || fields[self.columns.start].len() < 16 && is_total()
    }
}

/// The record that starts at `line`, and the number of further lines that its quotes take in.
fn record(line: &Line, lines: &mut Lines) -> (String, usize) {
    let is_odd = |text: &str| !text.matches('"').count().is_multiple_of(2);
    let mut text = line.text.clone();
    if is_odd(&text) {
        for ahead in 0..rows::TALLEST_GRID {
            // A stray quote must not swallow the puzzles after it.
            let holds_puzzle =
                |it: &&Line| one_line::stretches(&it.text).iter().any(|it| it.len() > 80);
            let Some(next) = lines.peek(ahead) else { break };
            if holds_puzzle(&next) && (!is_odd(&next.text) || holds_puzzle(&line)) {
                break;
            }
            text = text + "\n" + &next.text;
            if is_odd(&next.text) {
                return (text, ahead + 1);
            }
        }
    }
    (line.text.clone(), 0)
}

/// The puzzle in a field, be it on one line or a grid of several.
pub fn read_field(field: &str, options: ReadOptions) -> Option<Result<Puzzle, one_line::Fault>> {
    let is_plain = options.size.is_none() && options.symbols.is_none();
    if let Some(grid) = one_line::read_classic(field).filter(|_| is_plain) {
        return Some(Ok(Puzzle::new(grid)));
    }
    let entry = text::read_embedded(field, options).into_iter().next()?;
    Some(entry.map_err(|error| {
        let cause = error.cause.replacen("line 1 has", "the puzzle has", 1);
        one_line::Fault::Other(cause)
    }))
}

/// The first run of numbered columns, as in `id,c1,c2,…,c81,s1,…,s81`.
fn cell_columns(header: &[String]) -> Option<Range<usize>> {
    let is_numbered = |name: &&String| name.contains(|c: char| c.is_ascii_digit());
    let start = header.iter().position(|name| is_numbered(&name))?;
    let count = header[start..].iter().take_while(is_numbered).count();
    let size = Size::with_cells(count).or(Size::with_cells(count / 2))?;
    (size.cells() > Size::MAX).then_some(start..start + size.cells())
}

/// The column that is named as the puzzle's, or else the one with the fewest givens.
fn puzzle_column(header: &[String], fields: &[String], options: ReadOptions) -> Option<usize> {
    let read = |field: &String| Some(read_field(field, options)?.ok()?.grid);
    let grids = fields.iter().map(read).collect_vec();
    if grids.iter().all(Option::is_none) {
        return None;
    }
    let columns = (0..header.len()).filter(|&column| !tree::names_a_solution(&header[column]));

    // The first record's puzzle may be missing, but a column of numbers called "clues" is not it.
    let by_name = columns.clone().filter_map(|column| {
        let rank = tree::puzzle_key_rank(&header[column])?;
        let is_missing = grids[column].is_none();
        (!is_missing || fields[column].is_empty()).then_some(((is_missing, rank), column))
    });
    let by_content = columns.filter_map(|column| {
        let grid = grids[column].as_ref().filter(|grid| !grid.is_full())?;
        Some(((Reverse(grid.size().side()), grid.values().count()), column))
    });
    (by_name.min().map(|best| best.1)).or_else(|| by_content.min().map(|best| best.1))
}
