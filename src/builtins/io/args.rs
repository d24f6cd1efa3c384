//! Reading arguments as streams and as lists of options.

use std::sync::Arc;

use crate::io::{Channel, Standard, StreamId};
use crate::machine::Machine;
use crate::term::{Cell, Fault, Heap, Outcome, known};

const STREAM: &str = "$stream";

/// Most builtins here come in two forms: on the current stream, and on one named first.
pub const CURRENT: bool = false;
pub const NAMED: bool = true;

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Input,
    Output,
}

/// What an operation needs a stream to carry.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Text,
    Bytes,
    Either,
}

pub fn stream_term(heap: &mut Heap, id: StreamId) -> Cell {
    heap.term(STREAM, &[Cell::size(id)])
}

/// The number in a stream's term, whether or not it is still open.
pub fn stream_number(heap: &Heap, term: Cell) -> Option<StreamId> {
    let functor = heap.functor(term)?;
    let is_stream = functor.arity == 1 && heap.atoms.text(functor.name) == STREAM;
    is_stream.then(|| heap.arg(term, 0).as_int()?.try_into().ok())?
}

/// The open stream that a term or an alias names.
pub fn any_stream(m: &Machine, term: Cell) -> Outcome<StreamId> {
    let id = match (term.as_atom(), stream_number(&m.heap, term)) {
        (Some(alias), _) => match m.heap.atoms.text(alias) {
            "current_input" => Some(m.streams.current_input),
            "current_output" => Some(m.streams.current_output),
            _ => m.streams.aliased(alias),
        },
        (_, Some(id)) => m.streams.get(id).map(|_| id),
        _ if term.is_var() => return Err(Fault::instantiation()),
        _ => return Err(Fault::domain("stream_or_alias", term)),
    };
    id.ok_or_else(|| Fault::existence("stream", term))
}

/// The stream that `term` names, or else the current one, if it is fit for the use.
pub fn stream_for(
    m: &mut Machine,
    term: Option<Cell>,
    direction: Direction,
    content: Content,
) -> Outcome<StreamId> {
    let (action, current, user) = match direction {
        Direction::Input => ("input", m.streams.current_input, Standard::Input),
        Direction::Output => ("output", m.streams.current_output, Standard::Output),
    };
    let id = match term {
        None => current,
        Some(term) if term == known::USER.into() => m.streams.standard(user),
        Some(term) => any_stream(m, term)?,
    };
    let Some(stream) = m.streams.get(id) else {
        return Err(Fault::existence("stream", stream_term(&mut m.heap, id)));
    };
    let is_input = matches!(stream.channel, Channel::Input(_));
    let obstacle = match content {
        _ if is_input != (direction == Direction::Input) => "stream",
        Content::Text if stream.is_binary => "binary_stream",
        Content::Bytes if !stream.is_binary => "text_stream",
        _ => return Ok(id),
    };
    let culprit = term.unwrap_or_else(|| stream_term(&mut m.heap, id));
    Err(Fault::permission(action, obstacle, culprit))
}

/// The stream of a builtin in either form, and the rest of its arguments.
pub fn stream_and_args<const FORM: bool, const N: usize>(
    m: &mut Machine,
    direction: Direction,
    content: Content,
) -> Outcome<(StreamId, [Cell; N])> {
    let id = stream_for(m, FORM.then(|| m.arg(0)), direction, content)?;
    Ok((id, std::array::from_fn(|index| m.arg(index + usize::from(FORM)))))
}

/// One item of a list of options: `name(Value)` or `name = Value`.
pub struct Setting {
    pub name: Arc<str>,
    pub value: Cell,
    pub term: Cell,
}

/// Reads a list of options. A malformed one is outside `domain`.
pub fn settings(heap: &Heap, list: Cell, domain: &str) -> Outcome<Vec<Setting>> {
    let setting = |term: Cell| {
        let (name, value) = match (heap.unpack(term, known::UNIFY), heap.functor(term)) {
            (Some([name, value]), _) => (name.as_atom(), value),
            (_, Some(functor)) if functor.arity == 1 => (Some(functor.name), heap.arg(term, 0)),
            _ if term.is_var() => return Err(Fault::instantiation()),
            _ => (None, term),
        };
        let name = name.ok_or_else(|| Fault::domain(domain, term))?;
        let name = heap.atoms.shared_text(name);
        Ok(Setting { name, value, term })
    };
    heap.list_items(list)?.into_iter().map(setting).collect()
}

impl Setting {
    pub fn truth(&self, heap: &Heap) -> Outcome {
        match heap.atom_text(self.value) {
            Some("true" | "on") => Ok(true),
            Some("false" | "off") => Ok(false),
            _ => Err(Fault::expected("bool", self.value)),
        }
    }

    pub fn word<'h>(&self, heap: &'h Heap) -> Outcome<&'h str> {
        (heap.atom_text(self.value)).ok_or_else(|| Fault::expected("atom", self.value))
    }

    pub fn integer(&self) -> Outcome<i64> {
        (self.value.as_int()).ok_or_else(|| Fault::expected("integer", self.value))
    }

    /// The error for a value that this option does not take.
    pub fn bad_value(&self) -> Fault {
        Fault::domain(&self.name, self.value)
    }
}
