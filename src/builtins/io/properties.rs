//! What can be learnt about a stream, and moving about in one.

use super::args::{any_stream, stream_term};
use crate::builtins::args::unify_rows;
use crate::io::{Channel, Progress, Standard, Stream, StreamId};
use crate::machine::{Builtin, Effect, Machine};
use crate::term::{Cell, Fault, Heap, Outcome};

pub const BUILTINS: &[Builtin] = &[
    Builtin::iso(
        "stream_property(?Stream, ?Property)",
        "Stream is open and has Property, such as alias(A), mode(M) or position(P).",
        stream_property,
    ),
    Builtin::iso(
        "set_stream_position(+Stream, +Position)",
        "Moves an input stream to a Position that stream_property/2 gave.",
        set_stream_position,
    )
    .does(Effect::Other),
    Builtin::new(
        "line_count(+Stream, -Line)",
        "Line is the number of the line that Stream has reached, counting from 1.",
        |m| measure(m, |progress| progress.lines + 1),
    ),
    Builtin::new(
        "line_position(+Stream, -Column)",
        "Column is how far along its line Stream is, counting from 0.",
        |m| measure(m, |progress| progress.column),
    ),
    Builtin::new(
        "character_count(+Stream, -Count)",
        "Count characters have passed through Stream.",
        |m| measure(m, |progress| progress.chars),
    ),
];

const POSITION: &str = "$stream_position";

const PROPERTIES: &str = "input output mode file_name alias position \
                          end_of_stream eof_action reposition type encoding tty";

fn measure(m: &mut Machine, field: fn(Progress) -> usize) -> Outcome {
    let [handle, count] = m.args();
    let stream = m.streams.get(any_stream(m, handle)?);
    let value = stream.map(Stream::progress).map_or(0, field);
    Ok(m.unify(count, Cell::size(value)))
}

pub fn position_term(heap: &mut Heap, at: Progress) -> Cell {
    let fields = [at.chars, at.lines + 1, at.column, at.bytes];
    heap.term(POSITION, &fields.map(Cell::size))
}

fn set_stream_position(m: &mut Machine) -> Outcome {
    let [handle, position] = m.args();
    let id = any_stream(m, handle)?;
    if position.is_var() {
        return Err(Fault::instantiation());
    }
    let name = m.heap.atoms.intern(POSITION);
    let size = |field: Cell| usize::try_from(field.as_int()?).ok();
    let fields = m.heap.unpack(position, name).map(|fields| fields.map(size));
    let Some([Some(chars), Some(line @ 1..), Some(column), Some(bytes)]) = fields else {
        return Err(Fault::domain("stream_position", position));
    };
    let progress = Progress { chars, lines: line - 1, column, bytes };
    match m.streams.input(id) {
        Ok(input) if id != Standard::Input.id() => (input.seek(progress).then_some(true))
            .ok_or_else(|| Fault::domain("stream_position", position)),
        _ => Err(Fault::permission("reposition", "stream", handle)),
    }
}

fn stream_property(m: &mut Machine) -> Outcome {
    let [handle, property] = m.args();
    let ids: Vec<StreamId> = match handle.is_var() {
        true => m.streams.ids().collect(),
        false => vec![any_stream(m, handle)?],
    };
    let is_known = m.heap.functor(property).is_some_and(|functor| {
        let name = m.heap.atoms.text(functor.name);
        functor.arity <= 1 && PROPERTIES.split(' ').any(|known| known == name)
    });
    if !is_known && !property.is_var() {
        return Err(Fault::domain("stream_property", property));
    }
    let mut rows = Vec::new();
    for id in ids {
        let stream = match handle.is_var() {
            true => stream_term(&mut m.heap, id),
            false => handle,
        };
        rows.extend(properties(m, id).into_iter().map(|fact| [stream, fact]));
    }
    unify_rows(m, [handle, property], rows)
}

fn properties(m: &mut Machine, id: StreamId) -> Vec<Cell> {
    let is_terminal = id <= Standard::Error.id() && m.streams.host().is_interactive();
    let (heap, Some(stream)) = (&mut m.heap, m.streams.get(id)) else {
        return Vec::new();
    };
    let file = stream.file.as_ref().map(|path| path.to_string_lossy());
    let mut words = Vec::from_iter(file.as_deref().map(|name| ("file_name", name)));
    let direction = match &stream.channel {
        Channel::Input(input) => {
            let is_console = id == Standard::Input.id();
            let end = match input.unread() {
                _ if input.is_past_end => "past",
                "" if !is_console => "at",
                _ => "not",
            };
            let action = input.eof_action.into_str();
            words.extend([("mode", "read"), ("end_of_stream", end), ("eof_action", action)]);
            words.push(("reposition", if is_console { "false" } else { "true" }));
            "input"
        }
        Channel::Output(output) => {
            let appends = output.appends || id <= Standard::Error.id();
            words.push(("mode", if appends { "append" } else { "write" }));
            words.push(("reposition", "false"));
            "output"
        }
    };
    words.push(("type", if stream.is_binary { "binary" } else { "text" }));
    words.push(("encoding", stream.encoding.name()));
    words.extend(is_terminal.then_some(("tty", "true")));

    let mut values: Vec<_> =
        (words.into_iter().map(|(name, word)| (name, heap.atom(word)))).collect();
    values.extend(m.streams.aliases_of(id).map(|alias| ("alias", alias.into())));
    values.push(("position", position_term(heap, stream.progress())));
    let mut facts = vec![heap.atom(direction)];
    facts.extend(values.into_iter().map(|(name, value)| heap.term(name, &[value])));
    facts
}
