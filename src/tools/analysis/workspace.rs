//! The texts to analyse, and the host through which the loader finds them.

use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use itertools::Itertools;

use super::names::Predicate;
use super::{Analysis, Problem, check};
use crate::io::{Access, FileInfo, Host, SystemHost, with_newlines};
use crate::library::{self, Bundled};
use crate::load::files::Text;
use crate::machine::Machine;
use crate::program::SourceFile;
use crate::report::Reports;

/// A set of named texts, which are analysed as one program.
///
/// Names are paths, so one text can load another. A module that is named like a bundled rule
/// file, such as `backtrack.pl` or `rules/grid.pl`, stands in for that file.
#[derive(Default)]
pub struct Workspace {
    texts: Vec<Unsaved>,
    is_bare: bool,
    disk: Option<Box<dyn Host>>,
}

#[derive(Clone)]
struct Unsaved {
    name: Arc<str>,
    text: Arc<str>,
    path: PathBuf,
    /// Whether it is part of the program even if no other text loads it.
    is_loaded: bool,
}

impl Unsaved {
    fn stands_in(&self) -> bool {
        let module = self.path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
        Bundled::of_module(module).is_some_and(|file| !file.is_library())
            && self.text.contains(&format!("module({module},"))
    }
}

impl Workspace {
    /// A workspace with no texts, which reads no file.
    pub fn new() -> Workspace {
        Workspace::default()
    }

    /// Adds a text to the program. Texts load in the order given, stand-ins first.
    pub fn file(self, name: &str, text: &str) -> Workspace {
        self.with_text(name, text, true)
    }

    /// Adds a text that is part of the program only if another one loads it.
    pub fn importable(self, name: &str, text: &str) -> Workspace {
        self.with_text(name, text, false)
    }

    /// Whether to leave out the bundled sudoku rules and puzzles, unless a text imports them.
    pub fn bare(self, is_bare: bool) -> Workspace {
        Workspace { is_bare, ..self }
    }

    /// Reads from the disk the files that the texts load, where they are not texts themselves.
    pub fn on_disk(self) -> Workspace {
        let host = SystemHost::with(Access { files: true, ..Access::default() });
        Workspace { disk: Some(Box::new(host)), ..self }
    }

    fn with_text(mut self, name: &str, text: &str, is_loaded: bool) -> Workspace {
        let text = &*with_newlines(text.to_owned());
        self.texts.retain(|earlier| &*earlier.name != name);
        self.texts.push(Unsaved {
            name: name.into(),
            text: text.into(),
            path: name.into(),
            is_loaded,
        });
        self
    }

    /// Analyses the program on the machine that `boot` makes from a host.
    pub(crate) fn analyse_on(self, boot: impl FnOnce(Overlay) -> Box<Machine>) -> Analysis {
        let Workspace { mut texts, is_bare, disk } = self;
        let mut overlay = Overlay { texts: Vec::new(), disk };
        texts.iter_mut().for_each(|text| text.path = overlay.absolute(&text.path));
        overlay.texts = texts.clone();
        let mut machine = boot(overlay);
        if is_bare {
            library::leave_out_rules(&mut machine);
        }
        let loaded = texts.iter().filter(|text| text.is_loaded);
        let in_order = loaded.sorted_by_cached_key(|text| !text.stands_in()).map(|text| Text {
            name: text.name.clone(),
            text: text.text.clone(),
            on_disk: Some((text.path.clone(), SystemTime::UNIX_EPOCH)),
        });
        let survey = check(&mut machine, in_order);

        // The loader calls a file what the directive that loaded it did.
        let name_of = |file: &SourceFile| match &file.on_disk {
            Some((path, _)) => match texts.iter().find(|text| text.path == *path) {
                Some(text) => text.name.clone(),
                None => path.to_string_lossy().into(),
            },
            None => file.name.clone(),
        };
        let names = machine.program.files.iter().map(name_of).collect_vec();
        let diagnostics = std::mem::take(&mut machine.extensions.get::<Reports>().kept);
        let problems = diagnostics.iter().map(|diagnostic| {
            let spelt = diagnostic.extent().map_or("", |(file, _)| file);
            let file = machine.program.files.iter().position(|file| &*file.name == spelt);
            Problem::in_file(diagnostic, file.map_or(spelt, |file| &names[file]))
        });
        let problems = problems.collect();
        let autoloadable = library::autoloadable(&mut machine).iter();
        let autoloadable = autoloadable.map(|(&functor, &file)| (functor, file)).collect();
        let identity = |&index: &usize| Predicate::from(&survey.mentions[index]).identity();
        let mentioned = (0..survey.mentions.len()).into_group_map_by(identity);
        Analysis { machine, survey, mentioned, names, problems, autoloadable }
    }
}

/// A host whose files are the unsaved texts, over those of the disk. It has no console or clock.
pub(crate) struct Overlay {
    texts: Vec<Unsaved>,
    disk: Option<Box<dyn Host>>,
}

impl Overlay {
    fn absolute(&mut self, path: &Path) -> PathBuf {
        let mut plain = PathBuf::new();
        let canonical = self.disk.as_mut().map(|disk| disk.canonical(path));
        for component in canonical.as_deref().unwrap_or(path).components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
                other => plain.push(other),
            }
        }
        plain
    }

    fn find(&mut self, path: &Path) -> Option<&Unsaved> {
        let path = self.absolute(path);
        let exact = self.texts.iter().find(|text| text.path == path);
        if exact.is_some() || self.disk.as_mut().is_some_and(|it| it.file_info(&path).is_some()) {
            return exact;
        }
        let mut namesakes = self.texts.iter().filter(|it| it.path.file_name() == path.file_name());
        namesakes.find(|text| text.is_loaded && text.stands_in())
    }
}

impl Host for Overlay {
    fn write_output(&mut self, _: &[u8]) -> io::Result<()> {
        Ok(())
    }

    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn wall_clock(&self) -> Duration {
        Duration::ZERO
    }

    fn file_info(&mut self, path: &Path) -> Option<FileInfo> {
        match self.find(path) {
            Some(unsaved) => Some(FileInfo {
                is_directory: false,
                is_read_only: true,
                size: unsaved.text.len() as u64,
                modified: SystemTime::UNIX_EPOCH,
            }),
            None => self.disk.as_mut()?.file_info(path),
        }
    }

    fn read_file(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        if let Some(unsaved) = self.find(path) {
            // Decoding would take a byte order mark off and shift every offset. A zero-width
            // space is as long, and is layout too.
            return Ok(unsaved.text.replacen('\u{feff}', "\u{200b}", 1).into_bytes());
        }
        let disk = self.disk.as_mut().ok_or(io::ErrorKind::NotFound)?;
        // To read a pipe or a terminal, which tell no size, might be to wait for ever.
        match disk.file_info(path) {
            Some(FileInfo { size: 0, .. }) => Ok(Vec::new()),
            _ => disk.read_file(path),
        }
    }

    fn canonical(&mut self, path: &Path) -> PathBuf {
        let unsaved = self.find(path).map(|unsaved| unsaved.path.clone());
        unsaved.unwrap_or_else(|| self.absolute(path))
    }
}
