//! Turns bytes in any common encoding into numbered lines, within fixed limits.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::ReadError;

const MEBIBYTE: usize = 1 << 20;
const LINE_LIMIT: usize = MEBIBYTE;
/// The limit on text that must be held whole: a JSON value, an XML file or a program.
pub const DOCUMENT_LIMIT: usize = 64 * MEBIBYTE;
const BUFFER_SIZE: usize = 1 << 15;

/// The first bytes of files that people mistake for puzzle files, with advice.
const SIGNATURES: &[(&[u8], &str)] = &[
    (b"PK\x03\x04", "a zip archive or a workbook: unpack it, or save it as CSV"),
    (b"\xD0\xCF\x11\xE0", "an Office document: save it as CSV or as text"),
    (b"\x1F\x8B", "compressed with gzip: unpack it first"),
    (b"%PDF-", "a PDF document"),
    (b"\x89PNG", "a picture"),
    (b"\xFF\xD8\xFF", "a picture"),
    (b"\xFF\xFE\0\0", "in UTF-32: save it as UTF-8"),
];

type Input<'a> = Box<dyn Read + Send + 'a>;

/// A line without its ending.
pub struct Line {
    pub number: usize,
    pub text: String,
}

pub struct Lines<'a> {
    state: State<'a>,
    peeked: VecDeque<Result<Line, ReadError>>,
}

enum State<'a> {
    Unopened(Input<'a>),
    Open(Splitter<'a>),
    Ended,
}

impl<'a> Lines<'a> {
    pub fn new(input: Input<'a>) -> Lines<'a> {
        Lines { state: State::Unopened(input), peeked: VecDeque::new() }
    }

    /// The line that is `ahead` places after the next one, unless the input ends or fails first.
    pub fn peek(&mut self, ahead: usize) -> Option<&Line> {
        while self.peeked.len() <= ahead {
            let line = self.read()?;
            self.peeked.push_back(line);
        }
        self.peeked[ahead].as_ref().ok()
    }

    /// All the remaining lines as one text.
    pub fn rest(&mut self) -> Result<String, ReadError> {
        let mut document = String::new();
        for line in self {
            document += &line?.text;
            document.push('\n');
            if document.len() > DOCUMENT_LIMIT {
                return Err(too_large());
            }
        }
        Ok(document)
    }

    pub fn buffered_bytes(&self) -> usize {
        let unsplit = match &self.state {
            State::Open(splitter) => splitter.input.buffer().trim_ascii().len(),
            State::Unopened(_) | State::Ended => 0,
        };
        unsplit + self.peeked.len()
    }

    /// Gives up on the rest of the input.
    pub fn abandon(&mut self) {
        self.state = State::Ended;
        self.peeked.clear();
    }

    fn read(&mut self) -> Option<Result<Line, ReadError>> {
        let unreadable = |error: io::Error| ReadError::of_input(error.to_string());
        let mut splitter = match std::mem::replace(&mut self.state, State::Ended) {
            State::Unopened(input) => match Splitter::open(input) {
                Ok(splitter) => splitter,
                Err(error) => return Some(Err(unreadable(error))),
            },
            State::Open(splitter) => splitter,
            State::Ended => return None,
        };
        match splitter.line() {
            Ok(line) => line.inspect(|_| self.state = State::Open(splitter)),
            Err(error) => Some(Err(unreadable(error))),
        }
    }
}

impl Iterator for Lines<'_> {
    type Item = Result<Line, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.peeked.pop_front().or_else(|| self.read())
    }
}

pub fn too_large() -> ReadError {
    let limit = DOCUMENT_LIMIT / MEBIBYTE;
    ReadError::of_input(format!(
        "JSON, XML and programs may be at most {limit} MiB: keep one puzzle a line instead"
    ))
}

/// Cuts a stream at LF, CRLF or CR.
struct Splitter<'a> {
    input: BufReader<Input<'a>>,
    limit: usize,
    count: usize,
    after_return: bool,
    within_long_line: bool,
}

