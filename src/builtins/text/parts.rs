//! Measuring text, joining two pieces, and finding pieces inside it.

use std::ops::Range;

use memchr::memmem;

use super::args::{self, match_text, optional_size, unify_text};
use crate::machine::{Builtin, Machine};
use crate::syntax::Quotes;
use crate::term::{Cell, Fault, Outcome};
use crate::value::text::IndexedText;

pub const BUILTINS: &[Builtin] = &[
    Builtin::iso(
        "atom_length(+Atom, -Length)",
        "Length is the number of characters in Atom.",
        atom_length,
    ),
    Builtin::new(
        "string_length(+String, -Length)",
        "Length is the number of characters in String.",
        string_length,
    ),
    Builtin::new(
        "string_code(+Index, +String, -Code)",
        "Code is the character code at Index in String, counting from 1.",
        string_code,
    ),
    Builtin::iso(
        "atom_concat(?Start, ?End, ?Whole)",
        "The atom Whole is Start followed by End.",
        concat::<ATOMS>,
    ),
    Builtin::new(
        "string_concat(?Start, ?End, ?Whole)",
        "The string Whole is Start followed by End.",
        concat::<STRINGS>,
    ),
    Builtin::iso(
        "sub_atom(+Atom, ?Before, ?Length, ?After, ?Sub)",
        "Sub is Length characters of Atom, with Before more on its left and After on its right.",
        sub_text::<ATOMS>,
    ),
    Builtin::new(
        "sub_string(+String, ?Before, ?Length, ?After, ?Sub)",
        "Sub is Length characters of String, with Before more on its left and After on its right.",
        sub_text::<STRINGS>,
    ),
];

const ATOMS: bool = false;
const STRINGS: bool = true;

const fn form(strings: bool) -> Quotes {
    if strings { Quotes::String } else { Quotes::Atom }
}

fn atom_length(m: &mut Machine) -> Outcome {
    match m.args() {
        [Cell::NIL, length] => unify_length(m, length, "[]".len()),
        _ => string_length(m),
    }
}

fn string_length(m: &mut Machine) -> Outcome {
    let [text, length] = m.args();
    let text = as_indexable(m, text)?;
    unify_length(m, length, indexed(m, text)?.length())
}

/// An atom or a string that has the same text as any other form of it.
fn as_indexable(m: &mut Machine, term: Cell) -> Outcome<Cell> {
    if term != Cell::NIL && m.heap.indexed_text(term).is_some() {
        return Ok(term);
    }
    let text = args::text(m, term)?.into_owned();
    args::build(m, Quotes::String, &text)
}

fn indexed(m: &Machine, term: Cell) -> Outcome<IndexedText<'_>> {
    m.heap.indexed_text(term).ok_or_else(|| Fault::expected("text", term))
}

fn unify_length(m: &mut Machine, length: Cell, count: usize) -> Outcome {
    if !length.is_var() && !m.heap.is_integer(length) {
        return Err(Fault::wrong_type("integer", length));
    }
    Ok(m.unify(length, Cell::size(count)))
}

fn string_code(m: &mut Machine) -> Outcome {
    let [index, string, code] = m.args();
    let index = optional_size(&m.heap, index)?.ok_or_else(Fault::instantiation)?;
    let string = as_indexable(m, string)?;
    let text = indexed(m, string)?;
    let found = index.checked_sub(1).and_then(|position| {
        let rest = &text.bytes[text.offset(position)..];
        rest[..rest.len().min(size_of::<char>())].utf8_chunks().next()?.valid().chars().next()
    });
    Ok(found.is_some_and(|c| m.unify(code, Cell::int(c as i64))))
}

fn concat<const KIND: bool>(m: &mut Machine) -> Outcome {
    let [start, end, whole] = m.args();
    let text = |term| args::optional(m, term, "atomic");
    let (target, result) = match (text(start)?, text(end)?, text(whole)?) {
        (Some(start), Some(end), _) => {
            args::make_room(m, start.len() + end.len())?;
            (whole, Some(String::with_capacity(start.len() + end.len()) + &start + &end))
        }
        (_, _, None) => return Err(Fault::instantiation()),
        (Some(start), None, Some(whole)) => (end, whole.strip_prefix(&*start).map(String::from)),
        (None, Some(end), Some(whole)) => (start, whole.strip_suffix(&*end).map(String::from)),
        (None, None, Some(_)) => return split::<KIND>(m, [start, end, whole, Cell::size(0)]),
    };
    result.map_or(Ok(false), |text| match_text(m, target, form(KIND), &text))
}

/// Cuts `whole` at the byte offset `cut`, and one character later on backtracking.
fn split<const KIND: bool>(m: &mut Machine, [start, end, whole, cut]: [Cell; 4]) -> Outcome {
    let text = args::atomic(m, whole, "atomic")?.into_owned();
    let (left, right) = text.split_at(offset(cut));
    if let Some(next) = right.chars().next() {
        let cut = Cell::size(left.len() + next.len_utf8());
        m.retry_as(|m| split::<KIND>(m, m.args()), &[start, end, whole, cut]);
    }
    Ok(unify_text(m, start, form(KIND), left)? && unify_text(m, end, form(KIND), right)?)
}

/// A number that a builtin has left for its own next try.
fn offset(cell: Cell) -> usize {
    cell.as_int().unwrap_or_default() as usize
}

/// A place in a text, in both units.
#[derive(Clone, Copy, Default)]
struct Mark {
    chars: usize,
    bytes: usize,
}

/// What a call of `sub_atom/5` knows about the piece it is looking for.
struct Search<'a> {
    text: IndexedText<'a>,
    /// The number of characters in the text.
    total: usize,
    before: Option<usize>,
    length: Option<usize>,
    after: Option<usize>,
    piece: Option<&'a str>,
}

