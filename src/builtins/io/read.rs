//! Reading terms from streams and from text.

use super::args::{CURRENT, Content, Direction, NAMED, Setting, settings, stream_and_args};
use super::chars::check_not_past_end;
use super::properties::position_term;
use super::write::{quoted_options, term_text};
use crate::builtins::text::args::{text, unify_text};
use crate::io::StreamId;
use crate::machine::{Builtin, Effect, Machine};
use crate::syntax::{ClauseScanner, Parsed, Quotes, SyntaxError, Variable, read_clause};
use crate::term::{Cell, Fault, Heap, Outcome, known};

pub const BUILTINS: &[Builtin] = &[
    Builtin::iso(
        "read(-Term)",
        "Reads a term that ends in a full stop, or end_of_file.",
        read::<CURRENT>,
    )
    .does(Effect::Other),
    Builtin::iso("read(+Stream, -Term)", "As read/1, from Stream.", read::<NAMED>)
        .does(Effect::Other),
    Builtin::iso(
        "read_term(-Term, +Options)",
        "As read/1, with options such as variable_names(Pairs) and singletons(Pairs).",
        read_term::<CURRENT>,
    )
    .does(Effect::Other),
    Builtin::iso(
        "read_term(+Stream, -Term, +Options)",
        "As read_term/2, from Stream.",
        read_term::<NAMED>,
    )
    .does(Effect::Other),
    Builtin::new(
        "read_term_from_atom(+Atom, -Term, +Options)",
        "As read_term/2, from the text of Atom.",
        |m| read_text(m, m.args()),
    ),
    Builtin::new(
        "atom_to_term(+Atom, -Term, -Bindings)",
        "Atom spells Term, whose variables Bindings lists as Name = Variable.",
        atom_to_term,
    ),
    Builtin::new(
        "term_to_atom(?Term, ?Atom)",
        "Atom spells Term: it is read if it is bound, and else written.",
        |m| term_and_text(m, Quotes::Atom, Cell::NIL),
    ),
    Builtin::new(
        "term_string(?Term, ?String)",
        "String spells Term: it is read if it is bound, and else written.",
        |m| term_and_text(m, Quotes::String, Cell::NIL),
    ),
    Builtin::new(
        "term_string(?Term, ?String, +Options)",
        "As term_string/2, with the options of read_term/2 or write_term/2.",
        |m| term_and_text(m, Quotes::String, m.arg(2)),
    ),
];

/// About what reading needs for each bracket, comma or operator in the text.
const BYTES_PER_MARK: usize = 80;

fn read<const FORM: bool>(m: &mut Machine) -> Outcome {
    let (id, [term]) = stream_and_args::<FORM, 1>(m, Direction::Input, Content::Text)?;
    read_stream(m, id, term, &[])
}

fn read_term<const FORM: bool>(m: &mut Machine) -> Outcome {
    let (id, [term, options]) = stream_and_args::<FORM, 2>(m, Direction::Input, Content::Text)?;
    let options = settings(&m.heap, options, "read_option")?;
    read_stream(m, id, term, &options)
}

fn read_stream(m: &mut Machine, id: StreamId, target: Cell, options: &[Setting]) -> Outcome {
    let on_error = match options.iter().find(|option| &*option.name == "syntax_errors") {
        Some(option) => option.word(&m.heap)?.to_owned(),
        None => "error".into(),
    };
    loop {
        check_not_past_end(m, id)?;
        let start = m.streams.input(id)?.progress;
        let source = next_clause_text(m, id)?;
        let source = m.syntax.convert(&source);
        let error = match parse(m, &source, options)? {
            Ok(parsed) => {
                m.streams.input(id)?.is_past_end = parsed.is_none();
                let position = position_term(&mut m.heap, start);
                let mut asked = options.iter().filter(|option| &*option.name == "term_position");
                return Ok(asked.all(|option| m.unify(option.value, position))
                    && deliver(m, parsed, target, options));
            }
            Err(error) => error,
        };
        let line = start.lines + 1 + source[..error.span.start as usize].matches('\n').count();
        let message = format!("line {line}: {}", error.message);
        if on_error == "error" {
            return Err(Fault::syntax(error.code).because(message));
        }
        if on_error != "quiet" {
            m.streams.write_error(&format!("syntax error at {message}\n"))?;
        }
        if on_error != "dec10" {
            return Ok(false);
        }
    }
}

