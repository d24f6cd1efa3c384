//! Finds where a program breaks the `must_define/1` and `must_not_use/1` of its tests.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::compile::PredicateId;
use crate::library::{Bundled, indicated};
use crate::load::{find_predicate, inner_goals};
use crate::machine::{Builtin, Machine};
use crate::program::{ClauseId, FileId, Location};
use crate::report::predicate_name;
use crate::term::{Atom, Cell, Functor, Outcome, Tag, known};

pub const TABLE: &[Builtin] = &[
    Builtin::new("'$module_exports'(+Module, -Indicators)", "Lists its exports.", module_exports),
    Builtin::new(
        "'$breaches'(+Required, +Forbidden, +TestFiles, -Breaches)",
        "Checks the program against its tests' requirements.",
        breaches,
    ),
];

pub struct Requirements {
    pub required: Vec<Functor>,
    pub forbidden: Vec<Functor>,
}

/// A predicate that is missing, or that calls what it may not.
pub struct Breach {
    pub predicate: PredicateId,
    pub location: Option<Location>,
    pub message: String,
}

/// Whether a call in `module` reaches a definition of the program's own.
pub fn is_own(m: &Machine, module: Atom, functor: Functor) -> bool {
    let found = m.program.resolve(module, functor).map(|id| m.program.predicate(id));
    found.is_some_and(|it| it.is_program() && !m.program.is_embedded(it.module))
}

impl Requirements {
    /// The library's version of a required predicate is forbidden too.
    pub fn banned(&self) -> impl Iterator<Item = Functor> {
        self.required.iter().chain(&self.forbidden).copied()
    }

    /// Reads every clause of the program that is not in a unit of tests or in `test_files`.
    pub fn breaches(&self, m: &mut Machine, test_files: &[FileId]) -> Vec<Breach> {
        let mut breaches = Vec::new();
        for &functor in &self.required {
            if !is_own(m, known::USER, functor) {
                let name = predicate_name(m, known::USER, functor);
                let predicate = m.program.mention(&mut m.heap.atoms, known::USER, functor);
                let message = format!("the program must define {name} itself");
                breaches.push(Breach { predicate, location: None, message });
            }
        }
        if self.banned().next().is_some() {
            for clause in program_clauses(m, test_files) {
                breaches.extend(self.breach_in(m, clause));
            }
        }
        breaches.into_iter().unique_by(|breach| breach.predicate).collect()
    }

    fn breach_in(&self, m: &mut Machine, id: ClauseId) -> Option<Breach> {
        let clause = m.program.clause(id);
        let (predicate, location) = (clause.predicate, clause.location());
        let (module, functor) = {
            let predicate = m.program.predicate(predicate);
            (predicate.module, predicate.functor)
        };
        let top = m.heap.top();
        let [_, body] = clause.load(&mut m.heap);
        let used = self.qualified_mention(m, top).or_else(|| self.banned_call(m, module, body));
        m.heap.truncate(top);
        let caller = predicate_name(m, known::USER, functor);
        let message = format!("{caller} uses {}, which is not allowed here", used?);
        Some(Breach { predicate, location, message })
    }

    /// Looks through the goals of a body, and the goals in their arguments.
    fn banned_call(&self, m: &mut Machine, module: Atom, body: Cell) -> Option<String> {
        let mut pending = vec![(module, body, 0)];
        let mut seen = FxHashSet::default();
        while let Some(call @ (module, goal, missing)) = pending.pop() {
            let (module, goal) = m.strip_module(goal, module);
            let Some(written) = m.heap.functor(goal).filter(|_| seen.insert(call)) else {
                continue;
            };
            let functor = written.name.with_arity(written.arity as usize + missing);
            let Some(id) = find_predicate(m, module, functor) else {
                continue;
            };
            if self.banned().contains(&functor) && !is_own(m, module, functor) {
                return Some(library_name(m, functor));
            }
            let inner = inner_goals(m, id, m.heap.args(goal));
            pending.extend(inner.into_iter().map(|(goal, missing)| (module, goal, missing)));
        }
        None
    }