impl<'a> Splitter<'a> {
    fn open(mut input: Input<'a>) -> io::Result<Splitter<'a>> {
        let mut head = read_head(&mut input)?;
        let refuse = |what: &str| Err(io::Error::other(format!("the file is {what}")));
        if let Some((_, what)) = SIGNATURES.iter().find(|(start, _)| head.starts_with(start)) {
            return refuse(what);
        }
        let (encoding, mark_length) = Encoding::for_bom(&head).unwrap_or((guess(&head), 0));
        head.drain(..mark_length);
        if encoding == UTF_8 && is_binary(&head) {
            return refuse("binary, not text");
        }
        let first_sign = head.iter().find(|byte| byte.is_ascii_graphic());
        let limit = match first_sign {
            Some(b'[' | b'{' | b'<') => DOCUMENT_LIMIT,
            _ => LINE_LIMIT,
        };
        let mut input: Input = Box::new(Cursor::new(head).chain(input));
        if encoding != UTF_8 {
            input = Box::new(Transcoder {
                input,
                decoder: Some(encoding.new_decoder_without_bom_handling()),
                decoded: Cursor::default(),
            });
        }
        Ok(Splitter {
            input: BufReader::with_capacity(BUFFER_SIZE, input),
            limit,
            count: 0,
            after_return: false,
            within_long_line: false,
        })
    }

    fn line(&mut self) -> io::Result<Option<Result<Line, ReadError>>> {
        if std::mem::take(&mut self.within_long_line) {
            // An endless line must not be skipped for ever.
            let skipped = self.bytes_to_line_end(DOCUMENT_LIMIT)?;
            if skipped.is_none_or(|bytes| bytes.len() > DOCUMENT_LIMIT) {
                return Ok(None);
            }
        }
        let Some(bytes) = self.bytes_to_line_end(self.limit)? else {
            return Ok(None);
        };
        self.count += 1;
        let number = self.count;
        if bytes.len() > self.limit {
            let limit = self.limit / MEBIBYTE;
            let cause = format!("line {number} is longer than the limit of {limit} MiB");
            self.within_long_line = true;
            return Ok(Some(Err(ReadError::at(number, cause))));
        }
        let text = String::from_utf8(bytes).unwrap_or_else(|error| {
            let (text, _) = WINDOWS_1252.decode_without_bom_handling(error.as_bytes());
            text.into_owned()
        });
        Ok(Some(Ok(Line { number, text })))
    }

    /// Reads a line, or just over `limit` bytes of it.
    fn bytes_to_line_end(&mut self, limit: usize) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        while line.len() <= limit {
            let buffer = self.input.fill_buf()?;
            if buffer.is_empty() {
                return Ok((!line.is_empty()).then_some(line));
            }
            if std::mem::take(&mut self.after_return) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..length]);
            let ending = end.map(|end| buffer[end]);
            self.input.consume(length);
            if let Some(ending) = ending.filter(|_| line.len() <= limit) {
                self.after_return = ending == b'\r';
                self.input.consume(1);
                break;
            }
        }
        Ok(Some(line))
    }
}

/// Enough bytes to tell the encoding, without waiting for more than a line of a slow pipe.
fn read_head(input: &mut Input) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    let mut chunk = [0; 4096];
    while head.len() < 64 && !head.contains(&b'\n') {
        match input.read(&mut chunk)? {
            0 => break,
            length => head.extend_from_slice(&chunk[..length]),
        }
    }
    Ok(head)
}

/// UTF-16 without its mark shows itself by a zero in every other byte.
fn guess(head: &[u8]) -> &'static Encoding {
    let zeros = |offset| {
        let every_other = head.iter().skip(offset).step_by(2);
        every_other.filter(|&&byte| byte == 0).count()
    };
    let (many, few) = (head.len() / 8, head.len() / 4);
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > many.max(even * 2) && even < few => UTF_16LE,
        (even, odd) if even > many.max(odd * 2) && odd < few => UTF_16BE,
        _ => UTF_8,
    }
}

fn is_binary(head: &[u8]) -> bool {
    let is_control = |byte: &&u8| **byte < b' ' && !b"\t\n\r\x0B\x0C\x1A\x1B".contains(byte);
    head.iter().filter(is_control).count() * 25 > head.len()
}

/// Re-encodes a stream as UTF-8.
struct Transcoder<'a> {
    input: Input<'a>,
    /// None once the input has ended.
    decoder: Option<Decoder>,
    decoded: Cursor<String>,
}

impl Read for Transcoder<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.fill_buf()?.is_empty() {
            let Some(decoder) = &mut self.decoder else {
                break;
            };
            let mut chunk = [0; 4096];
            let length = self.input.read(&mut chunk)?;
            let room = decoder.max_utf8_buffer_length(length).unwrap_or(0);
            let mut text = String::with_capacity(room);
            // With room for the worst case, the decoder takes the whole chunk.
            let _ = decoder.decode_to_string(&chunk[..length], &mut text, length == 0);
            self.decoded = Cursor::new(text);
            self.decoder.take_if(|_| length == 0);
        }
        self.decoded.read(buffer)
    }
}
