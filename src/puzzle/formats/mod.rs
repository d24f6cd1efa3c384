//! Reads puzzles from files as people keep them, telling the format from the content.
//!
//! [`Reader::read`] alone chooses among the formats, which each have a module here. They share two
//! more: [`text`] cuts lines into cells and says what a cell means, and [`nested`] finds the
//! puzzles in a tree of brackets or tags. Where two readings are possible the result is an error
//! that names the option to give, never a guess. Data that no format uses is reported in a note.

mod brackets;
mod dataset;
mod found;
mod fpuzzles;
mod givens;
mod grid;
mod line;
mod listed;
mod nested;
mod prose;
mod spaces;
mod text;
mod triples;
mod walled;
mod xml;

use std::io::Read;

use super::entry::Entry;
use super::{Puzzle, ReadError, ReadOptions};
use dataset::Dataset;
use found::Found;
pub use fpuzzles::FPuzzles;
use text::{Line, Lines, Role, lines};

/// The entry that starts at a line, if it is in this format, and the number of lines that it takes.
type Format = fn(&Line, &mut Lines) -> Option<(Entry, usize)>;

/// The formats that may also stand in a string or a field. What none of them takes is a grid or
/// prose.
const TEXT_FORMATS: [Format; 8] = [
    lines::overlong,
    fpuzzles::detect,
    listed::detect,
    walled::detect,
    line::detect,
    spaces::detect,
    triples::detect,
    givens::detect,
];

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
    found: Found,
    xml: Option<xml::Xml>,
    brackets: brackets::Brackets,
    /// The header that is in force.
    dataset: Option<Dataset>,
    is_finished: bool,
}

impl<'a> Reader<'a> {
    /// A reader of `input`, which it buffers itself.
    pub fn new(input: impl Read + Send + 'a, options: ReadOptions) -> Reader<'a> {
        Reader {
            lines: Lines::new(Box::new(input), options),
            found: Found::default(),
            xml: None,
            brackets: brackets::Brackets::default(),
            dataset: None,
            is_finished: false,
        }
    }

    /// About how much input has been taken in but not yet handed over as puzzles.
    ///
    /// When it is 0, `next` may have to wait for the input.
    pub fn buffered_bytes(&self) -> usize {
        self.found.waiting() + self.unread_bytes()
    }

    fn unread_bytes(&self) -> usize {
        self.lines.buffered_bytes() + self.xml.as_ref().map_or(0, xml::Xml::unread_bytes)
    }

    fn advance(&mut self) {
        if self.xml.is_some() {
            self.xml.take_if(|xml| !xml.read(&mut self.found));
        } else if let Some(line) = self.lines.peek(0) {
            self.read(&line);
        } else if let Some(error) = self.lines.error.take() {
            self.found.push(Err(error));
        } else {
            self.brackets.end_statement(&mut self.found);
            self.found.finish();
            self.is_finished = true;
        }
    }

    /// Tells the format of the next line, and has that format read it.
    fn read(&mut self, line: &Line) {
        let Reader { lines, found, brackets, .. } = self;
        if line.is_first && xml::starts(line) {
            self.xml = xml::Xml::open(line, lines, found);
        } else if let Some(dataset) = self.dataset.as_ref().filter(|_| !brackets.is_open())
            && let Some(height) = dataset.read(line, lines, found)
        {
            lines.consume(height);
        } else if brackets.takes(line, lines) {
            brackets.read(line, lines, found);
        } else if let Some(dataset) = Dataset::detect(line, lines, found) {
            self.dataset = Some(dataset);
            lines.consume(1);
        } else {
            read_text(line, lines, found);
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Puzzle, ReadError>;

    fn next(&mut self) -> Option<Entry> {
        // The last puzzle waits while more input is at hand, in case that earns it a note.
        while !self.is_finished && self.found.waiting() <= self.unread_bytes().min(1) {
            self.advance();
        }
        self.found.pop()
    }
}

fn read_text(line: &Line, lines: &mut Lines, found: &mut Found) {
    let height = if let Some((entry, height)) = TEXT_FORMATS.iter().find_map(|it| it(line, lines)) {
        found.push_titled(entry, (height == 1).then_some(line.number));
        height
    } else if matches!(line.role(), Role::Row | Role::RuleOrRow(_)) {
        grid::read(line, lines, found)
    } else {
        prose::read(line, lines, found);
        1
    };
    lines.consume(height);
}

/// The puzzles in a string or a field of another format, all placed at its `line`.
fn read_embedded(text: &str, line: usize, options: ReadOptions) -> Vec<Entry> {
    if let Some(puzzle) = line::classic(text, line, options) {
        return vec![Ok(puzzle)];
    }
    let (mut lines, mut found) = match Lines::of_string(text, options) {
        Ok(lines) => (lines, Found::default()),
        Err(cause) => return vec![Err(ReadError::at(line, cause))],
    };
    while let Some(line) = lines.peek(0) {
        read_text(&line, &mut lines, &mut found);
    }
    let (own, outer) =
        if text.contains('\n') { ("line ", "string ") } else { ("line 1", "the puzzle") };
    let place = |entry: Entry| match entry {
        Ok(puzzle) => Ok(Puzzle { line, ..puzzle }),
        Err(error) => Err(ReadError::at(line, error.cause.replacen(own, outer, 1))),
    };
    std::iter::from_fn(|| found.pop()).map(place).collect()
}