impl Search<'_> {
    #[inline(always)]
    fn forward(&self, from: Mark, chars: usize) -> Option<Mark> {
        let end = from.chars.checked_add(chars)?;
        let bytes = match chars {
            0 => from.bytes,
            _ if self.total == self.text.bytes.len() => end,
            _ => self.text.offset(end),
        };
        (end <= self.total).then_some(Mark { chars: end, bytes })
    }

    /// The piece that comes after one that has been found.
    #[inline(always)]
    fn after(&self, Range { start, end }: Range<Mark>) -> Option<Range<Mark>> {
        let is_free = self.before.is_none() && self.after.is_none() && self.piece.is_none();
        match (self.length, self.forward(end, 1)) {
            (Some(_), further) if is_free => Some(self.forward(start, 1)?..further?),
            (None, Some(further)) if is_free => Some(start..further),
            _ if self.is_fixed() => None,
            _ => self.find(start, end.chars - start.chars + 1),
        }
    }

    /// Whether two of its three numbers are known, which leaves one piece at most.
    fn is_fixed(&self) -> bool {
        [self.before, self.length, self.after].iter().flatten().count() >= 2
    }

    /// The first piece that starts after `from`, or at `from` with at least `shortest` characters.
    fn find(&self, mut from: Mark, mut shortest: usize) -> Option<Range<Mark>> {
        let fixed_start = match (self.before, self.length, self.after) {
            (None, Some(length), Some(after)) => {
                Some(self.total.checked_sub(length)?.checked_sub(after)?)
            }
            (before, ..) => before,
        };
        loop {
            let skipped = match (fixed_start, self.piece) {
                (Some(start), _) => start.checked_sub(from.chars)?,
                (None, Some(piece)) => {
                    let distance = memmem::find(&self.text.bytes[from.bytes..], piece.as_bytes())?;
                    self.text.position(from.bytes + distance) - from.chars
                }
                (None, None) => 0,
            };
            let start = self.forward(from, skipped)?;
            let room = (self.total - start.chars).checked_sub(self.after.unwrap_or(0))?;
            let length = (self.length.or(self.after.map(|_| room))).unwrap_or(shortest);
            if (shortest..=room).contains(&length) && (self.after.is_none() || length == room) {
                let end = self.forward(start, length)?;
                let found = &self.text.bytes[start.bytes..end.bytes];
                if self.piece.is_none_or(|piece| piece.as_bytes() == found) {
                    return Some(start..end);
                }
            }
            (from, shortest) = (self.forward(start, 1)?, 0);
        }
    }
}

fn sub_text<const KIND: bool>(m: &mut Machine) -> Outcome {
    let mut call @ [whole, ..] = m.args::<5>();
    if m.heap.indexed_text(whole).is_none() {
        let text = args::atomic(m, whole, form(KIND).into_str())?.into_owned();
        call[0] = args::build(m, Quotes::String, &text)?;
    }
    let total = indexed(m, call[0])?.length();
    next_piece::<KIND>(m, call, total, None)
}

fn retry_sub_text<const KIND: bool>(m: &mut Machine) -> Outcome {
    let [whole, before, length, after, sub, numbers @ ..] = m.args::<10>();
    let [total, a, b, c, d] = numbers.map(Cell::address);
    let ahead = Mark { chars: a, bytes: b }..Mark { chars: c, bytes: d };
    next_piece::<KIND>(m, [whole, before, length, after, sub], total, Some(ahead))
}

/// Answers with the piece that the last try saw ahead, or else with the first.
#[inline(always)]
fn next_piece<const KIND: bool>(
    m: &mut Machine,
    [whole, before, length, after, sub]: [Cell; 5],
    total: usize,
    ahead: Option<Range<Mark>>,
) -> Outcome {
    let text = indexed(m, whole)?;
    let piece = args::optional(m, sub, form(KIND).into_str())?;
    let piece_length = piece.as_ref().map(|piece| piece.chars().count());
    let search = Search {
        text,
        total,
        before: optional_size(&m.heap, before)?,
        length: optional_size(&m.heap, length)?.or(piece_length),
        after: optional_size(&m.heap, after)?,
        piece: piece.as_deref(),
    };
    let Some(Range { start, end }) = ahead.or_else(|| search.find(Mark::default(), 0)) else {
        return Ok(false);
    };
    // A piece that was given has matched, and an atom of one letter needs no copy.
    let (letter, copy) = match text.bytes[start.bytes..end.bytes] {
        _ if piece.is_some() => (None, None),
        [letter] if KIND == ATOMS => (Some(char::from(letter)), None),
        ref bytes => (None, str::from_utf8(bytes).ok().map(String::from)),
    };
    let size = end.chars - start.chars;
    // Looking ahead spares the last answer a choice point.
    if let Some(Range { start, end }) = search.after(start..end) {
        let [a, b, c, d] = [start.chars, start.bytes, end.chars, end.bytes].map(Cell::size);
        let state = [whole, before, length, after, sub, Cell::size(total), a, b, c, d];
        m.retry_as(retry_sub_text::<KIND>, &state);
    }
    let found = match (letter, copy) {
        (Some(letter), _) => m.heap.character(letter),
        (_, Some(copy)) => args::build(m, form(KIND), &copy)?,
        _ => sub,
    };
    Ok(m.heap.unify_constant(before, Cell::size(start.chars))
        && m.heap.unify_constant(length, Cell::size(size))
        && m.heap.unify_constant(after, Cell::size(total - end.chars))
        && m.heap.unify(sub, found))
}
