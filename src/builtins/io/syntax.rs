//! Changing the syntax: operators and character conversions.

use std::collections::BTreeSet;

use crate::builtins::args::unify_rows;
use crate::builtins::text::args::character;
use crate::machine::{Builtin, Effect, Machine};
use crate::syntax::Specifier;
use crate::term::{Cell, Fault, Outcome, known};

pub const BUILTINS: &[Builtin] = &[
    Builtin::iso(
        "op(+Priority, +Type, +Names)",
        "Makes each of Names an operator of Type, such as xfx or fy; priority 0 undoes that.",
        op,
    )
    .does(Effect::Other),
    Builtin::iso(
        "current_op(?Priority, ?Type, ?Name)",
        "Name is an operator of this Type and Priority.",
        current_op,
    ),
    Builtin::iso(
        "char_conversion(+From, +To)",
        "Makes read/1 take From as To outside quotes, while the flag char_conversion is true.",
        char_conversion,
    )
    .does(Effect::Other),
    Builtin::iso(
        "current_char_conversion(?From, ?To)",
        "char_conversion/2 has From standing for To.",
        current_char_conversion,
    ),
];

fn op(m: &mut Machine) -> Outcome {
    let [priority, kind, names] = m.args();
    (m.syntax.operators).define(&mut m.heap, priority, kind, names)?;
    Ok(true)
}

fn current_op(m: &mut Machine) -> Outcome {
    let [priority, kind, name] = m.args();
    let name = (m.heap.unpack(name, known::COLON)).map_or(name, |[_, name]| name);
    if !priority.is_var() && !matches!(priority.as_int(), Some(0..=1200)) {
        return Err(Fault::domain("operator_priority", priority));
    }
    if !kind.is_var() && m.heap.atom_text(kind).is_none_or(|it| it.parse::<Specifier>().is_err()) {
        return Err(Fault::domain("operator_specifier", kind));
    }
    if !name.is_var() && name.as_atom().is_none() {
        return Err(Fault::wrong_type("atom", name));
    }
    let rows = (m.syntax.operators.iter())
        .filter(|&(atom, _)| name.is_var() || name == atom.into())
        .map(|(atom, operator)| {
            let kind = m.heap.atom(operator.specifier.into_str());
            [Cell::int(operator.priority.into()), kind, atom.into()]
        })
        .collect();
    unify_rows(m, [priority, kind, name], rows)
}

fn char_conversion(m: &mut Machine) -> Outcome {
    let [from, to] = m.args().map(|term| character(&m.heap, term));
    m.syntax.conversions.insert(from?, to?);
    Ok(true)
}

fn current_char_conversion(m: &mut Machine) -> Outcome {
    let [from, to] = m.args();
    let known = |term: Cell| (!term.is_var()).then(|| character(&m.heap, term)).transpose();
    let sources: BTreeSet<char> = match (known(from)?, known(to)?) {
        (Some(source), _) => [source].into(),
        (None, target) => {
            (('\0'..='\x7f').chain(target)).chain(m.syntax.conversions.keys().copied()).collect()
        }
    };
    let pair = |source: char| {
        let target = m.syntax.conversions.get(&source).unwrap_or(&source);
        [source, *target].map(|c| m.heap.character(c))
    };
    let rows = sources.into_iter().map(pair).collect();
    unify_rows(m, [from, to], rows)
}
