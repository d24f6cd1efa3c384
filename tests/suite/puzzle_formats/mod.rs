//! The puzzle reader, on each kind of file that people keep.

mod cells;
mod documents;
mod files;
mod grids;
mod lines;
mod programs;
mod sheets;

use gridlog::puzzle::{Puzzle, ReadError, ReadOptions, Reader};
use itertools::Itertools;

const FIRST: &str =
    "..3..56.2.4..9...5.2.7...8.2...79...39..2......8...219..7...8.6...51.4..53.64.97.";
const SOLVED: &str =
    "173485692846291735925763184254179368391826547768354219417932856689517423532648971";
const SECOND: &str =
    "..3.4..9..8.6.3......5...4.5..91.3.7...2.7...2.7.86..5.3...5......7.1.5..5..6.4..";
/// A puzzle whose middle row is empty.
const HOLLOW: &str =
    "..3..56.2.4..9...5.2.7...8.2...79..............8...219..7...8.6...51.4..53.64.97.";

fn read_with(bytes: &[u8], options: ReadOptions) -> Vec<Result<Puzzle, ReadError>> {
    Reader::new(bytes, options).collect()
}

/// Each puzzle on one line, or its error.
fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    let show = |entry: Result<Puzzle, ReadError>| match entry {
        Ok(puzzle) => puzzle.grid.to_line(),
        Err(error) => error.to_string(),
    };
    let entries = read_with(text.as_ref(), ReadOptions::default());
    entries.into_iter().map(show).collect()
}

fn only(text: &str) -> Puzzle {
    let entries = read_with(text.as_bytes(), ReadOptions::default());
    entries.into_iter().exactly_one().unwrap().unwrap()
}

#[track_caller]
fn assert_reads(text: &str, expected: &[&str]) {
    assert_eq!(read(text), expected, "in\n{text}");
}

/// A 9×9 drawn by a pattern in which `%` is the next cell and `@` the row's number.
fn draw(puzzle: &str, blank: &str, pattern: &str) -> Vec<String> {
    let mut cells = puzzle.chars();
    let mut fill = |number: usize, sign: char| match sign {
        '%' => cells.next().unwrap().to_string().replace('.', blank),
        '@' => number.to_string(),
        _ => sign.to_string(),
    };
    (1..=9).map(|number| pattern.chars().map(|sign| fill(number, sign)).collect()).collect()
}

fn plain(puzzle: &str) -> String {
    draw(puzzle, ".", "%%%%%%%%%").join("\n")
}

fn banded(rows: &[String], rule: &str) -> String {
    let mut bands = rows.chunks(3).map(|band| band.join("\n"));
    bands.join(&format!("\n{rule}\n"))
}

fn json_rows(puzzle: &str, blank: &str) -> String {
    format!("[{}]", draw(puzzle, blank, "[%,%,%,%,%,%,%,%,%]").join(",\n"))
}

/// A 16×16 with every third cell given, in `symbols`.
fn sixteen(symbols: &str, blank: char) -> String {
    let cell = |row: usize, column: usize| match (row + column) % 3 {
        0 => symbols.as_bytes()[(row * 4 + row / 4 + column) % 16].into(),
        _ => blank,
    };
    let row = |row| (0..16).map(|column| cell(row, column)).collect::<String>();
    (0..16).map(row).join("\n")
}

/// The note of the one puzzle in `text`, which must be `FIRST`.
#[track_caller]
fn note(text: &str) -> String {
    let puzzle = only(text);
    assert_eq!(puzzle.grid.to_line(), FIRST);
    puzzle.note.unwrap_or_default()
}
