//! Puzzles as the page holds them, and reading them from text.

use gridlog::puzzle::{Candidates, Cell, Grid, Puzzle, ReadError, ReadOptions, Reader, Size};
use gridlog::toplevel::replay::Recording;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// The page lists the puzzles of a text, and a data set may have millions.
const MOST_PUZZLES: usize = 500;

/// The puzzles in a text of any format, or for each that cannot be read, why.
#[wasm_bindgen]
pub fn read_puzzles(text: &str) -> String {
    let mut reader = Reader::new(text.as_bytes(), ReadOptions::default());
    let entry = |entry: Result<Puzzle, ReadError>| match entry {
        Ok(puzzle) => json!({ "puzzle": to_json(&puzzle), "note": puzzle.note }),
        Err(error) => json!({ "error": error.to_string() }),
    };
    let entries: Value = reader.by_ref().take(MOST_PUZZLES).map(entry).collect();
    json!({ "entries": entries, "hasMore": reader.next().is_some() }).to_string()
}

/// A puzzle as a Prolog list, and as the line that the command line reads.
#[wasm_bindgen]
pub fn write_puzzle(puzzle: &str) -> Result<String, JsError> {
    let puzzle = from_json(&serde_json::from_str(puzzle)?)?;
    Ok(json!({ "list": puzzle.to_list(), "line": puzzle.to_line() }).to_string())
}

pub fn to_json(puzzle: &Puzzle) -> Value {
    json!({
        "name": puzzle.name,
        "cells": cells(&puzzle.grid),
        "clues": puzzle.clues.iter().map(ToString::to_string).collect::<Value>(),
        "alphabet": puzzle.alphabet.to_string(),
        "board": Recording::of_position(puzzle, &puzzle.grid, None).to_json(),
    })
}

pub fn from_json(data: &Value) -> Result<Puzzle, JsError> {
    let mut puzzle = Puzzle::new(grid(&data["cells"])?);
    puzzle.name = data["name"].as_str().map(str::to_owned);
    puzzle.alphabet = data["alphabet"].as_str().unwrap_or_default().parse()?;
    for clue in items(&data["clues"]) {
        let clue = clue.as_str().unwrap_or_default().parse();
        puzzle.clues.push(clue.map_err(|error| JsError::new(&format!("{error}")))?);
    }
    Ok(puzzle)
}

/// As in a recording: a value, 0 for a blank, or a list of candidates.
pub fn cells(grid: &Grid) -> Value {
    grid.cells().into()
}

pub fn grid(cells: &Value) -> Result<Grid, JsError> {
    let size = Size::any(items(cells).len().isqrt())?;
    let value = |number: &Value| {
        let value = u8::try_from(number.as_u64()?).ok()?;
        (1..=size.side()).contains(&value.into()).then_some(value)
    };
    let mut grid = Grid::new(size);
    for (position, cell) in size.positions().zip(items(cells)) {
        grid[position] = match cell.as_array() {
            Some(marks) => {
                Cell::Marks(marks.iter().filter_map(value).fold(Candidates::NONE, Candidates::with))
            }
            None => value(cell).map_or(Cell::Empty, Cell::Value),
        };
    }
    Ok(grid)
}

fn items(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}
