//! What the tools know of the user's queries, and the tracer of the user's keys.

use std::sync::Arc;

use crate::io::Standard;
use crate::machine::{Builtin, Effect, Extension, Machine};
use crate::term::{Cell, Outcome, known};

#[rustfmt::skip]
pub const TABLE: &[Builtin] = &[
    Builtin::new("'$query_names'(-Names)", "Names the query's variables.", |m| {
        let names = query_names(m);
        Ok(m.unify(m.arg(0), names))
    }),
    Builtin::new("'$failed_query'(-Text)", "The latest query with no answer.", failed_query),
    Builtin::new("'$debug_queries'(+On)", "Whether queries run in the tracer.", debug_queries).does(Effect::Other),
    Builtin::new("'$tracer_command'(-Line)", "Asks the user what to do.", tracer_command),
];

/// A piped line that is longer than this is meant for the program or the REPL.
const LONGEST_COMMAND: usize = "ancestors".len();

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
    let Some(text) = m.extensions.get::<Queries>().failed.clone() else {
        return Ok(false);
    };
    let text = m.heap.string(&text);
    Ok(m.unify(m.arg(0), text))
}

fn debug_queries(m: &mut Machine) -> Outcome {
    m.extensions.get::<Queries>().is_debugging = m.arg(0) == true.into();
    Ok(true)
}

/// Ends the line that the tracer has printed with a question, and reads the reply. Fails where
/// input is piped and what comes next is no command, which then stays unread.
fn tracer_command(m: &mut Machine) -> Outcome {
    let (input, is_typed) = (Standard::Input.id(), m.streams.host().is_interactive());
    if is_typed {
        // The rest of a line that the program has read from is no reply to this question.
        let stale = m.streams.input(input)?.unread().len();
        m.streams.input(input)?.consume(stale);
        m.streams.write_output(" ? ")?;
    }
    if m.streams.input(input)?.unread().is_empty() {
        let prompt = std::mem::take(&mut m.streams.prompt);
        let filled = m.streams.fill(input);
        m.streams.prompt = prompt;
        m.check_clocks()?;
        filled?;
    }
    let unread = m.streams.input(input)?.unread();
    let line = unread.split_inclusive('\n').next().unwrap_or("").to_owned();
    let command = line.trim();
    let is_command = command.len() <= LONGEST_COMMAND && !command.contains(['.', '(', ',']);
    if line.is_empty() || !(is_typed || is_command) {
        m.streams.write_output("\n")?;
        return Ok(false);
    }
    m.streams.input(input)?.consume(line.len());
    match is_typed {
        true => m.streams.note_new_line(),
        false => m.streams.write_output(&format!("{}\n", format!(" ? {command}").trim_end()))?,
    }
    let command = m.heap.atom(command);
    Ok(m.unify(m.arg(0), command))
}
