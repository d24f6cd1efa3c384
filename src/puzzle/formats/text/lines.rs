//! The input as numbered lines, within fixed limits, and with as much lookahead as is asked for.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};
use std::sync::{Arc, OnceLock};

use super::role::{Parsed, Role};
use crate::io::TextReader;
use crate::puzzle::entry::Entry;
use crate::puzzle::{ReadError, ReadOptions};

const MEBIBYTE: usize = 1 << 20;
/// The limit on a line of text, or on a string.
pub const LINE_LIMIT: usize = MEBIBYTE;
/// The limit on an XML file, and on a line of JSON or of a program.
pub const DOCUMENT_LIMIT: usize = 64 * MEBIBYTE;

/// The beginnings of files that people mistake for puzzle files, with advice.
const SIGNATURES: [(&str, &str); 3] = [
    ("PK\x03\x04", "a zip archive or a workbook: unpack it, or save it as CSV"),
    ("\x1F", "compressed with gzip: unpack it first"),
    ("%PDF-", "a PDF document"),
];

/// A line without its ending.
pub struct Line {
    pub number: usize,
    pub text: String,
    /// Whether all the lines before it are blank.
    pub is_first: bool,
    pub options: ReadOptions,
    parsed: OnceLock<Parsed>,
}

impl Line {
    fn parsed(&self) -> &Parsed {
        self.parsed.get_or_init(|| Parsed::of(self))
    }

    /// The text in plain characters, without markup.
    pub fn plain(&self) -> &str {
        &self.parsed().text
    }

    pub fn role(&self) -> Role {
        self.parsed().role
    }

    /// The line read as a whole puzzle. A row of a 16×16 may also be a whole 4×4.
    pub fn puzzle(&self) -> Option<&Entry> {
        self.parsed().puzzle.as_ref()
    }

    /// Whether it is more than a rule or an empty record.
    pub fn has_data(&self) -> bool {
        self.text.contains(|c: char| c.is_alphanumeric() || c == '.')
    }

    /// Whether it is a row that holds more than labels.
    pub fn is_filled(&self) -> bool {
        self.parsed().is_filled
    }

    pub fn error<T>(&self, cause: impl Into<String>) -> Result<T, ReadError> {
        Err(ReadError::at(self.number, cause))
    }
}

#[derive(Default)]
pub struct Lines<'a> {
    options: ReadOptions,
    /// None once it has ended or failed.
    source: Option<TextReader<Box<dyn Read + Send + 'a>>>,
    /// Why it failed.
    pub error: Option<String>,
    ahead: VecDeque<Arc<Line>>,
    count: usize,
    /// Whether any line has been more than blank.
    has_begun: bool,
}

impl<'a> Lines<'a> {
    pub fn new(input: Box<dyn Read + Send + 'a>, options: ReadOptions) -> Lines<'a> {
        Lines { options, source: Some(TextReader::new(input)), ..Lines::default() }
    }

    pub fn of_string(text: &str, options: ReadOptions) -> Result<Self, String> {
        if text.len() > LINE_LIMIT {
            return Err(too_long("a string", LINE_LIMIT));
        }
        let mut lines = Lines { options, ..Lines::default() };
        // A string in a program or a field may spell out its line breaks.
        text.replace("\\n", "\n").lines().for_each(|line| lines.push(line.to_owned()));
        Ok(lines)
    }

    /// The line that is `ahead` places after the next one, unless the input ends or fails first.
    pub fn peek(&mut self, ahead: usize) -> Option<Arc<Line>> {
        while self.ahead.len() <= ahead
            && let Some(source) = &mut self.source
        {
            match read_line(source, self.count + 1, !self.has_begun) {
                Ok(Some(text)) => self.push(text),
                Ok(None) => self.source = None,
                Err(error) => (self.source, self.error) = (None, Some(error.to_string())),
            }
        }
        self.ahead.get(ahead).cloned()
    }

    /// The lines from `ahead` places on, which are read as they are asked for.
    pub fn from(&mut self, ahead: usize) -> impl Iterator<Item = Arc<Line>> {
        (ahead..).map_while(|ahead| self.peek(ahead))
    }

    pub fn consume(&mut self, count: usize) {
        self.ahead.drain(..count.min(self.ahead.len()));
    }

    /// Gives up on the rest of the input.
    pub fn abandon(&mut self) {
        *self = Lines::default();
    }

    pub fn buffered_bytes(&self) -> usize {
        self.ahead.len() + self.source.as_ref().map_or(0, |it| it.read_ahead().trim_ascii().len())
    }

    fn push(&mut self, text: String) {
        let (number, options, is_first) = (self.count + 1, self.options, !self.has_begun);
        self.has_begun = self.has_begun || !text.trim().is_empty();
        self.count = number;
        let line = Line { number, text, is_first, options, parsed: OnceLock::new() };
        self.ahead.push_back(Arc::new(line));
    }
}

/// Reads up to LF, CRLF or CR.
fn read_line(
    source: &mut impl BufRead,
    number: usize,
    is_first: bool,
) -> io::Result<Option<String>> {
    if is_first && let Some(what) = other_than_text(source.fill_buf()?) {
        return Err(io::Error::other(format!("the file is {what}")));
    }
    let (mut bytes, mut ending) = (Vec::new(), None);
    while ending.is_none()
        && let buffer @ [_, ..] = source.fill_buf()?
    {
        let length = memchr::memchr2(b'\n', b'\r', buffer).unwrap_or(buffer.len());
        bytes.extend_from_slice(&buffer[..length]);
        ending = buffer.get(length).copied();
        source.consume(length + usize::from(ending.is_some()));
        if bytes.len() > DOCUMENT_LIMIT {
            return Err(io::Error::other(too_long(&format!("line {number}"), DOCUMENT_LIMIT)));
        }
    }
    if ending == Some(b'\r') && source.fill_buf()?.starts_with(b"\n") {
        source.consume(1);
    }
    let text = String::from_utf8(bytes).map_err(io::Error::other)?;
    Ok((ending.is_some() || !text.is_empty()).then_some(text))
}

/// What a file that starts with `head` is, if it is no text.
fn other_than_text(head: &[u8]) -> Option<&'static str> {
    let is_control = |byte: &&u8| **byte < b' ' && !b"\t\n\r\x0B\x0C\x1A\x1B".contains(byte);
    let is_binary = head.iter().filter(is_control).count() * 25 > head.len();
    let signature = SIGNATURES.iter().find(|(start, _)| head.starts_with(start.as_bytes()));
    signature.map(|it| it.1).or(is_binary.then_some("binary, not text"))
}

pub fn too_long(what: &str, limit: usize) -> String {
    format!("{what} is longer than the limit of {} MiB", limit / MEBIBYTE)
}
