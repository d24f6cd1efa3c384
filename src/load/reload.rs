//! Loading a file again: telling which ones need it, and forgetting what they defined.

use std::path::PathBuf;

use itertools::Itertools;

use super::files::outermost;
use super::{Wrapping, loader, position};
use crate::machine::Machine;
use crate::program::{Definition, FileId};
use crate::report::{self, Diagnostic};
use crate::term::{Atom, Cell, Functor};

/// The files that have changed or are half loaded, each with its name and the module that
/// loaded it. One that has gone gets a warning.
pub fn outdated_files(m: &mut Machine) -> Vec<(Atom, PathBuf, String)> {
    let outdated = (0..m.program.files.len() as FileId).filter(|&file| is_outdated(m, file));
    let owners = outdated.collect_vec().into_iter().map(|file| outermost(m, file)).unique();
    let describe = |file: FileId| {
        let source = &m.program.files[file as usize];
        Some((source.context, source.on_disk.as_ref()?.0.clone(), source.name.to_string()))
    };
    owners.filter_map(describe).collect()
}

fn is_outdated(m: &mut Machine, file: FileId) -> bool {
    let source = &m.program.files[file as usize];
    let Some((path, loaded_at)) = &source.on_disk else {
        return false;
    };
    let Some(changed_at) = m.streams.host().modified(path) else {
        let warning = Diagnostic::warning(format!("{} no longer exists", source.name));
        report::report(m, warning.note("its clauses are still loaded"));
        return false;
    };
    changed_at != *loaded_at || is_cut_short(m, file)
}

/// Whether an interrupt, a limit or an exception has left a file half loaded.
pub(super) fn is_cut_short(m: &mut Machine, file: FileId) -> bool {
    m.program.files[file as usize].is_unfinished
        && !loader(m).loads.iter().any(|load| load.file == file)
}

/// Erases the clauses that came from a file, and undefines the predicates that it defined.
pub(super) fn unload(m: &mut Machine, file: FileId) {
    unwrap_all(m, file);
    for id in m.program.predicate_ids() {
        let predicate = m.program.predicate(id);
        let is_owner = predicate.file == Some(file);
        if !is_owner && !predicate.is_multifile && predicate.definition != Definition::Dynamic {
            continue;
        }
        let is_from_file = |&clause: &_| {
            let location = m.program.clause(clause).location();
            location.is_some_and(|location| outermost(m, location.file) == file)
        };
        for clause in m.program.clause_ids(id).filter(is_from_file).collect_vec() {
            m.program.erase(clause);
            loader(m).has_unloaded = true;
        }
        m.tidy(id);
        let predicate = m.program.predicate_mut(id);
        if is_owner && predicate.clause_count() == 0 && predicate.definition == Definition::Static {
            (predicate.file, predicate.meta, predicate.is_discontiguous) = (None, None, false);
            m.program.set_definition(id, Definition::None);
        }
    }
}

/// Stores the later clauses of a predicate under another name, as `table/1` needs.
pub fn wrap(m: &mut Machine, module: Atom, functor: Functor, name: Atom) {
    let file = position(m).map(|(location, _)| outermost(m, location.file));
    loader(m).wrapped.insert((module, functor), Wrapping { name, file });
}

pub fn is_wrapped(m: &mut Machine, module: Atom, functor: Functor) -> bool {
    loader(m).wrapped.contains_key(&(module, functor))
}

/// Takes away the clauses that a file's `table/1` directives put in front of its predicates.
fn unwrap_all(m: &mut Machine, file: FileId) {
    let wrapped = loader(m).wrapped.extract_if(|_, wrapping| wrapping.file == Some(file));
    for ((module, functor), _) in wrapped.collect_vec() {
        if let Some(id) = m.program.lookup(module, functor) {
            super::clauses::abolish(m, id);
        }
    }
}

/// The task that drops the answers which may rest on clauses that have gone, if there are tables.
pub(super) fn empty_tables(m: &mut Machine) -> Option<Cell> {
    let tabling = m.heap.atoms.intern("tabling");
    let goal = m.heap.atom("forget_outdated");
    let goal = m.qualified(tabling, goal);
    m.program.is_declared(tabling).then(|| m.heap.term("run", &[goal]))
}
