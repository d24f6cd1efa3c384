//! Reading arguments as streams.

use crate::io::{Channel, Standard, StreamId};
use crate::machine::Machine;
use crate::term::{Cell, Fault, Heap, Outcome, known};

const STREAM: &str = "$stream";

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

/// The stream of a builtin and its `N` other arguments. One that has no more arguments than those
/// works on the current stream.
pub fn stream_and_args<const N: usize>(
    m: &mut Machine,
    direction: Direction,
    content: Content,
) -> Outcome<(StreamId, [Cell; N])> {
    let is_named = m.callee().arity as usize > N;
    let id = stream_for(m, is_named.then(|| m.arg(0)), direction, content)?;
    Ok((id, std::array::from_fn(|index| m.arg(index + usize::from(is_named)))))
}
