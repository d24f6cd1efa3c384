//! Entries that come as text: a value, a column and a row, on one line or on a line each.

use super::Game;
use crate::puzzle::Position;
use crate::report::printable;

/// Reads entries a line at a time, and makes them.
#[derive(Clone, Debug, Default)]
pub struct Entries {
    pending: Vec<String>,
}

impl Entries {
    /// Makes the entries that a line completes. Returns what is wrong with any of them.
    pub fn read_line(&mut self, game: &mut Game, line: &str) -> Vec<String> {
        let line = line.split('#').next().unwrap_or_default();
        let words = line.split(|c: char| c.is_whitespace() || c == ',');
        let words: Vec<String> = words.filter(|it| !it.is_empty()).map(str::to_owned).collect();

        let mut faults = Vec::new();
        let is_number = |word: &str| word.parse::<i64>().is_ok() || game.value_of(word).is_some();
        match &words[..] {
            [] => {}
            [word] if is_number(word) => self.pending.extend(words),
            [word] => faults.push(format!("{} is not a number", quoted(word))),
            _ if words.len().is_multiple_of(3) => {
                if !std::mem::replace(&mut self.pending, words).is_empty() {
                    faults.push("the entry before this one is incomplete".into());
                }
            }
            _ => faults.push("an entry is three numbers: the value, the column and the row".into()),
        }
        while let Some(entry) = self.pending.first_chunk::<3>() {
            faults.extend(enter(game, entry).err());
            self.pending.drain(..3);
        }
        faults
    }

    /// Whether an entry has been begun and not ended.
    pub fn is_pending(&self) -> bool {
        !self.pending.is_empty()
    }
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
