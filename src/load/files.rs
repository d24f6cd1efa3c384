//! Finding source files, opening them, and forgetting their clauses when they are loaded again.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use itertools::Itertools;

use super::{Imports, modules, reload};
use crate::io::{decode_source, size_fault};
use crate::library::Bundled;
use crate::machine::Machine;
use crate::program::{FileId, SourceFile};
use crate::term::{Atom, Cell, Fault, Outcome, known};

/// Other systems' names for the constraint library.
const CONSTRAINT_LIBRARIES: [&str; 4] = ["clpz", "bounds", "clp_clpfd", "clp_bounds"];

/// Libraries of other systems that need no loading here: what gridlog has of them is built in.
const BUILT_IN_LIBRARIES: &[&str] = &[
    "apply_macros",
    "between",
    "codesio",
    "dcgs",
    "format",
    "iso_ext",
    "pio",
    "prolog_stack",
    "quintus",
    "system",
    "time",
    "timeout",
];

/// The endings that may be left off the name of a program.
pub const ENDINGS: [&str; 2] = [".pl", ".prolog"];

enum Found {
    Bundled(&'static Bundled),
    OnDisk(PathBuf),
    BuiltIn,
}

/// How a file is to be loaded.
pub struct Request {
    pub module: Atom,
    /// Whether to load it even if it is loaded already.
    pub is_forced: bool,
    pub imports: Imports,
    pub runs_goals: bool,
}

/// A source text, wherever it came from.
pub struct Text {
    pub name: Arc<str>,
    pub text: Arc<str>,
    pub on_disk: Option<(PathBuf, SystemTime)>,
}

/// Starts to load the file that a term names. A bundled one is loaded at once.
pub fn request(m: &mut Machine, name: Cell, request: Request) -> Outcome<()> {
    let typed = m.heap.atoms.system_name("$typed");
    if let Some(text) = m.heap.unpack(name, typed).and_then(|[text]| m.heap.atom_text(text)) {
        let earlier =
            m.program.files.iter().filter(|file| file.name.starts_with("user://")).count();
        let text = Text {
            name: format!("user://{}", earlier + 1).into(),
            text: text.into(),
            on_disk: None,
        };
        return begin_text(m, text, request);
    }
    let path = match find(m, name)? {
        Found::BuiltIn => return Ok(()),
        Found::OnDisk(path) => path,
        Found::Bundled(file) => {
            let module = m.heap.atoms.pinned(file.module());
            modules::ensure_module(m, module);
            modules::import(m, module, request.module, &request.imports);
            return Ok(());
        }
    };
    let canonical = m.streams.host().canonical(&path);
    match loaded(m, &canonical).filter(|&file| !request.is_forced && !reload::is_cut_short(m, file))
    {
        Some(file) => {
            if let Some(module) = m.program.files[file as usize].module {
                modules::import(m, module, request.module, &request.imports);
            }
            Ok(())
        }
        None => {
            let text = read(m, &path, name)?;
            begin_text(m, text, request)
        }
    }
}

/// Starts to load a text, in place of any earlier one from the same file or of the same name.
pub fn begin_text(m: &mut Machine, text: Text, request: Request) -> Outcome<()> {
    let file = register(m, text, request.module);
    reload::unload(m, file);
    super::begin(m, file, request.module, request.imports, request.runs_goals)
}

/// Starts to read a file as a part of the one being loaded.
pub(super) fn include(m: &mut Machine, name: Cell) -> Outcome<()> {
    let Found::OnDisk(path) = find(m, name)? else {
        return Err(Fault::existence("source_sink", name));
    };
    let load = super::current(m);
    let (includer, module, runs_goals) = (load.file, load.module, load.runs_goals);
    let text = read(m, &path, name)?;
    let file = register(m, text, module);
    m.program.files[file as usize].includer =
        Some(outermost(m, includer)).filter(|&owner| owner != file);
    super::begin(m, file, module, Imports::All, runs_goals)
}

/// The file that a file was included in, or else the file itself.
pub fn outermost(m: &Machine, file: FileId) -> FileId {
    m.program.files[file as usize].includer.unwrap_or(file)
}

pub(super) fn loaded(m: &Machine, path: &Path) -> Option<FileId> {
    let is_there = |file: &SourceFile| file.on_disk.as_ref().is_some_and(|(own, _)| own == path);
    m.program.files.iter().position(is_there).map(|index| index as FileId)
}

pub(super) fn register(m: &mut Machine, text: Text, context: Atom) -> FileId {
    m.heap.atoms.pin(context);
    let earlier = match &text.on_disk {
        Some((path, _)) => loaded(m, path).map(|file| file as usize),
        None => {
            m.program.files.iter().position(|file| file.on_disk.is_none() && file.name == text.name)
        }
    };
    let Text { name, text, on_disk } = text;
    let mut file = SourceFile {
        name,
        text,
        on_disk,
        is_library: false,
        is_embedded: false,
        is_unfinished: false,
        context,
        module: None,
        includer: None,
        newlines: Default::default(),
    };
    let Some(index) = earlier else {
        m.program.files.push(file);
        return m.program.files.len() as FileId - 1;
    };
    file.name = m.program.files[index].name.clone();
    m.program.files[index] = file;
    index as FileId
}

fn read(m: &mut Machine, path: &Path, name: Cell) -> Outcome<Text> {
    let host = m.streams.host();
    let on_disk = Some(host.canonical(path)).zip(host.modified(path));
    let bytes = host.read_file(path);
    let bytes = bytes.map_err(|error| {
        let refusal = || Fault::permission("open", "source_sink", name).because(error.to_string());
        size_fault(&error, &path.to_string_lossy()).unwrap_or_else(refusal)
    })?;
    m.reserve(bytes.len())?;
    Ok(Text { name: path.to_string_lossy().into(), text: decode_source(&bytes).into(), on_disk })
}

fn find(m: &mut Machine, name: Cell) -> Outcome<Found> {
    let library = m.heap.atoms.intern("library");
    let missing = || Fault::existence("source_sink", name);
    if let Some([path]) = m.heap.unpack(name, library) {
        let module = path_text(m, path)?.replace('/', "_");
        let module = if CONSTRAINT_LIBRARIES.contains(&&*module) { "clpfd" } else { &module };
        let built_in = BUILT_IN_LIBRARIES.contains(&module).then_some(Found::BuiltIn);
        return Bundled::of_module(module).map(Found::Bundled).or(built_in).ok_or_else(missing);
    }
    let text = path_text(m, name)?;
    let loading = super::position(m).map(|(location, _)| &m.program.files[location.file as usize]);
    let is_embedded = loading.is_some_and(|file| {
        file.on_disk.is_none() && !m.program.sees_user(file.module.unwrap_or(known::USER))
    });
    let spellings = loading.and_then(|file| Some((file.on_disk.clone()?.0, file.name.clone())));
    let folder = spellings.map(|(canonical, name)| folder_of(m, &canonical, &name));
    let places = folder.into_iter().chain([PathBuf::new()]).filter(|_| !is_embedded);
    let names = ENDINGS.into_iter().chain([""]).map(|ending| format!("{text}{ending}"));
    let mut paths = places.cartesian_product(names).map(|(folder, name)| folder.join(name));
    if let Some(path) = paths.find(|path| m.streams.host().modified(path).is_some()) {
        return Ok(Found::OnDisk(path));
    }
    let module = Path::new(&text).file_stem().unwrap_or_default().to_string_lossy();
    let bundled = Bundled::of_module(&module).filter(|file| is_embedded || !file.is_library());
    bundled.map(Found::Bundled).ok_or_else(missing)
}

/// The folder of a file, spelt as the user spelt it, so that messages stay short.
fn folder_of(m: &mut Machine, canonical: &Path, name: &str) -> PathBuf {
    let spelt = Path::new(name);
    // A link, or a change of the working directory, may lead that spelling elsewhere.
    let is_sound = spelt.file_name() == canonical.file_name()
        && m.streams.host().canonical(spelt) == canonical;
    let path = if is_sound { spelt } else { canonical };
    path.parent().map(Path::to_owned).unwrap_or_default()
}

/// The text of an atom, a string, or a path written as a term such as `rules/grid`.
fn path_text(m: &Machine, mut path: Cell) -> Outcome<String> {
    let part = |term| {
        m.heap
            .atom_text(term)
            .or(m.heap.as_string(term))
            .ok_or_else(|| Fault::expected("file_name", term))
    };
    let mut parts = Vec::new();
    while let Some([folder, last]) = m.heap.unpack(path, known::SLASH).filter(|_| parts.len() < 256)
    {
        parts.push(part(last)?);
        path = folder;
    }
    parts.push(part(path)?);
    Ok(parts.iter().rev().join("/"))
}
