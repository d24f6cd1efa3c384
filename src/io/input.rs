//! The state of a stream that is being read.

use super::column_after;

/// What reading does once the end of a stream has been read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case", const_into_str)]
pub enum EofAction {
    Error,
    EofCode,
    Reset,
}

/// How far a stream has got.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub chars: usize,
    /// The number of lines that have ended.
    pub lines: usize,
    pub column: usize,
    pub bytes: usize,
}

impl Progress {
    pub fn advance(&mut self, text: &str) {
        self.chars += text.chars().count();
        self.lines += text.bytes().filter(|&byte| byte == b'\n').count();
        self.column = column_after(self.column, text);
        self.bytes += text.len();
    }
}

/// Text waiting to be read: all of a file or a string, or the console's latest lines.
///
/// A binary stream holds each byte as the character with that code.
pub struct Input {
    text: String,
    offset: usize,
    pub progress: Progress,
    pub eof_action: EofAction,
    /// Whether a read has met the end.
    pub is_past_end: bool,
}

impl Input {
    pub fn new(text: String, eof_action: EofAction) -> Input {
        Input { text, offset: 0, progress: Progress::default(), eof_action, is_past_end: false }
    }

    pub fn unread(&self) -> &str {
        &self.text[self.offset..]
    }

    /// Moves past the first `bytes` of the unread text, and returns them.
    pub fn consume(&mut self, bytes: usize) -> &str {
        let text = &self.text[self.offset..self.offset + bytes];
        self.offset += bytes;
        self.progress.advance(text);
        text
    }

    /// Goes to where an earlier `progress` was noted. False if there is no such place.
    pub fn seek(&mut self, progress: Progress) -> bool {
        let exists = self.text.is_char_boundary(progress.bytes);
        if exists {
            self.offset = progress.bytes;
            self.progress = progress;
            self.is_past_end = false;
        }
        exists
    }

    /// Adds a line from the console, and forgets what has been read.
    pub(super) fn append(&mut self, line: &str) {
        self.text.drain(..std::mem::take(&mut self.offset));
        self.text.push_str(line);
    }

    pub(super) fn bytes(&self) -> usize {
        self.text.len()
    }
}
