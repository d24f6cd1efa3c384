//! What an engine asks of the world outside it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// What a [`Host`] knows of a file or a folder.
#[derive(Clone, Copy, Debug)]
pub struct FileInfo {
    /// Whether it is a folder.
    pub is_directory: bool,
    /// Whether writing to it would be refused.
    pub is_read_only: bool,
    /// Its length in bytes.
    pub size: u64,
    /// When it last changed. `make/0` reloads a file when this differs from what it was.
    pub modified: SystemTime,
}

/// An engine's only way to the console, files, the environment and clocks.
///
/// A host needs somewhere to print and two clocks. The other methods default to a world with no
/// input, no files and no environment. See [`Engine::with_host`](crate::Engine::with_host).
pub trait Host: Send {
    /// Writes to standard output. An error ends the query.
    fn write_output(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// The time since any fixed moment, on a clock that never goes back. Limits and pauses use it.
    fn elapsed(&self) -> Duration;

    /// The time since 1970 began. It also seeds the random numbers.
    fn wall_clock(&self) -> Duration;

    /// Writes to standard error, which by default goes with the output.
    fn write_error(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write_output(bytes)
    }

    /// Sends on the output that the host has buffered.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// The next line of standard input with its line ending. Empty at the end of the input.
    ///
    /// A host that cannot wait returns [`io::ErrorKind::WouldBlock`]. The query then pauses, and
    /// asks again when it goes on.
    fn read_line(&mut self) -> io::Result<String> {
        Ok(String::new())
    }

    /// The same without decoding, for a program that reads its standard input as bytes.
    fn read_bytes(&mut self) -> io::Result<Vec<u8>> {
        self.read_line().map(String::into_bytes)
    }

    /// Flushes the output and waits for one key, which it does not echo. `None` at the end of the
    /// input. It may return [`io::ErrorKind::WouldBlock`], as [`read_line`](Host::read_line) may.
    ///
    /// The tracer asks an interactive host for this, and reads a line if it is
    /// [`io::ErrorKind::Unsupported`], as it is by default.
    fn read_key(&mut self) -> io::Result<Option<char>> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Whether a person is typing the input and watching the output, and so should be prompted.
    fn is_interactive(&self) -> bool {
        false
    }

    /// For a host that keeps the output: what [`take_output`](crate::Engine::take_output) returns.
    fn take_output(&mut self) -> String {
        String::new()
    }

    /// The same for standard error.
    fn take_errors(&mut self) -> String {
        String::new()
    }

    /// What is at a path, if anything is.
    fn file_info(&mut self, _path: &Path) -> Option<FileInfo> {
        None
    }

    /// The whole of a file. With [`file_info`](Host::file_info), this is all that loading needs.
    fn read_file(&mut self, _path: &Path) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }

    /// Opens a file to write to, and empties it unless it is to be appended to.
    fn create_file(&mut self, _path: &Path, _append: bool) -> io::Result<Box<dyn Write + Send>> {
        Err(cannot_change_files())
    }

    /// Deletes a file.
    fn remove_file(&mut self, _path: &Path) -> io::Result<()> {
        Err(cannot_change_files())
    }

    /// The paths of what a folder holds.
    fn list_directory(&mut self, _path: &Path) -> io::Result<Vec<PathBuf>> {
        Err(io::ErrorKind::NotFound.into())
    }

    /// The absolute name of a file, the same for every path that leads to it.
    fn canonical(&mut self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    /// Makes relative paths start from a folder, as `working_directory/2` asks.
    fn change_directory(&mut self, _path: &Path) -> io::Result<()> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "the working directory is fixed here"))
    }

    /// A name for a scratch file that nothing has yet, with a label in it.
    fn temporary_path(&mut self, _label: &str) -> io::Result<PathBuf> {
        Err(cannot_change_files())
    }

    /// The value of an environment variable.
    fn variable(&mut self, _name: &str) -> Option<String> {
        None
    }

    /// How many seconds local time is ahead of UTC, at so many seconds since 1970 began.
    fn utc_offset(&self, _time: i64) -> i32 {
        0
    }

    /// Lets the user edit a file, from a line on, and returns when they have finished.
    fn edit_file(&mut self, _path: &Path, _line: usize) -> io::Result<()> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "there is no editor here"))
    }

    /// The processor time that the current thread has used. By default, all the time that passes.
    fn cpu_time(&self) -> Duration {
        self.elapsed()
    }

    /// Waits, for a few milliseconds at a time. By default it watches the clock, as any host can.
    fn sleep(&mut self, duration: Duration) {
        let end = self.elapsed() + duration;
        while self.elapsed() < end {
            std::hint::spin_loop();
        }
    }
}

impl dyn Host + '_ {
    /// When a file last changed. `None` for a folder or a missing file.
    pub(crate) fn modified(&mut self, path: &Path) -> Option<SystemTime> {
        let info = self.file_info(path)?;
        (!info.is_directory).then_some(info.modified)
    }
}

fn cannot_change_files() -> io::Error {
    io::Error::new(io::ErrorKind::PermissionDenied, "files cannot be changed here")
}
