//! Declaring modules, importing from them, and loading the bundled ones on first use.

use super::files::{self, Text};
use crate::compile::PredicateId;
use crate::library::{self, Bundled, indicated};
use crate::machine::Machine;
use crate::program::{FileId, Module};
use crate::report;
use crate::syntax::Syntax;
use crate::term::{Atom, Cell, Fault, Functor, Outcome, Record, known};

/// Which of a module's exports the loading module takes.
#[derive(Default)]
pub enum Imports {
    #[default]
    All,
    /// All, which it then exports itself.
    Passed,
    Only(Vec<Functor>),
    Except(Vec<Functor>),
}

impl Imports {
    /// Reads `all`, a list of indicators, or `except(List)`.
    pub fn from_term(m: &mut Machine, term: Cell) -> Outcome<Imports> {
        if m.heap.atom_text(term) == Some("all") {
            return Ok(Imports::All);
        }
        let except = m.heap.atoms.intern("except");
        let excepted = m.heap.unpack(term, except).map(|[list]| list);
        let items = m.heap.list_items(excepted.unwrap_or(term))?;
        let renaming = m.heap.atoms.intern("as");
        if let Some(&item) = items.iter().find(|&&it| m.heap.unpack::<2>(it, renaming).is_some()) {
            let detail = "a predicate cannot be imported under another name";
            return Err(Fault::domain("import_specifier", item).because(detail));
        }
        let functors: Vec<_> =
            items.into_iter().filter_map(|item| indicated(&m.heap, item)).collect();
        functors.iter().for_each(|functor| m.heap.atoms.pin(functor.name));
        Ok(if excepted.is_some() { Imports::Except(functors) } else { Imports::Only(functors) })
    }

    fn takes(&self, functor: Functor) -> bool {
        match self {
            Imports::All | Imports::Passed => true,
            Imports::Only(list) => list.contains(&functor),
            Imports::Except(list) => !list.contains(&functor),
        }
    }
}

/// Loads the module `system`, and defines the constraint operators that GNU Prolog always has.
pub fn boot(m: &mut Machine) {
    for file in Bundled::all().filter(|file| file.is_boot()) {
        load_bundled(m, file, known::SYSTEM);
    }
    let clpfd =
        Bundled::of_module("clpfd").and_then(|file| file.export_list(&mut m.heap, &m.syntax));
    for export in clpfd.unwrap_or_default() {
        if let [_, _, name] = *m.heap.args(export)
            && m.heap.atom_text(name).is_some_and(|name| name.len() > 1 && name.starts_with('#'))
        {
            _ = define_operator(m, export);
        }
    }
    m.finish();
}

/// Loads the bundled module of this name, if there is one and nothing has taken its place.
pub fn ensure_module(m: &mut Machine, module: Atom) {
    if !m.program.is_declared(module)
        && let Some(file) = Bundled::of_module(m.heap.atoms.text(module))
    {
        load_bundled(m, file, module);
    }
}

/// The user's operators and flags must not change how bundled text reads, nor it theirs.
fn load_bundled(m: &mut Machine, bundled: &'static Bundled, module: Atom) {
    let name = format!("gridlog:{}", bundled.path).into();
    let file = files::register(m, Text { name, text: bundled.text.into(), on_disk: None }, module);
    m.program.files[file as usize].is_library = bundled.is_library();
    m.program.files[file as usize].is_embedded = true;
    let syntax = Syntax { is_library: bundled.is_library(), ..Syntax::new(&mut m.heap.atoms) };
    let users_syntax = std::mem::replace(&mut m.syntax, syntax);
    let outer = super::depth(m);
    if super::begin(m, file, module, Imports::All, false).is_ok() {
        super::finish_now(m, outer);
    }
    m.syntax = users_syntax;
}

/// Looks for a definition among the bundled modules, and makes it known in `module`.
pub fn autoload(m: &mut Machine, module: Atom, functor: Functor) -> Option<PredicateId> {
    ensure_module(m, module);
    let loaded = m.program.resolve(module, functor);
    let found = loaded.or_else(|| provide(m, module, functor))?;
    let is_linked =
        m.program.lookup(module, functor).is_some_and(|id| m.program.follow(id) == found);
    if !is_linked && (loaded.is_none() || !m.program.is_declared(module)) {
        m.program.link(&mut m.heap.atoms, module, found, false);
    }
    Some(found)
}

