//! The moves of a game. The page keeps the positions, so a game outlives its engine.

use std::ops::ControlFlow;

use gridlog::puzzle::Grid;
use gridlog::toplevel::Stop;
use gridlog::toplevel::game::{Game, Refusal, State};
use gridlog::toplevel::replay::Recording;
use serde_json::{Value, json};
use wasm_bindgen::JsError;

use crate::{events, puzzle_data};

const DEAD_END: &str = "this position has no solution: undo some moves";

/// Makes the move that a task of the page's asks for, from the position that comes with it.
pub fn play(game: &mut Game, task: &Value) -> Result<Value, JsError> {
    if task["position"].is_array() {
        game.move_to(State { grid: puzzle_data::grid(&task["position"])?, entered: Vec::new() });
    }
    let grid = game.state().grid.clone();
    let outcome = match task["move"].as_str() {
        Some("enter") => enter(game, task).map_err(|refusal| refusal.reason),
        Some("hint") => match hint(game, &grid) {
            Err(Stop::NoMore) if game.rules.finish_unseen(&grid).is_ok() => {
                Err("no technique applies here: try a value, or press Finish".to_owned())
            }
            outcome => outcome.map_err(|error| words(error, DEAD_END)),
        },
        Some("finish") => match game.rules.finish_unseen(&grid) {
            Ok(solution) => Ok(position(game, &solution)),
            Err(error) => Err(words(error, DEAD_END)),
        },
        _ => Ok(position(game, &grid)),
    };
    Ok(outcome.unwrap_or_else(|reason| events::refusal(&reason)))
}

fn enter(game: &mut Game, task: &Value) -> Result<Value, Refusal> {
    let number = |key: &str| task[key].as_u64().unwrap_or_default();
    let cell = game.puzzle.grid.size().positions().nth(number("cell") as usize);
    let (cell, value) = (cell.ok_or(Stop::NoMore)?, number("value") as u8);
    if task["cascades"] == true {
        game.enter(cell, value)?;
    } else {
        let state = game.with_entry(cell, value)?;
        game.move_to(state);
    }
    Ok(position(game, &game.state().grid))
}

fn hint(game: &mut Game, grid: &Grid) -> Result<Value, Stop> {
    // A hint that takes too long is stopped with its worker.
    let hint = game.rules.hint(grid, &mut |_| ControlFlow::Continue(()))?;
    Ok(json!({
        "kind": "hint",
        "board": Recording::of_position(&game.puzzle, grid, Some(&hint.step)).to_json(),
        "technique": hint.technique,
        "sentence": hint.step.sentence,
        "after": puzzle_data::cells(&hint.after),
    }))
}

fn position(game: &Game, grid: &Grid) -> Value {
    let board = Recording::of_position(&game.puzzle, &game.puzzle.grid, None);
    json!({ "kind": "position", "cells": puzzle_data::cells(grid), "board": board.to_json() })
}

/// With the words for the rules' having no answer.
pub fn words(error: Stop, failure: &str) -> String {
    if matches!(error, Stop::NoMore) { failure.to_owned() } else { error.to_string() }
}
