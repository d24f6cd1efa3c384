//! The open texts, and the program that each is a part of.

use std::cell::OnceCell;
use std::fs::File;
use std::path::{Path, PathBuf};

use gridlog::TextReader;
use gridlog::analysis::{Analysis, BUNDLED_PREFIX, Problem, Workspace};
use itertools::Itertools;
use lsp_types::{DidChangeTextDocumentParams, InitializeParams, TextDocumentItem, Uri};
use walkdir::{DirEntry, WalkDir};

use super::{convert, names};
use crate::lines::{Lines, Unit};

/// A search of the workspace looks at no more entries than this.
const MOST_ENTRIES: usize = 20_000;

/// A larger file holds data, and is not searched.
const LARGEST_SEARCHED: u64 = 4 << 20;

/// At most this many files are tried as the one that loads a document.
const MOST_LOADERS: usize = 8;

pub struct Document {
    pub uri: Uri,
    /// What the analysis calls it.
    pub name: String,
    pub version: i32,
    text: String,
    /// Whether the editor has the diagnostics of the present analysis.
    pub is_published: bool,
    /// The file to load before it, if it is only a part of a program.
    loader: OnceCell<Option<String>>,
    analysis: OnceCell<Analysis>,
}

impl Document {
    fn forget_analysis(&mut self) {
        (self.analysis, self.is_published) = (OnceCell::new(), false);
    }
}

pub struct Documents {
    pub open: Vec<Document>,
    folders: Vec<PathBuf>,
    is_bare: bool,
}

impl Documents {
    pub fn new(parameters: &InitializeParams, is_bare: bool) -> Documents {
        let folders = parameters.workspace_folders.iter().flatten().map(|folder| &folder.uri);
        #[expect(deprecated, reason = "older editors send only this")]
        let folders = folders.chain(&parameters.root_uri).filter_map(names::path_of).unique();
        Documents { open: Vec::new(), folders: folders.collect(), is_bare }
    }

    pub fn get(&self, uri: &Uri) -> Option<&Document> {
        self.open.iter().find(|document| document.uri == *uri)
    }

    pub fn named(&self, name: &str) -> Option<&Document> {
        self.open.iter().find(|document| document.name == name)
    }

    pub fn open(&mut self, TextDocumentItem { uri, version, text, .. }: TextDocumentItem) {
        self.close(&uri);
        let (name, (loader, analysis)) = (names::name_of(&uri), Default::default());
        self.open.push(Document {
            uri,
            name,
            version,
            text,
            is_published: false,
            loader,
            analysis,
        });
    }

    pub fn close(&mut self, uri: &Uri) {
        self.open.retain(|document| document.uri != *uri);
        self.forget();
    }

    /// Any file may have changed, come or gone.
    pub fn forget(&mut self) {
        for document in &mut self.open {
            document.loader = OnceCell::new();
            document.forget_analysis();
        }
    }

    pub fn change(&mut self, parameters: DidChangeTextDocumentParams, unit: Unit) {
        let uri = &parameters.text_document.uri;
        let Some(document) = self.open.iter_mut().find(|document| document.uri == *uri) else {
            return;
        };
        document.version = parameters.text_document.version;
        for change in parameters.content_changes {
            let lines = Lines::new(&document.text, unit);
            let ends =
                change.range.map(|it| [it.start, it.end].map(|at| convert::offset(&lines, at)));
            let [start, end] = ends.unwrap_or([0, document.text.len()]);
            document.text.replace_range(start..end.max(start), &change.text);
        }
        document.forget_analysis();
        let changed = document.name.clone();
        for other in &mut self.open {
            if other.analysis.get().is_some_and(|it| it.files().contains(&&*changed)) {
                other.forget_analysis();
            }
        }
    }

    pub fn analysis<'a>(&self, document: &'a Document) -> &'a Analysis {
        document.analysis.get_or_init(|| {
            if let Some(path) = document.name.strip_prefix(BUNDLED_PREFIX) {
                // To call into a module is to load it.
                let module = Path::new(path).file_stem().unwrap_or_default().display();
                return Workspace::new().file("", &format!(":- {module}:true.")).analyse();
            }
            let loader = document.loader.get_or_init(|| self.find_loader(&document.name));
            self.analyse(loader.iter().chain([&document.name]))
        })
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
        let open = self.named(name).map(|document| document.text.clone());
        open.or_else(|| std::io::read_to_string(TextReader::new(File::open(name).ok()?)).ok())
    }

    /// `x.plt` has the tests of `x.pl`. Another file may rely on the one nearby that loads it.
    fn find_loader(&self, name: &String) -> Option<String> {
        let path = Path::new(name);
        if let Some(program) = tested_program(name) {
            return Some(program);
        }
        let count = |analysis: &Analysis| problems_in(analysis, name).count();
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
    pub fn programs_with(&self, word: &str, document: &Document) -> impl Iterator<Item = Analysis> {
        let path = Path::new(&document.name);
        let is_outside = !self.folders.iter().any(|folder| path.starts_with(folder));
        let beside = path.parent().filter(|_| is_outside && path.is_absolute());
        let beside = beside.into_iter().flat_map(|folder| sources(folder, 1));
        let within = self.folders.iter().flat_map(|folder| sources(folder, usize::MAX));
        let open = self.open.iter().map(|document| document.name.clone());
        let others = open.chain(beside).chain(within).unique().filter(|it| *it != document.name);
        let having = others.filter(move |name| self.text(name).is_some_and(|it| it.contains(word)));
        having.map(|name| self.analyse(self.find_loader(&name).iter().chain([&name])))
    }
}

fn tested_program(name: &str) -> Option<String> {
    name.strip_suffix('t')
        .filter(|it| it.ends_with(".pl") && Path::new(it).is_file())
        .map(Into::into)
}

/// The problems in a file, and those that are in none.
pub fn problems_in<'a>(analysis: &'a Analysis, name: &str) -> impl Iterator<Item = &'a Problem> {
    analysis.problems().iter().filter(move |it| it.place.as_ref().is_none_or(|at| at.file == name))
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
