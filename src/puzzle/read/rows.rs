//! Gathers rows into grids.
//!
//! Blank lines stand between grids, but also between the bands of one. So the rows are offered
//! a paragraph at a time to each way of cutting them, until they make a square.

use std::cmp::Reverse;

use itertools::Itertools;

use super::classify::BLANKS;
use super::cut::{Cut, Gap, Record, Row};
use super::one_line::{self, Fault};
use super::table::Table;
use super::{Entry, Puzzle, ReadError, ReadOptions, symbols};
use crate::puzzle::Size;

/// The most lines that one grid takes: keypads of six lines each, and rules between them.
pub const TALLEST_GRID: usize = Size::MAX * 7 + 2;

/// What was made of the first rows.
pub struct Taken {
    pub rows: usize,
    pub entries: Vec<Entry>,
}

impl Taken {
    fn one(rows: usize, entry: Entry) -> Taken {
        let entries = vec![entry];
        Taken { rows, entries }
    }
}

/// Takes at least one row. `among_lines` says that the last puzzle stood on one line.
pub fn take(rows: &[Row], among_lines: bool, options: ReadOptions) -> Taken {
    let is_sound = |taken: &Taken| taken.entries.iter().any(Result::is_ok);
    let as_grids = || match grids(rows, options) {
        Some(taken) if is_sound(&taken) => Some(taken),
        flawed => first_of_stack(rows, options).or(flawed),
    };
    small_puzzle(rows, options)
        .or_else(as_grids)
        .unwrap_or_else(|| broken(rows, among_lines, options))
}

/// The grid that these rows make, if they are just one and nothing is wrong with it.
pub fn whole_grid(rows: &[Row], options: ReadOptions) -> Option<Puzzle> {
    if rows.len() > TALLEST_GRID || small_puzzle(rows, options).is_some() {
        return None;
    }
    let entries = read_all(rows, options)?;
    entries.into_iter().exactly_one().ok()?.ok()
}

/// Where each paragraph ends. Given prose as a `limit`, they stop at the first prose.
fn paragraph_ends(rows: &[Row], limit: Option<Gap>) -> impl Iterator<Item = usize> {
    let stop = (1..rows.len()).find(|&index| Some(rows[index].gap) == limit);
    let stop = stop.unwrap_or(rows.len());
    let is_end = move |&index: &usize| index == stop || rows[index].gap >= Gap::Space;
    (1..=stop).filter(is_end)
}

/// A 4×4 or a 6×6 on one line, which looks just like a row of a 16×16 or a 36×36.
fn small_puzzle(rows: &[Row], options: ReadOptions) -> Option<Taken> {
    let first = small(&rows[0], options)?;
    let (line, size) = (rows[0].line, first.grid.size());
    let width = size.cells();
    let window = &rows[..rows.len().min(width)];
    let is_framed = window.iter().any(|row| row.gap == Gap::Rule);
    if options.size.is_none() && (is_framed || !repeats_a_value(&first)) {
        let (puzzles, others): (Vec<_>, Vec<_>) =
            (window.iter()).map(|row| small(row, options).ok_or(row)).partition_result();
        let repeating = puzzles.iter().filter(|it| repeats_a_value(it)).count();
        let is_wide = |row: &&&Row| row.text.len() >= width;
        let is_tall = window.len() * 2 > width;
        if is_tall
            && (is_framed && repeating == 0 || others.iter().filter(is_wide).count() > repeating)
        {
            return None;
        }
        if puzzles.len() == width && repeating == 0 {
            let cause = format!(
                "these may be {width} puzzles of {size} or one of {width}×{width}: \
                 give --size {} or --size {width}",
                size.side()
            );
            return Some(Taken::one(width, Err(ReadError::at(line, cause))));
        }
    }
    Some(Taken::one(1, Ok(Puzzle { line, ..first })))
}

fn small(row: &Row, options: ReadOptions) -> Option<Puzzle> {
    let is_long_enough = row.text.len() >= 15 && row.rule_fill.is_none();
    is_long_enough.then(|| one_line::read(&row.text, options)?.ok())?
}

/// No row of a larger grid would.
fn repeats_a_value(puzzle: &Puzzle) -> bool {
    !puzzle.grid.values().map(|(_, value)| value).all_unique()
}

