//! CSV data sets: a header, and then a puzzle in the same column of each record.

use std::ops::Range;

use itertools::Itertools;

use super::found::{Found, excerpt, unused};
use super::grid::TALLEST_GRID;
use super::nested::keys;
use super::text::cut::{Cells, fields};
use super::text::{Line, Lines, Role};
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
    /// Prose is a header if the record below it holds a puzzle. Its other columns get a note.
    pub fn detect(line: &Line, lines: &mut Lines, found: &mut Found) -> Option<Dataset> {
        let delimiter = ['\t', ';', ',', '|'].into_iter().find(|&it| line.text.contains(it))?;
        if line.text.split(delimiter).any(|it| it.len() > 80) || line.role() != Role::Prose {
            return None;
        }
        let header = fields(line.text.trim_start_matches('\u{FEFF}'), delimiter);
        let gap = lines.from(1).take(TALLEST_GRID).position(|it| has_data(&it.text))?;
        let (text, _) = record(lines, 1 + gap)?;
        let first = Some(fields(&text, delimiter)).filter(|it| it.len() == header.len())?;
        let one_column = || puzzle_column(&header, &first, line.options).map(|it| it..it + 1);
        let columns = cell_columns(&header).or_else(one_column)?;
        // Numbered columns after those of the cells hold the solution.
        let end = columns.end + if columns.len() > 1 { columns.len() } else { 0 };
        for name in header[..columns.start].iter().chain(header.iter().skip(end)) {
            if !(name.is_empty() || keys::names_a_description(name) || keys::names_a_solution(name))
            {
                found.remark(unused(&format!("the column {}", excerpt(name)), line.number));
            }
        }
        let name_column = header.iter().position(|name| keys::is_among(name, &keys::NAMES));
        let header = header.into_iter().map_into().collect();
        Some(Dataset { header, delimiter, columns, name_column })
    }

    /// Reads the next record if it goes with the header, and gives its number of lines.
    pub fn read(&self, line: &Line, lines: &mut Lines, found: &mut Found) -> Option<usize> {
        let (text, height) = record(lines, 0)?;
        let fields = fields(&text, self.delimiter);
        let (count, expected) = (fields.len(), self.header.len());
        let is_short_of_cells = self.columns.len() > 1 && count.abs_diff(expected) < Size::MIN;
        if count != expected && !is_short_of_cells || text.starts_with(['#', '%', '/']) {
            return None;
        } else if count != expected {
            let cause =
                format!("line {} has {count} fields where the header has {expected}", line.number);
            found.push(Err(ReadError::at(line.number, cause)));
            return Some(height);
        }
        let cells = fields[self.columns.clone()].join(",");
        let is_total = cells.len() < 16 && fields[0].to_lowercase().starts_with("total");
        if fields == self.header || is_total || !has_data(&text) {
            return Some(height);
        }
        let entries = read_embedded(&cells, line.number, line.options);
        if entries.is_empty() {
            let column = excerpt(&self.header[self.columns.start]);
            let cause = format!("line {} has no puzzle in the column {column}", line.number);
            found.push(Err(ReadError::at(line.number, cause)));
        }
        let name = self.name_column.map(|it| &fields[it]).filter(|it| !it.is_empty());
        for entry in entries {
            found.push(entry.map(|it| Puzzle { name: name.map(|it| it.to_string()), ..it }));
        }
        Some(height)
    }
}

/// Whether a line is more than an empty record, or the rule under a Markdown header.
fn has_data(text: &str) -> bool {
    text.contains(|c: char| c.is_alphanumeric() || c == '.')
}

fn has_cells(text: &str, count: usize) -> bool {
    line::tokens(text).any(|token| token.len() >= count && line::is_grid_like(token))
}

/// The record that starts `ahead` lines on, and the number of lines that its quotes take in.
fn record(lines: &mut Lines, ahead: usize) -> Option<(String, usize)> {
    let is_open = |text: &str| memchr::memchr_iter(b'"', text.as_bytes()).count() % 2 == 1;
    let first = lines.peek(ahead)?;
    let reach = if is_open(&first.text) { TALLEST_GRID } else { 0 };
    let last = lines.from(ahead + 1).take(reach).position(|it| is_open(&it.text));
    if let Some(last) = last {
        let spanned = lines.from(ahead).take(last + 2).map(|it| it.text.clone()).collect_vec();
        // A stray quote must not swallow the puzzles after it.
        if spanned.iter().filter(|text| has_cells(text, 81)).count() <= 1 {
            return Some((spanned.join("\n"), spanned.len()));
        }
    }
    Some((first.text.clone(), 1))
}

/// The first run of numbered columns, as in `id,c1,c2,…,c81,s1,…,s81`.
fn cell_columns(header: &Cells) -> Option<Range<usize>> {
    let is_numbered =
        |name: &str| name.contains(|c: char| c.is_ascii_digit()) && !name.contains('/');
    let start = header.iter().position(|name| is_numbered(name))?;
    let count = header[start..].iter().take_while(|name| is_numbered(name)).count();
    let size = Size::with_cells(count).or(Size::with_cells(count / 2))?;
    (size.cells() > Size::MAX).then_some(start..start + size.cells())
}

/// The column that is named as the puzzle's, or else the one with the most blanks.
fn puzzle_column(header: &Cells, first: &Cells, options: ReadOptions) -> Option<usize> {
    let read = |field: &str| Some(read_embedded(field, 1, options).pop()?.ok()?.grid);
    let grids = first.iter().map(|field| read(field)).collect_vec();
    let has_grid = grids.iter().any(Option::is_some);
    let columns = (0..header.len()).filter(|&column| !keys::names_a_solution(&header[column]));
    // The first record's puzzle may be broken or missing, but a number of "clues" is not it.
    let by_name = columns.clone().filter_map(|column| {
        let (field, is_missing) = (&first[column], grids[column].is_none());
        let fits = !is_missing || has_cells(field, 65) || has_grid && field.is_empty();
        fits.then_some((is_missing, keys::puzzle_rank(&header[column])?, column))
    });
    let by_content = columns.rev().filter_map(|column| {
        let grid = grids[column].as_ref().filter(|grid| !grid.is_full())?;
        Some((grid.cells().len() - grid.values().count(), column))
    });
    by_name.min().map(|it| it.2).or_else(|| by_content.max_by_key(|it| it.0).map(|it| it.1))
}
