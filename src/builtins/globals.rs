//! Global variables.

use itertools::Itertools;

use super::{args, terms};
use crate::machine::{Builtin, Effect, Machine};
use crate::term::{Fault, Outcome};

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

fn nb_setval(m: &mut Machine) -> Outcome {
    let home = m.global_home(args::atom(m.arg(0))?);
    terms::set_for_good(m, home, m.arg(1))?;
    Ok(true)
}

fn b_setval(m: &mut Machine) -> Outcome {
    m.set_global(args::atom(m.arg(0))?, m.arg(1));
    Ok(true)
}

fn getval(m: &mut Machine) -> Outcome {
    let [name, result] = m.args();
    let value = m.global(args::atom(name)?).ok_or_else(|| Fault::existence("variable", name))?;
    Ok(m.unify(result, value))
}

fn nb_current(m: &mut Machine) -> Outcome {
    let [name, result] = m.args();
    if let Some(name) = name.as_atom() {
        return Ok(m.global(name).is_some_and(|value| m.unify(result, value)));
    }
    let names = m.globals.keys().copied().filter(|&name| !m.heap.atoms.is_internal(name)).sorted();
    let rows = names.filter_map(|name| Some([name.into(), m.global(name)?])).collect();
    args::unify_rows(m, [name, result], rows)
}

fn nb_delete(m: &mut Machine) -> Outcome {
    m.globals.remove(&args::atom(m.arg(0))?);
    Ok(true)
}
