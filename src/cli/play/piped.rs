//! Playing without a terminal: entries come in as number, column and row, and a board goes out.

use std::io::{self, BufRead, Read};
use std::path::Path;
use std::process::ExitCode;

use gridlog::TextReader;
use gridlog::puzzle::Position;
use gridlog::toplevel::game::{Game, GameError, State};

use super::view;
use crate::output::printable;
use crate::setup;

const LONGEST_LINE: u64 = 1 << 16;

pub fn play(game: &mut Game, save: Option<&Path>) -> Result<ExitCode, String> {
    read_entries(game)?;
    if let Some(path) = save {
        super::save(game, path)?;
    }
    let state = game.state().clone();
    match game.rules.finish_unseen(&state.grid) {
        Ok(grid) => {
            setup::print(&view::plain_board(game, &State { grid, ..state }));
            Ok(ExitCode::SUCCESS)
        }
        Err(GameError::Failed) => {
            setup::print(&view::plain_board(game, &state));
            setup::complain("no solution: this board cannot be completed");
            Ok(ExitCode::from(setup::FAILURE))
        }
        Err(error) => Err(error.to_string()),
    }
}

/// An entry is three words, either on one line or on a line each.
fn read_entries(game: &mut Game) -> Result<(), String> {
    let mut input = TextReader::new(io::stdin());
    let mut pending: Vec<String> = Vec::new();
    for number in 1.. {
        let mut line = String::new();
        let read = input.by_ref().take(LONGEST_LINE).read_line(&mut line);
        match read.map_err(|error| error.to_string())? as u64 {
            0 => break,
            LONGEST_LINE => return Err(format!("line {number} is too long to be an entry")),
            _ => {}
        }
        let line = line.split('#').next().unwrap_or_default();
        let words = line.split(|c: char| c.is_whitespace() || c == ',');
        let words: Vec<String> = words.filter(|it| !it.is_empty()).map(str::to_owned).collect();

        let complain = |cause: &str| setup::complain(&format!("line {number}: {cause}"));
        let is_number = |word: &str| word.parse::<i64>().is_ok() || game.value_of(word).is_some();
        match &words[..] {
            [] => {}
            [word] if is_number(word) => pending.extend(words),
            [word] => complain(&format!("{} is not a number", quoted(word))),
            _ if words.len().is_multiple_of(3) => {
                if !std::mem::replace(&mut pending, words).is_empty() {
                    complain("the entry before this one is incomplete");
                }
            }
            _ => complain("an entry is three numbers: the value, the column and the row"),
        }
        while let Some(entry) = pending.first_chunk::<3>() {
            enter(game, entry).unwrap_or_else(|cause| complain(&cause));
            pending.drain(..3);
        }
    }
    if !pending.is_empty() {
        setup::complain("the last entry is incomplete: it needs a value, a column and a row");
    }
    Ok(())
}

fn enter(game: &mut Game, [value, column, row]: &[String; 3]) -> Result<(), String> {
    let side = game.puzzle.grid.size().side() as u8;
    let coordinate = |word: &str, what| {
        let number = word.parse().ok().filter(|number| (1..=side).contains(number));
        number.ok_or_else(|| format!("{} is no {what}: they run from 1 to {side}", quoted(word)))
    };
    let value = game.value_of(value).ok_or_else(|| {
        let (first, last) = (game.spell(1), game.spell(side));
        format!("{} is no value: they run from {first} to {last}", quoted(value))
    })?;
    let (column, row) = (coordinate(column, "column")?, coordinate(row, "row")?);
    let position = Position { column, row };
    if game.state().grid[position].value() == Some(value) {
        return Ok(());
    }
    game.enter(position, value).map_err(|refusal| refusal.reason)
}

fn quoted(word: &str) -> String {
    format!("\"{:.20}\"", printable(word))
}
