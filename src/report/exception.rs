//! Says in plain words what an exception means, and where in the user's program it arose.

use itertools::Itertools;

use super::suggest::missing_file;
use super::{Diagnostic, Excerpt, located, predicate_name, quote, unknown_predicate};
use crate::library::indicated;
use crate::machine::{Abort, Caller, Machine};
use crate::syntax::chars;
use crate::term::{Cell, known};

/// How many of the calls that led to an error are listed.
const MOST_CALLERS: usize = 4;

pub fn exception_message(m: &mut Machine, ball: Cell) -> Diagnostic {
    let Some([formal, context]) = m.heap.unpack(ball, known::ERROR) else {
        return Diagnostic::error(match m.heap.atom_text(ball) {
            Some("time_limit_exceeded") => "the time limit was exceeded".to_owned(),
            _ => format!("nothing caught the exception {}", quote(m, ball)),
        });
    };
    let [origin, detail] = m.heap.unpack(context, known::CONTEXT).unwrap_or([Cell::NIL; 2]);
    let (_, origin) = m.strip_module(origin, known::USER);
    let origin = indicated(&m.heap, origin).map(|functor| {
        let name = predicate_name(m, known::USER, functor);
        match name.rsplit_once('/') {
            // Without brackets, `//2` would be hard to make out.
            Some((symbol, arity)) if symbol.ends_with(chars::is_symbol) => {
                format!("({symbol})/{arity}")
            }
            _ => name,
        }
    });
    let detail =
        m.heap.atom_text(detail).filter(|_| detail != Cell::NIL).or(m.heap.as_string(detail));
    let detail = detail.map(str::to_owned);
    let diagnostic = formal_message(m, formal, origin.as_deref());
    detail.into_iter().fold(diagnostic, Diagnostic::help)
}

fn formal_message(m: &mut Machine, formal: Cell, origin: Option<&str>) -> Diagnostic {
    let name = m.heap.functor(formal).map(|functor| m.heap.atoms.shared_text(functor.name));
    let args = m.heap.args(formal).iter().map(|&arg| m.heap.deref(arg)).collect_vec();
    let word = |index: usize| args.get(index).and_then(|&arg| m.heap.atom_text(arg));
    let plain = |index: usize| {
        word(index).map_or_else(|| quote(m, args[index]), |word| word.replace('_', " "))
    };
    let message = match (name.as_deref().unwrap_or_default(), word(0), args.len()) {
        ("existence_error", Some("procedure"), 2) => {
            let (module, indicator) = m.strip_module(args[1], known::USER);
            match indicated(&m.heap, indicator) {
                Some(functor) => return unknown_predicate(m, module, functor),
                None => format!("unknown predicate {}", quote(m, args[1])),
            }
        }
        ("occurs_check", _, 2) => {
            format!("a variable cannot be bound to {}, in which it occurs", quote(m, args[1]))
        }
        ("assertion_error", _, 2) => "an assertion does not hold".to_owned(),
        ("resource_error", Some("memory"), 1) => return out_of_memory(m, origin),
        ("instantiation_error", _, 0) if origin.is_some_and(is_arithmetic) => {
            let message = "a variable is unbound where a number is needed";
            return Diagnostic::error(origin.into_iter().chain([message]).join(": ")).help(
                "arithmetic cannot solve for a variable: bind it in an earlier goal, \
                 or use constraints such as #= from library(clpfd)",
            );
        }
        ("instantiation_error", _, 0) => {
            "an argument is unbound where a value is needed".to_owned()
        }
        ("uninstantiation_error", _, 1) => expected(m, "an unbound variable", args[0]),
        ("type_error", Some("evaluable"), 2) => not_evaluable(m, args[1]),
        ("type_error", Some("list"), 2) if m.heap.as_string(args[1]).is_some() => {
            let message = expected(m, "a list", args[1]);
            return Diagnostic::error(origin.into_iter().chain([&*message]).join(": "))
                .help("double quotes make a string: backquotes make codes, or use string_chars/2");
        }
        ("type_error" | "domain_error", Some(kind), 2) => {
            expected(m, &kind_in_words(kind), args[1])
        }
        ("type_error" | "domain_error", None, 2) => expected(m, &plain(0), args[1]),
        ("existence_error", Some("source_sink"), 2) => return missing_file(m, args[1], origin),
        ("existence_error", _, 2 | 3) => format!("there is no {} {}", plain(0), quote(m, args[1])),
        ("permission_error", ..) if word(1) == Some("static_procedure") && args.len() == 3 => {
            return static_predicate(m, args[2], origin);
        }
        ("permission_error", _, 3) => {
            format!("no permission to {} the {} {}", plain(0), plain(1), quote(m, args[2]))
        }
        ("evaluation_error", Some("zero_divisor"), 1) => "division by zero".to_owned(),
        ("evaluation_error", Some("undefined"), 1) => "the result is undefined".to_owned(),
        ("evaluation_error", _, 1) => plain(0),
        ("representation_error", _, 1) => format!("a value is past the limit `{}`", plain(0)),
        ("resource_error", _, 1) => format!("not enough {}", plain(0)),
        ("syntax_error", _, 1) => format!("syntax error: {}", plain(0)),
        ("format", _, 1) => plain(0),
        ("format_argument_type", Some(letter), 2) => {
            let wanted = match letter {
                "a" => "an atom",
                "s" => "a string or a list of codes",
                "c" => "a character code",
                _ => "an integer",
            };
            expected(m, &format!("{wanted} for ~{letter}"), args[1])
        }
        _ => quote(m, formal),
    };
    Diagnostic::error(origin.into_iter().chain([&*message]).join(": "))
}

