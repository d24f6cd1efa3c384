//! Between byte offsets, and the lines and columns that other tools count in.

use std::cell::Cell;
use std::ops::Range;

/// What a column counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// Bytes of UTF-8.
    Byte,
    /// Code units of UTF-16.
    Utf16,
    /// Code points.
    Character,
}

impl Unit {
    fn width(self, character: char) -> usize {
        match self {
            Unit::Byte => character.len_utf8(),
            Unit::Utf16 => character.len_utf16(),
            Unit::Character => 1,
        }
    }
}

/// A text and its lines, which end in `\n`, `\r\n` or `\r`. Lines and columns count from zero.
pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
    unit: Unit,
    /// The latest offset asked about, and its column, as a whole file may be one line.
    latest: Cell<(usize, usize)>,
}

impl<'a> Lines<'a> {
    /// Finds the lines of `text`.
    pub fn new(text: &'a str, unit: Unit) -> Lines<'a> {
        let endings = text.match_indices(['\n', '\r']).map(|(at, _)| at);
        let last_bytes = endings.filter(|&at| !text[at..].starts_with("\r\n"));
        let starts = std::iter::once(0).chain(last_bytes.map(|at| at + 1)).collect();
        Lines { text, starts, unit, latest: Cell::default() }
    }

    /// The bytes of a line, without its ending. A line past the last is the end of the text.
    pub fn line(&self, number: usize) -> Range<usize> {
        let [start, next] = [number, number.saturating_add(1)]
            .map(|number| self.starts.get(number).copied().unwrap_or(self.text.len()));
        start..start + self.text[start..next].trim_end_matches(['\n', '\r']).len()
    }

    /// How many columns a stretch of the text takes.
    pub fn width(&self, range: Range<usize>) -> usize {
        let text = self.text.get(range).unwrap_or_default();
        text.chars().map(|character| self.unit.width(character)).sum()
    }

    /// The line that holds a byte.
    pub fn line_of(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset) - 1
    }

    /// The line and the column of a byte.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let line = self.line_of(offset);
        let column = match self.latest.get() {
            (at, _) if self.line_of(at) != line => self.width(self.starts[line]..offset),
            (at, column) if at <= offset => column + self.width(at..offset),
            (at, column) => column - self.width(offset..at),
        };
        self.latest.set((offset, column));
        (line, column)
    }

    /// The positions of both ends of a stretch.
    pub fn ends(&self, range: &Range<usize>) -> [(usize, usize); 2] {
        [range.start, range.end].map(|offset| self.position(offset))
    }

    /// The byte at a position. A column past the end of its line is the end of the line.
    pub fn offset(&self, line: usize, column: usize) -> usize {
        let (range, mut passed) = (self.line(line), 0);
        let found = self.text[range.clone()].char_indices().find(|&(_, character)| {
            passed += self.unit.width(character);
            passed > column
        });
        found.map_or(range.end, |(at, _)| range.start + at)
    }
}
