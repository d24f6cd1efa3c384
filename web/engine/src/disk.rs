//! The files that a program sees: those of the editor, and those that it writes.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use gridlog::FileInfo;

/// The most that programs may write, in bytes.
const CAPACITY: usize = 64 << 20;

/// A handle on files in memory. Folders exist as far as they hold a file.
#[derive(Clone, Default)]
pub struct Disk(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    files: BTreeMap<PathBuf, File>,
    /// The files that programs have changed since the page was last told.
    written: BTreeSet<PathBuf>,
    /// Counts the changes, and so serves as the clock that `make/0` reads.
    changes: u64,
    bytes_written: usize,
}

#[derive(Default)]
struct File {
    bytes: Vec<u8>,
    change: u64,
}

impl Disk {
    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn put(&self, path: &Path, bytes: Vec<u8>) {
        self.contents().files.insert(absolute(path), File { bytes, change: 0 });
    }

    pub fn info(&self, path: &Path) -> Option<FileInfo> {
        let (path, contents) = (absolute(path), self.contents());
        let file = contents.files.get(&path);
        let is_directory = file.is_none();
        let holds_files = || contents.files.keys().any(|file| file.starts_with(&path));
        (!is_directory || path.parent().is_none() || holds_files()).then(|| FileInfo {
            is_directory,
            is_read_only: false,
            size: file.map_or(0, |file| file.bytes.len() as u64),
            modified: SystemTime::UNIX_EPOCH + Duration::from_secs(file.map_or(0, |it| it.change)),
        })
    }

    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let contents = self.contents();
        let file = contents.files.get(&absolute(path)).ok_or(io::ErrorKind::NotFound)?;
        Ok(file.bytes.clone())
    }

    pub fn create(&self, path: &Path, append: bool) -> io::Result<Writer> {
        let path = absolute(path);
        if self.info(&path).is_some_and(|info| info.is_directory) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        path.parent().and_then(|folder| self.info(folder)).ok_or(io::ErrorKind::NotFound)?;
        let mut contents = self.contents();
        let file = contents.change(&path);
        if !append {
            let freed = std::mem::take(&mut file.bytes).len();
            contents.bytes_written = contents.bytes_written.saturating_sub(freed);
        }
        Ok(Writer { disk: self.clone(), path })
    }

    pub fn remove(&self, path: &Path) -> io::Result<()> {
        let (path, mut contents) = (absolute(path), self.contents());
        let file = contents.files.remove(&path).ok_or(io::ErrorKind::NotFound)?;
        contents.bytes_written = contents.bytes_written.saturating_sub(file.bytes.len());
        contents.written.remove(&path);
        Ok(())
    }

    pub fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.info(folder).ok_or(io::ErrorKind::NotFound)?;
        let (prefix, contents) = (absolute(folder), self.contents());
        let below = contents.files.keys().filter_map(|file| file.strip_prefix(&prefix).ok());
        let names: BTreeSet<_> = below.filter_map(|rest| rest.iter().next()).collect();
        Ok(names.into_iter().map(|name| folder.join(name)).collect())
    }

    /// The names of the files that programs have changed since the last call.
    pub fn take_written(&self) -> Vec<String> {
        let written = std::mem::take(&mut self.contents().written).into_iter();
        written.map(|path| path.to_string_lossy().trim_start_matches('/').to_owned()).collect()
    }
}

impl Contents {
    fn change(&mut self, path: &Path) -> &mut File {
        self.changes += 1;
        self.written.insert(path.to_owned());
        let file = self.files.entry(path.to_owned()).or_default();
        file.change = self.changes;
        file
    }
}

pub struct Writer {
    disk: Disk,
    path: PathBuf,
}

impl Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut contents = self.disk.contents();
        if contents.bytes_written + bytes.len() > CAPACITY {
            let cause = format!("programs may write {} MB of files here", CAPACITY >> 20);
            return Err(io::Error::new(io::ErrorKind::StorageFull, cause));
        }
        contents.bytes_written += bytes.len();
        contents.change(&self.path).bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The one name of a file. The working folder is the root.
pub fn absolute(path: &Path) -> PathBuf {
    let mut whole = PathBuf::from("/");
    for component in path.components() {
        match component {
            Component::Normal(name) => whole.push(name),
            Component::ParentDir => _ = whole.pop(),
            _ => {}
        }
    }
    whole
}
