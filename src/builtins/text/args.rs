//! Reading arguments as text, and returning text. The readers take dereferenced cells.

use std::borrow::Cow;

use crate::machine::Machine;
use crate::syntax::{Quotes, write_number};
use crate::term::{Cell, Fault, Heap, Outcome, Tag};

/// The text of an atom, a string or a number.
#[inline]
pub fn atomic_text(m: &Machine, term: Cell) -> Outcome<Option<Cow<'_, str>>> {
    match term.tag() {
        Tag::Atom => Ok(m.heap.atom_text(term).map(Cow::from)),
        Tag::Int | Tag::Boxed => string_or_number_text(m, term),
        _ => Ok(None),
    }
}

fn string_or_number_text(m: &Machine, term: Cell) -> Outcome<Option<Cow<'_, str>>> {
    let Some(number) = m.heap.as_number(term) else {
        return Ok(m.heap.as_string(term).map(Cow::from));
    };
    let mut text = String::new();
    write_number(&mut text, &number, &m.deadline())?;
    Ok(Some(text.into()))
}

/// Like `atomic_text`, with an error that names the `expected` type.
#[inline]
pub fn atomic<'m>(m: &'m Machine, term: Cell, expected: &str) -> Outcome<Cow<'m, str>> {
    atomic_text(m, term)?.ok_or_else(|| Fault::expected(expected, term))
}

/// Like `atomic`, for an argument that may be unbound.
pub fn optional<'m>(m: &'m Machine, term: Cell, expected: &str) -> Outcome<Option<Cow<'m, str>>> {
    (!term.is_var()).then(|| atomic(m, term, expected)).transpose()
}

/// The text of a list of characters or codes, or of a string.
pub fn spelled(heap: &Heap, list: Cell) -> Outcome<Cow<'_, str>> {
    if let Some(text) = heap.as_string(list) {
        return Ok(text.into());
    }
    let mut text = String::with_capacity(heap.list_length(list)?);
    let mut rest = heap.deref(list);
    let has_codes = heap.uncons(rest).is_some_and(|(first, _)| first.is(Tag::Int));
    while let Some((item, tail)) = heap.uncons(rest) {
        text.push(if has_codes { code(heap, item)? } else { character(heap, item)? });
        rest = tail;
    }
    Ok(text.into())
}

/// Text in any form. `[]` is the empty list here, not an atom of two characters.
pub fn text(m: &Machine, term: Cell) -> Outcome<Cow<'_, str>> {
    if term == Cell::NIL || term.is(Tag::List) {
        spelled(&m.heap, term)
    } else {
        atomic(m, term, "text")
    }
}

#[inline]
pub fn single_char(text: &str) -> Option<char> {
    let mut chars = text.chars();
    chars.next().filter(|_| chars.next().is_none())
}

/// The character of a one-letter atom.
#[inline]
pub fn character(heap: &Heap, term: Cell) -> Outcome<char> {
    (heap.atom_text(term).and_then(single_char)).ok_or_else(|| Fault::expected("character", term))
}

/// The character that an integer is the code of.
#[inline]
pub fn code(_: &Heap, term: Cell) -> Outcome<char> {
    (term.as_int())
        .and_then(|code| char::from_u32(code.try_into().ok()?))
        .ok_or_else(|| Fault::expected("character_code", term))
}

/// A character given as an atom, a string or a code.
pub fn any_character(heap: &Heap, term: Cell) -> Outcome<char> {
    match heap.as_string(term).and_then(single_char) {
        Some(character) => Ok(character),
        None if term.is(Tag::Int) => code(heap, term),
        None => character(heap, term),
    }
}

/// A length or a position that may be unbound. A huge one is larger than any text.
#[inline(always)]
pub fn optional_size(heap: &Heap, term: Cell) -> Outcome<Option<usize>> {
    match term.as_int().map(u32::try_from) {
        Some(Ok(size)) => Ok(Some(size as usize)),
        _ if term.is_var() => Ok(None),
        _ => unusual_size(heap, term),
    }
}

fn unusual_size(heap: &Heap, term: Cell) -> Outcome<Option<usize>> {
    match heap.as_number(term) {
        Some(number) if number.is_integer() => match number.to_f64() {
            size if size < 0.0 => Err(Fault::domain("not_less_than_zero", term)),
            size => Ok(Some(size.min(u32::MAX.into()) as usize)),
        },
        _ => Err(Fault::wrong_type("integer", term)),
    }
}

/// Reserves memory for a long text. The machine's regular look is soon enough for a short one.
pub fn make_room(m: &Machine, bytes: usize) -> Outcome<()> {
    if bytes > 1024 { m.reserve(bytes) } else { Ok(()) }
}

/// Builds text in the given form, if there is memory for it.
pub fn build(m: &mut Machine, form: Quotes, text: &str) -> Outcome<Cell> {
    make_room(
        m,
        match form {
            // The text itself lives on until its copy has been made.
            Quotes::Atom | Quotes::String => 2 * text.len(),
            Quotes::Codes | Quotes::Chars => text.len() * size_of::<[Cell; 2]>(),
        },
    )?;
    Ok(form.build(&mut m.heap, text))
}

pub fn unify_text(m: &mut Machine, target: Cell, form: Quotes, text: &str) -> Outcome {
    let term = build(m, form, text)?;
    Ok(m.unify(target, term))
}

/// Like `unify_text`, but a bound target only has to spell the same, as `12` does `'12'`.
pub fn match_text(m: &mut Machine, target: Cell, form: Quotes, text: &str) -> Outcome {
    let given = match form {
        Quotes::Atom | Quotes::String => atomic_text(m, target)?,
        Quotes::Codes | Quotes::Chars if target.is_var() => None,
        Quotes::Codes | Quotes::Chars => spelled(&m.heap, target).ok(),
    };
    match given {
        Some(given) => Ok(given == text),
        None => unify_text(m, target, form, text),
    }
}
