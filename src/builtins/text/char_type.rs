//! The classes of characters, for `char_type/2` and `code_type/2`.

use super::args::any_character;
use super::words::{to_lower, to_upper};
use crate::machine::{Builtin, Machine};
use crate::syntax::chars;
use crate::term::{Cell, Fault, Heap, Outcome};

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "char_type(?Char, ?Type)",
        "Char is of Type, such as alpha, digit(Weight), space, punct or upper(Lower).",
        |m| classify::<CHARS>(m, 0, 0),
    ),
    Builtin::new("code_type(?Code, ?Type)", "As char_type/2, but gives character codes.", |m| {
        classify::<CODES>(m, 0, 0)
    }),
];

const CHARS: bool = false;
const CODES: bool = true;

enum Class {
    /// A type without an argument.
    Plain(fn(char) -> bool),
    /// The argument is the character's value as a digit in this radix.
    Digit(u32),
    /// The argument is another character: one function finds it, and the other leads back.
    Paired(fn(char) -> Option<char>, fn(char) -> Option<char>),
}

use Class::{Digit, Paired, Plain};

const TYPES: &[(&str, Class)] = &[
    ("alnum", Plain(char::is_alphanumeric)),
    ("alpha", Plain(char::is_alphabetic)),
    ("csym", Plain(|c| c.is_alphanumeric() || c == '_')),
    ("csymf", Plain(|c| c.is_alphabetic() || c == '_')),
    ("prolog_var_start", Plain(chars::starts_variable)),
    ("prolog_atom_start", Plain(chars::starts_name)),
    ("prolog_identifier_continue", Plain(chars::is_alphanumeric)),
    ("prolog_symbol", Plain(chars::is_symbol)),
    ("ascii", Plain(|c| c.is_ascii())),
    ("white", Plain(|c| matches!(c, ' ' | '\t'))),
    ("cntrl", Plain(char::is_control)),
    ("digit", Plain(|c| c.is_ascii_digit())),
    ("space", Plain(char::is_whitespace)),
    ("print", Plain(|c| !c.is_control())),
    ("graph", Plain(is_visible)),
    ("lower", Plain(char::is_lowercase)),
    ("upper", Plain(char::is_uppercase)),
    ("punct", Plain(|c| is_visible(c) && !c.is_alphanumeric())),
    ("end_of_file", Plain(|_| false)),
    ("end_of_line", Plain(|c| matches!(c, '\n' | '\r'))),
    ("newline", Plain(|c| c == '\n')),
    ("period", Plain(|c| matches!(c, '.' | '?' | '!'))),
    ("quote", Plain(|c| matches!(c, '\'' | '"' | '`'))),
    ("lower", Paired(capital, small_letter)),
    ("upper", Paired(small_letter, capital)),
    ("to_lower", Paired(|c| Some(to_upper(c)), |c| Some(to_lower(c)))),
    ("to_upper", Paired(|c| Some(to_lower(c)), |c| Some(to_upper(c)))),
    ("paren", Paired(closer, opener)),
    ("digit", Digit(10)),
    ("xdigit", Digit(16)),
];

const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];

fn is_visible(c: char) -> bool {
    !c.is_control() && !c.is_whitespace()
}

fn capital(c: char) -> Option<char> {
    c.is_lowercase().then(|| to_upper(c))
}

fn small_letter(c: char) -> Option<char> {
    c.is_uppercase().then(|| to_lower(c))
}

fn closer(c: char) -> Option<char> {
    Some(BRACKETS.iter().find(|pair| pair.0 == c)?.1)
}

fn opener(c: char) -> Option<char> {
    Some(BRACKETS.iter().find(|pair| pair.1 == c)?.0)
}

impl Class {
    fn holds_for(&self, c: char) -> bool {
        match *self {
            Plain(test) => test(c),
            Digit(radix) => c.is_digit(radix),
            Paired(partner, _) => partner(c).is_some(),
        }
    }

    /// The one character that has this argument.
    fn character_with(&self, heap: &Heap, argument: Cell) -> Outcome<Option<char>> {
        Ok(match *self {
            Plain(_) => None,
            Digit(radix) => (argument.as_int())
                .and_then(|weight| char::from_digit(weight.try_into().ok()?, radix)),
            Paired(_, back) => back(any_character(heap, argument)?),
        })
    }
}

