//! What reading a file takes and gives: options, puzzles and errors.

use std::fmt;

use super::{Alphabet, Clue, Drawing, Grid, Size};

/// A puzzle that was read, with what is known about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The givens and pencil marks.
    pub grid: Grid,
    /// What else must hold, if it is a variant. Only the rule files know what these mean.
    pub clues: Vec<Clue>,
    /// How the rule files draw the clues. It is empty until they have been asked.
    pub drawing: Drawing,
    /// How the input spelt the values.
    pub alphabet: Alphabet,
    /// Its title, id or Prolog name, if the input gave one.
    pub name: Option<String>,
    /// The line that it starts on, from 1.
    pub line: usize,
    /// What the reader assumed, or left unused beside it. The user should hear of this.
    pub note: Option<String>,
}

impl Puzzle {
    /// A nameless puzzle, spelt in numbers.
    pub fn new(grid: Grid) -> Puzzle {
        let (clues, drawing) = Default::default();
        Puzzle {
            grid,
            clues,
            drawing,
            alphabet: Alphabet::NUMBERS,
            name: None,
            line: 1,
            note: None,
        }
    }

    /// Adds to the note, which stays short enough to read.
    pub fn add_note(&mut self, text: &str) {
        match &mut self.note {
            None => self.note = Some(text.to_owned()),
            Some(note) if note.contains(text) => {}
            Some(note) if note.len() < 200 => *note += &format!("; {text}"),
            Some(note) if !note.ends_with('…') => *note += "; and so on…",
            Some(_) => {}
        }
    }
}

/// Why one puzzle, or the rest of the input, could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadError {
    /// The line at fault, from 1. There is none when the fault is the whole input's.
    pub line: Option<usize>,
    /// What is wrong, as a phrase.
    pub cause: String,
}

impl ReadError {
    pub(super) fn at(line: usize, cause: impl Into<String>) -> ReadError {
        let (line, cause) = (Some(line), cause.into());
        ReadError { line, cause }
    }

    pub(super) fn of_input(cause: impl Into<String>) -> ReadError {
        let cause = cause.into();
        ReadError { line: None, cause }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) if !self.cause.starts_with("line ") => {
                write!(f, "line {line}: {}", self.cause)
            }
            _ => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for ReadError {}

/// What the user knows about the input. These settle files that can be read in two ways.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    /// The size of every puzzle.
    pub size: Option<Size>,
    /// The spelling of the values.
    pub symbols: Option<Alphabet>,
}

pub type Entry = Result<Puzzle, ReadError>;
