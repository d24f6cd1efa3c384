//! Output that goes into a term, such as `atom(A)`, instead of a stream.

use itertools::Itertools;

use super::args::{Content, Direction, any_stream, stream_for, stream_number};
use super::streams::unify_stream;
use super::write::emit;
use crate::builtins::text::args::{build, text};
use crate::io::{Channel, Output, Sink, StreamId};
use crate::machine::{Builtin, Effect, Machine};
use crate::syntax::Quotes;
use crate::term::{Cell, Fault, Heap, Outcome};

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "normalize_space(+Output, +Text)",
        "Writes Text to a stream or to atom(A), string(S)..., with single spaces between words.",
        normalize_space,
    )
    .does(Effect::Stream),
    Builtin::new(
        "'$open_capture'(+Output, -Stream)",
        "Opens a stream that keeps its text in memory for Output.",
        open_capture,
    ),
    Builtin::new(
        "'$captured'(+Stream, ?Output)",
        "Moves the text of a stream in memory into Output.",
        captured,
    ),
];

/// Where a builtin such as `format/3` sends its text.
pub enum Destination {
    Stream(StreamId),
    /// The whole term, such as `codes(Codes, Tail)`, and the form that its name asks for.
    Term(Cell, Quotes),
}

fn form_of(heap: &Heap, output: Cell) -> Outcome<Quotes> {
    let form = heap.functor(output).and_then(|functor| {
        match (heap.atoms.text(functor.name).parse().ok()?, functor.arity) {
            (form, 1) | (form @ (Quotes::Codes | Quotes::Chars), 2) => Some(form),
            _ => None,
        }
    });
    form.ok_or_else(|| Fault::expected("output", output))
}

impl Destination {
    /// The destination that `term` names, or else the current output.
    pub fn named(m: &mut Machine, term: Option<Cell>) -> Outcome<Destination> {
        match term {
            Some(term) if term.is_compound() && stream_number(&m.heap, term).is_none() => {
                Ok(Destination::Term(term, form_of(&m.heap, term)?))
            }
            _ => stream_for(m, term, Direction::Output, Content::Text).map(Destination::Stream),
        }
    }

    pub fn deliver(&self, m: &mut Machine, text: &str) -> Outcome {
        let (output, form) = match *self {
            Destination::Stream(id) => return emit(m, id, text),
            Destination::Term(output, form) => (output, form),
        };
        let mut result = build(m, form, text)?;
        if let [_, tail] = *m.heap.args(output) {
            let items = m.heap.list_items(result)?;
            result = m.heap.list_with_tail(&items, tail);
        }
        Ok(m.unify(m.heap.arg(output, 0), result))
    }
}

fn normalize_space(m: &mut Machine) -> Outcome {
    let [output, input] = m.args();
    let words = text(m, input)?.split_whitespace().join(" ");
    Destination::named(m, Some(output))?.deliver(m, &words)
}

fn open_capture(m: &mut Machine) -> Outcome {
    let [output, handle] = m.args();
    form_of(&m.heap, output)?;
    let memory = Output::new(Sink::Memory(String::new()));
    let id = m.streams.open(Channel::Output(memory).into())?;
    Ok(unify_stream(m, handle, id))
}

fn captured(m: &mut Machine) -> Outcome {
    let [handle, output] = m.args();
    let text = m.streams.take_text(any_stream(m, handle)?);
    Destination::Term(output, form_of(&m.heap, output)?).deliver(m, &text)
}