fn row_of(heap: &Heap, kind: Cell) -> Outcome<usize> {
    let row = heap.functor(kind).and_then(|functor| {
        let text = heap.atoms.text(functor.name);
        TYPES.iter().position(|(name, class)| {
            *name == text && functor.arity == u32::from(!matches!(class, Plain(_)))
        })
    });
    row.ok_or_else(|| Fault::wrong_type("char_type", kind))
}

/// Finds the first answer from the given code and row of `TYPES` onwards.
fn classify<const FORM: bool>(m: &mut Machine, first_code: u32, first_row: usize) -> Outcome {
    let [subject, kind] = m.args();
    if subject == Cell::int(-1) || m.heap.atom_text(subject) == Some("end_of_file") {
        let end = m.heap.atom("end_of_file");
        return Ok(m.unify(kind, end));
    }
    let rows = match kind.is_var() {
        true => 0..TYPES.len(),
        false => row_of(&m.heap, kind).map(|row| row..row + 1)?,
    };
    let codes = if !subject.is_var() {
        let c = any_character(&m.heap, subject)?;
        if !kind.is_var() {
            return Ok(
                TYPES[rows.start].1.holds_for(c) && match_type::<FORM>(m, kind, rows.start, c)?
            );
        }
        c as u32..=c as u32
    } else if kind.is_compound() && !m.heap.arg(kind, 0).is_var() {
        let found = (TYPES[rows.start].1).character_with(&m.heap, m.heap.arg(kind, 0))?;
        return found.map_or(Ok(false), |c| match_char::<FORM>(m, subject, c));
    } else {
        first_code..=char::MAX as u32
    };
    let mut answers = (codes.filter_map(char::from_u32))
        .flat_map(|c| rows.clone().map(move |row| (c, row)))
        .filter(|&(c, row)| {
            (c as u32, row) >= (first_code, first_row) && TYPES[row].1.holds_for(c)
        });
    let Some((character, row)) = answers.next() else {
        return Ok(false);
    };
    if let Some((next, row)) = answers.next() {
        let state = [subject, kind, Cell::int(next as i64), Cell::size(row)];
        m.retry_as(retry::<FORM>, &state);
    }
    Ok(match_char::<FORM>(m, subject, character)? && match_type::<FORM>(m, kind, row, character)?)
}

fn retry<const FORM: bool>(m: &mut Machine) -> Outcome {
    let [_, _, code, row] = m.args().map(|cell| cell.as_int().unwrap_or_default());
    classify::<FORM>(m, code as u32, row as usize)
}

/// A character may be given in either form. Only an answer takes the predicate's own.
fn match_char<const FORM: bool>(m: &mut Machine, target: Cell, character: char) -> Outcome {
    let target = m.heap.deref(target);
    if !target.is_var() {
        return Ok(any_character(&m.heap, target)? == character);
    }
    let answer = match FORM {
        CODES => Cell::int(character as i64),
        CHARS => m.heap.character(character),
    };
    Ok(m.unify(target, answer))
}

fn match_type<const FORM: bool>(m: &mut Machine, kind: Cell, row: usize, c: char) -> Outcome {
    let (name, class) = &TYPES[row];
    let mut kind = m.heap.deref(kind);
    if kind.is_var() {
        let arity = usize::from(!matches!(class, Plain(_)));
        let functor = m.heap.atoms.intern(name).with_arity(arity);
        let skeleton = m.heap.skeleton(functor);
        m.unify(kind, skeleton);
        kind = skeleton;
    }
    match (class, m.heap.args(kind).first().copied()) {
        (&Digit(radix), Some(weight)) => {
            Ok((c.to_digit(radix)).is_some_and(|value| m.unify(weight, Cell::int(value.into()))))
        }
        (Paired(partner, _), Some(other)) => {
            partner(c).map_or(Ok(false), |partner| match_char::<FORM>(m, other, partner))
        }
        _ => Ok(m.heap.atom_text(kind) == Some(name)),
    }
}
