//! Prolog flags.

use rustc_hash::FxHashMap;

use super::args;
use crate::compile::MAX_ARITY;
use crate::machine::{Builtin, Extension, Machine};
use crate::syntax::Quotes;
use crate::term::{Atom, Cell, Fault, Outcome, Record};

pub const TABLE: &[Builtin] = &[
    Builtin::iso("current_prolog_flag(?Flag, ?Value)", "Flag has Value.", current_prolog_flag),
    Builtin::iso("set_prolog_flag(+Flag, +Value)", "Gives Flag a Value.", set_prolog_flag),
    Builtin::new(
        "create_prolog_flag(+Flag, +Value, +Options)",
        "Makes a flag of one's own.",
        set_prolog_flag,
    ),
];

type Reader = fn(&mut Machine) -> Cell;

/// The flags that tell about the machine itself.
const BUILT_IN: &[(&str, Reader)] = &[
    ("bounded", |_| false.into()),
    ("max_integer", |m| m.heap.integer(i64::MAX)),
    ("min_integer", |m| m.heap.integer(i64::MIN)),
    ("max_tagged_integer", |_| Cell::int(Cell::MAX_INT)),
    ("min_tagged_integer", |_| Cell::int(Cell::MIN_INT)),
    ("integer_rounding_function", |m| m.heap.atom("toward_zero")),
    ("max_arity", |m| m.heap.atom("unbounded")),
    ("max_procedure_arity", |_| Cell::size(MAX_ARITY)),
    ("dialect", |m| m.heap.atom("gridlog")),
    ("double_quotes", |m| m.heap.atom(m.syntax.double_quotes.name())),
    ("back_quotes", |m| m.heap.atom(m.syntax.back_quotes.name())),
    ("gc_stress", |m| m.limits.gc_stress.into()),
];

/// The flags that are only stored, each with the values that it may have. The first is its default.
const CHOICES: &[(&str, &[&str])] = &[
    ("unknown", &["error", "fail", "warning"]),
    ("debug", &["false", "true", "off", "on"]),
    ("char_conversion", &["false", "true", "off", "on"]),
    ("occurs_check", &["false"]),
    ("iso", &["false", "true"]),
];

/// What the program has set. Any other flag is accepted, and has no effect.
#[derive(Default)]
struct Stored(FxHashMap<Atom, Record>);

impl Extension for Stored {
    fn records(&self, visit: &mut dyn FnMut(&Record)) {
        self.0.values().for_each(visit);
    }
}

pub fn is_unknown_an_error(m: &mut Machine) -> bool {
    let unknown = m.heap.atoms.intern("unknown");
    value(m, unknown).and_then(|value| m.heap.atom_text(value)) == Some("error")
}

fn value(m: &mut Machine, flag: Atom) -> Option<Cell> {
    let name = m.heap.atoms.shared_text(flag);
    if let Some(stored) = m.extensions.get::<Stored>().0.get(&flag) {
        return Some(m.heap.load(stored));
    }
    let built_in = BUILT_IN.iter().find(|row| row.0 == &*name).map(|row| row.1(m));
    built_in.or_else(|| CHOICES.iter().find(|row| row.0 == &*name).map(|row| m.heap.atom(row.1[0])))
}

fn current_prolog_flag(m: &mut Machine) -> Outcome {
    let [flag, wanted] = m.args();
    if !flag.is_var() {
        return Ok(value(m, args::atom(flag)?).is_some_and(|value| m.unify(wanted, value)));
    }
    let names = BUILT_IN.iter().map(|row| row.0).chain(CHOICES.iter().map(|row| row.0));
    let mut flags: Vec<Atom> = names.map(|name| m.heap.atoms.intern(name)).collect();
    flags.extend(m.extensions.get::<Stored>().0.keys());
    flags.sort();
    flags.dedup();
    let pair = |flag: Atom| value(m, flag).map(|value| m.heap.cons(flag.into(), value));
    let answers: Vec<Cell> = flags.into_iter().filter_map(pair).collect();
    let wanted = m.heap.cons(flag, wanted);
    m.unify_each(wanted, &answers)
}

fn set_prolog_flag(m: &mut Machine) -> Outcome {
    let [flag, value] = m.args();
    let atom = args::atom(flag)?;
    if value.is_var() {
        return Err(Fault::instantiation());
    }
    let name = m.heap.atoms.shared_text(atom);
    let word = value.as_atom().map(|word| m.heap.atoms.shared_text(word)).unwrap_or_default();
    let bad_value = || Fault::domain(&name, value);
    match &*name {
        "double_quotes" => m.syntax.double_quotes = Quotes::named(&word).ok_or_else(bad_value)?,
        "back_quotes" => m.syntax.back_quotes = Quotes::named(&word).ok_or_else(bad_value)?,
        "gc_stress" => {
            m.limits.gc_stress = word.parse().map_err(|_| bad_value())?;
            m.look_soon();
        }
        "occurs_check" if &*word != "false" => {
            let advice =
                "gridlog has no such mode: call unify_with_occurs_check/2 where it matters";
            return Err(Fault::permission("modify", "flag", flag).because(advice));
        }
        _ if BUILT_IN.iter().any(|row| row.0 == &*name) => {
            return Err(Fault::permission("modify", "flag", flag));
        }
        _ if CHOICES.iter().any(|row| row.0 == &*name && !row.1.contains(&&*word)) => {
            return Err(bad_value());
        }
        _ => {
            m.heap.atoms.pin(atom);
            let value = m.heap.record(value);
            m.extensions.get::<Stored>().0.insert(atom, value);
        }
    }
    Ok(true)
}
