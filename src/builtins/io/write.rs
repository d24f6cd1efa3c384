//! Writing terms to streams.

use itertools::Itertools;

use super::args::{Content, Direction, stream_and_args, stream_term};
use super::options::{Lacking, Setting, settings};
use crate::io::StreamId;
use crate::machine::{Builtin, Effect, Machine};
use crate::syntax::{self, MAX_WRITTEN_BYTES, WriteOptions, chars, variable_name};
use crate::term::{Cell, Fault, Heap, Outcome, known};

pub const BUILTINS: &[Builtin] = &[
    Builtin::iso("write(+Term)", "Writes Term, with operators and without quotes.", |m| {
        write(m, WriteOptions::default(), "")
    })
    .does(Effect::Output),
    Builtin::iso("write(+Stream, +Term)", "As write/1, to Stream.", |m| {
        write(m, WriteOptions::default(), "")
    })
    .does(Effect::Stream),
    Builtin::new("writeln(+Term)", "Writes Term and starts a new line.", |m| {
        write(m, WriteOptions::default(), "\n")
    })
    .does(Effect::Output),
    Builtin::new("writeln(+Stream, +Term)", "As writeln/1, to Stream.", |m| {
        write(m, WriteOptions::default(), "\n")
    })
    .does(Effect::Stream),
    Builtin::iso(
        "writeq(+Term)",
        "Writes Term with the quotes that it needs to be read back.",
        |m| write(m, WriteOptions::quoted(), ""),
    )
    .does(Effect::Output),
    Builtin::iso("writeq(+Stream, +Term)", "As writeq/1, to Stream.", |m| {
        write(m, WriteOptions::quoted(), "")
    })
    .does(Effect::Stream),
    Builtin::iso(
        "write_canonical(+Term)",
        "Writes Term with quotes and without operators, which shows its structure.",
        write_canonical,
    )
    .does(Effect::Output),
    Builtin::iso(
        "write_canonical(+Stream, +Term)",
        "As write_canonical/1, to Stream.",
        write_canonical,
    )
    .does(Effect::Stream),
    Builtin::iso(
        "write_term(+Term, +Options)",
        "Writes Term with options such as quoted(true), ignore_ops(true) and max_depth(N).",
        write_term,
    )
    .does(Effect::Output),
    Builtin::iso("write_term(+Stream, +Term, +Options)", "As write_term/2, to Stream.", write_term)
        .does(Effect::Stream),
];

const LACKING: &Lacking = &[
    ("back_quotes", &["codes"]),
    ("character_escapes", &["true"]),
    ("character_escapes_unicode", &["false"]),
    ("float_format", &[""]),
    ("max_text", &[]),
    ("partial", &["false"]),
    ("portray_goal", &[]),
];

/// Writes text to a stream, and succeeds.
pub fn emit(m: &mut Machine, id: StreamId, text: &str) -> Outcome {
    // Text for a stream in memory counts against the limit.
    if m.streams.is_in_memory(id) {
        m.reserve(text.len())?;
    }
    m.streams.write(id, text)?;
    Ok(true)
}

pub fn term_text(m: &Machine, term: Cell, options: &WriteOptions) -> Outcome<String> {
    let mut text = String::new();
    let is_late = std::cell::Cell::new(false);
    let deadline = || m.deadline()().inspect_err(|_| is_late.set(true));
    syntax::write_term_within(&mut text, term, &m.heap, &m.syntax, options, &deadline);
    if is_late.get() {
        return Err(Fault::overdue());
    }
    if text.len() >= MAX_WRITTEN_BYTES {
        let detail = format!("a term's text is limited to {} MiB", MAX_WRITTEN_BYTES >> 20);
        return Err(Fault::resource("memory").because(detail));
    }
    Ok(text)
}

fn write(m: &mut Machine, options: WriteOptions, ending: &str) -> Outcome {
    let (id, [term]) = stream_and_args(m, Direction::Output, Content::Text)?;
    emit(m, id, &(term_text(m, term, &options)? + ending))
}

fn write_canonical(m: &mut Machine) -> Outcome {
    let term = m.arg(m.callee().arity as usize - 1);
    write(m, canonical_options(&m.heap, term), "")
}

/// The options of `write_canonical/1`, which calls variables `A`, `B` and, if single, `_`.
pub fn canonical_options(heap: &Heap, term: Cell) -> WriteOptions {
    let mut letters = (0..).map(variable_name);
    let name = |(var, count): (Cell, usize)| {
        let letter = (count > 1).then(|| letters.next()).flatten();
        (var, letter.unwrap_or_else(|| "_".into()))
    };
    WriteOptions {
        ignore_ops: true,
        ignore_braces: true,
        number_vars: false,
        variable_names: heap.occurrences(term).into_iter().map(name).collect(),
        ..WriteOptions::quoted()
    }
}