/// Loads the bundled module that exports a predicate which `caller` has no definition of.
fn provide(m: &mut Machine, caller: Atom, functor: Functor) -> Option<PredicateId> {
    let file = library::provider(m, caller, functor)?;
    if file.path.starts_with("rules/")
        && m.program.sees_user(caller)
        && let Some(warning) = report::bundled_stand_in(m, caller, functor, file)
    {
        report::report(m, warning);
    }
    let provider = m.heap.atoms.pinned(file.module());
    ensure_module(m, provider);
    m.program.resolve(provider, functor)
}

/// The definition that a call in `module` would reach, loading it if need be.
#[inline]
pub fn find_predicate(m: &mut Machine, module: Atom, functor: Functor) -> Option<PredicateId> {
    let own = m.program.lookup(module, functor).filter(|&id| m.program.predicate(id).is_defined());
    own.or_else(|| autoload(m, module, functor))
}

/// Carries out `:- module(Name, Exports)`, and returns the module's name.
pub(super) fn declare(m: &mut Machine, file: FileId, name: Cell, exports: Cell) -> Outcome<Atom> {
    let mut module = name.as_atom().ok_or_else(|| Fault::expected("atom", name))?;
    let exports = m.heap.list_items(exports)?;
    let bundled = Bundled::of_module(m.heap.atoms.text(module));
    let is_reserved = module == known::SYSTEM || bundled.is_some_and(Bundled::is_library);
    let is_renamed = is_reserved && !m.program.files[file as usize].is_library;
    if is_renamed {
        // The library must go on working, whatever the user's modules are called.
        module = m.heap.atoms.intern(&format!("user_{}", m.heap.atoms.text(module)));
    }
    m.heap.atoms.pin(module);
    super::quotes::reset(m, module);
    let fresh = Module {
        file: Some(file),
        is_bundled: bundled.is_some() && !is_renamed,
        ..Module::default()
    };
    if let Some(earlier) = m.program.modules.insert(module, fresh) {
        earlier.file.into_iter().for_each(|earlier| super::reload::unload(m, earlier));
        m.program.invalidate_all();
    }
    m.program.files[file as usize].module = Some(module);
    exports.into_iter().try_for_each(|item| export(m, module, item))?;
    Ok(module)
}

/// Adds an indicator or an `op/3` term to a module's exports.
fn export(m: &mut Machine, module: Atom, item: Cell) -> Outcome<()> {
    if let Some(functor) = indicated(&m.heap, item) {
        m.heap.atoms.pin(functor.name);
        m.program.modules.entry(module).or_default().exports.push(functor);
        return Ok(());
    }
    define_operator(m, item)?;
    let declaration = m.heap.record(item);
    m.program.modules.entry(module).or_default().operators.push(declaration);
    Ok(())
}

pub(super) fn define_operator(m: &mut Machine, declaration: Cell) -> Outcome<()> {
    let op = m.heap.atoms.pinned("op");
    let parts = m.heap.unpack(declaration, op);
    let [priority, kind, names] =
        parts.ok_or_else(|| Fault::expected("predicate_indicator", declaration))?;
    m.syntax.operators.define(&mut m.heap, priority, kind, names)?;
    kind.as_atom().into_iter().for_each(|kind| m.heap.atoms.pin(kind));
    Ok(())
}

pub(super) fn import(m: &mut Machine, module: Atom, importer: Atom, imports: &Imports) {
    let Some(source) = m.program.modules.get(&module).filter(|_| module != importer) else {
        return;
    };
    let (exports, operators): (Vec<Functor>, Vec<Record>) =
        (source.exports.clone(), source.operators.clone());
    if let Imports::Passed = imports {
        let importer = m.program.modules.entry(importer).or_default();
        importer.exports.extend(&exports);
        importer.operators.extend_from_slice(&operators);
    }
    for functor in exports.into_iter().filter(|&functor| imports.takes(functor)) {
        let target = m.program.mention(&mut m.heap.atoms, module, functor);
        m.program.link(&mut m.heap.atoms, importer, target, true);
    }
    for declaration in operators {
        let declaration = m.heap.load(&declaration);
        // It was accepted when its module was loaded.
        _ = define_operator(m, declaration);
    }
}
