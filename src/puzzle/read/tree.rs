//! Finds the puzzles in nested data, whether it came from JSON, XML or a program's lists.

use itertools::Itertools;
use serde_json::{Map, Value};

use super::dataset::read_field;
use super::symbols::{self, Spacing};
use super::triples::{self, Triple};
use super::{Puzzle, ReadOptions, excerpt, text};
use crate::puzzle::Size;

/// The keys and column names under which puzzles are kept, the likeliest first.
const PUZZLE_KEYS: [&str; 16] = [
    "puzzle", "quiz", "quizzes", "question", "givens", "mission", "problem", "initial", "unsolved",
    "clues", "grid", "board", "sudoku", "rows", "cells", "data",
];

pub fn puzzle_key_rank(key: &str) -> Option<usize> {
    let key = key.trim_start_matches('\u{FEFF}').to_lowercase();
    PUZZLE_KEYS.iter().position(|&known| known == key)
}

pub fn names_a_solution(key: &str) -> bool {
    let key = key.to_lowercase().replace("unsolved", "");
    let stems = ["solution", "solved", "answer", "lösung", "soluci", "soluz"];
    stems.iter().any(|stem| key.contains(stem))
}

pub fn names_a_name(key: &str) -> bool {
    ["name", "title", "id"].contains(&key.to_lowercase().as_str())
}

pub type Found = Result<Puzzle, String>;

/// The puzzles in `value`, in order. The parsers bound its depth, and so this recursion.
pub fn find(value: &Value, options: ReadOptions) -> Vec<Found> {
    match value {
        Value::String(text) => in_string(text, options).into_iter().collect(),
        Value::Array(items) => in_array(items, options),
        Value::Object(members) => in_object(members, options),
        _ => Vec::new(),
    }
}

/// Dates, ids and prose are strings too, so only a long run of cells counts as a broken puzzle.
fn in_string(text: &str, options: ReadOptions) -> Option<Found> {
    let is_cell = |c: &char| c.is_ascii_digit() || *c == '.';
    let is_attempt = text.chars().filter(is_cell).count() > 50;
    let reading = (text.len() >= 16).then(|| read_field(text, options))??;
    (reading.is_ok() || is_attempt).then(|| reading.map_err(|fault| fault.describe("the puzzle")))
}

fn in_object(members: &Map<String, Value>, options: ReadOptions) -> Vec<Found> {
    let named = (members.iter())
        .filter_map(|(key, value)| Some((puzzle_key_rank(key)?, key, value)))
        .sorted_by_key(|&(rank, ..)| rank)
        .collect_vec();
    let under = |(key, value): (&String, &Value)| {
        let found = find(value, options);
        let name = Some(key).filter(|_| found.len() == 1 && !value.is_object());
        with_name(found, name.filter(|key| *key != "value").cloned())
    };
    let mut by_name = named.iter().map(|(.., value)| find(value, options));
    let mut found = by_name.find(|it| !it.is_empty()).unwrap_or_else(|| {
        let is_other = |(key, _): &(&String, _)| {
            puzzle_key_rank(key).is_none() && !names_a_solution(key) && !names_a_name(key)
        };
        without_solutions(members.iter().filter(is_other).flat_map(under).collect())
    });
    if found.is_empty() {
        let broken = named.iter().find(|(rank, _, value)| *rank < 4 || value.is_string());
        found = match broken {
            Some((_, key, Value::String(text))) => {
                let fault = read_field(text, options).and_then(Result::err);
                let fault = fault.map(|fault| fault.describe("the puzzle"));
                vec![Err(fault.unwrap_or(format!("{key} is not a puzzle: {}", excerpt(text))))]
            }
            Some((_, key, _)) => vec![Err(format!("{key} is not a puzzle"))],
            None => {
                let solutions = members.iter().filter(|(key, _)| names_a_solution(key));
                solutions.flat_map(|(_, it)| find(it, options)).collect()
            }
        };
    }
    let name = members.iter().find(|(key, _)| names_a_name(key));
    let name = name.and_then(|(_, name)| scalar(name)).filter(|it| !it.is_empty());
    if let ([Ok(puzzle)], Some(name)) = (&mut found[..], name) {
        puzzle.name = Some(name);
    }
    found
}

pub fn with_name(mut found: Vec<Found>, name: Option<String>) -> Vec<Found> {
    if let [Ok(puzzle)] = &mut found[..] {
        puzzle.name = puzzle.name.take().or(name);
    }
    found
}

/// Drops the solution from a pair of grids whose keys did not say which is which.
fn without_solutions(mut found: Vec<Found>) -> Vec<Found> {
    if let [Ok(first), Ok(second)] = &found[..] {
        let solves = |one: &Puzzle, other: &Puzzle| {
            one.grid.is_full() && !other.grid.is_full() && one.grid.extends(&other.grid)
        };
        match (solves(first, second), solves(second, first)) {
            (true, _) => found.drain(..1).for_each(drop),
            (_, true) => found.truncate(1),
            _ => {}
        }
    }
    found
}

fn in_array(items: &[Value], options: ReadOptions) -> Vec<Found> {
    let whole = as_triples(items, options)
        .or_else(|| as_placed_cells(items, options))
        .or_else(|| as_rows(items, options))
        .or_else(|| as_cells(items, options));
    if let Some(found) = whole {
        return vec![found];
    }
    let lines: Option<Vec<&str>> = items.iter().map(Value::as_str).collect();
    match lines.filter(|lines| lines.iter().all(|line| !line.contains('\n'))) {
        Some(lines) => {
            let entries = text::read_embedded(&lines.join("\n"), options);
            let has_rows = lines.len() >= Size::MIN && lines.iter().all(|it| it.len() >= Size::MIN);
            let is_meant = entries.iter().any(Result::is_ok)
                || has_rows && lines.iter().any(|line| line.contains("..") || line.contains("00"));
            let cause = |error: super::ReadError| error.cause.replacen("line", "string", 1);
            let found = entries.into_iter().map(|entry| entry.map_err(cause));
            found.filter(|_| is_meant).collect()
        }
        None => items.iter().flat_map(|item| find(item, options)).collect(),
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::Null => Some(String::new()),
        Value::Number(number) => Some(number.as_f64()?.to_string()),
        Value::String(text) => Some(text.trim().to_owned()),
        _ => None,
    }
}

