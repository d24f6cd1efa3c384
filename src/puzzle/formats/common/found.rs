//! The puzzles and errors that wait to be handed over, and the notes that go with them.

use std::collections::VecDeque;

use crate::puzzle::ReadError;
use crate::puzzle::entry::Entry;

#[derive(Default)]
pub struct Found {
    ready: VecDeque<Entry>,
    /// Notes that have no puzzle to go with yet.
    notes: Vec<String>,
    /// The entries so far, whether or not they have been handed over.
    pub count: usize,
    ends_in_puzzle: bool,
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

    /// Reports a part of the input that no puzzle uses, with the puzzle before or else after it.
    pub fn unused(&mut self, what: &str, line: usize) {
        self.remark(unused(what, line));
    }

    /// The same, in words of its own.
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

pub fn unused(what: &str, line: usize) -> String {
    format!("{what} on line {line} was not used")
}
