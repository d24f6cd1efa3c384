//! Printing errors and warnings from Prolog.

use super::args;
use crate::machine::{Builtin, Effect, Machine};
use crate::report::{self, Diagnostic, Severity};
use crate::term::{Cell, Outcome, known};

pub const TABLE: &[Builtin] = &[
    Builtin::new(
        "print_message(+Kind, +Message)",
        "Reports an error term, or format(Format, Arguments).",
        print_message,
    )
    .does(Effect::Other),
    Builtin::new(
        "message_to_string(+Message, -String)",
        "What an error term means, in one line.",
        message_to_string,
    ),
];

fn print_message(m: &mut Machine) -> Outcome {
    let [kind, message] = m.args();
    let severity = match m.heap.atoms.text(args::atom(kind)?) {
        "error" => Severity::Error,
        "warning" => Severity::Warning,
        _ => return Ok(true),
    };
    let format = m.heap.atoms.intern("format");
    if let Some([template, arguments]) = m.heap.unpack(message, format) {
        let text = m.heap.new_var();
        let sink = m.heap.term("string", &[text]);
        let first = m.heap.compound(format, &[sink, template, arguments]);
        let second = m.heap.term("print_message", &[kind, text]);
        return m.jump_in(known::SYSTEM, known::COMMA.into(), &[first, second]);
    }
    let is_known = m.heap.unpack::<2>(message, known::ERROR).is_some()
        || m.heap.as_string(message).is_some()
        || m.heap.atom_text(message) == Some("time_limit_exceeded");
    let diagnostic = match is_known {
        true => describe(m, message),
        false => Diagnostic::error(format!("unknown message: {}", report::quote(m, message))),
    };
    report::report(m, diagnostic.with_severity(severity));
    Ok(true)
}

fn describe(m: &mut Machine, message: Cell) -> Diagnostic {
    match m.heap.as_string(message) {
        Some(text) => Diagnostic::error(text),
        None => report::exception_message(m, message),
    }
}

fn message_to_string(m: &mut Machine) -> Outcome {
    let diagnostic = describe(m, m.arg(0));
    let text = m.heap.string(diagnostic.message());
    Ok(m.unify(m.arg(1), text))
}
