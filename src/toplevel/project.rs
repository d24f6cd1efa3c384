//! The texts that are open in an editor, and the program on disk that each is a part of.

use std::cell::OnceCell;
use std::fs::File;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use crate::TextReader;
use crate::analysis::{Analysis, BUNDLED_PREFIX, Lines, Place, Refusal, Unit, Workspace};

/// A search of the workspace looks at no more entries than this.
const MOST_ENTRIES: usize = 20_000;

/// A larger file holds data, and is not searched.
const LARGEST_SEARCHED: u64 = 4 << 20;

/// At most this many files are tried as the one that loads a document.
const MOST_LOADERS: usize = 8;

/// A range of a file, by the lines and columns of its ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    /// The file's name, as in a [`Place`].
    pub file: String,
    /// The line and the column of its start and of its end, from zero.
    pub ends: [(usize, usize); 2],
}

struct Document {
    name: String,
    text: String,
    /// The file to load before it, if it is only a part of a program.
    loader: OnceCell<Option<String>>,
    analysis: OnceCell<Analysis>,
}

/// Folders of programs, with open texts in place of some of their files. A text is named by its
/// path. Each is analysed when it is first asked about, and again after a change that affects it.
///
/// ```
/// use gridlog::analysis::Unit;
///
/// let mut project = gridlog::toplevel::Project::new(Vec::new(), Unit::Character, false);
/// project.open("a.pl", "main :- helper.".into());
/// project.open("b.pl", ":- consult(a).\nhelper.\nother :- main.".into());
/// let found = project.references("a.pl", 0, false);
/// assert_eq!((&*found[0].file, found[0].ends), ("b.pl", [(2, 9), (2, 13)]));
/// ```
pub struct Project {
    open: Vec<Document>,
    folders: Vec<PathBuf>,
    unit: Unit,
    is_bare: bool,
}

impl Project {
    /// Columns count `unit`. For `is_bare`, see [`Workspace::bare`].
    pub fn new(folders: Vec<PathBuf>, unit: Unit, is_bare: bool) -> Project {
        Project { open: Vec::new(), folders, unit, is_bare }
    }

    /// Takes a text in place of the file of this name.
    pub fn open(&mut self, name: &str, text: String) {
        self.close(name);
        let (loader, analysis) = Default::default();
        self.open.push(Document { name: name.to_owned(), text, loader, analysis });
    }

    /// Goes back to what is on disk.
    pub fn close(&mut self, name: &str) {
        self.open.retain(|document| document.name != name);
        self.forget();
    }

    /// Any file may have changed, come or gone.
    pub fn forget(&mut self) {
        for document in &mut self.open {
            (document.loader, document.analysis) = Default::default();
        }
    }

    /// Writes `text` between two positions of an open text, or else in place of all of it.
    pub fn change(&mut self, name: &str, ends: Option<[(usize, usize); 2]>, text: &str) {
        for document in &mut self.open {
            let is_changed = document.name == name;
            if is_changed {
                let lines = Lines::new(&document.text, self.unit);
                let ends = ends.map(|ends| ends.map(|(line, column)| lines.offset(line, column)));
                let [start, end] = ends.unwrap_or([0, document.text.len()]);
                document.text.replace_range(start..end.max(start), text);
            }
            if is_changed || document.analysis.get().is_some_and(|it| it.files().contains(&name)) {
                document.analysis.take();
            }
        }
    }

    /// Whether an open text has been analysed since the last change that affects it.
    pub fn is_analysed(&self, name: &str) -> bool {
        self.document(name).is_some_and(|document| document.analysis.get().is_some())
    }

    /// The analysis of the program that an open text is a part of.
    pub fn analysis(&self, name: &str) -> Option<&Analysis> {
        let document = self.document(name)?;
        Some(document.analysis.get_or_init(|| {
            if let Some(path) = name.strip_prefix(BUNDLED_PREFIX) {
                // To call into a module is to load it.
                let module = Path::new(path).file_stem().unwrap_or_default().display();
                return Workspace::new().file("", &format!(":- {module}:true.")).analyse();
            }
            let loader = document.loader.get_or_init(|| self.find_loader(&document.name));
            self.analyse(loader.iter().chain([&document.name]))
        }))
    }

    /// Where the name at a byte of an open text is defined.
    pub fn definition(&self, name: &str, offset: usize) -> Option<Location> {
        let analysis = self.analysis(name)?;
        self.locations(analysis, Vec::from_iter(analysis.definition(name, offset))).pop()
    }

    /// Where it is mentioned, in any program of the project.
    pub fn references(&self, name: &str, offset: usize, with_definition: bool) -> Vec<Location> {
        let definition = self.analysis(name).and_then(|it| it.definition(name, offset));
        let left_out = definition.filter(|_| !with_definition);
        let found = self.in_every_program(name, offset, |analysis, file, offset| {
            let places = analysis.references(file, offset).into_iter();
            Ok(places.filter(|place| Some(place) != left_out.as_ref()).collect())
        });
        found.unwrap_or_default()
    }

    /// Where to write `new_name` so as to rename it, unless any program stands in the way.
    pub fn rename(
        &self,
        name: &str,
        offset: usize,
        new_name: &str,
    ) -> Result<Vec<Location>, Refusal> {
        self.in_every_program(name, offset, |analysis, file, offset| {
            let edits = analysis.rename(file, offset, new_name)?;
            Ok(edits.into_iter().map(|edit| edit.place).collect())
        })
    }

