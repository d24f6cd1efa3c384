//! What the tools know of the user's queries.

use std::sync::Arc;

use crate::machine::{Builtin, Effect, Extension, Machine};
use crate::term::{Cell, Outcome, known};

pub const TABLE: &[Builtin] = &[
    Builtin::new("'$query_names'(-Names)", "Names the query's variables.", |m| {
        let names = query_names(m);
        Ok(m.unify(m.arg(0), names))
    }),
    Builtin::new("'$failed_query'(-Text)", "The latest query with no answer.", failed_query),
    Builtin::new("'$debug_queries'(+On)", "Whether queries run in the tracer.", debug_queries)
        .does(Effect::Other),
];

#[derive(Default)]
struct Queries {
    text: String,
    names: Arc<[String]>,
    failed: Option<String>,
    is_debugging: bool,
}

impl Extension for Queries {}

pub fn note_query(m: &mut Machine, text: &str, names: &Arc<[String]>) {
    let queries = m.extensions.get::<Queries>();
    text.clone_into(&mut queries.text);
    queries.names = names.clone();
}

/// Notes that the running query has ended with no answer at all.
pub fn note_failure(m: &mut Machine) {
    let queries = m.extensions.get::<Queries>();
    queries.failed = Some(std::mem::take(&mut queries.text));
}

/// Whether `trace/0` or `spy/1` is in force.
pub fn is_debugging(m: &mut Machine) -> bool {
    m.extensions.get::<Queries>().is_debugging
}

/// The goal to run for a query, which is the query itself unless the tracer is to see it.
pub fn prepare_goal(m: &mut Machine, goal: Cell) -> Cell {
    let first = m.heap.unpack::<2>(m.heap.deref(goal), known::COMMA);
    let starts_tracer = first.is_some_and(|[first, _]| m.heap.atom_text(first) == Some("trace"));
    if starts_tracer || is_debugging(m) {
        let (tracer, traced) = (m.heap.atoms.intern("tracer"), m.heap.term("debug_query", &[goal]));
        return m.qualified(tracer, traced);
    }
    goal
}

/// A list of `Name = Variable` for the running query.
pub fn query_names(m: &mut Machine) -> Cell {
    let names = m.extensions.get::<Queries>().names.clone();
    let variables = m.heap.uncons(m.witness()).map(|(variables, _)| variables);
    let variables = variables.and_then(|list| m.heap.list_items(list).ok());
    m.heap.name_list(names.iter().zip(variables.unwrap_or_default()))
}

fn failed_query(m: &mut Machine) -> Outcome {
    let text = m.extensions.get::<Queries>().failed.clone();
    Ok(m.unify_text(0, text))
}

fn debug_queries(m: &mut Machine) -> Outcome {
    m.extensions.get::<Queries>().is_debugging = m.arg(0) == true.into();
    Ok(true)
}