    /// Looks for `Module:Goal` anywhere in the clause that lies on the heap from `address` up,
    /// since such a term reaches past whatever `user` defines, wherever it ends up being called.
    fn qualified_mention(&self, m: &Machine, mut address: usize) -> Option<String> {
        while address < m.heap.top() {
            let cell = m.heap.get(address);
            let is_functor = cell.is(Tag::Header) && cell.box_kind().is_none();
            if is_functor && cell.functor() == known::COLON.with_arity(2) {
                let [module, goal] = [1, 2].map(|index| m.heap.deref(m.heap.get(address + index)));
                let name = m.heap.functor(goal).map(|written| written.name);
                let banned = self.banned().find(|functor| Some(functor.name) == name);
                let library = module.as_atom().filter(|&module| is_bundled(m, module));
                match (library, banned) {
                    (Some(_), Some(banned)) => return Some(library_name(m, banned)),
                    (None, Some(banned)) if module.is_var() && goal.is_compound() => {
                        return Some(library_name(m, banned));
                    }
                    (Some(library), None) if goal.is_var() => {
                        let library = m.heap.atoms.text(library);
                        return Some(format!("a goal that it builds for the module {library}"));
                    }
                    _ => {}
                }
            }
            address += 1 + cell.raw_words();
        }
        None
    }
}

pub fn library_name(m: &Machine, functor: Functor) -> String {
    format!("the library's {}", predicate_name(m, known::USER, functor))
}

fn is_bundled(m: &Machine, module: Atom) -> bool {
    match m.program.is_declared(module) {
        true => m.program.is_embedded(module),
        false => Bundled::of_module(m.heap.atoms.text(module)).is_some(),
    }
}

pub(super) fn program_clauses(m: &Machine, test_files: &[FileId]) -> Vec<ClauseId> {
    let is_programs = |&id: &PredicateId| {
        let predicate = m.program.predicate(id);
        let is_unit = m.program.modules.get(&predicate.module).is_some_and(|it| it.outer.is_some());
        let is_test = predicate.file.is_some_and(|file| test_files.contains(&file));
        predicate.is_program() && !m.program.is_embedded(predicate.module) && !is_unit && !is_test
    };
    let predicates = m.program.predicate_ids().filter(is_programs);
    predicates.flat_map(|id| m.program.clause_ids(id)).collect()
}

fn module_exports(m: &mut Machine) -> Outcome {
    let module = m.arg(0).as_atom().and_then(|name| m.program.modules.get(&name));
    let exports = module.map(|module| module.exports.clone()).unwrap_or_default();
    let indicators = exports.into_iter().map(|functor| m.heap.indicator(functor)).collect_vec();
    let indicators = m.heap.list(&indicators);
    Ok(m.unify(m.arg(1), indicators))
}

fn breaches(m: &mut Machine) -> Outcome {
    let [required, forbidden, paths, found] = m.args();
    let functors = |list| -> Outcome<Vec<Functor>> {
        Ok(m.heap.list_items(list)?.into_iter().filter_map(|it| indicated(&m.heap, it)).collect())
    };
    let requirements =
        Requirements { required: functors(required)?, forbidden: functors(forbidden)? };
    let paths = m.heap.list_items(paths)?;
    let paths = paths.into_iter().filter_map(|path| m.heap.atom_text(path)).collect_vec();
    let test_files = m.program.files.iter().positions(|file| {
        file.on_disk.as_ref().is_some_and(|(path, _)| paths.contains(&&*path.to_string_lossy()))
    });
    let test_files = test_files.map(|file| file as FileId).collect_vec();
    let mut terms = Vec::new();
    for Breach { predicate, location, message } in requirements.breaches(m, &test_files) {
        // What is missing has no place, so it is put at the start of the tests.
        let file = location.map(|it| it.file).or(test_files.first().copied());
        let file = file.map(|file| &m.program.files[file as usize]);
        let line = file.zip(location).map_or(1, |(file, location)| file.line(location.span));
        let file = m.heap.atom(file.map_or("", |file| &file.name));
        let indicator = m.heap.indicator(m.program.predicate(predicate).functor);
        let message = m.heap.string(&message);
        terms.push(m.heap.term("breach", &[indicator, file, Cell::size(line), message]));
    }
    let terms = m.heap.list(&terms);
    Ok(m.unify(found, terms))
}
