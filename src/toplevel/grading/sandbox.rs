//! The host of the engines that grade. It reads only what it is told to, and writes nothing.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::io::SystemHost;
use crate::{Access, Engine, FileInfo, Host, Limits};

/// The processor time of this thread, so that a busy machine costs nobody a mark. A sleep moves
/// it on without waiting.
#[derive(Clone, Default)]
pub struct Clock {
    slept: Arc<Mutex<Duration>>,
}

impl Clock {
    fn slept(&self) -> std::sync::MutexGuard<'_, Duration> {
        self.slept.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}

/// Which files an engine may read. All these paths are canonical.
#[derive(Clone, Default)]
pub struct Readable {
    /// Files, and folders with all that is in them.
    pub within: Vec<PathBuf>,
    pub except: Vec<PathBuf>,
}

pub struct Sandbox {
    system: SystemHost,
    readable: Readable,
    clock: Clock,
    output: Vec<u8>,
    /// How much has been written, to either stream, since the errors were last taken.
    written: usize,
    output_limit: usize,
}

impl Sandbox {
    pub fn new(readable: Readable, clock: Clock, output_limit: usize) -> Sandbox {
        let system = SystemHost::with(Access { files: true, ..Access::default() });
        Sandbox { system, readable, clock, output: Vec::new(), written: 0, output_limit }
    }

    pub fn engine(readable: Readable, clock: Clock, memory: usize, output_limit: usize) -> Engine {
        let mut engine = Engine::with_host(Sandbox::new(readable, clock, output_limit)).bare();
        // Grading again must give the same marks.
        _ = engine.query("set_random(seed(0))").succeeds();
        engine.set_limits(Limits { memory, ..Limits::default() });
        engine
    }

    /// A link is judged by where it leads. A pipe or a device could block for ever.
    fn may_read(&self, path: &Path) -> bool {
        dunce::canonicalize(path).is_ok_and(|path| {
            let is_within = self.readable.within.iter().any(|root| path.starts_with(root));
            is_within && path.is_file() && !self.readable.except.contains(&path)
        })
    }

    fn count(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.written = self.written.saturating_add(bytes.len());
        match self.written > self.output_limit {
            true => Err(io::Error::other("there is too much of it")),
            false => Ok(()),
        }
    }
}

impl Host for Sandbox {
    fn write_output(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.count(bytes).map(|()| self.output.extend(bytes))
    }

    fn write_error(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.count(bytes)
    }

    fn take_output(&mut self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut self.output)).into_owned()
    }

    /// None are kept. This starts a new allowance of output.
    fn take_errors(&mut self) -> String {
        self.written = 0;
        String::new()
    }

    fn elapsed(&self) -> Duration {
        self.system.cpu_time() + *self.clock.slept()
    }

    fn sleep(&mut self, duration: Duration) {
        *self.clock.slept() += duration;
    }

    fn wall_clock(&self) -> Duration {
        self.system.wall_clock()
    }

    fn file_info(&mut self, path: &Path) -> Option<FileInfo> {
        self.may_read(path).then(|| self.system.file_info(path))?
    }

    fn read_file(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        // The same refusal for every path, so that it tells nothing of what is there.
        match self.may_read(path) {
            true => self.system.read_file(path),
            false => Err(io::Error::new(io::ErrorKind::NotFound, "there is no such file")),
        }
    }

    fn canonical(&mut self, path: &Path) -> PathBuf {
        self.system.canonical(path)
    }
}