fn grids(rows: &[Row], options: ReadOptions) -> Option<Taken> {
    for (index, end) in paragraph_ends(rows, Some(Gap::Prose)).enumerate() {
        let is_one_paragraph = index == 0;
        if end > TALLEST_GRID && !is_one_paragraph {
            break;
        }
        // Two broken grids must not pass for two whole ones because their rows add up.
        match read_all(&rows[..end], options) {
            Some(entries) if is_one_paragraph || entries.len() == 1 => {
                return Some(Taken { rows: end, entries });
            }
            _ => {}
        }
    }
    None
}

/// A grid that only its frame, or the next one's number, divides from the one below.
fn first_of_stack(rows: &[Row], options: ReadOptions) -> Option<Taken> {
    let end = paragraph_ends(rows, None).next()?;
    let heights = Size::MIN..end.saturating_sub(Size::MIN - 1).min(TALLEST_GRID);
    let is_border = |row: &Row| row.gap == Gap::Rule || row.text.len() + 2 < rows[1].text.len();
    let mut framed = heights.filter(|&height| is_border(&rows[height]));
    framed.find_map(|height| Some(Taken::one(height, Ok(whole_grid(&rows[..height], options)?))))
}

/// The grids in these rows, by the cut that reads the most of them, if any finds their shape.
fn read_all(rows: &[Row], options: ReadOptions) -> Option<Vec<Entry>> {
    if rows.len() < Size::MIN {
        return None;
    }
    let successes = |entries: &[Entry]| entries.iter().filter(|entry| entry.is_ok()).count();
    let mut best: Option<Vec<Entry>> = None;
    for cut in Cut::ALL {
        let Some(table) = Table::cut(rows, cut).filter(Table::is_whole) else {
            continue;
        };
        let squares = table.records.chunks(table.width());
        let entries = squares.map(|it| square(it, cut, options)).collect_vec();
        if successes(&entries) == entries.len() {
            return Some(entries);
        }
        // Groups such as `..3. .5..` make a small square by chance.
        let is_plausible = successes(&entries) > 0 || has_short_cells(&table);
        if is_plausible && best.as_ref().is_none_or(|it| successes(it) < successes(&entries)) {
            best = Some(entries);
        }
    }
    best
}

/// Whether most cells are single values, blanks or pencil marks, rather than groups of cells.
fn has_short_cells(table: &Table) -> bool {
    let cells = table.records.iter().flat_map(|record| &record.cells);
    let (short, long): (Vec<_>, Vec<_>) = cells.partition(|cell| cell.len() <= 2);
    short.len() * 3 > long.len()
}

fn square(records: &[Record], cut: Cut, options: ReadOptions) -> Entry {
    if let Some(error) = uneven_row(records, records.len()) {
        return Err(error);
    }
    let cells = records.iter().flat_map(|it| &it.cells).collect_vec();
    let line = records[0].line;
    match symbols::interpret(&cells, cut.spacing(), options) {
        Ok(puzzle) => Ok(Puzzle { line, ..puzzle }),
        Err(flaw) => Err(ReadError::at(records[flaw.row].line, flaw.cause)),
    }
}

fn uneven_row(records: &[Record], width: usize) -> Option<ReadError> {
    let Record { line, cells } = records.iter().find(|it| it.cells.len() != width)?;
    let cause =
        format!("line {line} has {} where the others have {width}", super::cell_count(cells.len()));
    Some(ReadError::at(*line, cause))
}

