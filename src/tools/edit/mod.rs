//! What `edit/1` needs to know of the loaded program, and its way to the editor.

use std::path::Path;

use crate::library::{self, Bundled};
use crate::load::find_predicate;
use crate::machine::{Builtin, Effect, Machine};
use crate::program::{FileId, Location};
use crate::term::{Cell, Fault, Outcome, known};

pub const TABLE: &[Builtin] = &[
    Builtin::new("'$places_of'(+Name, -Places)", "Lists where Name is defined.", places_of),
    Builtin::new("'$bundled_text'(+Path, -Text)", "Text is a bundled file's.", bundled_text),
    Builtin::new("'$edit_file'(+File, +Line)", "Runs the editor.", edit_file).does(Effect::Other),
];

/// Gives `place(Arity, Source, Line)` for each predicate of a name, those that a query would call
/// first, and then with `file` for the arity, for each loaded file of that name.
fn places_of(m: &mut Machine) -> Outcome {
    let name = m.arg(0).as_atom().ok_or_else(|| Fault::expected("atom", m.arg(0)))?;
    let bundled = library::autoloadable(m).keys().filter(|functor| functor.name == name);
    for functor in bundled.copied().collect::<Vec<_>>() {
        // Loading a file only to look at it is no reason for a warning that it is in use.
        if let Some(&file) = library::autoloadable(m).get(&functor)
            && m.program.resolve(known::USER, functor).is_none()
        {
            let module = m.heap.atoms.pinned(file.module());
            find_predicate(m, module, functor);
        }
    }
    let mut found: Vec<(bool, Cell, Option<Location>)> = Vec::new();
    for id in m.program.predicate_ids() {
        let predicate = m.program.predicate(id);
        // `table/1` moves a predicate's clauses to another name.
        let own = m.heap.atoms.text(predicate.functor.name).trim_end_matches(" tabled");
        let location = m.program.clause_ids(id).find_map(|it| m.program.clause(it).location());
        if own == m.heap.atoms.text(name)
            && predicate.is_defined()
            && (location.is_some() || predicate.is_library)
        {
            let is_hidden = m.program.resolve(known::USER, predicate.functor) != Some(id);
            found.push((is_hidden, Cell::size(predicate.arity()), location));
        }
    }
    found.sort_by_key(|&(is_hidden, arity, _)| (is_hidden, arity.as_int()));
    let file = m.heap.atom("file");
    for (index, source) in m.program.files.iter().enumerate() {
        if Path::new(&*source.name).file_stem().is_some_and(|it| it == m.heap.atoms.text(name)) {
            let start = Location { file: index as FileId, span: Default::default() };
            found.push((true, file, Some(start)));
        }
    }
    let places: Vec<_> = found.into_iter().map(|(_, arity, at)| place(m, arity, at)).collect();
    let places = m.heap.list(&places);
    Ok(m.unify(m.arg(1), places))
}

/// The source is `disk(Path)`, `bundled(Path)`, `typed` or `library`.
fn place(m: &mut Machine, arity: Cell, location: Option<Location>) -> Cell {
    let file = location.map(|it| &m.program.files[it.file as usize]).filter(|it| !it.is_library);
    let line = file.zip(location).map_or(1, |(file, location)| file.line(location.span));
    let (kind, path) = match file.map(|file| (file, &file.on_disk)) {
        None => ("library", None),
        Some((_, Some((path, _)))) => ("disk", Some(path.to_string_lossy())),
        Some((file, None)) if file.is_embedded => {
            ("bundled", Some(file.name.trim_start_matches(super::analysis::BUNDLED_PREFIX).into()))
        }
        Some(_) => ("typed", None),
    };
    let source = match path.map(|path| m.heap.atom(&path)) {
        Some(path) => m.heap.term(kind, &[path]),
        None => m.heap.atom(kind),
    };
    m.heap.term("place", &[arity, source, Cell::size(line)])
}

fn bundled_text(m: &mut Machine) -> Outcome {
    let file = Bundled::rules().find(|file| m.heap.atom_text(m.arg(0)) == Some(file.path));
    Ok(m.unify_text(1, file.map(|file| file.text.to_owned())))
}

fn edit_file(m: &mut Machine) -> Outcome {
    let [file, line] = m.args();
    let path = m.heap.atom_text(file).ok_or_else(|| Fault::expected("atom", file))?;
    let line = line.as_int().ok_or_else(|| Fault::expected("integer", line))?;
    m.streams.host().edit_file(Path::new(path), line as usize).map_err(|error| {
        Fault::permission("edit", "source_sink", file).because(error.to_string())
    })?;
    Ok(true)
}
