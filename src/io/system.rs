//! The operating system as a host, with as much of it as the embedder allows.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufWriter, ErrorKind, IsTerminal, Read, Stdin, Stdout, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant, SystemTime};

use super::{FileInfo, Host, MAX_FILE_BYTES, TextReader, check_size, decode_text};

/// Writing fails once this much captured text is waiting to be taken.
const MAX_CAPTURED_BYTES: usize = 1 << 26;

/// What a program may touch. The default is nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Access {
    /// The process's standard streams. Without them, input is empty and output is captured.
    pub console: bool,
    /// Reading, writing and loading files.
    pub files: bool,
    /// Reading environment variables.
    pub environment: bool,
}

impl Access {
    /// Everything, as the command line grants.
    pub const ALL: Access = Access { console: true, files: true, environment: true };
}

pub struct SystemHost {
    access: Access,
    /// Standard output, if the console is granted.
    console: Option<BufWriter<Stdout>>,
    is_terminal: bool,
    /// What has been written without a console.
    output: Vec<u8>,
    errors: Vec<u8>,
    /// Standard input, once it has been read as text and is no terminal.
    piped: Option<TextReader<Stdin>>,
    /// Where relative paths start. The process's own is left alone, as other engines share it.
    directory: PathBuf,
    started: Instant,
    /// The engine's interrupt flag, which ends a wait for the keyboard.
    pub interrupt: Arc<AtomicBool>,
}

impl SystemHost {
    pub fn with(access: Access) -> SystemHost {
        SystemHost {
            access,
            console: access.console.then(|| BufWriter::new(io::stdout())),
            is_terminal: access.console && io::stdout().is_terminal(),
            output: Vec::new(),
            errors: Vec::new(),
            piped: None,
            directory: PathBuf::new(),
            started: Instant::now(),
            interrupt: Arc::default(),
        }
    }

    /// Every use of a path passes through here. A leading `~` is the user's home.
    fn permit(&self, path: &Path) -> io::Result<PathBuf> {
        if !self.access.files {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the sandbox has no files"));
        }
        let in_home = path.strip_prefix("~").ok().filter(|_| self.access.environment);
        let in_home = in_home.and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        Ok(in_home.unwrap_or_else(|| self.directory.join(path)))
    }
}

fn capture(buffer: &mut Vec<u8>, bytes: &[u8]) -> io::Result<()> {
    if buffer.len() + bytes.len() > MAX_CAPTURED_BYTES {
        let limit = MAX_CAPTURED_BYTES >> 20;
        let message = format!("captured output is limited to {limit} MiB");
        return Err(io::Error::new(ErrorKind::OutOfMemory, message));
    }
    buffer.write_all(bytes)
}

fn take_text(buffer: &mut Vec<u8>) -> String {
    String::from_utf8_lossy(&std::mem::take(buffer)).into_owned()
}

/// Hides the error's kind, since `WouldBlock` from a pipe would pass for a host that can pause.
fn input_error(error: io::Error) -> io::Error {
    io::Error::other(error)
}

/// Waits for a line to be typed, and is false if `interrupt` is set first. A plain read would not
/// do, since it starts again after a signal.
#[cfg(unix)]
fn wait_for_keyboard(interrupt: &AtomicBool) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    const POLL_INTERVAL: Timespec = Timespec { tv_sec: 0, tv_nsec: 100_000_000 };
    let keyboard = io::stdin();
    while !interrupt.load(std::sync::atomic::Ordering::Relaxed) {
        let outcome = poll(&mut [PollFd::new(&keyboard, PollFlags::IN)], Some(&POLL_INTERVAL));
        if !matches!(outcome, Ok(0) | Err(rustix::io::Errno::INTR)) {
            return true;
        }
    }
    false
}

/// Reads past the buffer of `Stdin`, which would hide keys that were typed ahead from `poll`.
#[cfg(unix)]
fn next_key(interrupt: &AtomicBool) -> io::Result<Option<char>> {
    use rustix::termios::{QueueSelector, tcflush};

    const CTRL_D: u8 = 0x04;
    const ESCAPE: u8 = 0x1b;
    let mut key = [0];
    if !wait_for_keyboard(interrupt) || rustix::io::read(io::stdin(), &mut key)? == 0 {
        return Ok(None);
    }
    match key {
        [CTRL_D] => Ok(None),
        // An arrow or an accented letter is several bytes, and the rest are no keys of their own.
        [ESCAPE | 0x80..] => {
            tcflush(io::stdin(), QueueSelector::IFlush)?;
            Ok(Some(char::REPLACEMENT_CHARACTER))
        }
        [byte] => Ok(Some(char::from(byte))),
    }
}

#[cfg(not(unix))]
fn wait_for_keyboard(_: &AtomicBool) -> bool {
    true
}

impl Host for SystemHost {
    fn read_line(&mut self) -> io::Result<String> {
        if !self.access.console || io::stdin().is_terminal() {
            // To look for a byte order mark would be to wait for more than a short first line.
            return Ok(decode_text(&self.read_bytes()?));
        }
        let piped = self.piped.get_or_insert_with(|| TextReader::new(io::stdin()));
        let mut line = String::new();
        let length = piped.take(MAX_FILE_BYTES + 1).read_line(&mut line).map_err(input_error)?;
        check_size(length as u64)?;
        Ok(line)
    }

