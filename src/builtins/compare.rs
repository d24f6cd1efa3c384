//! Unifying and comparing terms.

use itertools::Itertools;

use super::args;
use crate::compile::Comparison;
use crate::machine::{Builtin, Machine};
use crate::term::{Cell, Fault, Outcome, Tag, known};

pub const TABLE: &[Builtin] = &[
    Builtin::iso("=(?A, ?B)", "Unifies A with B.", |m| Ok(m.unify(m.arg(0), m.arg(1)))),
    Builtin::iso("\\=(@A, @B)", "A and B do not unify.", not_unifiable),
    Builtin::iso(
        "==(@A, @B)",
        "A and B are the same term, with no need to bind anything.",
        ordered,
    ),
    Builtin::iso("\\==(@A, @B)", "A and B are not the same term.", ordered),
    Builtin::iso("@<(@A, @B)", "A comes before B in the standard order of terms.", ordered),
    Builtin::iso("@>(@A, @B)", "A comes after B in the standard order of terms.", ordered),
    Builtin::iso("@=<(@A, @B)", "A does not come after B in the standard order of terms.", ordered),
    Builtin::iso(
        "@>=(@A, @B)",
        "A does not come before B in the standard order of terms.",
        ordered,
    ),
    Builtin::iso("compare(?Order, @A, @B)", "Order is <, = or >, as A stands to B.", compare),
    Builtin::iso(
        "unify_with_occurs_check(?A, ?B)",
        "Unifies A and B if that makes no cycle.",
        unify_finitely,
    ),
    Builtin::iso(
        "subsumes_term(@General, @Specific)",
        "Specific is an instance of General.",
        subsumes_term,
    ),
    Builtin::new(
        "=@=(@A, @B)",
        "A and B are the same but for the names of their variables.",
        variants,
    ),
    Builtin::new("\\=@=(@A, @B)", "A and B differ in more than variables.", |m| Ok(!variants(m)?)),
    Builtin::new("?=(@A, @B)", "No binding can change whether A == B.", is_decided),
    Builtin::new(
        "unifiable(@A, @B, -Bindings)",
        "Unifying A and B would make these bindings.",
        unifiable,
    ),
    Builtin::new("same_term(@A, @B)", "A and B are one term, not copies of each other.", same_term),
];

fn not_unifiable(m: &mut Machine) -> Outcome {
    let [left, right] = m.args();
    m.heap.differ(left, right).map(Ok).unwrap_or_else(|| {
        let with_hooks = m.heap.atoms.system_name("$not_unifiable");
        m.jump_to(with_hooks, &[left, right])
    })
}

fn ordered(m: &mut Machine) -> Outcome {
    let order = m.heap.compare(m.arg(0), m.arg(1));
    Ok(Comparison::of_terms(m.callee().name).is_some_and(|test| test.holds(order)))
}

fn compare(m: &mut Machine) -> Outcome {
    let [order, left, right] = m.args();
    if !order.is_var() && !known::is_order(args::atom(order)?.into()) {
        return Err(Fault::domain("order", order));
    }
    let found = known::order(m.heap.compare(left, right));
    Ok(m.heap.unify_constant(order, found))
}

fn unify_finitely(m: &mut Machine) -> Outcome {
    let [left, right] = m.args();
    Ok(m.unify(left, right) && !m.heap.is_cyclic(left))
}

fn subsumes_term(m: &mut Machine) -> Outcome {
    let [general, specific] = m.args();
    let variables = m.heap.variables(specific);
    Ok(m.heap.supposing(general, specific, |heap| {
        let values = variables.iter().map(|&var| heap.deref(var));
        values.clone().all(Cell::is_var) && values.clone().all_unique()
    }) == Some(true))
}

fn variants(m: &mut Machine) -> Outcome {
    if m.heap.identical(m.arg(0), m.arg(1)) {
        return Ok(true);
    }
    let [left, right] = m.args().map(|term| m.heap.record(term));
    if left == right {
        return Ok(true);
    }
    // Records keep the sharing in a term that is too large without it, so unequal ones may still
    // be variants.
    let [left, right] = [&left, &right].map(|record| m.heap.load(record));
    let [left_vars, right_vars] = [left, right].map(|term| m.heap.variables(term));
    let are_alike = left_vars.len() == right_vars.len();
    let [left_vars, right_vars] = [left_vars, right_vars].map(|vars| m.heap.list(&vars));
    Ok(are_alike && m.unify(left_vars, right_vars) && m.heap.identical(left, right))
}

fn is_decided(m: &mut Machine) -> Outcome {
    Ok(m.heap.unifier(m.arg(0), m.arg(1)).is_none_or(|bindings| bindings.is_empty()))
}

fn unifiable(m: &mut Machine) -> Outcome {
    let [left, right, result] = m.args();
    let Some(bindings) = m.heap.unifier(left, right) else {
        return Ok(false);
    };
    let equation = |(var, value)| m.heap.compound(known::UNIFY, &[var, value]);
    let equations = bindings.into_iter().map(equation).collect_vec();
    let list = m.heap.list(&equations);
    Ok(m.unify(result, list))
}

fn same_term(m: &mut Machine) -> Outcome {
    let [left, right] = m.args();
    Ok(left == right || left.is(Tag::Boxed) && m.heap.identical(left, right))
}
