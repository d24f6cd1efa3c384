//! Reads puzzles from files as people keep them, telling the format from the content.
//!
//! Bytes become [`lines`], and the first of those choose a format. Each format cuts its text
//! into cells, and [`symbols`] alone decides what a cell means. Where two readings are possible
//! the result is an error that names the option to give, never a guess.

mod classify;
mod cut;
mod dataset;
mod json;
mod lines;
mod one_line;
mod rows;
mod source;
mod symbols;
mod table;
mod text;
mod tree;
mod triples;
mod unmarked;
mod xml;

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;

use super::{Alphabet, Grid, Size};
use classify::Kind;
use lines::Lines;
use text::Text;

/// A puzzle that was read, with what is known about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The givens and pencil marks.
    pub grid: Grid,
    /// How the input spelt the values.
    pub alphabet: Alphabet,
    /// Its title, id or Prolog name, if the input gave one.
    pub name: Option<String>,
    /// The line that it starts on, from 1.
    pub line: usize,
    /// An assumption that the reader made, which the user should hear of.
    pub note: Option<String>,
}

impl Puzzle {
    /// A nameless puzzle, spelt in numbers.
    pub fn new(grid: Grid) -> Puzzle {
        Puzzle { grid, alphabet: Alphabet::NUMBERS, name: None, line: 1, note: None }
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
    fn at(line: usize, cause: impl Into<String>) -> ReadError {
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

type Entry = Result<Puzzle, ReadError>;

/// The puzzles of a file or a stream, in order.
///
/// A puzzle that cannot be read is an error in its place, and reading goes on after it. Input
/// that holds no puzzle gives one error.
///
/// ```
/// use gridlog::puzzle::{ReadOptions, Reader};
///
/// let text = "Monday\n1 . . .\n. . 2 .\n. 3 . .\n. . . 4\n";
/// for puzzle in Reader::new(text.as_bytes(), ReadOptions::default()) {
///     assert_eq!(puzzle?.name.as_deref(), Some("Monday"));
/// }
/// # Ok::<(), gridlog::puzzle::ReadError>(())
/// ```
pub struct Reader<'a> {
    lines: Lines<'a>,
    options: ReadOptions,
    format: Option<Format>,
    ready: VecDeque<Entry>,
    is_finished: bool,
    has_yielded: bool,
}

enum Format {
    Text(Box<Text>),
    Json,
    Xml,
    /// Lists in a program, be it Prolog, Python or C.
    Source,
    /// `X/Y/Value` with no list around them.
    Triples,
}

impl<'a> Reader<'a> {
    /// A reader of `input`, which it buffers itself.
    pub fn new(input: impl Read + Send + 'a, options: ReadOptions) -> Reader<'a> {
        Reader {
            lines: Lines::new(Box::new(input)),
            options,
            format: None,
            ready: VecDeque::new(),
            is_finished: false,
            has_yielded: false,
        }
    }

    /// About how much input has been taken in but not yet handed over as puzzles.
    ///
    /// When it is 0, `next` may have to wait for the input.
    pub fn buffered_bytes(&self) -> usize {
        self.ready.len() + self.lines.buffered_bytes()
    }

    /// Reads a little further. Returns false at the end of the input.
    fn advance(&mut self) -> bool {
        let (lines, options, ready) = (&mut self.lines, self.options, &mut self.ready);
        let read_whole = match self.format.get_or_insert_with(|| detect(lines, options)) {
            Format::Text(text) => return text.advance(lines, ready),
            Format::Json => return json::advance(lines, options, ready),
            Format::Xml => xml::read,
            Format::Source => source::read,
            Format::Triples => triples::read_loose,
        };
        match lines.rest() {
            Ok(document) => ready.extend(read_whole(&document, options)),
            Err(error) => ready.push_back(Err(error)),
        }
        false
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Puzzle, ReadError>;

    fn next(&mut self) -> Option<Entry> {
        while self.ready.is_empty() && !self.is_finished {
            self.is_finished = !self.advance();
        }
        let is_first = !std::mem::replace(&mut self.has_yielded, true);
        let nothing = || Err(ReadError::of_input("the file holds no puzzle"));
        self.ready.pop_front().or_else(|| is_first.then(nothing))
    }
}

/// Looks ahead to the first line that gives the format away.
fn detect(lines: &mut Lines, options: ReadOptions) -> Format {
    const LINES_TO_TRY: usize = 1000;
    let mut is_first = true;
    for index in 0..LINES_TO_TRY {
        let Some(text) = lines.peek(index).map(|line| line.text.trim().to_owned()) else {
            break;
        };
        if text.is_empty() {
            continue;
        }
        if std::mem::take(&mut is_first) {
            if xml::starts(&text) {
                return Format::Xml;
            } else if json::starts(&text, lines, index) {
                return Format::Json;
            }
        }
        let text = classify::normalise(text);
        if source::is_code(&text) {
            return Format::Source;
        }
        if triples::start_loose(&text, lines, index) {
            return Format::Triples;
        }
        let is_puzzle = match classify::kind(&text) {
            Kind::Row | Kind::Prose => one_line::read(&text, options).is_some_and(|it| it.is_ok()),
            _ => false,
        };
        if is_puzzle {
            break;
        }
    }
    Format::Text(Box::new(Text::new(options)))
}

fn cell_count(count: usize) -> String {
    format!("{count} {}", if count == 1 { "cell" } else { "cells" })
}

/// The start of `text`, short and printable enough to quote in a message.
fn excerpt(text: &str) -> String {
    const LONGEST: usize = 24;
    let mut shown: String = text.chars().take(LONGEST).collect();
    if shown.len() < text.len() {
        shown.push('…');
    }
    format!("{shown:?}")
}
