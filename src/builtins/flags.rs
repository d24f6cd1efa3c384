//! Prolog flags.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::args;
use crate::compile::MAX_ARITY;
use crate::load;
use crate::machine::{Builtin, Effect, Extension, Machine};
use crate::term::{Atom, Cell, Fault, OccursCheck, Outcome, Record};

pub const TABLE: &[Builtin] = &[
    Builtin::iso("current_prolog_flag(?Flag, ?Value)", "Flag has Value.", current_prolog_flag),
    Builtin::iso("set_prolog_flag(+Flag, +Value)", "Gives Flag a Value.", set_prolog_flag)
        .does(Effect::Other),
    Builtin::new(
        "create_prolog_flag(+Flag, +Value, +Options)",
        "Makes a flag of one's own. With keep(true), one that exists stays as it is.",
        create_prolog_flag,
    )
    .does(Effect::Other),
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
    ("double_quotes", |m| quotes_flag(m, 0)),
    ("back_quotes", |m| quotes_flag(m, 1)),
    ("gc_stress", |m| m.limits.gc_stress.into()),
];

/// The flags that have a choice of words, of which the first is the default.
const CHOICES: &[(&str, &[&str])] = &[
    ("unknown", &["error", "fail", "warning"]),
    ("debug", &["false", "true", "off", "on"]),
    ("char_conversion", &["false", "true", "off", "on"]),
    ("iso", &["false", "true"]),
    ("occurs_check", &["false", "true", "error"]),
    ("prefer_rationals", &["false", "true"]),
    ("run_main", &["true", "false"]),
];

/// Flags of SWI-Prolog whose other values would change answers in ways that gridlog lacks.
const FIXED: &[(&str, &str)] = &[
    ("allow_dot_in_atom", "false"),
    ("allow_variable_name_as_functor", "false"),
    ("character_escapes", "true"),
    ("clpfd_monotonic", "false"),
    ("float_format", ""),
    ("float_overflow", "error"),
    ("float_rounding", "to_nearest"),
    ("float_undefined", "error"),
    ("float_underflow", "ignore"),
    ("float_zero_div", "error"),
    ("rational_syntax", "compatibility"),
    ("table_incremental", "false"),
    ("var_prefix", "false"),
];

/// What the program has set. A flag that is not listed here only keeps its value.
#[derive(Default)]
struct Stored(FxHashMap<Atom, Record>);

impl Extension for Stored {
    fn records(&self, visit: &mut dyn FnMut(&Record)) {
        self.0.values().for_each(visit);
    }
}

fn quotes_flag(m: &mut Machine, index: usize) -> Cell {
    let form = load::quotes::forms(m)[index];
    m.heap.atom(form.into_str())
}

/// The value of one of the flags that have a choice of words.
pub fn word(m: &mut Machine, flag: &str) -> Arc<str> {
    let flag = m.heap.atoms.intern(flag);
    let word = value(m, flag).and_then(Cell::as_atom);
    word.map(|word| m.heap.atoms.shared_text(word)).unwrap_or_default()
}

fn defaults() -> impl Iterator<Item = (&'static str, &'static str)> {
    CHOICES
        .iter()
        .map(|&(name, words)| (name, words[0]))
        .chain(FIXED.iter().copied())
        .chain([("argv", "[]")])
}

fn value(m: &mut Machine, flag: Atom) -> Option<Cell> {
    let name = m.heap.atoms.shared_text(flag);
    if let Some(stored) = m.extensions.get::<Stored>().0.get(&flag) {
        return Some(m.heap.load(stored));
    }
    let built_in = BUILT_IN.iter().find(|row| row.0 == &*name).map(|row| row.1(m));
    built_in.or_else(|| defaults().find(|row| row.0 == &*name).map(|row| m.heap.atom(row.1)))
}

fn current_prolog_flag(m: &mut Machine) -> Outcome {
    let [flag, wanted] = m.args();
    if !flag.is_var() {
        return Ok(value(m, args::atom(flag)?).is_some_and(|value| m.unify(wanted, value)));
    }
    let names = BUILT_IN.iter().map(|row| row.0).chain(defaults().map(|row| row.0));
    let mut flags: Vec<Atom> = names.map(|name| m.heap.atoms.intern(name)).collect();
    flags.extend(m.extensions.get::<Stored>().0.keys());
    flags.sort();
    flags.dedup();
    let rows = flags.into_iter().filter_map(|flag| Some([flag.into(), value(m, flag)?])).collect();
    args::unify_rows(m, [flag, wanted], rows)
}

fn create_prolog_flag(m: &mut Machine) -> Outcome {
    let keep = m.heap.term("keep", &[true.into()]);
    let options = m.heap.list_items(m.arg(2))?;
    let keeps = options.into_iter().any(|option| m.heap.identical(option, keep));
    if keeps && value(m, args::atom(m.arg(0))?).is_some() {
        return Ok(true);
    }
    set_prolog_flag(m)
}

/// SWI-Prolog names the flag where it has words of its own, and any other gets ISO's error.
fn bad_value(m: &mut Machine, name: &str) -> Fault {
    let [flag, value] = m.args();
    let words =
        CHOICES.iter().find(|row| row.0 == name).map_or(&["false", "true"][..], |row| row.1);
    let fault = match name {
        "unknown" | "occurs_check" => Fault::domain(name, value),
        _ => Fault::domain("flag_value", m.heap.term("+", &[flag, value])),
    };
    fault.because(format!("{name} may be {}", words.join(" or ")))
}

fn set_prolog_flag(m: &mut Machine) -> Outcome {
    let [flag, value] = m.args();
    let atom = args::atom(flag)?;
    if value.is_var() {
        return Err(Fault::instantiation());
    }
    let name = m.heap.atoms.shared_text(atom);
    let word = value.as_atom().map(|word| m.heap.atoms.shared_text(word)).unwrap_or_default();
    match &*name {
        "double_quotes" | "back_quotes" => _ = load::quotes::set_flag(m, flag, value)?,
        "gc_stress" => {
            m.limits.gc_stress = word.parse().map_err(|_| bad_value(m, &name))?;
            m.look_soon();
        }
        _ if FIXED.iter().any(|row| row.0 == &*name && row.1 != &*word) => {
            let fault = Fault::permission("modify", "flag", flag);
            return Err(fault.because("gridlog has no such mode"));
        }
        _ if BUILT_IN.iter().any(|row| row.0 == &*name) => {
            return Err(Fault::permission("modify", "flag", flag));
        }
        _ if CHOICES.iter().any(|row| row.0 == &*name && !row.1.contains(&&*word)) => {
            return Err(bad_value(m, &name));
        }
        _ => {
            let is_on = matches!(&*word, "true" | "on");
            match &*name {
                "iso" => m.arithmetic.is_iso = is_on,
                "prefer_rationals" => m.arithmetic.prefers_rationals = is_on,
                "occurs_check" if &*word == "error" => m.heap.occurs_check = OccursCheck::Error,
                "occurs_check" if is_on => m.heap.occurs_check = OccursCheck::Fail,
                "occurs_check" => m.heap.occurs_check = OccursCheck::Off,
                "char_conversion" => m.syntax.converts = is_on,
                _ => {}
            }
            m.heap.atoms.pin(atom);
            let value = m.heap.record(value);
            m.extensions.get::<Stored>().0.insert(atom, value);
        }
    }
    Ok(true)
}