    /// Asks `find` about the name at an offset, in the text's own program and in every other that
    /// has the same definition.
    fn in_every_program(
        &self,
        name: &str,
        offset: usize,
        find: impl Fn(&Analysis, &str, usize) -> Result<Vec<Place>, Refusal>,
    ) -> Result<Vec<Location>, Refusal> {
        let Some(own) = self.analysis(name) else {
            return Ok(Vec::new());
        };
        let mut found = self.locations(own, find(own, name, offset)?);
        // Only a predicate is described, and a variable is named in no other file.
        let described = own.hover(name, offset).zip(own.definition(name, offset));
        if let Some((hover, definition)) = described {
            let word = own.text(name).unwrap_or_default()[hover.range].trim_matches('\'');
            for other in self.programs_with(word, name) {
                let (file, start) = (&definition.file, definition.range.start);
                if other.definition(file, start).as_ref() == Some(&definition) {
                    found.extend(self.locations(&other, find(&other, file, start)?));
                }
            }
        }
        Ok(found.into_iter().unique().collect())
    }

    fn locations(&self, analysis: &Analysis, places: Vec<Place>) -> Vec<Location> {
        let mut locations = Vec::new();
        for (file, places) in &places.iter().chunk_by(|place| &place.file) {
            let lines = Lines::new(analysis.text(file).unwrap_or_default(), self.unit);
            let location =
                |it: &Place| Location { file: file.clone(), ends: lines.ends(&it.range) };
            locations.extend(places.map(location));
        }
        locations
    }

    fn document(&self, name: &str) -> Option<&Document> {
        self.open.iter().find(|document| document.name == name)
    }

    /// Analyses files as one program, with the open texts in place of what is on disk.
    fn analyse<'a>(&self, names: impl IntoIterator<Item = &'a String>) -> Analysis {
        let own = self.open.iter().filter(|document| !document.name.starts_with(BUNDLED_PREFIX));
        let empty = Workspace::new().on_disk().bare(self.is_bare);
        let workspace = own.fold(empty, |workspace, it| workspace.importable(&it.name, &it.text));
        let texts = names.into_iter().filter_map(|name| Some((name, self.text(name)?)));
        texts.fold(workspace, |workspace, (name, text)| workspace.file(name, &text)).analyse()
    }

    fn text(&self, name: &str) -> Option<String> {
        let open = self.document(name).map(|document| document.text.clone());
        open.or_else(|| std::io::read_to_string(TextReader::new(File::open(name).ok()?)).ok())
    }

    /// `x.plt` has the tests of `x.pl`. Another file may rely on the one nearby that loads it.
    fn find_loader(&self, name: &String) -> Option<String> {
        let path = Path::new(name);
        if let Some(program) = tested_program(name) {
            return Some(program);
        }
        let count = |analysis: &Analysis| analysis.problems_in(name).count();
        let alone = count(&self.analyse([name]));
        if alone == 0 || !path.is_absolute() {
            return None;
        }
        let nearby = path.ancestors().skip(1).take(2).flat_map(|folder| sources(folder, 1));
        let stem = path.file_stem()?.to_str()?;
        let mentions = |other: &String| self.text(other).is_some_and(|text| text.contains(stem));
        nearby.filter(|other| other != name && mentions(other)).take(MOST_LOADERS).find(|other| {
            let whole = self.analyse([other]);
            whole.files().contains(&&**name) && count(&whole) < alone
        })
    }

    /// The program of each other file that has a word in it, open or in the workspace.
    fn programs_with(&self, word: &str, own: &str) -> impl Iterator<Item = Analysis> {
        let path = Path::new(own);
        let is_outside = !self.folders.iter().any(|folder| path.starts_with(folder));
        let beside = path.parent().filter(|_| is_outside && path.is_absolute());
        let beside = beside.into_iter().flat_map(|folder| sources(folder, 1));
        let within = self.folders.iter().flat_map(|folder| sources(folder, usize::MAX));
        let open = self.open.iter().map(|document| document.name.clone());
        let others = open.chain(beside).chain(within).unique().filter(move |it| it != own);
        let having = others.filter(move |name| self.text(name).is_some_and(|it| it.contains(word)));
        having.map(|name| self.analyse(self.find_loader(&name).iter().chain([&name])))
    }
}

fn tested_program(name: &str) -> Option<String> {
    name.strip_suffix('t')
        .filter(|it| it.ends_with(".pl") && Path::new(it).is_file())
        .map(Into::into)
}

/// The Prolog files in a folder, down to a depth.
fn sources(folder: &Path, depth: usize) -> impl Iterator<Item = String> + use<> {
    let is_searched = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !name.starts_with('.') && name != "node_modules" && name != "target"
    };
    let is_source = |entry: &DirEntry| {
        entry.path().extension().is_some_and(|it| it == "pl" || it == "plt" || it == "pro")
            && entry.metadata().is_ok_and(|it| it.is_file() && it.len() <= LARGEST_SEARCHED)
    };
    let entries = WalkDir::new(folder).max_depth(depth).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(is_searched).take(MOST_ENTRIES).flatten();
    entries.filter(is_source).map(|entry| entry.path().display().to_string())
}
