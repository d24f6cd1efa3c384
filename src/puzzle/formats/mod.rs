//! Reads puzzles from files as people keep them, telling the format from the content.
//!
//! Each format is a file here, and [`Reader::read`] alone chooses among them. A format cuts its
//! text into cells, and [`common::cells`] decides what a cell means. Where two readings are
//! possible the result is an error that names the option to give, never a guess. Data that no
//! format uses is reported in a note.

mod common;
mod dataset;
mod fpuzzles;
mod givens;
mod grid;
mod json;
mod line;
mod listed;
mod program;
mod prose;
mod spaces;
mod triples;
mod xml;

use std::io::Read;

use super::entry::Entry;
use super::{Puzzle, ReadError, ReadOptions};
use common::{Input, Line, Lines, Role};
use dataset::Dataset;
pub use fpuzzles::FPuzzles;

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
    input: Input<'a>,
    xml: xml::Xml,
    json: json::Json,
    /// The header that is in force.
    dataset: Option<Dataset>,
    program: program::Program,
    is_finished: bool,
}

impl<'a> Reader<'a> {
    /// A reader of `input`, which it buffers itself.
    pub fn new(input: impl Read + Send + 'a, options: ReadOptions) -> Reader<'a> {
        Reader {
            input: Input::new(Lines::new(Box::new(input), options)),
            xml: xml::Xml::default(),
            json: json::Json::default(),
            dataset: None,
            program: program::Program::default(),
            is_finished: false,
        }
    }

    /// About how much input has been taken in but not yet handed over as puzzles.
    ///
    /// When it is 0, `next` may have to wait for the input.
    pub fn buffered_bytes(&self) -> usize {
        self.input.found.waiting() + self.unread_bytes()
    }

    fn unread_bytes(&self) -> usize {
        self.input.lines.buffered_bytes() + self.xml.unread_bytes()
    }

    fn advance(&mut self) {
        let input = &mut self.input;
        if self.xml.resume(input) {
            return;
        }
        if let Some(line) = input.lines.peek(0) {
            self.read(&line);
            self.input.has_begun |= !line.text.trim_start().is_empty();
        } else if let Some(error) = input.lines.take_error() {
            input.found.push(Err(error));
        } else {
            self.json.end_value(input);
            self.program.end_statement(input);
            input.found.finish();
            self.is_finished = true;
        }
    }

    /// Tells the format of the next line, and has that format read it.
    fn read(&mut self, line: &Line) {
        let input = &mut self.input;
        if !input.has_begun && xml::starts(line) {
            self.xml.open(line, input);
        } else if !self.program.is_open() && self.json.takes(line, input) {
            self.json.read(line, input);
        } else if let Some(dataset) = &self.dataset
            && let Some((fields, height)) = dataset.next_record(input)
        {
            dataset.read_record(&fields, line.number, input);
            input.lines.consume(height);
        } else if self.program.is_open() || !read_variant(line, input) {
            self.read_classic(line);
        }
    }

    fn read_classic(&mut self, line: &Line) {
        let input = &mut self.input;
        if self.program.takes(line) {
            self.program.read(line, input);
        } else if let Some(dataset) = Dataset::detect(line, input) {
            self.dataset.insert(dataset).read_header(line, input);
        } else {
            read_text(line, input);
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Puzzle, ReadError>;

    fn next(&mut self) -> Option<Entry> {
        // The last puzzle waits while more input is at hand, in case that earns it a note.
        while !self.is_finished && self.input.found.waiting() <= self.unread_bytes().min(1) {
            self.advance();
        }
        self.input.found.pop()
    }
}

/// Reads a line that is a variant all by itself, if it is one.
fn read_variant(line: &Line, input: &mut Input) -> bool {
    match fpuzzles::detect(line).or_else(|| listed::detect(line, input.options).map(Ok)) {
        Some(Ok(entry)) => {
            let title = input.title.take();
            input.found.push(entry.map(|puzzle| Puzzle { name: puzzle.name.or(title), ..puzzle }));
        }
        Some(Err(why)) => input.found.remark(format!("line {}: {why}", line.number)),
        None => return false,
    }
    input.lines.consume(1);
    true
}

/// Chooses among the formats of plain text, which may also stand in a string or a field.
fn read_text(line: &Line, input: &mut Input) {
    let formats = [line::detect, spaces::detect, triples::detect, givens::detect];
    if let Some((entry, height)) = formats.iter().find_map(|detect| detect(line, input)) {
        input.lines.consume(height);
        input.emit(entry, (height == 1).then_some(line.number));
    } else if matches!(line.parsed().role, Role::Row | Role::RuleOrRow(_)) {
        grid::read(line, input);
    } else {
        prose::read(line, input);
    }
}

/// The puzzles in a string or a field of another format, all placed at its `line`.
fn read_embedded(text: &str, line: usize, options: ReadOptions) -> Vec<Entry> {
    if let Some(puzzle) = line::classic(text, line, options) {
        return vec![Ok(puzzle)];
    }
    let mut input = match Lines::embedded(text, line, options) {
        Ok(lines) => Input::new(lines),
        Err(error) => return vec![Err(error)],
    };
    while let Some(line) = input.lines.peek(0) {
        if !read_variant(&line, &mut input) {
            read_text(&line, &mut input);
        }
    }
    let place = |entry: Entry| match entry {
        Ok(puzzle) => Ok(Puzzle { line, ..puzzle }),
        Err(error) if text.contains('\n') => {
            Err(ReadError::at(line, error.cause.replacen("line ", "string ", 1)))
        }
        Err(error) => Err(ReadError::at(line, error.cause.replacen("line 1", "the puzzle", 1))),
    };
    std::iter::from_fn(|| input.found.pop()).map(place).collect()
}
