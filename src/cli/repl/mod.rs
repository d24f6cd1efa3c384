//! The REPL. On a terminal it talks with a person, and otherwise it answers what is piped in.

mod answers;
mod editor;
mod piped;
mod terminal;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::process::ExitCode;

use gridlog::{Engine, Error, ErrorKind};

use crate::setup;
use crate::watch::Audience;

/// Whether to read another query, or else the status to exit with.
type Flow = ControlFlow<ExitCode>;

pub fn run(engine: &mut Engine, audience: &Audience, is_quiet: bool, max_answers: u64) -> ExitCode {
    let flow = if io::stdin().is_terminal() && io::stdout().is_terminal() {
        terminal::run(engine, audience, is_quiet)
    } else {
        piped::run(engine, audience, max_answers)
    };
    flow.break_value().unwrap_or(ExitCode::SUCCESS)
}

/// Takes the first whole query off the front of what has been typed.
fn take_query(typed: &mut String) -> Option<String> {
    let query: String = typed.drain(..gridlog::clause_end(typed)?).collect();
    Some(without_prompt(&query).to_owned())
}

/// A query that is pasted from a book may bring its prompt along.
fn without_prompt(query: &str) -> &str {
    query.trim().trim_start_matches("?-").trim_start()
}

/// Whether there is nothing but space and line comments.
fn is_blank(typed: &str) -> bool {
    typed.lines().all(|line| matches!(line.trim_start().chars().next(), None | Some('%')))
}

/// Only `halt` ends the REPL.
fn survive(error: &Error) -> Flow {
    if let ErrorKind::Halted(_) = error.kind() {
        return Flow::Break(setup::exit_for(error));
    }
    setup::show(error.diagnostic());
    Flow::Continue(())
}