/// The text of a cell: `3`, `null`, `"."`, the candidates `[2, 7]`, or `{"value": 3}`.
fn cell(value: &Value) -> Option<String> {
    match value {
        Value::Array(marks) => {
            let numbers: Vec<u64> = marks.iter().map(Value::as_u64).collect::<Option<_>>()?;
            let is_set = numbers.is_sorted_by(|a, b| a < b) && !numbers.contains(&0);
            is_set.then(|| numbers.iter().join(","))
        }
        Value::Object(members) => member(members, &["value", "v", "digit"]).and_then(scalar),
        _ => {
            let is_marks =
                |text: &str| text.len() <= 9 && text.as_bytes().is_sorted_by(|a, b| a < b);
            scalar(value).filter(|text| text.len() <= 2 || value.is_number() || is_marks(text))
        }
    }
}

fn member<'a>(members: &'a Map<String, Value>, keys: &[&str]) -> Option<&'a Value> {
    let is_wanted = |key: &str| keys.iter().any(|it| it.eq_ignore_ascii_case(key));
    (members.iter().find(|(key, _)| is_wanted(key))).map(|(_, value)| value)
}

fn interpret(cells: &[String], options: ReadOptions) -> Found {
    symbols::interpret(cells, Spacing::Apart, options).map_err(|flaw| flaw.cause)
}

/// `[0, 0, 3, 0, …]`
fn as_cells(items: &[Value], options: ReadOptions) -> Option<Found> {
    let cells: Vec<String> = items.iter().map(cell).collect::<Option<_>>()?;
    let has_blanks = cells.iter().any(|it| symbols::is_blank(it) || it == "0");
    let found = (cells.len() >= 16).then(|| interpret(&cells, options))?;
    (found.is_ok() || has_blanks && cells.len() > Size::MAX).then_some(found)
}

/// `[[0, 0, 3, …], [0, 4, 0, …], …]`
fn as_rows(items: &[Value], options: ReadOptions) -> Option<Found> {
    let rows: Vec<&Vec<Value>> = items.iter().map(Value::as_array).collect::<Option<_>>()?;
    let widths = rows.iter().counts_by(|row| row.len());
    let (width, _) = widths.into_iter().max_by_key(|&(width, count)| (count, width))?;
    let cells = || rows.iter().copied().flatten();
    let is_flat_puzzle = |row: &&Vec<Value>| as_cells(row, options).is_some_and(|it| it.is_ok());
    let are_puzzles = width > Size::MAX && width != rows.len()
        || (rows.len() != width || options.size.is_some()) && rows.iter().any(is_flat_puzzle);
    let is_nested = || cells().filter(|it| cell(it).is_none()).count() * 2 > cells().count();
    if rows.len() < 3 || width < Size::MIN || are_puzzles || is_nested() {
        return None;
    }
    if let Some((index, row)) = rows.iter().find_position(|row| row.len() != width) {
        let (number, count) = (index + 1, row.len());
        return Some(Err(format!("row {number} has {count} cells where the others have {width}")));
    }
    if rows.len() != width {
        return Some(Err(format!("the grid has {} rows of {width} cells", rows.len())));
    }
    if let Err(error) = Size::new(width) {
        return Some(Err(error.to_string()));
    }
    let text = |value| cell(value).or(scalar(value)).unwrap_or_else(|| value.to_string());
    Some(interpret(&cells().map(text).collect_vec(), options))
}

/// `["3/1/3", "6/1/5", …]`
fn as_triples(items: &[Value], options: ReadOptions) -> Option<Found> {
    let parse = |item: &Value| Triple::parse(item.as_str()?);
    let (triples, others): (Vec<_>, Vec<_>) =
        (items.iter()).map(|item| parse(item).ok_or(item)).partition_result();
    match others.first() {
        _ if triples.len() <= others.len() => None,
        Some(other) => {
            let text = scalar(other).unwrap_or_else(|| other.to_string());
            Some(Err(format!("{} is not of the form X/Y/Value", excerpt(&text))))
        }
        None => Some(triples::read(&triples, options)),
    }
}

/// `[{"row": 1, "column": 3, "value": 3}, …]`, counted from 0 or from 1.
fn as_placed_cells(items: &[Value], options: ReadOptions) -> Option<Found> {
    let placed = |item: &Value| {
        let members = item.as_object()?;
        let number = |keys: &[&str]| scalar(member(members, keys)?)?.parse::<i64>().ok();
        let value = member(members, &["value", "val", "v", "digit"]).and_then(scalar)?;
        Some(Triple {
            column: number(&["x", "column", "col", "c"])?,
            row: number(&["y", "row", "r"])?,
            values: match value.as_str() {
                "" | "0" | "." => None,
                _ => Some(vec![value.parse().ok()?]),
            },
        })
    };
    let mut triples: Vec<Triple> = items.iter().map(placed).collect::<Option<_>>()?;
    if triples.iter().any(|it| it.column == 0 || it.row == 0) {
        for triple in &mut triples {
            triple.column = triple.column.saturating_add(1);
            triple.row = triple.row.saturating_add(1);
        }
    }
    (!triples.is_empty()).then(|| triples::read(&triples, options))
}
