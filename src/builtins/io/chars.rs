//! Reading and writing characters, bytes and lines.

use super::args::{Content, Direction, stream_and_args, stream_term};
use super::write::emit;
use crate::builtins::text::args::{self, optional_size, unify_text};
use crate::io::{EofAction, StreamId};
use crate::machine::{Builtin, Effect, Machine};
use crate::syntax::Quotes;
use crate::term::{Cell, Fault, Heap, Number, Outcome, known};

pub const BUILTINS: &[Builtin] = &[
    Builtin::iso("get_char(-Char)", "Reads the next character, or end_of_file.", |m| {
        get(m, Unit::Char)
    })
    .does(Effect::Other),
    Builtin::iso("get_char(+Stream, -Char)", "As get_char/1, from Stream.", |m| get(m, Unit::Char))
        .does(Effect::Other),
    Builtin::iso("get_code(-Code)", "Reads the next character's code, or -1 at the end.", |m| {
        get(m, Unit::Code)
    })
    .does(Effect::Other),
    Builtin::iso("get_code(+Stream, -Code)", "As get_code/1, from Stream.", |m| get(m, Unit::Code))
        .does(Effect::Other),
    Builtin::iso(
        "get_byte(-Byte)",
        "Reads the next byte of a binary stream, or -1 at the end.",
        |m| get(m, Unit::Byte),
    )
    .does(Effect::Other),
    Builtin::iso("get_byte(+Stream, -Byte)", "As get_byte/1, from Stream.", |m| get(m, Unit::Byte))
        .does(Effect::Other),
    Builtin::iso("peek_char(-Char)", "Char is what get_char/1 would read next.", |m| {
        peek(m, Unit::Char)
    })
    .does(Effect::Other),
    Builtin::iso("peek_char(+Stream, -Char)", "As peek_char/1, on Stream.", |m| {
        peek(m, Unit::Char)
    })
    .does(Effect::Other),
    Builtin::iso("peek_code(-Code)", "Code is what get_code/1 would read next.", |m| {
        peek(m, Unit::Code)
    })
    .does(Effect::Other),
    Builtin::iso("peek_code(+Stream, -Code)", "As peek_code/1, on Stream.", |m| {
        peek(m, Unit::Code)
    })
    .does(Effect::Other),
    Builtin::iso("peek_byte(-Byte)", "Byte is what get_byte/1 would read next.", |m| {
        peek(m, Unit::Byte)
    })
    .does(Effect::Other),
    Builtin::iso("peek_byte(+Stream, -Byte)", "As peek_byte/1, on Stream.", |m| {
        peek(m, Unit::Byte)
    })
    .does(Effect::Other),
    Builtin::iso("put_char(+Char)", "Writes one character.", |m| put(m, Unit::Char))
        .does(Effect::Output),
    Builtin::iso("put_char(+Stream, +Char)", "As put_char/1, to Stream.", |m| put(m, Unit::Char))
        .does(Effect::Stream),
    Builtin::iso("put_code(+Code)", "Writes the character that has Code.", |m| put(m, Unit::Code))
        .does(Effect::Output),
    Builtin::iso("put_code(+Stream, +Code)", "As put_code/1, to Stream.", |m| put(m, Unit::Code))
        .does(Effect::Stream),
    Builtin::iso("put_byte(+Byte)", "Writes one byte to a binary stream.", |m| put(m, Unit::Byte))
        .does(Effect::Other),
    Builtin::iso("put_byte(+Stream, +Byte)", "As put_byte/1, to Stream.", |m| put(m, Unit::Byte))
        .does(Effect::Other),
    Builtin::iso("nl", "Starts a new line.", nl).does(Effect::Output),
    Builtin::iso("nl(+Stream)", "Starts a new line on Stream.", nl).does(Effect::Stream),
    Builtin::new("tab(+Count)", "Writes Count spaces.", tab).does(Effect::Output),
    Builtin::new("tab(+Stream, +Count)", "Writes Count spaces to Stream.", tab)
        .does(Effect::Stream),
    Builtin::iso("at_end_of_stream", "The current input has nothing left to read.", at_end)
        .does(Effect::Other),
    Builtin::iso("at_end_of_stream(+Stream)", "Stream has nothing left to read.", at_end)
        .does(Effect::Other),
    Builtin::new(
        "read_string(+Stream, ?Length, -String)",
        "Reads Length characters, or all that are left if Length is unbound.",
        read_length,
    )
    .does(Effect::Other),
    Builtin::new(
        "read_string(+Stream, +Separators, +Padding, -Separator, -String)",
        "Reads up to one of Separators and trims off Padding; Separator is its code, or -1.",
        read_field,
    )
    .does(Effect::Other),
];

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Char,
    Code,
    Byte,
}

impl Unit {
    fn content(self) -> Content {
        match self {
            Unit::Char | Unit::Code => Content::Text,
            Unit::Byte => Content::Bytes,
        }
    }

    /// The term for a character, or for the end of the stream.
    fn term(self, heap: &mut Heap, character: Option<char>) -> Cell {
        match (self, character) {
            (Unit::Char, Some(character)) => heap.character(character),
            (Unit::Char, None) => known::END_OF_FILE.into(),
            (_, Some(character)) => Cell::int(character as i64),
            (_, None) => Cell::int(-1),
        }
    }

    /// Refuses a target that no read could match.
    fn check_target(self, heap: &mut Heap, target: Cell) -> Outcome<()> {
        let expected = match self {
            _ if target.is_var() || target == self.term(heap, None) => return Ok(()),
            Unit::Char if args::character(heap, target).is_err() => "in_character",
            Unit::Code if !heap.is_integer(target) => "integer",
            Unit::Byte if byte(target).is_err() => "in_byte",
            _ => return Ok(()),
        };
        Err(Fault::wrong_type(expected, target))
    }
}

