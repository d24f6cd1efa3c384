//! The puzzles and errors that wait to be handed over, with their titles and their notes.

use std::collections::VecDeque;

use super::nested::keys;
use crate::puzzle::entry::Entry;
use crate::puzzle::{Grid, Puzzle, ReadError};

/// The sections of a SadMan file that hold a player's progress.
const PROGRESS_SECTIONS: [&str; 4] = ["State", "PencilMarks", "Colours", "Colors"];

#[derive(Default)]
pub struct Found {
    ready: VecDeque<Entry>,
    /// Notes that have no puzzle to go with yet.
    notes: Vec<String>,
    /// The entries so far, whether or not they have been handed over.
    pub count: usize,
    ends_in_puzzle: bool,
    /// What the next puzzle is called.
    pub title: Option<String>,
    pub has_titles: bool,
    /// The line of the last puzzle, if that stood on one line.
    pub last_line: Option<usize>,
    previous: Option<Grid>,
}

impl Found {
    pub fn push(&mut self, mut entry: Entry) {
        if let Ok(puzzle) = &mut entry {
            self.notes.drain(..).for_each(|note| puzzle.add_note(&note));
        }
        self.count += 1;
        self.ends_in_puzzle = entry.is_ok();
        self.ready.push_back(entry);
    }

    /// Passes a puzzle on under its title, unless it is the last one's solution.
    ///
    /// One that is the whole of `line` is a solution only if its title says so, because answers
    /// must line up with their input.
    pub fn push_titled(&mut self, entry: Entry, line: Option<usize>) {
        self.last_line = line;
        let own_name = entry.as_ref().ok().and_then(|puzzle| puzzle.name.clone());
        let title = own_name.or(self.title.take());
        if let Some(previous) = &self.previous {
            if let Some(section) = title.as_deref().filter(|it| PROGRESS_SECTIONS.contains(it)) {
                let line = entry.map_or_else(|error| error.line.unwrap_or(1), |it| it.line);
                return self.remark(unused(&format!("the section [{section}]"), line));
            }
            let may_be_solution = title.as_deref().map_or(line.is_none(), keys::names_a_solution);
            if may_be_solution && entry.as_ref().is_ok_and(|it| solves(&it.grid, previous)) {
                return;
            }
        }
        self.previous = entry.as_ref().ok().map(|puzzle| puzzle.grid.clone());
        let name = title.filter(|title| (1..=40).contains(&title.len()));
        self.push(entry.map(|puzzle| Puzzle { name: puzzle.name.or(name), ..puzzle }));
    }

    /// Adds a note to the puzzle before, or else to the one after.
    pub fn remark(&mut self, note: String) {
        match self.ready.back_mut() {
            Some(Ok(puzzle)) => puzzle.add_note(&note),
            _ if self.notes.len() < 10 => self.notes.push(note),
            _ => {}
        }
    }

    pub fn finish(&mut self) {
        if self.count == 0 {
            let hint = self.notes.first().map(|note| format!(" ({note})")).unwrap_or_default();
            self.push(Err(ReadError::of_input(format!("the file holds no puzzle{hint}"))));
        } else if self.ends_in_puzzle && !self.notes.is_empty() {
            self.push(Err(ReadError::of_input(self.notes.join("; "))));
        }
    }

    pub fn waiting(&self) -> usize {
        self.ready.len()
    }

    pub fn pop(&mut self) -> Option<Entry> {
        self.ready.pop_front()
    }
}

pub fn solves(solution: &Grid, puzzle: &Grid) -> bool {
    solution.is_full() && !puzzle.is_full() && solution.extends(puzzle)
}

pub fn unused(what: &str, line: usize) -> String {
    format!("{what} on line {line} was not used")
}

/// The start of `text`, short and printable enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    let shown: String = text.chars().take(24).collect();
    let ellipsis = if shown.len() < text.len() { "…" } else { "" };
    format!("{:?}", shown + ellipsis)
}
