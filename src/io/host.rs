//! What an engine asks of the world outside it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// Files are read whole, so one that is larger than this is refused.
pub const MAX_FILE_BYTES: u64 = 1 << 28;

#[derive(Clone, Copy, Debug)]
pub struct FileInfo {
    pub is_directory: bool,
    pub is_read_only: bool,
    pub size: u64,
    pub modified: SystemTime,
}

/// The engine's only way to the console, files, the environment and clocks.
pub trait Host: Send {
    /// The next line of standard input with its line ending. Empty at the end of the input.
    fn read_line(&mut self) -> io::Result<String>;
    /// The same without decoding, for a program that reads its standard input as bytes.
    fn read_bytes(&mut self) -> io::Result<Vec<u8>> {
        self.read_line().map(String::into_bytes)
    }
    fn write_output(&mut self, bytes: &[u8]) -> io::Result<()>;
    fn write_error(&mut self, bytes: &[u8]) -> io::Result<()>;
    fn flush(&mut self) -> io::Result<()>;
    /// Whether a person is typing the input and watching the output.
    fn is_interactive(&self) -> bool;
    /// Hands over the standard output that has been captured instead of shown.
    fn take_output(&mut self) -> String;
    /// Hands over the error output that has been captured instead of shown.
    fn take_errors(&mut self) -> String;

    fn read_file(&mut self, path: &Path) -> io::Result<Vec<u8>>;
    fn create_file(&mut self, path: &Path, append: bool) -> io::Result<Box<dyn Write + Send>>;
    fn remove_file(&mut self, path: &Path) -> io::Result<()>;
    fn list_directory(&mut self, path: &Path) -> io::Result<Vec<PathBuf>>;
    fn file_info(&mut self, path: &Path) -> Option<FileInfo>;
    /// The absolute name of a file, the same for every path that leads to it.
    fn canonical(&mut self, path: &Path) -> PathBuf;
    /// A name for a scratch file that nothing has yet, with `label` in it.
    fn temporary_path(&mut self, label: &str) -> io::Result<PathBuf>;
    /// The value of an environment variable.
    fn variable(&mut self, name: &str) -> Option<String>;

    /// When a file last changed. `None` for a directory or a missing file.
    fn modified(&mut self, path: &Path) -> Option<SystemTime> {
        let info = self.file_info(path)?;
        (!info.is_directory).then_some(info.modified)
    }

    /// The time since the host was made, on a clock that never goes back.
    fn elapsed(&self) -> Duration;
    /// The processor time that the current thread has used.
    fn cpu_time(&self) -> Duration;
    /// The time since 1970 began.
    fn wall_clock(&self) -> Duration;
    fn sleep(&mut self, duration: Duration);
}