fn byte(term: Cell) -> Outcome<u8> {
    (term.as_int().and_then(|value| value.try_into().ok()))
        .ok_or_else(|| Fault::expected("byte", term))
}

/// Applies a stream's `eof_action`, if its end has been read before.
pub fn check_not_past_end(m: &mut Machine, id: StreamId) -> Outcome<()> {
    let input = m.streams.input(id)?;
    if input.is_past_end && input.eof_action == EofAction::Error {
        let stream = stream_term(&mut m.heap, id);
        return Err(Fault::permission("input", "past_end_of_stream", stream));
    }
    input.is_past_end &= input.eof_action != EofAction::Reset;
    Ok(())
}

fn upcoming(m: &mut Machine, id: StreamId) -> Outcome<Option<char>> {
    if m.streams.input(id)?.unread().is_empty() {
        m.streams.fill(id)?;
        m.check_clocks()?;
    }
    Ok(m.streams.input(id)?.unread().chars().next())
}

fn take(m: &mut Machine, id: StreamId) -> Outcome<Option<char>> {
    check_not_past_end(m, id)?;
    let next = upcoming(m, id)?;
    let input = m.streams.input(id)?;
    input.consume(next.map_or(0, char::len_utf8));
    input.is_past_end = next.is_none();
    Ok(next)
}

fn get(m: &mut Machine, unit: Unit) -> Outcome {
    let (id, [target]) = stream_and_args(m, Direction::Input, unit.content())?;
    unit.check_target(&mut m.heap, target)?;
    let next = take(m, id)?;
    let next = unit.term(&mut m.heap, next);
    Ok(m.unify(target, next))
}

fn peek(m: &mut Machine, unit: Unit) -> Outcome {
    let (id, [target]) = stream_and_args(m, Direction::Input, unit.content())?;
    unit.check_target(&mut m.heap, target)?;
    check_not_past_end(m, id)?;
    let next = upcoming(m, id)?;
    let next = unit.term(&mut m.heap, next);
    Ok(m.unify(target, next))
}

fn at_end(m: &mut Machine) -> Outcome {
    let (id, []) = stream_and_args(m, Direction::Input, Content::Either)?;
    Ok(upcoming(m, id)?.is_none())
}

fn put(m: &mut Machine, unit: Unit) -> Outcome {
    let (id, [term]) = stream_and_args(m, Direction::Output, unit.content())?;
    let character = match unit {
        Unit::Char | Unit::Code => args::any_character(&m.heap, term)?,
        Unit::Byte => byte(term)?.into(),
    };
    emit(m, id, character.encode_utf8(&mut [0; 4]))
}

fn nl(m: &mut Machine) -> Outcome {
    let (id, []) = stream_and_args(m, Direction::Output, Content::Text)?;
    emit(m, id, "\n")
}

fn tab(m: &mut Machine) -> Outcome {
    let (id, [expression]) = stream_and_args(m, Direction::Output, Content::Text)?;
    let count = match m.evaluate(expression)? {
        Number::Int(count) => count.max(0).try_into().unwrap_or(usize::MAX),
        other => return Err(Fault::wrong_type("integer", m.heap.number(&other))),
    };
    m.reserve(count)?;
    emit(m, id, &" ".repeat(count))
}

/// Reads characters until `is_last` holds for one. Returns those before it, and it.
fn take_until(
    m: &mut Machine,
    id: StreamId,
    mut is_last: impl FnMut(char) -> bool,
) -> Outcome<(String, Option<char>)> {
    check_not_past_end(m, id)?;
    let mut scanned = 0;
    let last = loop {
        let unread = m.streams.input(id)?.unread();
        let last = unread[scanned..].char_indices().find(|&(_, c)| is_last(c));
        scanned = last.map_or(unread.len(), |(offset, _)| scanned + offset);
        if let Some((_, last)) = last {
            break Some(last);
        }
        m.reserve(scanned)?;
        let has_more = m.streams.fill(id)?;
        m.check_clocks()?;
        if !has_more {
            break None;
        }
    };
    let input = m.streams.input(id)?;
    let text = input.consume(scanned).to_owned();
    input.consume(last.map_or(0, char::len_utf8));
    Ok((text, last))
}

fn read_length(m: &mut Machine) -> Outcome {
    let (id, [length, string]) = stream_and_args(m, Direction::Input, Content::Either)?;
    let mut wanted = optional_size(&m.heap, length)?.unwrap_or(usize::MAX);
    if wanted == 0 {
        return unify_text(m, string, Quotes::String, "");
    }
    let (mut text, last) = take_until(m, id, |_| {
        wanted -= 1;
        wanted == 0
    })?;
    text.extend(last);
    let is_measured = !length.is_var() || m.unify(length, Cell::size(text.chars().count()));
    Ok(is_measured && unify_text(m, string, Quotes::String, &text)?)
}

fn read_field(m: &mut Machine) -> Outcome {
    let (id, [separators, padding, separator, string]) =
        stream_and_args(m, Direction::Input, Content::Either)?;
    let separators = args::text(m, separators)?.into_owned();
    let padding: Vec<char> = args::text(m, padding)?.chars().collect();
    let mut has_begun = false;
    let (text, last) = take_until(m, id, |c| {
        has_begun |= !padding.contains(&c);
        has_begun && separators.contains(c)
    })?;
    let code = Unit::Code.term(&mut m.heap, last);
    let field = text.trim_matches(&padding[..]);
    Ok(m.unify(separator, code) && unify_text(m, string, Quotes::String, field)?)
}
