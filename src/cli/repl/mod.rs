//! The REPL. On a terminal it talks with a person, and otherwise it answers what is piped in.

mod editor;
mod piped;
mod terminal;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::process::ExitCode;

use gridlog::toplevel::Toplevel;
use gridlog::{Error, ErrorKind};

use crate::setup;
use crate::watch::Quit;

/// Whether to read another query, or else the status to exit with.
type Flow = ControlFlow<ExitCode>;

pub fn run(toplevel: &mut Toplevel, quit: &Quit, is_quiet: bool, max_answers: u64) -> ExitCode {
    let flow = if io::stdin().is_terminal() && io::stdout().is_terminal() {
        terminal::run(toplevel, quit, is_quiet)
    } else {
        piped::run(toplevel, max_answers)
    };
    flow.break_value().unwrap_or(ExitCode::SUCCESS)
}

/// Only `halt` and lost output end the REPL.
fn report_error(error: &Error) -> Flow {
    if let ErrorKind::Halted(_) | ErrorKind::Output(_) = error.kind() {
        return Flow::Break(setup::exit_for(error));
    }
    setup::show(error.diagnostic());
    Flow::Continue(())
}
