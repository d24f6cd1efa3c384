//! The state of a stream that is being written.

use std::io::{self, Write};

use super::{Host, Progress};

const TAB_WIDTH: usize = 8;

/// Where written text goes.
pub enum Sink {
    StandardOutput,
    StandardError,
    File(Box<dyn Write + Send>),
    Memory(String),
}

/// When what has been written is sent on, besides when the program asks.
#[derive(Clone, Copy, PartialEq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Buffering {
    Full,
    Line,
    #[strum(serialize = "false")]
    None,
}

pub struct Output {
    pub sink: Sink,
    pub progress: Progress,
    pub appends: bool,
    pub buffering: Buffering,
    /// Once more than this has been written, writing fails.
    pub most_characters: usize,
    /// Whether text has been written since the latest attempt to flush.
    pub(super) needs_flush: bool,
}

impl Output {
    pub fn new(sink: Sink) -> Output {
        Output {
            sink,
            progress: Progress::default(),
            appends: false,
            buffering: Buffering::Full,
            most_characters: usize::MAX,
            needs_flush: false,
        }
    }

    /// Writes `text`, which `bytes` encodes.
    pub(super) fn write(
        &mut self,
        host: &mut dyn Host,
        text: &str,
        bytes: &[u8],
    ) -> io::Result<()> {
        if self.progress.chars > self.most_characters {
            return Err(io::Error::other("there is too much of it"));
        }
        self.progress.advance(text);
        self.needs_flush = true;
        match &mut self.sink {
            Sink::StandardOutput => host.write_output(bytes)?,
            Sink::StandardError => host.write_error(bytes)?,
            Sink::File(file) => file.write_all(bytes)?,
            Sink::Memory(buffer) => buffer.push_str(text),
        }
        match self.buffering {
            Buffering::None => self.flush(host),
            Buffering::Line if text.contains('\n') => self.flush(host),
            _ => Ok(()),
        }
    }

    pub(super) fn flush(&mut self, host: &mut dyn Host) -> io::Result<()> {
        self.needs_flush = false;
        match &mut self.sink {
            Sink::StandardOutput | Sink::StandardError => host.flush(),
            Sink::File(file) => file.flush(),
            Sink::Memory(_) => Ok(()),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        match &self.sink {
            Sink::Memory(buffer) => buffer.len(),
            _ => 0,
        }
    }
}

/// The column that writing `text` at `column` ends in. Columns count from zero.
pub fn column_after(column: usize, text: &str) -> usize {
    text.chars().fold(column, |column, c| match c {
        '\n' | '\r' => 0,
        '\t' => (column + 1).next_multiple_of(TAB_WIDTH),
        '\x08' => column.saturating_sub(1),
        _ => column + 1,
    })
}
