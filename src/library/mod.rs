//! The Prolog that is embedded in the crate: the standard library, the rules and the puzzles.
//!
//! The files under `boot` make up the module `system`. Every other file is a module named after
//! it, which is loaded when one of its exports is first called.

use rustc_hash::FxHashMap;

use crate::machine::{Extension, Machine};
use crate::syntax::{self, Syntax};
use crate::term::{Atom, Cell, Functor, Heap, known};

/// A Prolog file that is embedded in gridlog.
#[derive(Debug)]
pub struct Bundled {
    /// Where it lies in the project, such as `rules/grid.pl`.
    pub path: &'static str,
    /// The source.
    pub text: &'static str,
}

const FILES: &[Bundled] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));
const EXERCISES: &[Bundled] = include!(concat!(env!("OUT_DIR"), "/exercises.rs"));

impl Bundled {
    /// The rules and the puzzles, which users may edit.
    pub fn rules() -> impl Iterator<Item = &'static Bundled> {
        FILES.iter().filter(|file| !file.is_library())
    }

    /// The exercises of the tutorial. The engine never loads these by itself.
    pub fn exercises() -> impl Iterator<Item = &'static Bundled> {
        EXERCISES.iter()
    }

    pub(crate) fn all() -> impl Iterator<Item = &'static Bundled> {
        FILES.iter()
    }

    pub(crate) fn of_module(name: &str) -> Option<&'static Bundled> {
        FILES.iter().find(|file| !file.is_boot() && file.module() == name)
    }

    pub(crate) fn module(&self) -> &'static str {
        let name = self.path.rsplit('/').next().unwrap_or(self.path);
        name.trim_end_matches(".pl")
    }

    pub(crate) fn is_library(&self) -> bool {
        self.path.starts_with("src/")
    }

    pub(crate) fn is_boot(&self) -> bool {
        self.path.starts_with("src/library/boot/")
    }

    /// The modules in a tool's folder `parts` are its own, and not for programs to call.
    pub(crate) fn is_internal(&self) -> bool {
        self.path.contains("/parts/")
    }

    /// The grammar libraries export names as common as `digit//1`, so they must be asked for.
    fn is_autoloaded(&self) -> bool {
        !self.is_boot() && !self.module().starts_with("dcg_") && !self.is_internal()
    }

    /// The items of its export list.
    pub(crate) fn export_list(&self, heap: &mut Heap, syntax: &Syntax) -> Option<Vec<Cell>> {
        let directive = syntax::read_clause(self.text, &mut 0, heap, syntax).ok()??;
        let [declaration] = heap.unpack(heap.deref(directive.term), known::NECK)?;
        heap.list_items(*heap.args(declaration).get(1)?).ok()
    }
}

/// The functor that `Name/Arity` or `Name//Arity` stands for.
pub fn indicated(heap: &Heap, indicator: Cell) -> Option<Functor> {
    let ([name, arity], hidden) = match heap.unpack(indicator, known::SLASH) {
        Some(parts) => (parts, 0),
        None => (heap.unpack(indicator, known::DOUBLE_SLASH)?, 2),
    };
    let arity = u16::try_from(arity.as_int()?).ok()?;
    Some(name.as_atom()?.with_arity(usize::from(arity) + hidden))
}

type Index = FxHashMap<Functor, &'static Bundled>;

/// Which file to load for a predicate that nothing defines yet.
#[derive(Default)]
struct Autoload {
    /// Whether programs have to import the rules and the puzzles.
    is_bare: bool,
    for_programs: Index,
    /// What is kept from programs, which the bundled files still find in one another.
    left_out: Index,
}

impl Extension for Autoload {}

/// From now on, the rules and the puzzles load only for a program that names their files.
pub fn leave_out_rules(m: &mut Machine) {
    *m.extensions.get() = Autoload { is_bare: true, ..Autoload::default() };
}

/// The exports of every file that loads by itself.
pub fn autoloadable(m: &mut Machine) -> &Index {
    &indexes(m).for_programs
}

/// The file to load for a call in the module `caller`.
pub fn provider(m: &mut Machine, caller: Atom, functor: Functor) -> Option<&'static Bundled> {
    let is_bundled = caller != known::SYSTEM && m.program.is_embedded(caller);
    let Autoload { for_programs, left_out, .. } = indexes(m);
    for_programs.get(&functor).or(left_out.get(&functor).filter(|_| is_bundled)).copied()
}

fn indexes(m: &mut Machine) -> &Autoload {
    let Autoload { is_bare, for_programs, left_out } = m.extensions.get();
    if for_programs.is_empty() {
        let top = m.heap.top();
        let syntax = Syntax { is_library: true, ..Syntax::new(&mut m.heap.atoms) };
        let library = FILES.iter().filter(|file| file.is_library() && file.is_autoloaded());
        // Of the rule files that export one name, the first in the order of names wins.
        for file in library.chain(Bundled::rules()) {
            let is_left_out = *is_bare && !file.is_library();
            let index = if is_left_out { &mut *left_out } else { &mut *for_programs };
            for export in file.export_list(&mut m.heap, &syntax).unwrap_or_default() {
                if let Some(functor) = indicated(&m.heap, export) {
                    m.heap.atoms.pin(functor.name);
                    index.entry(functor).or_insert(file);
                }
            }
        }
        m.heap.truncate(top);
    }
    m.extensions.get()
}
