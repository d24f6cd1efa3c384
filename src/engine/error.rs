//! Why a query or a load came to no answer.

use std::io;
use std::path::Path;

use super::Term;
use super::transfer::Exporter;
use crate::machine::{Abort, Machine};
use crate::report::{self, Diagnostic};
use crate::term::{Cell, Fault};

/// What kind of [`Error`] it is. The engine can be used again after any of them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The program threw this term, and nothing caught it.
    Exception(Term),
    /// The query's text could not be read, or has no variable that was to be bound.
    BadQuery,
    /// A file could not be read.
    File(io::ErrorKind),
    /// The program called `halt/1` with this status.
    Halted(i32),
    /// An [`Interrupter`](crate::Interrupter) was used, or the program called `abort/0`.
    Interrupted,
    /// The time limit was reached.
    TimeLimit,
    /// The inference limit was reached.
    InferenceLimit,
    /// The program caught the error for the memory limit, and went on taking more.
    MemoryLimit,
    /// Output was lost: the console, or a file that the program left open, could not be written.
    Output(io::ErrorKind),
    /// The program reads, and its [`Host`](crate::Host) would block. Only a query that is run in
    /// slices can wait for input.
    NoInput,
}

/// An error. `Display` gives its message in plain words, with its place in the source.
#[derive(Clone, Debug, derive_more::Display)]
#[display("{}", self.diagnostic())]
pub struct Error(Box<(ErrorKind, Diagnostic)>);

impl Error {
    pub(super) fn new(kind: ErrorKind, diagnostic: Diagnostic) -> Error {
        Error(Box::new((kind, diagnostic)))
    }

    pub(super) fn of_ball(m: &mut Machine, ball: Cell) -> Error {
        let message = report::exception_message(m, ball);
        match Exporter::default().export(m, ball) {
            Ok(ball) => Error::new(ErrorKind::Exception(ball), report::with_callers(m, message)),
            Err(too_large) => Error::of_fault(m, too_large),
        }
    }

    pub(crate) fn of_fault(m: &mut Machine, fault: Fault) -> Error {
        let ball = fault.into_ball(&mut m.heap);
        Error::of_ball(m, ball)
    }

    pub(crate) fn of_abort(m: &Machine, reason: Abort) -> Error {
        let kind = match reason {
            Abort::Halt(status) => ErrorKind::Halted(status),
            Abort::Interrupt => ErrorKind::Interrupted,
            Abort::Time => ErrorKind::TimeLimit,
            Abort::Inferences => ErrorKind::InferenceLimit,
            Abort::Memory => ErrorKind::MemoryLimit,
            Abort::Output => ErrorKind::Output(io::ErrorKind::Other),
        };
        Error::new(kind, report::with_callers(m, report::abort_message(reason)))
    }

    pub(super) fn of_file(path: &Path, error: &io::Error) -> Error {
        let message = format!("cannot read {}: {error}", path.display());
        Error::new(ErrorKind::File(error.kind()), Diagnostic::error(message))
    }

    pub(crate) fn of_output(error: &io::Error) -> Error {
        Error::new(ErrorKind::Output(error.kind()), Diagnostic::error(error.to_string()))
    }

    pub(super) fn is_lost_output(&self) -> bool {
        matches!(self.kind(), ErrorKind::Output(_))
    }

    /// Mentions output that was lost as well.
    pub(super) fn and_lost(self, lost: Option<Error>) -> Error {
        let Some(lost) = lost else { return self };
        let (kind, diagnostic) = *self.0;
        Error::new(kind, diagnostic.note(lost.diagnostic().message()))
    }

    /// What went wrong, for a program to act on.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.0
    }

    /// What went wrong and where, for a person to read.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.0.1
    }
}

impl std::error::Error for Error {}