fn is_arithmetic(origin: &str) -> bool {
    "is/2 (<)/2 (>)/2 (=<)/2 (>=)/2 (=:=)/2 (=\\=)/2".split(' ').any(|name| name == origin)
}

fn expected(m: &Machine, wanted: &str, culprit: Cell) -> String {
    format!("expected {wanted}, but found {}", quote(m, culprit))
}

fn kind_in_words(kind: &str) -> String {
    let words = match kind {
        "callable" => "goal",
        "atomic" => "constant",
        "compound" => "compound term",
        "not_less_than_zero" | "nonneg" => "integer that is not negative",
        "not_less_than_one" => "positive integer",
        "predicate_indicator" => "predicate indicator such as name/2",
        "pair" => "pair such as Key-Value",
        "[]" => "number",
        "text" => "atom or a string",
        other => other,
    };
    let article = if words.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
    format!("{article} {}", words.replace('_', " "))
}

fn not_evaluable(m: &Machine, culprit: Cell) -> String {
    match indicated(&m.heap, culprit) {
        Some(functor) if functor.arity == 0 => expected(m, "a number", functor.name.into()),
        Some(_) => format!("{} is not an arithmetic function", quote(m, culprit)),
        None => expected(m, "a number", culprit),
    }
}

fn static_predicate(m: &Machine, culprit: Cell, origin: Option<&str>) -> Diagnostic {
    let (module, indicator) = m.strip_module(culprit, known::USER);
    let name = quote(m, indicator);
    let definition =
        indicated(&m.heap, indicator).and_then(|functor| m.program.resolve(module, functor));
    let prefix = origin.map(|origin| format!("{origin}: ")).unwrap_or_default();
    if definition.is_some_and(|id| m.program.predicate(id).module == known::SYSTEM) {
        return Diagnostic::error(format!("{prefix}{name} is built in, and cannot be changed"));
    }
    Diagnostic::error(format!("{prefix}{name} is static, so its clauses cannot be changed"))
        .help(format!("put `:- dynamic {name}.` before its clauses"))
}

fn out_of_memory(m: &Machine, origin: Option<&str>) -> Diagnostic {
    let limit = m.limits.memory() as f64 / f64::from(1 << 20);
    let place = origin.map(|origin| format!(" in {origin}")).unwrap_or_default();
    let diagnostic = Diagnostic::error(match m.limits.is_refused_memory() {
        true => {
            format!("out of memory{place} (the system has no room for more than {limit:.0} MiB)")
        }
        false => format!("out of memory{place} (the limit is {limit:.0} MiB)"),
    });
    let callers = m.callers();
    match callers.iter().map(|caller| caller.predicate).counts().into_values().max() {
        Some(8..) if m.cycle.is_none() => diagnostic
            .help("this looks like endless recursion: does each call get nearer to a base case?"),
        _ => diagnostic,
    }
}

pub fn abort_message(reason: Abort) -> Diagnostic {
    Diagnostic::error(match reason {
        Abort::Halt(status) => format!("the program halted with status {status}"),
        Abort::Interrupt => "interrupted".to_owned(),
        Abort::Time => "the time limit was exceeded".to_owned(),
        Abort::Inferences => "the inference limit was exceeded".to_owned(),
        Abort::Memory => "the memory limit was exceeded".to_owned(),
        Abort::Output => "cannot write the output".to_owned(),
    })
}

/// Adds where the latest exception was thrown, and the calls that led there.
pub fn with_callers(m: &Machine, mut diagnostic: Diagnostic) -> Diagnostic {
    if let Some(cycle) = &m.cycle {
        if let Some(location) = cycle.location {
            diagnostic = located(m, diagnostic, location);
        }
        return diagnostic.note(&cycle.note).help(&cycle.help);
    }
    let describe = |caller: &Caller| {
        let predicate = m.program.predicate(caller.predicate);
        predicate_name(m, predicate.module, predicate.functor)
    };
    let mut callers = m
        .callers()
        .into_iter()
        .unique_by(|caller| (caller.predicate, caller.location.map(|at| at.span.start)));
    if let Some(innermost) = callers.next() {
        if let Some(location) = innermost.location {
            diagnostic = located(m, diagnostic, location);
        }
        diagnostic = diagnostic.note(format!("in a clause of {}", describe(&innermost)));
    }
    for caller in callers.take(MOST_CALLERS) {
        let place = caller.location.map(|location| Excerpt::at(&m.program, location));
        let place = place.map(|at| format!(" at {}:{}", at.path, at.line));
        diagnostic = diagnostic.note(format!(
            "called from {}{}",
            describe(&caller),
            place.unwrap_or_default()
        ));
    }
    diagnostic
}
