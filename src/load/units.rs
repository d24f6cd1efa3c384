//! Units of tests. The clauses between `begin_tests` and `end_tests` go into a module of their
//! own, so that they clash neither with the program nor with other units.

use super::{current, declarations, quotes};
use crate::library::Bundled;
use crate::machine::Machine;
use crate::term::{Cell, Fault, Outcome};

/// Changes the module being loaded, if the directive starts or ends a unit.
pub(super) fn follow(m: &mut Machine, directive: &str, args: &[Cell]) -> Outcome<()> {
    match (directive, args) {
        ("begin_tests", &[unit] | &[unit, _]) => enter(m, unit)?,
        ("end_tests", [_]) => leave(m),
        _ => {}
    }
    Ok(())
}

fn enter(m: &mut Machine, unit: Cell) -> Outcome<()> {
    let name = m.heap.atom_text(unit);
    let name = name.ok_or_else(|| Fault::expected("atom", unit))?;
    let module = m.heap.atoms.intern(&format!("plunit_{name}"));
    m.heap.atoms.pin(module);
    if Bundled::of_module(m.heap.atoms.text(module)).is_some() {
        return Err(Fault::permission("create", "unit", unit).because("the name is reserved"));
    }
    quotes::reset(m, module);
    leave(m);
    let outer = std::mem::replace(&mut current(m).module, module);
    m.program.modules.entry(module).or_default().outer = Some(outer);
    let test = m.heap.atoms.pinned("test");
    for arity in [1, 2] {
        let indicator = m.heap.indicator(test.with_arity(arity));
        declarations::discontiguous(m, module, indicator)?;
    }
    Ok(())
}

fn leave(m: &mut Machine) {
    let module = current(m).module;
    if let Some(outer) = m.program.modules.get(&module).and_then(|unit| unit.outer) {
        current(m).module = outer;
    }
}
