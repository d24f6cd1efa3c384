//! Giving variables domains, and looking at what is left of them.

use crate::builtins::Builtin;
use crate::fd::{bound_term, domain_term, read_domain};
use crate::machine::Machine;
use crate::term::{Cell, Outcome};

#[rustfmt::skip]
pub const TABLE: &[Builtin] = &[
    Builtin::new("'$fd_ins'(+Vars, +Domain)", "Confines each of Vars to Domain.", ins),
    Builtin::new("'$fd_var'(@Term)", "Term is a variable with a domain.", is_var),
    Builtin::new("'$fd_vars'(-Vars)", "Lists all the variables that have domains.", all_vars),
    Builtin::new("'$fd_domain'(+Var, -Domain)", "Domain is what is left for Var.", domain),
    Builtin::new("'$fd_bounds'(+Var, -Min, -Max)", "Var lies from Min to Max.", bounds),
    Builtin::new("'$fd_size'(+Var, -Size)", "Var has Size values left.", size),
    Builtin::new("'$fd_degree'(+Var, -Degree)", "Degree constraints wait on Var.", degree),
    Builtin::new("'$fd_residuals'(+Vars, -Goals)", "Goals restore the constraints.", residuals),
];

fn ins(m: &mut Machine) -> Outcome {
    let [vars, domain] = m.args();
    let (vars, domain) = (m.heap.list_items(vars)?, read_domain(&m.heap, domain)?);
    for var in vars {
        if !m.store.restrict(&mut m.heap, var, &domain)? {
            return Ok(false);
        }
    }
    m.propagate()
}

fn is_var(m: &mut Machine) -> Outcome {
    let [term] = m.args();
    Ok(m.heap.constraint_handle(term).is_some())
}

fn all_vars(m: &mut Machine) -> Outcome {
    let twins: Vec<Cell> = m.store.roots().map(|twin| *twin).collect();
    let twins = m.heap.list(&twins);
    let vars = m.heap.list(&m.heap.variables(twins));
    Ok(m.unify(m.arg(0), vars))
}

fn domain(m: &mut Machine) -> Outcome {
    let [var, answer] = m.args();
    let term = if m.heap.is_integer(var) {
        m.heap.term("..", &[var, var])
    } else {
        let domain = m.store.domain(&m.heap, var)?;
        domain_term(&mut m.heap, &domain)
    };
    Ok(m.unify(answer, term))
}

fn bounds(m: &mut Machine) -> Outcome {
    let [var, min, max] = m.args();
    let [low, high] = if m.heap.is_integer(var) {
        [var, var]
    } else {
        let domain = m.store.domain(&m.heap, var)?;
        [domain.min(), domain.max()].map(|bound| bound_term(&mut m.heap, bound))
    };
    Ok(m.unify(min, low) && m.unify(max, high))
}

fn size(m: &mut Machine) -> Outcome {
    let [var, answer] = m.args();
    if m.heap.is_integer(var) {
        return Ok(m.unify(answer, Cell::int(1)));
    }
    let size = match i64::try_from(m.store.domain(&m.heap, var)?.size()) {
        Ok(size) => m.heap.integer(size),
        Err(_) => m.heap.atom("sup"),
    };
    Ok(m.unify(answer, size))
}

fn degree(m: &mut Machine) -> Outcome {
    let [var, answer] = m.args();
    let degree = m.store.degree(&m.heap, var);
    Ok(m.unify(answer, Cell::size(degree)))
}

fn residuals(m: &mut Machine) -> Outcome {
    let [vars, answer] = m.args();
    let vars = m.heap.list_items(vars)?;
    let goals = m.store.residuals(&mut m.heap, &vars);
    let goals = m.heap.list(&goals);
    Ok(m.unify(answer, goals))
}
