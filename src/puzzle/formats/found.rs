//! The puzzles and errors that wait to be handed over, with their titles and their notes.

use std::collections::VecDeque;

use super::nested::keys;
use crate::puzzle::entry::Entry;
use crate::puzzle::{Grid, Puzzle, ReadError};

/// The sections of a SadMan file that hold a player's progress.
const PROGRESS_SECTIONS: [&str; 4] = ["State", "PencilMarks", "Colours", "Colors"];

#[derive(Default)]
pub struct Found {
    pub ready: VecDeque<Entry>,
    /// The entries so far, whether or not they have been handed over.
    pub count: usize,
    /// What the next puzzle is called.
    pub title: Option<String>,
    pub has_titles: bool,
    /// The line of the last entry, if that stood on one line.
    pub last_line: Option<usize>,
    /// The last entry's grid, unless that was an error.
    previous: Option<Grid>,
    /// Notes that have no puzzle to go with yet.
    notes: Vec<String>,
}

impl Found {
    pub fn push(&mut self, mut entry: Entry) {
        if let Ok(puzzle) = &mut entry {
            self.notes.drain(..).for_each(|note| puzzle.add_note(&note));
        }
        self.count += 1;
        self.previous = entry.as_ref().ok().map(|puzzle| puzzle.grid.clone());
        self.ready.push_back(entry);
    }

    /// Passes on an entry of `height` lines under its title, and gives that height back.
    ///
    /// The last puzzle's solution is skipped. On one line it takes a title that says so, because
    /// answers must line up with their input.
    pub fn push_titled(&mut self, entry: Entry, height: usize) -> usize {
        let line = entry.as_ref().map_or_else(|error| error.line.unwrap_or(1), |it| it.line);
        self.last_line = (height == 1).then_some(line);
        let title = entry.as_ref().ok().and_then(|it| it.name.clone()).or(self.title.take());
        let may_be_solution = title.as_deref().map_or(height > 1, keys::names_a_solution);
        match (&self.previous, &entry, title) {
            (Some(_), _, Some(section)) if PROGRESS_SECTIONS.contains(&&*section) => {
                self.remark(unused(&format!("the section [{section}]"), line));
            }
            (Some(previous), Ok(it), _) if may_be_solution && solves(&it.grid, previous) => {}
            (_, _, title) => {
                let name = title.filter(|title| (1..=40).contains(&title.len()));
                self.push(entry.map(|puzzle| Puzzle { name: puzzle.name.or(name), ..puzzle }));
            }
        }
        height
    }

    /// Adds a note to the puzzle before, or else to the one after.
    pub fn remark(&mut self, note: String) {
        match self.ready.back_mut() {
            Some(Ok(puzzle)) => puzzle.add_note(&note),
            _ if self.notes.len() < 10 => self.notes.push(note),
            _ => {}
        }
    }

    /// Says why the input broke off, or what was left over at its end.
    pub fn finish(&mut self, failure: Option<String>) {
        if let Some(cause) = failure {
            self.push(Err(ReadError::of_input(cause)));
        } else if self.count == 0 {
            let hint = self.notes.first().map(|note| format!(" ({note})")).unwrap_or_default();
            self.push(Err(ReadError::of_input(format!("the file holds no puzzle{hint}"))));
        } else if self.previous.is_some() && !self.notes.is_empty() {
            self.push(Err(ReadError::of_input(self.notes.join("; "))));
        }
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
