//! The one place where bytes become text.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::Encoding;

/// A longer line is decoded in pieces, so that an endless one takes no more memory than this.
const PIECE_BYTES: u64 = 1 << 16;

/// The detector takes its hint as a country's domain. A Western one makes it favour Latin-1.
const REGION: &[u8] = b"fr";

/// Reads text in any common encoding as UTF-8, without its byte order mark.
///
/// It decodes a line at a time, in the encoding that best fits the input so far. So it never waits
/// for more of a pipe than a line, and a pipe reads the same as a file.
///
/// ```
/// let text = std::io::read_to_string(gridlog::TextReader::new(&b"caf\xe9"[..]))?;
/// assert_eq!(text, "café");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct TextReader<R> {
    bytes: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    detector: EncodingDetector,
    piece: Vec<u8>,
    decoded: Cursor<String>,
}

impl<R: Read> TextReader<R> {
    /// Reads nothing yet.
    pub fn new(input: R) -> TextReader<R> {
        let bytes =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        TextReader {
            bytes: BufReader::new(bytes),
            detector: EncodingDetector::new(Iso2022JpDetection::Deny),
            piece: Vec::new(),
            decoded: Cursor::default(),
        }
    }

    /// The bytes that have been fetched from the input and come after the current line.
    pub fn read_ahead(&self) -> &[u8] {
        self.bytes.buffer()
    }

    /// The input after the current line, for going on to read it as bytes.
    pub(super) fn undecoded(&mut self) -> &mut impl BufRead {
        &mut self.bytes
    }

    fn read_piece(&mut self) -> io::Result<()> {
        self.piece.clear();
        let length = self.bytes.by_ref().take(PIECE_BYTES).read_until(b'\n', &mut self.piece)?;
        if length as u64 == PIECE_BYTES && !self.piece.ends_with(b"\n") {
            // The piece must not end within a character of UTF-8.
            for _ in 0..3 {
                let &[byte @ 0x80..0xc0, ..] = self.bytes.fill_buf()? else { break };
                self.piece.push(byte);
                self.bytes.consume(1);
            }
        }
        Ok(())
    }
}

impl<R: Read> BufRead for TextReader<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.decoded.fill_buf()?.is_empty() {
            self.read_piece()?;
            // The detector is slow, and ASCII tells it nothing.
            if !self.piece.is_ascii() {
                self.detector.feed(&self.piece, false);
                // The last line may lack its ending, and would pass for the start of a character.
                self.detector.feed(b"\n", false);
            }
            let encoding = self.detector.guess(Some(REGION), Utf8Detection::Allow);
            self.decoded =
                Cursor::new(encoding.decode_with_bom_removal(&self.piece).0.into_owned());
        }
        self.decoded.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.decoded.consume(amount);
    }
}

impl<R: Read> Read for TextReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.decoded.read(buffer)
    }
}

/// Decodes a whole file, as [`TextReader`] does.
pub fn decode_text(bytes: &[u8]) -> String {
    io::read_to_string(TextReader::new(bytes)).expect("bytes in memory can be read")
}

/// Each byte as the character with that code, which is how a binary or Latin-1 stream holds it.
pub fn bytes_as_text(bytes: &[u8]) -> String {
    encoding_rs::mem::decode_latin1(bytes).into_owned()
}

impl Encoding {
    /// Decodes a whole file. A byte order mark is a character like any other unless it is heeded.
    pub fn decode(self, bytes: &[u8], heeds_mark: bool) -> String {
        match (self, heeds_mark) {
            (Encoding::Text, true) => decode_text(bytes),
            (Encoding::Utf8, true) => encoding_rs::UTF_8.decode(bytes).0.into_owned(),
            (Encoding::Text | Encoding::Utf8, false) => String::from_utf8_lossy(bytes).into_owned(),
            _ => bytes_as_text(bytes),
        }
    }
}

/// The encoding that a line such as `:- encoding(utf8).` names.
fn declared_encoding(line: &[u8]) -> Option<Encoding> {
    let goal = line.trim_ascii_start().strip_prefix(b":-")?.trim_ascii_start();
    let name = goal.strip_prefix(b"encoding(")?.split(|&byte| byte == b')').next()?;
    Encoding::named(str::from_utf8(name).ok()?.trim().trim_matches('\''))
}

/// Decodes each part of a program as its `:- encoding` says. A part that says nothing, or that is
/// not in the encoding it claims, is left to the guess.
fn decode_as_declared(bytes: &[u8]) -> String {
    let decode = |part: &[u8], encoding| match (encoding, str::from_utf8(part)) {
        (Encoding::Utf8, Ok(text)) => text.to_owned(),
        (Encoding::Latin1 | Encoding::Octet, _) => bytes_as_text(part),
        _ => decode_text(part),
    };
    let (mut text, mut encoding) = (String::new(), Encoding::Text);
    let (mut start, mut end) = (0, 0);
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        end += line.len();
        if let Some(next) = declared_encoding(line) {
            text += &decode(&bytes[start..end], encoding);
            (start, encoding) = (end, next);
        }
    }
    let last = decode(&bytes[start..], encoding);
    if text.is_empty() { last } else { text + &last }
}

/// As [`decode_text`], for the whole of a program, which may name its own encoding.
pub fn decode_source(bytes: &[u8]) -> String {
    with_newlines(decode_as_declared(bytes))
}

/// Were lines that end in a carriage return alone kept, a `%` would hide the rest of the file.
pub fn with_newlines(text: String) -> String {
    match text.contains('\n') {
        true => text,
        false => text.replace('\r', "\n"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn source_files_decode_whatever_editor_saved_them() {
        let files: [&[u8]; 6] = [
            "é\n".as_bytes(),
            b"\xef\xbb\xbf\xc3\xa9\n",
            b"\xff\xfe\xe9\0\n\0",
            b"\xfe\xff\0\xe9\0\n",
            b"\xe9\n",
            b"\xe9\r",
        ];
        for bytes in files {
            assert_eq!(decode_source(bytes), "é\n");
        }
    }

    #[test]
    fn short_lines_of_western_text_are_read_as_windows_1252() {
        let lines = "padre(josé, niño).\n% Größe: 9×9\nX = 'Ærø'.\nname('São João').\n\
                     ··3·2·6··\nprice('5 €', “x”).\nwriteln('¿Qué?').\nchar(à).\n";
        assert_eq!(decode_text(&encoding_rs::WINDOWS_1252.encode(lines).0), lines);
    }

    #[test]
    fn a_line_longer_than_a_piece_keeps_its_characters_whole() {
        for start in ["", "a", "ab", "abc"] {
            let line = start.to_owned() + &"𝄞".repeat(PIECE_BYTES as usize / 4 + 2);
            assert_eq!(decode_text(line.as_bytes()), line);
        }
    }
}
