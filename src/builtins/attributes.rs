//! Attributed variables, on which `freeze/2`, `dif/2` and `when/2` are built.

use super::args;
use crate::machine::{Builtin, Machine};
use crate::term::{Cell, Fault, Heap, Outcome, known};

pub const TABLE: &[Builtin] = &[
    Builtin::new("attvar(@Term)", "Term is a variable with attributes.", |m| {
        Ok(m.heap.is_constrained(m.arg(0)))
    }),
    Builtin::new("put_attr(+Var, +Module, +Value)", "Sets Module's attribute of Var.", put_attr),
    Builtin::new(
        "get_attr(@Var, +Module, -Value)",
        "Value is Module's attribute of Var.",
        get_attr,
    ),
    Builtin::new(
        "del_attr(@Var, +Module)",
        "Removes Module's attribute of Var, if it has one.",
        del_attr,
    ),
    Builtin::new(
        "get_attrs(@Var, -Attributes)",
        "Gives them all, as att(Module, Value, Rest).",
        get_attrs,
    ),
    Builtin::new(
        "term_attvars(@Term, -Vars)",
        "Lists the variables with attributes in Term.",
        term_attvars,
    ),
];

/// The address of the cell that links to a module's attribute, or else ends the chain.
fn link_to(heap: &Heap, var: Cell, module: Cell) -> usize {
    let mut link = var.address() + 1;
    // The bound ends a chain that `setarg/3` has made cyclic.
    for _ in 0..heap.top() {
        let entry = heap.deref(heap.get(link));
        match heap.unpack(entry, known::ATTRIBUTE) {
            Some([owner, _, _]) if owner != module => link = heap.arg_addresses(entry).start + 2,
            _ => break,
        }
    }
    link
}

/// The module, the value and the rest of the chain.
fn entry_at(heap: &Heap, link: usize) -> Option<[Cell; 3]> {
    heap.unpack(heap.deref(heap.get(link)), known::ATTRIBUTE)
}

fn put_attr(m: &mut Machine) -> Outcome {
    let [var, module, value] = m.args();
    if !var.is_var() {
        return Err(Fault::uninstantiation(var));
    }
    args::atom(module)?;
    let var = m.heap.make_attributed(var);
    let link = link_to(&m.heap, var, module);
    let rest = entry_at(&m.heap, link).map_or(Cell::NIL, |[_, _, rest]| rest);
    let entry = m.heap.compound(known::ATTRIBUTE, &[module, value, rest]);
    m.heap.assign(link, entry);
    // This list is there only under `call_residue_vars/2`.
    if let Some(noted) = m.global(known::RESIDUES).filter(|&noted| noted != known::OFF.into()) {
        let noted = m.heap.cons(var, noted);
        m.set_global(known::RESIDUES, noted);
    }
    Ok(true)
}

fn get_attr(m: &mut Machine) -> Outcome {
    let [var, module, value] = m.args();
    args::atom(module)?;
    let entry =
        m.heap.is_constrained(var).then(|| entry_at(&m.heap, link_to(&m.heap, var, module)));
    Ok(entry.flatten().is_some_and(|[_, found, _]| m.unify(value, found)))
}

fn del_attr(m: &mut Machine) -> Outcome {
    let [var, module] = m.args();
    if m.heap.is_constrained(var) {
        let link = link_to(&m.heap, var, module);
        if let Some([_, _, rest]) = entry_at(&m.heap, link) {
            m.heap.assign(link, rest);
        }
    }
    Ok(true)
}

fn get_attrs(m: &mut Machine) -> Outcome {
    let attributes = m.heap.attributes(m.arg(0));
    Ok(attributes != Cell::NIL && m.unify(m.arg(1), attributes))
}

fn term_attvars(m: &mut Machine) -> Outcome {
    let vars = m.heap.list(&m.heap.attributed_variables(m.arg(0)));
    Ok(m.unify(m.arg(1), vars))
}
