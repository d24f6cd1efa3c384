//! Messages for the user: errors and warnings, with the source that they are about.

mod diagnostic;
mod exception;
mod excerpt;
mod missing;
mod suggest;
mod words;

use std::cmp::Ordering;

pub use diagnostic::{Diagnostic, Severity};
pub use exception::{abort_message, exception_message, with_callers};
pub use excerpt::Excerpt;
pub use missing::{is_about_missing_feature, spoils_syntax};
pub use suggest::{bundled_stand_in, near_function, nearest, unknown_call, unknown_predicate};
pub use words::{counted, grouped, printable};

use crate::machine::{Extension, Machine};
use crate::program::Location;
use crate::syntax::{WriteOptions, write_term_within};
use crate::term::{Atom, Cell, Fault, Functor, known};

/// Past this many, diagnostics are counted but not kept, and warnings about source not shown.
pub const MOST_KEPT: usize = 1000;

/// Terms in messages are cut short at this depth.
const QUOTED_DEPTH: usize = 12;

/// Where diagnostics go.
#[derive(Default)]
pub struct Reports {
    pub kept: Vec<Diagnostic>,

    /// Whether to print them as they come, in place of keeping them, and if so, in colour.
    pub echo_in_colour: Option<bool>,
    /// How many warnings about source this query has printed or held back.
    warnings: usize,
}

impl Extension for Reports {
    fn end_query(&mut self) {
        self.warnings = 0;
    }
}

pub fn report(m: &mut Machine, mut diagnostic: Diagnostic) {
    let reports = m.extensions.get::<Reports>();

    if diagnostic.severity() == Severity::Warning && diagnostic.has_place() {
        reports.warnings += 1;
        match reports.warnings.cmp(&MOST_KEPT) {
            Ordering::Less => {}
            Ordering::Equal => diagnostic = diagnostic.note("further warnings are not shown"),
            Ordering::Greater => return,
        }
    }
    match reports.echo_in_colour {
        // There is nowhere left to complain that the error stream is broken.
        Some(colour) => _ = m.streams.write_error(&(diagnostic.render(colour) + "\n")),
        None if reports.kept.len() < MOST_KEPT => reports.kept.push(diagnostic),
        None => {}
    }
}

/// Whether no more warnings about source will be shown, so that none need be worked out.
pub fn has_enough_warnings(m: &mut Machine) -> bool {
    m.extensions.get::<Reports>().warnings >= MOST_KEPT
}

/// Points a diagnostic at some loaded source.
pub fn located(m: &Machine, diagnostic: Diagnostic, location: Location) -> Diagnostic {
    let file = &m.program.files[location.file as usize];
    diagnostic.at(file.name.clone(), file.text.clone(), location.span)
}

/// A term as a message quotes it: readable, and not too long.
pub fn quote(m: &Machine, term: Cell) -> String {
    let variables = m.heap.variables(term).into_iter().take(64);
    let options = WriteOptions {
        spacing: true,
        max_depth: QUOTED_DEPTH,
        variable_names: variables.map(|var| (var, "_".to_owned())).collect(),
        ..WriteOptions::quoted()
    };
    let mut text = String::new();
    write_term_within(&mut text, term, &m.heap, &m.syntax, &options, &|| Err(Fault::overdue()));
    crate::syntax::clipped(text, 300)
}

/// `name/arity`, with the module in front unless that is `user` or `system`.
pub fn predicate_name(m: &Machine, module: Atom, functor: Functor) -> String {
    // `table/1` moves a predicate's clauses to another name, which the user never wrote.
    let name = match m.heap.atoms.text(functor.name).strip_suffix(" tabled") {
        Some(written) => written.to_owned(),
        None => quote(m, functor.name.into()),
    };
    match module {
        known::USER | known::SYSTEM => format!("{name}/{}", functor.arity),
        _ => format!("{}:{name}/{}", quote(m, module.into()), functor.arity),
    }
}
