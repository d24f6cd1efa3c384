//! Global variables.

use itertools::Itertools;

use super::{args, terms};
use crate::machine::{Builtin, Effect, Machine};
use crate::term::{Atom, Cell, Fault, Outcome, known};

pub const TABLE: &[Builtin] = &[
    Builtin::new(
        "nb_setval(+Name, +Value)",
        "Sets a global variable to a copy of Value.",
        nb_setval,
    )
    .does(Effect::Other),
    Builtin::new("b_setval(+Name, +Value)", "Sets a global variable until backtracking.", b_setval),
    Builtin::new("nb_getval(+Name, -Value)", "Reads a global variable.", getval),
    Builtin::new("b_getval(+Name, -Value)", "Reads a global variable.", getval),
    Builtin::new(
        "nb_current(?Name, ?Value)",
        "A global variable has this name and value.",
        nb_current,
    ),
    Builtin::new("nb_delete(+Name)", "Forgets a global variable.", nb_delete).does(Effect::Other),
];

/// The value that a variable has before it is set, and again once `b_setval/2` is undone.
const UNSET: Cell = Cell::atom(known::UNSET);

/// Where a global variable's value is kept.
fn home(m: &mut Machine, name: Atom) -> usize {
    if !m.globals.contains_key(&name) {
        m.heap.atoms.pin(name);
        m.globals.insert(name, m.heap.compound(name, &[UNSET]));
        m.freeze_heap();
    }
    m.heap.arg_addresses(m.globals[&name]).start
}

fn value(m: &Machine, name: Atom) -> Option<Cell> {
    Some(m.heap.arg(*m.globals.get(&name)?, 0)).filter(|&value| value != UNSET)
}

fn nb_setval(m: &mut Machine) -> Outcome {
    let home = home(m, args::atom(m.arg(0))?);
    terms::set_for_good(m, home, m.arg(1))?;
    Ok(true)
}

fn b_setval(m: &mut Machine) -> Outcome {
    let home = home(m, args::atom(m.arg(0))?);
    m.heap.assign(home, m.arg(1));
    Ok(true)
}

fn getval(m: &mut Machine) -> Outcome {
    let [name, result] = m.args();
    let value = value(m, args::atom(name)?).ok_or_else(|| Fault::existence("variable", name))?;
    Ok(m.unify(result, value))
}

fn nb_current(m: &mut Machine) -> Outcome {
    let [name, result] = m.args();
    if let Some(name) = name.as_atom() {
        return Ok(value(m, name).is_some_and(|value| m.unify(result, value)));
    }
    let names = m.globals.keys().copied().filter(|&name| !m.heap.atoms.is_internal(name)).sorted();
    let pairs = names.filter_map(|name| Some((name, value(m, name)?))).collect_vec();
    let pairs =
        pairs.into_iter().map(|(name, value)| m.heap.cons(name.into(), value)).collect_vec();
    let wanted = m.heap.cons(name, result);
    m.unify_each(wanted, &pairs)
}

fn nb_delete(m: &mut Machine) -> Outcome {
    m.globals.remove(&args::atom(m.arg(0))?);
    Ok(true)
}