/// Takes a stream's text up to its next full stop, or all that is left.
fn next_clause_text(m: &mut Machine, id: StreamId) -> Outcome<String> {
    let mut scanner = ClauseScanner::default();
    let length = loop {
        match scanner.scan(m.streams.input(id)?.unread()) {
            Some(end) => break end,
            None if m.streams.fill(id)? => {}
            None => {
                // An interrupt ends the wait for a line, just as the end of the input does.
                m.check_clocks()?;
                break m.streams.input(id)?.unread().len();
            }
        }
    };
    Ok(m.streams.input(id)?.consume(length).to_owned())
}

/// Parses the first clause of `source`, under the options that change the syntax.
fn parse(
    m: &mut Machine,
    source: &str,
    options: &[Setting],
) -> Outcome<Result<Option<Parsed>, SyntaxError>> {
    let marks = source.bytes().filter(u8::is_ascii_punctuation).count();
    m.reserve(2 * source.len() + marks * BYTES_PER_MARK)?;
    let mut changed = None;
    for option in options {
        let form = || Quotes::named(option.word(&m.heap)?).ok_or_else(|| option.bad_value());
        let standard = || m.syntax.clone();
        match &*option.name {
            "double_quotes" => changed.get_or_insert_with(standard).double_quotes = form()?,
            "back_quotes" => changed.get_or_insert_with(standard).back_quotes = form()?,
            _ => {}
        }
    }
    let syntax = changed.as_ref().unwrap_or(&m.syntax);
    Ok(read_clause(source, &mut 0, &mut m.heap, syntax))
}

/// Unifies the term, and the options that ask about its variables.
fn deliver(m: &mut Machine, parsed: Option<Parsed>, target: Cell, options: &[Setting]) -> bool {
    let (term, variables) = match parsed {
        Some(parsed) => (parsed.term, parsed.variables),
        None => (known::END_OF_FILE.into(), Vec::new()),
    };
    let mut answers = vec![(target, term)];
    for option in options {
        let items = match &*option.name {
            "variables" => m.heap.variables(term),
            "variable_names" => bindings(&mut m.heap, variables.iter()),
            "singletons" => bindings(&mut m.heap, variables.iter().filter(|v| v.occurrences == 1)),
            _ => continue,
        };
        answers.push((option.value, m.heap.list(&items)));
    }
    answers.into_iter().all(|(left, right)| m.unify(left, right))
}

fn bindings<'a>(heap: &mut Heap, variables: impl Iterator<Item = &'a Variable>) -> Vec<Cell> {
    let binding = |variable: &Variable| {
        let name = heap.atom(&variable.name);
        heap.compound(known::UNIFY, &[name, variable.cell])
    };
    variables.map(binding).collect()
}

fn read_text(m: &mut Machine, [source, target, options]: [Cell; 3]) -> Outcome {
    let options = settings(&m.heap, options, "read_option")?;
    let mut source = match m.heap.atom_text(source) {
        Some(atom) => atom.to_owned(),
        None => text(m, source)?.into_owned(),
    };
    // The full stop is optional here. One that the text has already ends the clause sooner.
    if !source.trim().is_empty() {
        source.push_str("\n.");
    }
    let parsed = parse(m, &source, &options)??;
    Ok(deliver(m, parsed, target, &options))
}

fn atom_to_term(m: &mut Machine) -> Outcome {
    let [atom, term, bindings] = m.args();
    let option = m.heap.term("variable_names", &[bindings]);
    let options = m.heap.list(&[option]);
    read_text(m, [atom, term, options])
}

fn term_and_text(m: &mut Machine, form: Quotes, options: Cell) -> Outcome {
    let [term, source] = m.args();
    if !source.is_var() {
        return read_text(m, [source, term, options]);
    }
    let text = term_text(m, term, &quoted_options(&m.heap, options)?)?;
    unify_text(m, source, form, &text)
}
