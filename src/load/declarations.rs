//! Declarations about predicates, which serve both as directives and as builtins.

use super::{ensure_module, loader};
use crate::compile::{MAX_ARITY, PredicateId};
use crate::machine::Machine;
use crate::program::{Definition, MetaArgument};
use crate::term::{Atom, Cell, Fault, Functor, Outcome, known};

/// The items of a list or a comma-separated sequence, each with its module.
fn items(m: &Machine, module: Atom, specs: Cell) -> Outcome<Vec<(Atom, Cell)>> {
    if m.heap.is_cyclic(specs) {
        return Err(Fault::representation("acyclic_term"));
    }
    let mut items = Vec::new();
    let mut pending = vec![(module, specs)];
    while let Some((module, spec)) = pending.pop() {
        let (module, spec) = m.strip_module(spec, module);
        if let Some(functor) = m.heap.functor(spec)
            && (m.heap.atoms.text(functor.name), functor.arity) == ("as", 2)
        {
            // Options such as `as incremental` only advise.
            pending.push((module, m.heap.arg(spec, 0)));
            continue;
        }
        // `'[|]'(:, +)` is no list, but declares the predicate that `[file]` calls.
        let goes_on = |[_, rest]: &[Cell; 2]| *rest == Cell::NIL || rest.as_atom().is_none();
        let list = m.heap.unpack(spec, known::LIST).filter(goes_on);
        match m.heap.unpack(spec, known::COMMA).or(list) {
            Some([first, rest]) => pending.extend([(module, rest), (module, first)]),
            None if spec == Cell::NIL => {}
            None => items.push((module, spec)),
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

/// The predicates that some indicators name, made `kind` if they are undefined.
fn claim_all(
    m: &mut Machine,
    module: Atom,
    specs: Cell,
    kind: Definition,
) -> Outcome<Vec<PredicateId>> {
    let items = items(m, module, specs)?;
    let claim = |(module, spec)| {
        let (module, functor) = indicator(m, module, spec)?;
        ensure_module(m, module);
        m.program.claim(&mut m.heap, module, functor, kind)
    };
    items.into_iter().map(claim).collect()
}

pub fn dynamic(m: &mut Machine, module: Atom, specs: Cell) -> Outcome<()> {
    for id in claim_all(m, module, specs, Definition::Dynamic)? {
        m.program.set_definition(id, Definition::Dynamic);
    }
    Ok(())
}

pub fn discontiguous(m: &mut Machine, module: Atom, specs: Cell) -> Outcome<()> {
    for id in claim_all(m, module, specs, Definition::Static)? {
        m.program.predicate_mut(id).is_discontiguous = true;
    }
    Ok(())
}

pub fn multifile(m: &mut Machine, module: Atom, specs: Cell) -> Outcome<()> {
    for id in claim_all(m, module, specs, Definition::Static)? {
        m.program.predicate_mut(id).is_multifile = true;
    }
    Ok(())
}

/// Marks the system's predicates that programs may not redefine.
pub(super) fn iso(m: &mut Machine, module: Atom, specs: Cell) -> Outcome<()> {
    for id in claim_all(m, module, specs, Definition::Static)? {
        m.program.predicate_mut(id).is_iso = true;
    }
    Ok(())
}

pub fn meta_predicate(m: &mut Machine, module: Atom, specs: Cell) -> Outcome<()> {
    for (module, head) in items(m, module, specs)? {
        let functor = m.heap.functor(head).ok_or_else(|| Fault::expected("callable", head))?;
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

/// Carries out `style_check(-singleton)` and its like. Other checks are accepted and ignored.
pub fn style_check(m: &mut Machine, spec: Cell) -> Outcome<()> {
    let turned_on = m.heap.unpack(spec, known::PLUS).map(|[check]| (true, check));
    let setting = turned_on.or(m.heap.unpack(spec, known::MINUS).map(|[check]| (false, check)));
    let (is_on, check) = setting.ok_or_else(|| Fault::expected("style_check", spec))?;
    match m.heap.atom_text(check) {
        Some("singleton") => loader(m).warns_of_singletons.0 = is_on,
        Some("discontiguous") => loader(m).warns_of_discontiguous.0 = is_on,
        _ => {}
    }
    Ok(())
}
