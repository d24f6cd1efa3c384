//! Joining many pieces of text, splitting text into fields, and changing its case.

use itertools::Itertools;

use super::args::{self, build, match_text, unify_text};
use crate::machine::{Builtin, Machine};
use crate::syntax::Quotes;
use crate::term::{Cell, Fault, Outcome};

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "atomic_list_concat(+Items, -Atom)",
        "Atom is the atoms, numbers and strings of Items run together.",
        |m| concatenate(m, Quotes::Atom),
    ),
    Builtin::new(
        "atomic_list_concat(?Items, +Separator, ?Atom)",
        "Atom is Items with Separator between them; splits Atom if Items is not all known.",
        atomic_list_concat,
    ),
    Builtin::new(
        "atomics_to_string(+Items, -String)",
        "String is the atoms, numbers and strings of Items run together.",
        |m| concatenate(m, Quotes::String),
    ),
    Builtin::new(
        "split_string(+String, +Separators, +Padding, -Fields)",
        "Fields is String cut at each of the characters Separators, with Padding trimmed off.",
        split_string,
    ),
    Builtin::new("upcase_atom(+Text, -Upper)", "Upper is Text in capitals, as an atom.", |m| {
        change_case(m, Case::Upper, Quotes::Atom)
    }),
    Builtin::new(
        "downcase_atom(+Text, -Lower)",
        "Lower is Text in small letters, as an atom.",
        |m| change_case(m, Case::Lower, Quotes::Atom),
    ),
    Builtin::new("string_upper(+Text, -Upper)", "Upper is Text in capitals, as a string.", |m| {
        change_case(m, Case::Upper, Quotes::String)
    }),
    Builtin::new(
        "string_lower(+Text, -Lower)",
        "Lower is Text in small letters, as a string.",
        |m| change_case(m, Case::Lower, Quotes::String),
    ),
];

/// Memory is checked each time that joined text has grown by this much.
const JOIN_CHECK_BYTES: usize = 1 << 20;

/// And each time that so many fields have been split off.
const FIELDS_PER_CHECK: usize = 256;

const USUAL_ITEM_BYTES: usize = 8;

fn join(m: &mut Machine, list: Cell, separator: &str) -> Outcome<String> {
    let items = m.heap.list_items(list)?;
    let mut joined = String::with_capacity(USUAL_ITEM_BYTES * items.len());
    let mut checked = 0;
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            joined.push_str(separator);
        }
        joined.push_str(&args::atomic(m, item, "text")?);
        if joined.len() - checked > JOIN_CHECK_BYTES {
            checked = joined.len();
            m.reserve(checked)?;
        }
    }
    Ok(joined)
}

fn concatenate(m: &mut Machine, form: Quotes) -> Outcome {
    let [list, whole] = m.args();
    let text = join(m, list, "")?;
    unify_text(m, whole, form, &text)
}

fn atomic_list_concat(m: &mut Machine) -> Outcome {
    let [list, separator_term, whole] = m.args();
    let separator = args::atomic(m, separator_term, "text")?.into_owned();
    if whole.is_var() || m.heap.is_ground(list) {
        let text = join(m, list, &separator)?;
        return unify_text(m, whole, Quotes::Atom, &text);
    }
    if separator.is_empty() {
        return Err(Fault::domain("non_empty_atom", separator_term));
    }
    let text = args::atomic(m, whole, "text")?.into_owned();
    unify_fields(m, list, Quotes::Atom, text.split(&separator))
}

fn unify_fields<'a>(
    m: &mut Machine,
    target: Cell,
    form: Quotes,
    fields: impl Iterator<Item = &'a str>,
) -> Outcome {
    let mut items = Vec::new();
    for field in fields {
        if (items.len() + 1) % FIELDS_PER_CHECK == 0 {
            m.reserve(items.len() * size_of::<[Cell; 2]>())?;
        }
        items.push(build(m, form, field)?);
    }
    let list = m.heap.list(&items);
    Ok(m.unify(target, list))
}

fn split_string(m: &mut Machine) -> Outcome {
    let [string, separators, padding, fields] = m.args();
    let text = args::text(m, string)?.into_owned();
    let separators = args::text(m, separators)?.chars().collect_vec();
    let padding = args::text(m, padding)?.chars().collect_vec();
    let mut rest = Some(text.trim_end_matches(&padding[..]));
    let pieces = std::iter::from_fn(|| {
        // Padding goes first, so a run of separators that are padding too makes one cut.
        let text = rest?.trim_start_matches(&padding[..]);
        let (field, after) = text.split_once(&separators[..]).unzip();
        rest = after;
        Some(field.unwrap_or(text).trim_end_matches(&padding[..]))
    });
    unify_fields(m, fields, Quotes::String, pieces)
}

/// The capital of `c`, or `c` itself if that is not one character.
pub fn to_upper(c: char) -> char {
    c.to_uppercase().exactly_one().unwrap_or(c)
}

pub fn to_lower(c: char) -> char {
    c.to_lowercase().exactly_one().unwrap_or(c)
}

enum Case {
    Upper,
    Lower,
}

fn change_case(m: &mut Machine, case: Case, form: Quotes) -> Outcome {
    let [text, changed] = m.args();
    let text = match form {
        Quotes::Atom => args::atomic(m, text, "atom")?,
        _ => args::text(m, text)?,
    };
    let text = match (case, text.is_ascii()) {
        (Case::Upper, true) => text.to_ascii_uppercase(),
        (Case::Lower, true) => text.to_ascii_lowercase(),
        (Case::Upper, false) => text.chars().map(to_upper).collect(),
        (Case::Lower, false) => text.chars().map(to_lower).collect(),
    };
    match_text(m, changed, form, &text)
}
