//! Declaring and listing operators.

use super::args::unify_each;
use crate::machine::{Builtin, Machine};
use crate::syntax::Specifier;
use crate::term::{Cell, Fault, Outcome, known};

pub const BUILTINS: &[Builtin] = &[
    Builtin::iso(
        "op(+Priority, +Type, +Names)",
        "Makes each of Names an operator of Type, such as xfx or fy; priority 0 undoes that.",
        op,
    ),
    Builtin::iso(
        "current_op(?Priority, ?Type, ?Name)",
        "Name is an operator of this Type and Priority.",
        current_op,
    ),
];

fn op(m: &mut Machine) -> Outcome {
    let [priority, kind, names] = m.args();
    (m.syntax.operators).define(&mut m.heap, priority, kind, names)?;
    Ok(true)
}

fn current_op(m: &mut Machine) -> Outcome {
    let [priority, kind, name] = m.args();
    let name = (m.heap.unpack(name, known::COLON)).map_or(name, |[_, name]| name);
    if !priority.is_var() && !matches!(priority.as_int(), Some(0..=1200)) {
        return Err(Fault::domain("operator_priority", priority));
    }
    if !kind.is_var() && m.heap.atom_text(kind).and_then(Specifier::named).is_none() {
        return Err(Fault::domain("operator_specifier", kind));
    }
    if !name.is_var() && name.as_atom().is_none() {
        return Err(Fault::wrong_type("atom", name));
    }
    let operators = (m.syntax.operators.iter())
        .filter(|&(atom, _)| name.is_var() || name == atom.into())
        .map(|(atom, operator)| {
            let kind = m.heap.atom(operator.specifier.name());
            (m.heap).list(&[Cell::int(operator.priority.into()), kind, atom.into()])
        })
        .collect();
    let target = m.heap.list(&[priority, kind, name]);
    unify_each(m, target, operators)
}
