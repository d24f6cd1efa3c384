//! Reads puzzles from files as people keep them, telling the format from the content.
//!
//! Each format has a module, and they share two more: [`text`] cuts lines into cells and says what
//! a cell means, and [`nested`] finds the puzzles in a tree of records. Input that can be read in
//! two ways is an error that names the option to give. Data that no format uses gets a note.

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
use found::Found;
pub use fpuzzles::FPuzzles;
use text::{Line, Lines};

/// Reads on from a line that is in this format, and gives the number of lines that it is done with.
type Format = fn(&Line, &mut Reader) -> Option<usize>;

/// Detection is this order: the first format that takes a line reads it.
const FORMATS: [Format; 4] =
    [xml::read, dataset::read_record, brackets::read, dataset::read_header];

/// The rest of the order. These may also stand in a string or a field of the formats above.
const TEXT_FORMATS: [Format; 10] = [
    prose::refuse_overlong,
    fpuzzles::read_string,
    listed::read,
    walled::refuse,
    spaces::read,
    line::read,
    triples::read,
    givens::read,
    grid::read,
    prose::read,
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
    header: Option<dataset::Header>,
    brackets: brackets::Brackets,
    is_finished: bool,
}

impl<'a> Reader<'a> {
    /// A reader of `input`, which it buffers itself.
    pub fn new(input: impl Read + Send + 'a, options: ReadOptions) -> Reader<'a> {
        Reader::of(Lines::new(Box::new(input), options))
    }

    fn of(lines: Lines<'a>) -> Reader<'a> {
        let (found, brackets) = Default::default();
        Reader { lines, found, xml: None, header: None, brackets, is_finished: false }
    }

    /// About how much input has been taken in but not yet handed over as puzzles.
    ///
    /// When it is 0, `next` may have to wait for the input.
    pub fn buffered_bytes(&self) -> usize {
        self.found.ready.len() + self.lines.buffered_bytes()
    }

    /// Has one of the formats read on. Gives nothing at the end of the input.
    fn advance(&mut self, first_formats: &[Format]) -> Option<()> {
        let line = self.lines.peek(0)?;
        let height =
            first_formats.iter().chain(&TEXT_FORMATS).find_map(|read| read(&line, self))?;
        self.lines.consume(height);
        Some(())
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Puzzle, ReadError>;

    fn next(&mut self) -> Option<Entry> {
        // The last puzzle waits while more input is at hand, in case that earns it a note.
        while !self.is_finished && self.found.ready.len() <= self.lines.buffered_bytes().min(1) {
            if self.advance(&FORMATS).is_none() {
                self.brackets.end_statement(&mut self.found);
                self.found.finish(self.lines.error.take());
                self.is_finished = true;
            }
        }
        self.found.ready.pop_front()
    }
}

/// The puzzles in a string or a field of another format, all placed at its `line`.
fn read_embedded(text: &str, line: usize, options: ReadOptions) -> Vec<Entry> {
    let mut reader = match Lines::of_string(text, options) {
        Ok(lines) => Reader::of(lines),
        Err(cause) => return vec![Err(ReadError::at(line, cause))],
    };
    while reader.advance(&[]).is_some() {}
    let (own, outer) =
        if text.contains('\n') { ("line ", "string ") } else { ("line 1", "the puzzle") };
    let place = |entry: Entry| match entry {
        Ok(puzzle) => Ok(Puzzle { line, ..puzzle }),
        Err(error) => Err(ReadError::at(line, error.cause.replacen(own, outer, 1))),
    };
    reader.found.ready.into_iter().map(place).collect()
}
