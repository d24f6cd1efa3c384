//! Changing text from one form into another.

use super::args::{self, match_text, unify_text};
use crate::machine::{Builtin, Machine};
use crate::syntax::{Quotes, parse_number};
use crate::term::{Cell, Fault, Number, Outcome, Tag};

pub const BUILTINS: &[Builtin] = &[
    Builtin::iso(
        "atom_chars(?Atom, ?Chars)",
        "Chars is the list of the characters of Atom.",
        |m| spell_atom(m, Quotes::Chars),
    ),
    Builtin::iso(
        "atom_codes(?Atom, ?Codes)",
        "Codes is the list of the character codes of Atom.",
        |m| spell_atom(m, Quotes::Codes),
    ),
    Builtin::iso(
        "char_code(?Char, ?Code)",
        "Code is the Unicode number of the character Char.",
        char_code,
    ),
    Builtin::iso(
        "number_chars(?Number, ?Chars)",
        "Chars is a list of characters that spells Number.",
        |m| spell_number(m, Quotes::Chars),
    ),
    Builtin::iso(
        "number_codes(?Number, ?Codes)",
        "Codes is a list of character codes that spells Number.",
        |m| spell_number(m, Quotes::Codes),
    ),
    Builtin::new(
        "atom_number(?Atom, ?Number)",
        "Atom spells Number; fails if it spells no number.",
        atom_number,
    ),
    Builtin::new(
        "number_string(?Number, ?String)",
        "String spells Number; fails if it spells no number.",
        number_string,
    ),
    Builtin::new(
        "name(?Atomic, ?Codes)",
        "Codes spells Atomic, which is read as a number if it can be.",
        name,
    ),
    Builtin::new("atom_string(?Atom, ?String)", "Atom and String hold the same text.", atom_string),
    Builtin::new(
        "string_chars(?String, ?Chars)",
        "Chars is the list of the characters of String.",
        |m| spell_string(m, Quotes::Chars),
    ),
    Builtin::new(
        "string_codes(?String, ?Codes)",
        "Codes is the list of the character codes of String.",
        |m| spell_string(m, Quotes::Codes),
    ),
    Builtin::new(
        "text_to_string(+Text, -String)",
        "String holds Text, which is an atom, a string or a list of characters or codes.",
        text_to_string,
    ),
];

fn spell_atom(m: &mut Machine, form: Quotes) -> Outcome {
    let [atom, list] = m.args();
    if atom.is_var() {
        let text = args::spelled(&m.heap, list)?.into_owned();
        return unify_text(m, atom, Quotes::Atom, &text);
    }
    let text = args::atomic(m, atom, "atom")?.into_owned();
    match_text(m, list, form, &text)
}

fn spell_string(m: &mut Machine, form: Quotes) -> Outcome {
    let [string, list] = m.args();
    if string.is_var() {
        let text = args::text(m, list)?.into_owned();
        return unify_text(m, string, Quotes::String, &text);
    }
    let text = args::text(m, string)?.into_owned();
    match_text(m, list, form, &text)
}

fn char_code(m: &mut Machine) -> Outcome {
    let [character, code] = m.args();
    if !code.is_var() && !m.heap.is_integer(code) {
        return Err(Fault::wrong_type("integer", code));
    }
    if !code.is_var() && args::code(&m.heap, code).is_err() {
        return Err(Fault::representation("character_code"));
    }
    if character.is_var() {
        let value = args::code(&m.heap, code)?;
        let atom = m.heap.character(value);
        return Ok(m.unify(character, atom));
    }
    let value = args::character(&m.heap, character)?;
    Ok(m.unify(code, Cell::int(value as i64)))
}

fn unify_number(m: &mut Machine, target: Cell, number: Option<Number>) -> Outcome {
    Ok(number.is_some_and(|number| {
        let number = m.heap.number(&number);
        m.unify(target, number)
    }))
}

fn number_to_text(m: &mut Machine, number: Cell, target: Cell, form: Quotes) -> Outcome {
    if !m.heap.is_number(number) {
        return Err(Fault::expected("number", number));
    }
    let text = args::atomic(m, number, "number")?.into_owned();
    unify_text(m, target, form, &text)
}

fn spell_number(m: &mut Machine, form: Quotes) -> Outcome {
    let [number, list] = m.args();
    let can_compare = m.heap.is_number(number) && m.heap.is_ground(list);
    if !number.is_var() && !can_compare {
        return number_to_text(m, number, list, form);
    }
    let value = parse_number(&args::spelled(&m.heap, list)?)
        .ok_or_else(|| Fault::syntax("illegal_number").because("the text is not a number"))?;
    unify_number(m, number, Some(value))
}

/// The number that `text` spells without any layout.
fn exact_number(text: &str) -> Option<Number> {
    parse_number(text).filter(|_| !text.starts_with(char::is_whitespace))
}

fn atom_number(m: &mut Machine) -> Outcome {
    let [atom, number] = m.args();
    if atom.is_var() {
        return number_to_text(m, number, atom, Quotes::Atom);
    }
    let text = (m.heap.atom_text(atom).or_else(|| m.heap.as_string(atom)))
        .ok_or_else(|| Fault::wrong_type("atom", atom))?;
    unify_number(m, number, exact_number(text))
}

fn number_string(m: &mut Machine) -> Outcome {
    let [number, string] = m.args();
    if string.is_var() {
        return number_to_text(m, number, string, Quotes::String);
    }
    let value = parse_number(args::text(m, string)?.trim_end());
    unify_number(m, number, value)
}

fn name(m: &mut Machine) -> Outcome {
    let [atomic, codes] = m.args();
    if !atomic.is_var() {
        return spell_atom(m, Quotes::Codes);
    }
    let text = args::spelled(&m.heap, codes)?.into_owned();
    match exact_number(&text) {
        None => unify_text(m, atomic, Quotes::Atom, &text),
        number => unify_number(m, atomic, number),
    }
}

fn atom_string(m: &mut Machine) -> Outcome {
    let [atom, string] = m.args();
    if atom.is_var() {
        let text = args::text(m, string)?.into_owned();
        return unify_text(m, atom, Quotes::Atom, &text);
    }
    let text = match atom.tag() {
        Tag::List => args::spelled(&m.heap, atom)?,
        _ => args::atomic(m, atom, "atom")?,
    };
    let text = text.into_owned();
    match_text(m, string, Quotes::String, &text)
}

fn text_to_string(m: &mut Machine) -> Outcome {
    let [text, string] = m.args();
    let text = args::text(m, text)?.into_owned();
    unify_text(m, string, Quotes::String, &text)
}