fn write_term(m: &mut Machine) -> Outcome {
    let (id, [term, options]) = stream_and_args(m, Direction::Output, Content::Text)?;
    let settings = settings(&m.heap, options, "write_option")?;
    if portraying(m, &settings)?.is_none() {
        let text = text_with_settings(m, term, &settings, false)?;
        return emit(m, id, &text);
    }
    // A builtin cannot call portray/1, so the library does that and comes back with the rest.
    let rest = settings.iter().filter(|setting| !is_portray(setting)).map(|setting| setting.term);
    let (rest, stream) = (m.heap.list(&rest.collect_vec()), stream_term(&mut m.heap, id));
    let goal = m.heap.term("write_portrayed", &[stream, term, rest]);
    let module = m.heap.atoms.intern("output");
    m.jump_in(module, goal, &[])
}

fn is_portray(setting: &Setting) -> bool {
    matches!(&*setting.name, "portray" | "portrayed")
}

/// The option that asks for the program's `portray/1`, if there is such a predicate.
fn portraying<'a>(m: &mut Machine, settings: &'a [Setting]) -> Outcome<Option<&'a Setting>> {
    let Some(setting) = settings.iter().rfind(|setting| is_portray(setting)) else {
        return Ok(None);
    };
    let portray = m.heap.atoms.intern("portray").with_arity(1);
    let hook = m.program.resolve(known::USER, portray);
    let has_hook = hook.is_some_and(|id| m.program.predicate(id).clause_count() > 0);
    Ok((setting.truth(&m.heap)? && has_hook).then_some(setting))
}

/// The text that `write_term/2` writes.
pub fn text_with_options(m: &mut Machine, term: Cell, list: Cell) -> Outcome<String> {
    text_with_settings(m, term, &settings(&m.heap, list, "write_option")?, false)
}

/// The same with quoting as the default.
pub fn quoted_text(m: &mut Machine, term: Cell, list: Cell) -> Outcome<String> {
    text_with_settings(m, term, &settings(&m.heap, list, "write_option")?, true)
}

fn text_with_settings(
    m: &mut Machine,
    term: Cell,
    settings: &[Setting],
    quoted: bool,
) -> Outcome<String> {
    if let Some(setting) = portraying(m, settings)? {
        return Err(setting
            .unsupported("write_option")
            .because("only write_term can call portray/1"));
    }
    let mut text = term_text(m, term, &read_options(&m.heap, term, settings, quoted)?)?;
    let is_on = |name: &str| match settings.iter().rfind(|setting| &*setting.name == name) {
        Some(setting) => setting.truth(&m.heap),
        None => Ok(false),
    };
    let (has_stop, has_newline) = (is_on("fullstop")?, is_on("nl")?);
    if has_stop {
        text.push_str(if text.ends_with(chars::is_symbol) { " ." } else { "." });
    }
    if has_stop || has_newline {
        text.push(if has_newline { '\n' } else { ' ' });
    }
    Ok(text)
}

fn read_options(
    heap: &Heap,
    term: Cell,
    settings: &[Setting],
    quoted: bool,
) -> Outcome<WriteOptions> {
    let mut options = WriteOptions { quoted, number_vars: false, ..WriteOptions::default() };
    for setting in settings {
        match &*setting.name {
            "quoted" => options.quoted = setting.truth(heap)?,
            "ignore_ops" => options.ignore_ops = setting.truth(heap)?,
            "dotlists" if setting.truth(heap)? => options.list_name = Some(known::DOT),
            "no_lists" if setting.truth(heap)? => _ = options.list_name.get_or_insert(known::LIST),
            "dotlists" | "no_lists" => {}
            "numbervars" => options.number_vars = setting.truth(heap)?,
            "portray" | "portrayed" => options.number_vars |= setting.truth(heap)?,
            "max_depth" => options.max_depth = setting.integer()?.max(0).try_into().unwrap_or(0),
            "priority" => match setting.integer()? {
                priority @ 0..=1200 => options.priority = priority as u32,
                _ => return Err(Fault::domain("operator_priority", setting.value)),
            },
            "spacing" => match setting.word(heap)? {
                word @ ("standard" | "next_argument") => options.spacing = word != "standard",
                _ => return Err(setting.bad_value()),
            },
            "variable_names" => options.variable_names = variable_names(heap, setting.value)?,
            "attributes" if setting.word(heap)? != "ignore" && heap.is_constrained(term) => {
                return Err(setting.unsupported("write_option"));
            }
            "cycles" if !setting.truth(heap)? && heap.is_cyclic(term) => {
                return Err(setting.unsupported("write_option"));
            }
            _ => setting.pass_over(heap, "write_option", LACKING)?,
        }
    }
    Ok(options)
}

fn variable_names(heap: &Heap, list: Cell) -> Outcome<Vec<(Cell, String)>> {
    let mut names = Vec::new();
    for item in heap.list_items(list)? {
        let [name, var] = (heap.unpack(item, known::UNIFY))
            .ok_or_else(|| Fault::expected("variable_assignment", item))?;
        let name = (heap.atom_text(name)).ok_or_else(|| Fault::expected("atom", name))?;
        names.extend(var.is_var().then(|| (var, name.to_owned())));
    }
    Ok(names)
}
