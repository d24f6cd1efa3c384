//! Reading terms from streams and from text.

use super::args::{Content, Direction, stream_and_args};
use super::chars::check_not_past_end;
use super::options::{Lacking, Setting, settings};
use super::properties::position_term;
use super::write::quoted_text;
use crate::builtins::text::args::{text, unify_text};
use crate::io::{Progress, StreamId};
use crate::load::quotes;
use crate::machine::{Builtin, Effect, Machine};
use crate::syntax::{ClauseScanner, Parsed, Quotes, Syntax, SyntaxError, Variable, read_clause};
use crate::term::{Cell, Heap, Outcome, known};

pub const BUILTINS: &[Builtin] = &[
    Builtin::iso("read(-Term)", "Reads a term that ends in a full stop, or end_of_file.", read)
        .does(Effect::Other),
    Builtin::iso("read(+Stream, -Term)", "As read/1, from Stream.", read).does(Effect::Other),
    Builtin::iso(
        "read_term(-Term, +Options)",
        "As read/1, with options such as variable_names(Pairs) and singletons(Pairs).",
        read_term,
    )
    .does(Effect::Other),
    Builtin::iso("read_term(+Stream, -Term, +Options)", "As read_term/2, from Stream.", read_term)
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

const LACKING: &Lacking = &[
    ("backquoted_string", &["false"]),
    ("character_escapes", &["true"]),
    ("comments", &[]),
    ("cycles", &["false"]),
    ("dotlists", &["false"]),
    ("subterm_positions", &[]),
    ("var_prefix", &["false"]),
];

/// About what reading needs for each bracket, comma or operator in the text.
const BYTES_PER_MARK: usize = 80;

fn read(m: &mut Machine) -> Outcome {
    let (id, [term]) = stream_and_args(m, Direction::Input, Content::Text)?;
    read_stream(m, id, term, &[])
}

fn read_term(m: &mut Machine) -> Outcome {
    let (id, [term, options]) = stream_and_args(m, Direction::Input, Content::Text)?;
    let options = settings(&m.heap, options, "read_option")?;
    read_stream(m, id, term, &options)
}

fn read_stream(m: &mut Machine, id: StreamId, target: Cell, options: &[Setting]) -> Outcome {
    let reading = Reading::of(m, options)?;
    loop {
        check_not_past_end(m, id)?;
        let start = m.streams.input(id)?.progress;
        let source = next_clause_text(m, id)?;
        let source = m.syntax.convert(&source);
        match reading.parse(m, &source)? {
            Ok(parsed) => {
                m.streams.input(id)?.is_past_end = parsed.is_none();
                return Ok(deliver(m, parsed, (start, &source), target, options));
            }
            Err(mut error) => {
                let lines = source[..error.span.start as usize].matches('\n').count();
                error.message = format!("line {}: {}", start.lines + lines + 1, error.message);
                reading.complain(m, error)?;
            }
        }
        if reading.on_error != OnError::Dec10 {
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

#[derive(Clone, Copy, PartialEq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
enum OnError {
    /// Throws it.
    Error,
    /// Prints a message and fails.
    Fail,
    /// Only fails.
    Quiet,
    /// Prints a message and reads the next term.
    Dec10,
}

/// What the options say about how to read.
struct Reading {
    /// The syntax, if it is not the usual one.
    syntax: Option<Syntax>,
    on_error: OnError,
}

impl Reading {
    fn of(m: &mut Machine, options: &[Setting]) -> Outcome<Reading> {
        let (mut on_error, mut of_module) = (OnError::Error, None);
        let (mut double_quotes, mut back_quotes) = (None, None);
        for option in options {
            match &*option.name {
                "double_quotes" => double_quotes = Some(option.choice(&m.heap)?),
                "back_quotes" => back_quotes = Some(option.choice(&m.heap)?),
                "module" => {
                    let module = crate::builtins::args::atom(option.value)?;
                    of_module = Some(quotes::forms_of(m, module));
                }
                "syntax_errors" => on_error = option.choice(&m.heap)?,
                "singletons" if m.heap.atom_text(option.value) == Some("warning") => {
                    return Err(option.unsupported("read_option"));
                }
                "variables" | "variable_names" | "singletons" | "term_position" => {}
                "quasi_quotations" => {}
                _ => option.pass_over(&m.heap, "read_option", LACKING)?,
            }
        }
        let usual = [m.syntax.double_quotes, m.syntax.back_quotes];
        let [double, back] = of_module.unwrap_or(usual);
        let (double_quotes, back_quotes) =
            (double_quotes.unwrap_or(double), back_quotes.unwrap_or(back));
        let changed = || Syntax { double_quotes, back_quotes, ..m.syntax.clone() };
        Ok(Reading { syntax: ([double_quotes, back_quotes] != usual).then(changed), on_error })
    }

    /// Parses the first clause of `source`.
    fn parse(&self, m: &mut Machine, source: &str) -> Outcome<Result<Option<Parsed>, SyntaxError>> {
        let marks = source.bytes().filter(u8::is_ascii_punctuation).count();
        m.reserve(2 * source.len() + marks * BYTES_PER_MARK)?;
        Ok(read_clause(source, &mut 0, &mut m.heap, self.syntax.as_ref().unwrap_or(&m.syntax)))
    }

    fn complain(&self, m: &mut Machine, error: SyntaxError) -> Outcome<()> {
        match self.on_error {
            OnError::Error => Err(error.into()),
            OnError::Quiet => Ok(()),
            _ => m.streams.write_error(&format!("syntax error: {}\n", error.message)),
        }
    }
}

/// Unifies the term, and the options that ask about it. It was read from `source`, at `position`.
fn deliver(
    m: &mut Machine,
    parsed: Option<Parsed>,
    (mut position, source): (Progress, &str),
    target: Cell,
    options: &[Setting],
) -> bool {
    let (term, start, variables) = match parsed {
        Some(parsed) => (parsed.term, parsed.span.start as usize, parsed.variables),
        None => (known::END_OF_FILE.into(), source.len(), Vec::new()),
    };
    position.advance(&source[..start]);
    let mut answers = vec![(target, term)];
    for option in options {
        let items = match &*option.name {
            "variables" => m.heap.variables(term),
            "variable_names" => bindings(&mut m.heap, variables.iter()),
            "singletons" => bindings(&mut m.heap, variables.iter().filter(|v| v.occurrences == 1)),
            "quasi_quotations" => Vec::new(),
            "term_position" => {
                answers.push((option.value, position_term(&mut m.heap, position)));
                continue;
            }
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
    let reading = Reading::of(m, &options)?;
    match reading.parse(m, &source)? {
        Ok(parsed) => Ok(deliver(m, parsed, (Progress::default(), &source), target, &options)),
        Err(error) => reading.complain(m, error).map(|()| false),
    }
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
    let text = quoted_text(m, term, options)?;
    unify_text(m, source, form, &text)
}
