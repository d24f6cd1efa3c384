//! Declarations about predicates, which serve both as directives and as builtins.

use super::{ensure_module, loader};
use crate::compile::{MAX_ARITY, PredicateId};
use crate::library;
use crate::machine::Machine;
use crate::program::{Definition, MetaArgument, Predicate};
use crate::term::{Atom, Cell, Fault, Functor, Outcome, known};

/// One of the things that a declaration lists.
struct Item {
    module: Atom,
    spec: Cell,
    /// What follows `as`.
    properties: Vec<Cell>,
}

/// The items of a list or a comma-separated sequence.
fn items(m: &Machine, module: Atom, specs: Cell) -> Outcome<Vec<Item>> {
    if m.heap.is_cyclic(specs) {
        return Err(Fault::representation("acyclic_term"));
    }
    let mut items = Vec::new();
    let mut pending = vec![Item { module, spec: specs, properties: Vec::new() }];
    while let Some(Item { module, spec, mut properties }) = pending.pop() {
        let (module, spec) = m.strip_module(spec, module);
        if let Some(functor) = m.heap.functor(spec)
            && (m.heap.atoms.text(functor.name), functor.arity) == ("as", 2)
        {
            let mut rest = m.heap.arg(spec, 1);
            while let Some([first, later]) = m.heap.unpack(rest, known::COMMA) {
                properties.push(first);
                rest = later;
            }
            properties.push(rest);
            pending.push(Item { module, spec: m.heap.arg(spec, 0), properties });
            continue;
        }
        // `'[|]'(:, +)` is no list, but declares the predicate that `[file]` calls.
        let goes_on = |[_, rest]: &[Cell; 2]| *rest == Cell::NIL || rest.as_atom().is_none();
        let list = m.heap.unpack(spec, known::LIST).filter(goes_on);
        match m.heap.unpack(spec, known::COMMA).or(list) {
            Some([first, rest]) => pending.extend([rest, first].map(|spec| Item {
                module,
                spec,
                properties: properties.clone(),
            })),
            None if spec == Cell::NIL => {}
            None => items.push(Item { module, spec, properties }),
        }
    }
    Ok(items)
}

/// Reads `Name/Arity` or `Name//Arity`, with ISO's errors.
pub fn indicator(m: &Machine, module: Atom, spec: Cell) -> Outcome<(Atom, Functor)> {
    let (module, spec) = m.strip_module(spec, module);
    let plain = m.heap.unpack(spec, known::SLASH).map(|parts| (parts, 0));
    let parts = plain.or(m.heap.unpack(spec, known::DOUBLE_SLASH).map(|parts| (parts, 2)));
    let ([name, arity], hidden) =
        parts.ok_or_else(|| Fault::expected("predicate_indicator", spec))?;
    let (module, name) = m.strip_module(name, module);
    if name.is_var() || arity.is_var() {
        return Err(Fault::instantiation());
    }
    let name = name.as_atom().ok_or_else(|| Fault::wrong_type("atom", name))?;
    match arity.as_int() {
        Some(..0) => Err(Fault::domain("not_less_than_zero", arity)),
        Some(count) if count as usize <= MAX_ARITY => {
            Ok((module, name.with_arity(count as usize + hidden)))
        }
        _ if m.heap.is_integer(arity) => Err(Fault::representation("max_procedure_arity")),
        _ => Err(Fault::wrong_type("integer", arity)),
    }
}

/// A program may not change the library, nor give it a predicate that would hide one of its own.
fn check_changeable(m: &mut Machine, module: Atom, functor: Functor) -> Outcome<()> {
    ensure_module(m, module);
    if !m.program.is_library(module) || m.syntax.is_library {
        return Ok(());
    }
    let is_open = match m.program.resolve(module, functor).map(|id| m.program.predicate(id)) {
        Some(own) => {
            own.module == module && (own.is_multifile || own.definition == Definition::Dynamic)
        }
        None => !library::autoloadable(m).get(&functor).is_some_and(|file| file.is_library()),
    };
    if is_open {
        return Ok(());
    }
    let indicator = m.heap.indicator(functor);
    Err(Fault::permission("modify", "static_procedure", m.qualified(module, indicator)))
}

/// The predicate that a program's clauses or declarations go to, made `kind` if it is undefined.
pub fn claim(
    m: &mut Machine,
    module: Atom,
    functor: Functor,
    kind: Definition,
) -> Outcome<PredicateId> {
    check_changeable(m, module, functor)?;
    m.program.claim(&mut m.heap, module, functor, kind)
}