    fn read_bytes(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        if !self.access.console || io::stdin().is_terminal() && !wait_for_keyboard(&self.interrupt)
        {
            return Ok(line);
        }
        let input: &mut dyn BufRead = match &mut self.piped {
            Some(text) => text.undecoded(),
            None => &mut io::stdin().lock(),
        };
        let length = input.take(MAX_FILE_BYTES + 1).read_until(b'\n', &mut line);
        check_size(length.map_err(input_error)? as u64)?;
        Ok(line)
    }

    #[cfg(unix)]
    fn read_key(&mut self) -> io::Result<Option<char>> {
        use rustix::termios::{
            LocalModes, OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr,
        };

        if !self.is_interactive() {
            return Err(ErrorKind::Unsupported.into());
        }
        let by_line = tcgetattr(io::stdin())?;
        let mut by_key = by_line.clone();
        by_key.local_modes.remove(LocalModes::ICANON | LocalModes::ECHO);
        by_key.special_codes[SpecialCodeIndex::VMIN] = 1;
        tcsetattr(io::stdin(), OptionalActions::Now, &by_key)?;
        // The question shows only now, so that a quick reply is not echoed.
        let key = self.flush().and_then(|()| next_key(&self.interrupt));
        tcsetattr(io::stdin(), OptionalActions::Now, &by_line)?;
        key
    }

    fn write_output(&mut self, bytes: &[u8]) -> io::Result<()> {
        let Some(console) = &mut self.console else {
            return capture(&mut self.output, bytes);
        };
        console.write_all(bytes)?;
        if self.is_terminal && bytes.contains(&b'\n') { console.flush() } else { Ok(()) }
    }

    fn write_error(&mut self, bytes: &[u8]) -> io::Result<()> {
        let Some(console) = &mut self.console else {
            return capture(&mut self.errors, bytes);
        };
        // This keeps the two in order. What fails here stays buffered, and fails again.
        let _ = console.flush();
        io::stderr().write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.console.as_mut().map_or(Ok(()), Write::flush)
    }

    fn is_interactive(&self) -> bool {
        self.is_terminal && io::stdin().is_terminal()
    }

    fn take_output(&mut self) -> String {
        take_text(&mut self.output)
    }

    fn take_errors(&mut self) -> String {
        take_text(&mut self.errors)
    }

    fn read_file(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let file = File::open(self.permit(path)?)?;
        check_size(file.metadata()?.len())?;
        // A device or a pipe tells no size in advance.
        let mut bytes = Vec::new();
        check_size(file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64)?;
        Ok(bytes)
    }

    fn create_file(&mut self, path: &Path, append: bool) -> io::Result<Box<dyn Write + Send>> {
        let file = File::options()
            .create(true)
            .write(true)
            .append(append)
            .truncate(!append)
            .open(self.permit(path)?)?;
        Ok(Box::new(BufWriter::new(file)))
    }

    fn remove_file(&mut self, path: &Path) -> io::Result<()> {
        fs::remove_file(self.permit(path)?)
    }

    fn list_directory(&mut self, path: &Path) -> io::Result<Vec<PathBuf>> {
        let entries = fs::read_dir(self.permit(path)?)?;
        entries.map(|entry| Ok(entry?.path())).collect()
    }

    fn file_info(&mut self, path: &Path) -> Option<FileInfo> {
        let metadata = fs::metadata(self.permit(path).ok()?).ok()?;
        Some(FileInfo {
            is_directory: metadata.is_dir(),
            is_read_only: metadata.permissions().readonly(),
            size: metadata.len(),
            modified: metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH),
        })
    }

    fn canonical(&mut self, path: &Path) -> PathBuf {
        self.permit(path)
            .and_then(|path| dunce::canonicalize(&path).or_else(|_| std::path::absolute(path)))
            .unwrap_or_else(|_| path.to_owned())
    }

    fn change_directory(&mut self, path: &Path) -> io::Result<()> {
        let directory = dunce::canonicalize(self.permit(path)?)?;
        if !directory.is_dir() {
            return Err(ErrorKind::NotFound.into());
        }
        self.directory = directory;
        Ok(())
    }

    fn temporary_path(&mut self, label: &str) -> io::Result<PathBuf> {
        let unguessable = RandomState::new().hash_one(label);
        let name = format!("gridlog_{label}_{unguessable:016x}");
        Ok(self.permit(&std::env::temp_dir())?.join(name))
    }

    fn variable(&mut self, name: &str) -> Option<String> {
        self.access.environment.then(|| std::env::var(name).ok())?
    }

    fn edit_file(&mut self, path: &Path, line: usize) -> io::Result<()> {
        let path = self.permit(path)?;
        if !self.access.console {
            return Err(io::Error::new(ErrorKind::Unsupported, "an editor needs the console"));
        }
        let mut settings = ["VISUAL", "EDITOR"].into_iter().filter_map(|name| self.variable(name));
        let editor = settings.find(|editor| !editor.trim().is_empty());
        let editor = editor.ok_or_else(|| {
            io::Error::other("set the environment variable EDITOR to your editor, such as nano")
        })?;
        self.flush()?;
        super::editor::run(&editor, &path, line)
    }

    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    #[cfg(any(unix, windows))]
    fn cpu_time(&self) -> Duration {
        cpu_time::ThreadTime::try_now().map_or_else(|_| self.elapsed(), |time| time.as_duration())
    }

    #[cfg(any(unix, windows))]
    fn utc_offset(&self, time: i64) -> i32 {
        let time = chrono::DateTime::from_timestamp(time, 0).unwrap_or_default();
        time.with_timezone(&chrono::Local).offset().local_minus_utc()
    }

    fn wall_clock(&self) -> Duration {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
    }

    fn sleep(&mut self, duration: Duration) {
        std::thread::sleep(duration);
    }
}
