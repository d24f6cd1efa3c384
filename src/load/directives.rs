//! Directives. The loader carries out those that shape the load itself, and hands the rest over.

use super::declarations::{self, mark};
use super::files::{self, Request};
use super::{Branch, Imports, current, modules, quotes, units};
use crate::io::Encoding;
use crate::machine::Machine;
use crate::program::Effect;
use crate::term::{Atom, Cell, Fault, Outcome, known};

/// Returns the task that runs a directive, if one is needed.
pub(super) fn run(m: &mut Machine, directive: Cell) -> Outcome<Option<Cell>> {
    let functor =
        m.heap.functor(directive).ok_or_else(|| Fault::expected("callable", directive))?;
    let args = arguments(m, directive);
    let (file, module, runs_goals) = (current(m).file, current(m).module, current(m).runs_goals);
    let name = m.heap.atoms.shared_text(functor.name);
    units::follow(m, &name, &args)?;
    match (&*name, &args[..]) {
        ("module", &[name, exports]) => {
            current(m).module = modules::declare(m, file, name, exports)?
        }
        ("include", &[name]) => files::include(m, name)?,
        ("encoding", &[name]) => check_encoding(m, name)?,
        ("reexport", &[name]) => return reexport(m, name, module),
        (_, _) if runs_goals => {
            let goal = m.qualified(module, directive);
            m.forget_user_site();
            return Ok(Some(m.heap.term("run", &[goal])));
        }
        _ => declare_each(m, module, directive)?,
    }
    Ok(None)
}

/// The text was decoded with this directive in mind. UTF-16 is known by its byte order mark.
fn check_encoding(m: &Machine, name: Cell) -> Outcome<()> {
    match m.heap.atom_text(name).ok_or_else(|| Fault::expected("atom", name))? {
        "utf16le" | "utf16be" | "unicode_le" | "unicode_be" => Ok(()),
        other => Encoding::named(other).map(drop).ok_or_else(|| Fault::domain("encoding", name)),
    }
}

/// Carries out the declarations among the goals of a directive that is not to be run.
fn declare_each(m: &mut Machine, module: Atom, directive: Cell) -> Outcome<()> {
    let mut pending = vec![directive];
    while let Some(goal) = pending.pop() {
        if let Some([first, rest]) = m.heap.unpack(goal, known::COMMA) {
            pending.extend([rest, first]);
        } else {
            declare(m, module, goal)?;
        }
    }
    Ok(())
}

fn arguments(m: &Machine, goal: Cell) -> Vec<Cell> {
    let args = m.heap.args(goal).iter();
    args.map(|&arg| m.heap.deref(arg)).collect()
}

/// Carries out a directive without running Prolog, if it is a declaration.
fn declare(m: &mut Machine, module: Atom, directive: Cell) -> Outcome<()> {
    let is_library = m.syntax.is_library;
    let name = m.heap.functor(directive).map(|functor| m.heap.atoms.shared_text(functor.name));
    match (name.as_deref().unwrap_or_default(), &*arguments(m, directive)) {
        ("use_module" | "ensure_loaded" | "consult", &[names]) => load_now(m, names, module, None),
        ("use_module", &[name, imports]) => load_now(m, name, module, Some(imports)),
        ("[|]", [_, _]) => load_now(m, directive, module, None),
        ("dynamic", &[specs] | &[specs, _]) => declarations::dynamic(m, module, specs),
        ("discontiguous", &[specs]) => declarations::discontiguous(m, module, specs),
        ("multifile", &[specs]) => declarations::multifile(m, module, specs),
        ("meta_predicate", &[specs]) => declarations::meta_predicate(m, module, specs),
        ("style_check", &[spec]) => declarations::style_check(m, spec),
        // Programs may not redefine these.
        ("$iso", &[specs]) if is_library => mark(m, module, specs, |it| it.is_iso = true),
        // These leave less behind than their clauses suggest.
        ("$no_effect", &[specs]) if is_library => {
            mark(m, module, specs, |it| it.effect = Some(Effect::None))
        }
        ("$only_output", &[specs]) if is_library => {
            mark(m, module, specs, |it| it.effect = Some(Effect::Output))
        }
        ("op", [_, _, _]) => modules::define_operator(m, directive),
        ("set_prolog_flag", &[flag, value]) => quotes::set_flag(m, flag, value).map(drop),
        _ => Ok(()),
    }
}

fn load_now(m: &mut Machine, names: Cell, module: Atom, imports: Option<Cell>) -> Outcome<()> {
    for name in m.heap.list_items(names).unwrap_or_else(|_| vec![names]) {
        let imports = imports.map_or(Ok(Imports::All), |imports| Imports::from_term(m, imports))?;
        let outer = super::depth(m);
        files::request(m, name, Request { module, is_forced: false, imports, runs_goals: false })?;
        super::finish_now(m, outer);
    }
    Ok(())
}

/// Imports from a module, and exports the same.
fn reexport(m: &mut Machine, name: Cell, module: Atom) -> Outcome<Option<Cell>> {
    let (imports, runs_goals) = (Imports::Passed, current(m).runs_goals);
    files::request(m, name, Request { module, is_forced: false, imports, runs_goals })?;
    Ok(None)
}

/// Handles `:- if` and its kin, and skips what they leave out. `None` if the term is to be
/// loaded. Otherwise a task, or `[]` if there is nothing to run.
pub(super) fn conditional(m: &mut Machine, term: Cell) -> Outcome<Option<Cell>> {
    let directive = m.heap.unpack(term, known::NECK).map(|[directive]| directive);
    let functor = directive.and_then(|directive| m.heap.functor(directive));
    let name = functor.map(|functor| (m.heap.atoms.shared_text(functor.name), functor.arity));
    let branches = &mut current(m).branches;
    let is_skipping = branches.iter().any(|&branch| branch != Branch::Taken);
    let unmatched = || Fault::syntax("directive_without_if");
    let next = match name.as_ref().map(|(name, arity)| (&**name, *arity)) {
        Some(("if", 1)) if is_skipping => Branch::Passed,
        Some(("if", 1)) => Branch::NotYetTaken,
        Some(("elif", 1) | ("else", 0)) => match branches.pop().ok_or_else(unmatched)? {
            Branch::NotYetTaken => Branch::NotYetTaken,
            _ => Branch::Passed,
        },
        Some(("endif", 0)) => {
            return branches.pop().map(|_| Some(Cell::NIL)).ok_or_else(unmatched);
        }
        _ => return Ok(is_skipping.then_some(Cell::NIL)),
    };
    branches.push(next);
    let condition = directive.and_then(|directive| m.heap.args(directive).first().copied());
    match condition.filter(|_| current(m).runs_goals) {
        _ if next == Branch::Passed => {}
        None => super::take_branch(m),
        Some(condition) => {
            let module = current(m).module;
            let goal = m.qualified(module, condition);
            return Ok(Some(m.heap.term("condition", &[goal])));
        }
    }
    Ok(Some(Cell::NIL))
}
