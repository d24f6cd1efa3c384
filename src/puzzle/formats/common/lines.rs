//! The input as numbered lines, within fixed limits, and with as much lookahead as is asked for.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};
use std::sync::{Arc, OnceLock};

use super::role::Parsed;
use crate::io::TextReader;
use crate::puzzle::{ReadError, ReadOptions};

const MEBIBYTE: usize = 1 << 20;
pub const LINE_LIMIT: usize = MEBIBYTE;
/// The limit on an XML file, and on a line of a file that starts with a bracket, as JSON does.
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
    options: ReadOptions,
    parsed: OnceLock<Parsed>,
}

impl Line {
    /// The line as plain text, and the part that it can play there.
    pub fn parsed(&self) -> &Parsed {
        self.parsed.get_or_init(|| Parsed::of(self, self.options))
    }
}

#[derive(Default)]
pub struct Lines<'a> {
    pub options: ReadOptions,
    /// None once it has ended or failed.
    source: Option<TextReader<Box<dyn Read + Send + 'a>>>,
    ahead: VecDeque<Result<Arc<Line>, ReadError>>,
    count: usize,
    /// The longest that a line may be, which the first sign in the input decides.
    limit: Option<usize>,
    after_return: bool,
}

impl<'a> Lines<'a> {
    pub fn new(input: Box<dyn Read + Send + 'a>, options: ReadOptions) -> Lines<'a> {
        Lines { options, source: Some(TextReader::new(input)), ..Lines::default() }
    }

    /// The lines of a string that was found on `line` of a file.
    pub fn embedded(text: &str, line: usize, options: ReadOptions) -> Result<Self, ReadError> {
        if text.len() > LINE_LIMIT {
            return Err(ReadError::at(line, too_long("a string", LINE_LIMIT)));
        }
        let mut lines = Lines { options, ..Lines::default() };
        text.lines().for_each(|line| lines.push(line.to_owned()));
        Ok(lines)
    }

    /// The line that is `ahead` places after the next one, unless the input ends or fails first.
    pub fn peek(&mut self, ahead: usize) -> Option<Arc<Line>> {
        while self.ahead.len() <= ahead && self.source.is_some() {
            if let Err(error) = self.read() {
                self.source = None;
                self.ahead.push_back(Err(ReadError::of_input(error.to_string())));
            }
        }
        self.ahead.get(ahead)?.as_ref().ok().cloned()
    }

    /// The lines from `ahead` places on, which are read as they are asked for.
    pub fn from(&mut self, ahead: usize) -> impl Iterator<Item = Arc<Line>> {
        (ahead..).map_while(|ahead| self.peek(ahead))
    }

    pub fn consume(&mut self, count: usize) {
        self.ahead.drain(..count.min(self.ahead.len()));
    }

    /// Why there is no next line, unless the input has just ended.
    pub fn take_error(&mut self) -> Option<ReadError> {
        self.ahead.pop_front()?.err()
    }

    /// Gives up on the rest of the input.
    pub fn abandon(&mut self) {
        self.source = None;
        self.ahead.clear();
    }

    pub fn buffered_bytes(&self) -> usize {
        self.ahead.len() + self.source.as_ref().map_or(0, |it| it.read_ahead().trim_ascii().len())
    }

    fn push(&mut self, text: String) {
        self.count += 1;
        let (number, options, parsed) = (self.count, self.options, OnceLock::new());
        self.ahead.push_back(Ok(Arc::new(Line { number, text, options, parsed })));
    }

    /// Reads up to LF, CRLF or CR.
    fn read(&mut self) -> io::Result<()> {
        let (mut bytes, mut length, number) = (Vec::new(), 0, self.count + 1);
        while let Some(source) = &mut self.source {
            let buffer = source.fill_buf()?;
            if std::mem::take(&mut self.after_return) && buffer.starts_with(b"\n") {
                source.consume(1);
                continue;
            }
            if self.limit.is_none() {
                self.limit = line_limit(buffer).map_err(io::Error::other)?;
            }
            let limit = self.limit.unwrap_or(LINE_LIMIT);
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let piece = &buffer[..end.unwrap_or(buffer.len())];
            length += piece.len();
            // A long line is skipped, but an endless one must not be.
            if length > DOCUMENT_LIMIT {
                return Err(io::Error::other(too_long(&format!("line {number}"), limit)));
            } else if length <= limit {
                bytes.extend_from_slice(piece);
            }
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            match end.map_or(buffer.len(), |end| end + 1) {
                0 => self.source = None,
                taken => source.consume(taken),
            }
            if end.is_some() {
                break;
            }
        }
        if length > bytes.len() {
            self.count = number;
            let cause = too_long(&format!("line {number}"), LINE_LIMIT);
            self.ahead.push_back(Err(ReadError::at(number, cause)));
        } else if length > 0 || self.source.is_some() {
            self.push(String::from_utf8(bytes).map_err(io::Error::other)?);
        }
        Ok(())
    }
}

pub fn too_long(what: &str, limit: usize) -> String {
    format!("{what} is longer than the limit of {} MiB", limit / MEBIBYTE)
}

/// The limit for a file that starts with `head`, or why it is no text.
fn line_limit(head: &[u8]) -> Result<Option<usize>, String> {
    let is_control = |byte: &&u8| **byte < b' ' && !b"\t\n\r\x0B\x0C\x1A\x1B".contains(byte);
    let is_binary = head.iter().filter(is_control).count() * 25 > head.len();
    let signature = SIGNATURES.iter().find(|(start, _)| head.starts_with(start.as_bytes()));
    if let Some(what) = signature.map(|it| it.1).or(is_binary.then_some("binary, not text")) {
        return Err(format!("the file is {what}"));
    }
    let first = head.trim_ascii_start().first();
    Ok(first.map(|sign| if b"[{<".contains(sign) { DOCUMENT_LIMIT } else { LINE_LIMIT }))
}
