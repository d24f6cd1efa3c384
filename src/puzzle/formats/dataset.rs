//! CSV data sets: a header, and then a puzzle in the same column of each record.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;
use memchr::{memchr, memchr_iter};

use super::common::cut::fields;
use super::common::{Input, Line, Lines, Role, excerpt, keys};
use super::grid::TALLEST_GRID;
use super::{line, read_embedded};
use crate::puzzle::{Puzzle, ReadError, ReadOptions, Size};

pub struct Dataset {
    header: Vec<String>,
    delimiter: char,
    /// One column, or one for each cell.
    columns: Range<usize>,
    name_column: Option<usize>,
}

impl Dataset {
    /// Prose is a header if the record below it holds a puzzle.
    pub fn detect(line: &Line, input: &mut Input) -> Option<Dataset> {
        let occurs = |&delimiter: &u8| memchr(delimiter, line.text.as_bytes()).is_some();
        "\t;,|".bytes().filter(occurs).find_map(|it| Dataset::delimited(line, it.into(), input))
    }

    fn delimited(line: &Line, delimiter: char, input: &mut Input) -> Option<Dataset> {
        if line.text.split(delimiter).any(|it| it.len() > 80) || line.parsed().role != Role::Prose {
            return None;
        }
        let header = fields(line.text.trim_start_matches('\u{FEFF}'), delimiter);
        let below = input.lines.from(1).take_while_inclusive(|it| it.parsed().role == Role::Blank);
        let first = below.count().max(1);
        let is_ruled = input.lines.peek(first).is_some_and(|it| it.text.contains("|--"));
        let (text, _) = record(&mut input.lines, first + usize::from(is_ruled))?;
        let fields = Some(fields(&text, delimiter)).filter(|it| it.len() == header.len())?;
        let one_column = || puzzle_column(&header, &fields, input.options).map(|it| it..it + 1);
        let columns = cell_columns(&header).or_else(one_column)?;
        let name_column = header.iter().position(|name| keys::names_a_name(name));
        Some(Dataset { header, delimiter, columns, name_column })
    }

    pub fn read_header(&self, line: &Line, input: &mut Input) {
        let Dataset { header, columns, .. } = self;
        // Numbered columns after those of the cells hold the solution.
        let used = columns.start..columns.end + if columns.len() > 1 { columns.len() } else { 0 };
        for (_, name) in header.iter().enumerate().filter(|(column, _)| !used.contains(column)) {
            if !(name.is_empty() || keys::names_a_description(name) || keys::names_a_solution(name))
            {
                input.found.unused(&format!("the column {}", excerpt(name)), line.number);
            }
        }
        input.lines.consume(1);
    }

    /// The fields of the next record and its number of lines, if it goes with the header.
    pub fn next_record(&self, input: &mut Input) -> Option<(Vec<String>, usize)> {
        let (text, height) = record(&mut input.lines, 0)?;
        let is_comment = text.starts_with(['#', '%']) || text.starts_with("//");
        let fields = fields(&text, self.delimiter);
        (fields.len() == self.header.len() && !is_comment).then_some((fields, height))
    }

    pub fn read_record(&self, fields: &[String], line: usize, input: &mut Input) {
        if self.is_furniture(fields) {
            return;
        }
        let entries = read_embedded(&fields[self.columns.clone()].join(","), line, input.options);
        if entries.is_empty() {
            let column = excerpt(&self.header[self.columns.start]);
            let cause = format!("line {line} has no puzzle in the column {column}");
            input.found.push(Err(ReadError::at(line, cause)));
        }
        for entry in entries {
            let name = self.name_column.map(|it| fields[it].clone()).filter(|it| !it.is_empty());
            input.found.push(entry.map(|it| Puzzle { name, ..it }));
        }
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

/// The record that starts `ahead` lines on, and the number of lines that its quotes take in.
fn record(lines: &mut Lines, ahead: usize) -> Option<(String, usize)> {
    let is_open = |text: &str| memchr_iter(b'"', text.as_bytes()).count() % 2 == 1;
    let holds_puzzle = |text: &str| line::stretches(text).any(|it| it.len() > 80);
    let first = lines.peek(ahead)?;
    let mut text = first.text.clone();
    let reach = if is_open(&text) { TALLEST_GRID } else { 0 };
    for (next, height) in lines.from(ahead + 1).take(reach).zip(2..) {
        // A stray quote must not swallow the puzzles after it.
        if holds_puzzle(&next.text) && (!is_open(&next.text) || holds_puzzle(&first.text)) {
            break;
        }
        text = text + "\n" + &next.text;
        if is_open(&next.text) {
            return Some((text, height));
        }
    }
    text.truncate(first.text.len());
    Some((text, 1))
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
    let read = |field: &String| Some(read_embedded(field, 1, options).pop()?.ok()?.grid);
    let grids = fields.iter().map(read).collect_vec();
    let is_attempt = |column: usize| line::stretches(&fields[column]).any(|it| it.len() > 64);
    let has_grid = grids.iter().any(Option::is_some);
    let columns = (0..header.len()).filter(|&column| !keys::names_a_solution(&header[column]));
    // The first record's puzzle may be broken or missing, but a number of "clues" is not it.
    let by_name = columns.clone().filter_map(|column| {
        let (rank, is_missing) = (keys::puzzle_rank(&header[column])?, grids[column].is_none());
        let fits = !is_missing || is_attempt(column) || has_grid && fields[column].is_empty();
        fits.then_some((is_missing, rank, column))
    });
    let by_content = columns.filter_map(|column| {
        let grid = grids[column].as_ref().filter(|grid| !grid.is_full())?;
        Some((Reverse(grid.size().side()), grid.values().count(), column))
    });
    by_name.min().map(|best| best.2).or_else(|| by_content.min().map(|best| best.2))
}