/// Takes the rows of one broken grid or line, so that the puzzles after it keep their places.
fn broken(rows: &[Row], among_lines: bool, options: ReadOptions) -> Taken {
    let is_puzzle = |row: &Row| small(row, options).is_some_and(|it| repeats_a_value(&it));
    let next_puzzle = (1..rows.len().min(Size::MIN)).find(|&index| is_puzzle(&rows[index]));
    let rows = &rows[..next_puzzle.unwrap_or(rows.len())];
    let first_end = paragraph_ends(rows, None).next().unwrap_or(rows.len());
    // Dashes that belong to no grid underline a title or part two puzzles, unless they are one.
    let is_rule = |row: &Row| row.rule_fill.is_some() && row.text.len() != Size::CLASSIC.cells();
    let paragraph = Some(&rows[..first_end]).filter(|it| !it.iter().all(is_rule));
    let Some((cut, table)) = paragraph.and_then(likeliest) else {
        let (rows, entries) = (first_end, Vec::new());
        return Taken { rows, entries };
    };
    let (line, width) = (table.records[0].line, table.width());
    if rows.len() == 1 || (first_end < Size::MIN && (among_lines || next_puzzle.is_some())) {
        return broken_line(&rows[0], cut, options);
    }

    // A paragraph that is a grid by itself is no part of this one.
    let ends = paragraph_ends(rows, None).take(TALLEST_GRID).collect_vec();
    let is_sound = |start: usize, end: usize| read_all(&rows[start..end], options).is_some();
    let spoilt = ends.iter().tuple_windows();
    let later = spoilt.take_while(|&(&start, &end)| start < width && !is_sound(start, end));
    let choices = [first_end].into_iter().chain(later.map(|(_, &end)| end));
    let end = choices.min_by_key(|end| end.abs_diff(width)).unwrap_or(first_end);
    let table = Table::cut(&rows[..end], cut).unwrap_or(table);
    let height = table.records.len();
    if height == 1 {
        return broken_line(&rows[0], cut, options);
    }
    if has_lost_its_blanks(&table) {
        let cause = "the rows differ in length and have no blanks: write each blank as a dot";
        return Taken::one(end, Err(ReadError::at(line, cause)));
    }
    let error = uneven_row(&table.records, width).unwrap_or_else(|| match Size::new(width) {
        Err(error) if height == width => ReadError::at(line, error.to_string()),
        _ => ReadError::at(line, format!("the grid has {height} rows of {width} cells")),
    });
    Taken::one(end, Err(error))
}

/// Whether the blanks were spaces, or a sign that is taken for part of the frame.
fn has_lost_its_blanks(table: &Table) -> bool {
    let is_digits =
        |cell: &String| !cell.is_empty() && cell.chars().all(|c| matches!(c, '1'..='9'));
    let lengths = table.records.iter().map(|record| record.cells.len());
    lengths.unique().count() > 2 && table.records.iter().flat_map(|it| &it.cells).all(is_digits)
}

fn broken_line(row: &Row, cut: Cut, options: ReadOptions) -> Taken {
    let table = Table::cut(std::slice::from_ref(row), cut);
    let Some(record) = table.and_then(|table| table.records.into_iter().next()) else {
        let (rows, entries) = (1, Vec::new());
        return Taken { rows, entries };
    };
    let is_stray = |c: &char| !c.is_alphanumeric() && !BLANKS.contains(c) && *c != ',';
    let stray = record.cells.iter().flat_map(|cell| cell.chars()).find(is_stray);
    if let Some(sign) = stray {
        let cause =
            format!("line {} holds {sign:?}, which is neither a value nor a blank", row.line);
        return Taken::one(1, Err(ReadError::at(row.line, cause)));
    }
    let fault = match symbols::interpret(&record.cells, cut.spacing(), options) {
        Err(flaw) if Size::with_cells(record.cells.len()).is_some() => Fault::Other(flaw.cause),
        _ => Fault::CellCount(record.cells.len()),
    };
    let cause = fault.describe(&format!("line {}", row.line));
    Taken::one(1, Err(ReadError::at(row.line, cause)))
}

/// The cut under which the rows look most like a grid, unless they hold nothing at all.
fn likeliest(rows: &[Row]) -> Option<(Cut, Table)> {
    let is_filled = |record: &Record| record.cells.iter().any(|cell| !cell.is_empty());
    let tables = (Cut::ALL.into_iter())
        .filter_map(|cut| Some((cut, Table::cut(rows, cut)?)))
        .filter(|(_, table)| table.records.iter().any(is_filled));
    tables.min_by_key(|(_, table)| {
        let width = table.width();
        let even = table.records.iter().filter(|it| it.cells.len() == width);
        Reverse((width >= Size::MIN && has_short_cells(table), even.count()))
    })
}

/// The start of a long run of rows, cut off where a grid ends if they follow each other closely.
pub fn leading_grids(rows: &[Row], options: ReadOptions) -> &[Row] {
    let has_gaps = rows.iter().skip(1).any(|row| row.gap >= Gap::Space);
    if has_gaps || small(&rows[0], options).is_some() {
        return rows;
    }
    let width = likeliest(&rows[..Size::MIN]).map_or(1, |(_, table)| table.width());
    let mut heights = (width..=width * 2).take_while(|&height| height <= rows.len());
    let height = heights.find(|&height| whole_grid(&rows[..height], options).is_some());
    &rows[..height.unwrap_or(width).clamp(1, rows.len())]
}