/// Claims the predicates that some indicators name, and gives them their properties.
fn claim_all(
    m: &mut Machine,
    module: Atom,
    specs: Cell,
    kind: Definition,
) -> Outcome<Vec<PredicateId>> {
    let mut claimed = Vec::new();
    for item in items(m, module, specs)? {
        let (module, functor) = indicator(m, item.module, item.spec)?;
        let id = claim(m, module, functor, kind)?;
        item.properties.into_iter().try_for_each(|property| give_property(m, id, property))?;
        claimed.push(id);
    }
    Ok(claimed)
}

fn give_property(m: &mut Machine, id: PredicateId, property: Cell) -> Outcome<()> {
    let predicate = m.program.predicate_mut(id);
    match m.heap.functor(property).map(|functor| m.heap.atoms.text(functor.name)) {
        Some("incremental" | "monotonic") => predicate.is_incremental = true,
        Some("multifile") => predicate.is_multifile = true,
        Some("discontiguous") => predicate.is_discontiguous = true,
        // These are about threads, saved states and the size of tables, and change no answer.
        Some("abstract" | "volatile" | "thread" | "shared" | "private" | "local") => {}
        _ => return Err(Fault::domain("predicate_option", property)),
    }
    Ok(())
}

pub fn dynamic(m: &mut Machine, module: Atom, specs: Cell) -> Outcome<()> {
    for id in claim_all(m, module, specs, Definition::Dynamic)? {
        m.program.set_definition(id, Definition::Dynamic);
    }
    Ok(())
}

pub fn discontiguous(m: &mut Machine, module: Atom, specs: Cell) -> Outcome<()> {
    mark(m, module, specs, |predicate| predicate.is_discontiguous = true)
}

pub fn multifile(m: &mut Machine, module: Atom, specs: Cell) -> Outcome<()> {
    mark(m, module, specs, |predicate| predicate.is_multifile = true)
}

pub fn mark(m: &mut Machine, module: Atom, specs: Cell, change: fn(&mut Predicate)) -> Outcome<()> {
    for id in claim_all(m, module, specs, Definition::Static)? {
        change(m.program.predicate_mut(id));
    }
    Ok(())
}

pub fn meta_predicate(m: &mut Machine, module: Atom, specs: Cell) -> Outcome<()> {
    for Item { module, spec: head, .. } in items(m, module, specs)? {
        let functor = m.heap.functor(head).ok_or_else(|| Fault::expected("callable", head))?;
        check_changeable(m, module, functor)?;
        let arguments =
            (0..functor.arity as usize).map(|index| meta_argument(m, m.heap.arg(head, index)));
        let arguments = arguments.collect::<Outcome<_>>()?;
        let id = m.program.mention(&mut m.heap.atoms, module, functor);
        m.program.predicate_mut(id).meta = Some(arguments);
    }
    Ok(())
}

fn meta_argument(m: &mut Machine, mode: Cell) -> Outcome<MetaArgument> {
    match (mode.as_int(), mode.as_atom()) {
        (Some(missing @ 0..=9), _) => Ok(MetaArgument::Goal(missing as u8)),
        (_, Some(name @ (known::COLON | known::CARET | known::DOUBLE_SLASH))) => {
            Ok(MetaArgument::Qualified(name))
        }
        (_, Some(name)) => {
            m.heap.atoms.pin(name);
            Ok(MetaArgument::Plain(name))
        }
        _ => Err(Fault::expected("meta_argument_specifier", mode)),
    }
}

/// Carries out `style_check(-singleton)` and its like. Other checks have no warning to switch.
pub fn style_check(m: &mut Machine, spec: Cell) -> Outcome<()> {
    let turned_on = m.heap.unpack(spec, known::PLUS).map(|[check]| (true, check));
    let setting = turned_on.or(m.heap.unpack(spec, known::MINUS).map(|[check]| (false, check)));
    let (is_on, check) = setting.ok_or_else(|| Fault::expected("style_check", spec))?;
    match m.heap.atom_text(check) {
        Some("singleton") => loader(m).style().warns_of_singletons = is_on,
        Some("discontiguous") => loader(m).style().warns_of_discontiguous = is_on,
        _ => {}
    }
    Ok(())
}
