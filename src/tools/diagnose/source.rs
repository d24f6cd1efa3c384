//! The user's program as data, and standing other clauses in for its predicates.

use crate::compile::{PredicateId, body};
use crate::load::find_predicate;
use crate::machine::{Builtin, Effect, Machine};
use crate::program::{ClauseId, Location};
use crate::term::{Cell, Outcome, known};
use crate::tools::events::place;

pub const TABLE: &[Builtin] = &[
    Builtin::new("'$program_predicates'(-List)", "Lists what is not library.", program_predicates),
    Builtin::new("'$goal_kind'(+Goal, +Module, -Kind, -Home)", "Finds a definition.", goal_kind),
    Builtin::new("'$source_clauses'(+Predicate, +Most, -Clauses)", "Reads them.", source_clauses),
    Builtin::new("'$stand_in'(+Predicate, +Other)", "Diverts its calls.", stand_in)
        .does(Effect::Other),
    Builtin::new("'$drop_stand_ins'", "Ends all diversions.", drop_stand_ins),
    Builtin::new("'$misspelling'(+Atom, +Other)", "They look alike.", misspelling),
];

/// Each as `Module:Name/Arity-Origin`, where the origin is `bundled` or `user`.
fn program_predicates(m: &mut Machine) -> Outcome {
    let mut found = Vec::new();
    for id in m.program.predicate_ids() {
        let predicate = m.program.predicate(id);
        let (module, functor) = (predicate.module, predicate.functor);
        if !predicate.is_program() {
            continue;
        }
        let origin = match m.program.sees_user(module) {
            true => m.heap.atom("user"),
            false => m.heap.atom("bundled"),
        };
        let indicator = m.heap.indicator(functor);
        let indicator = m.qualified(module, indicator);
        found.push(m.heap.compound(known::MINUS, &[indicator, origin]));
    }
    let found = m.heap.list(&found);
    Ok(m.unify(m.arg(0), found))
}

/// `Kind` is `program`, with the module of its clauses, or else `library`.
fn goal_kind(m: &mut Machine) -> Outcome {
    let [goal, module, kind, home] = m.args();
    let context = module.as_atom().unwrap_or(known::USER);
    let found = m.heap.functor(goal).and_then(|functor| find_predicate(m, context, functor));
    let (own_kind, own_home) = match found.map(|id| m.program.predicate(id)) {
        Some(predicate) if predicate.is_program() => ("program", predicate.module.into()),
        _ => ("library", module),
    };
    let own_kind = m.heap.atom(own_kind);
    Ok(m.unify(kind, own_kind) && m.unify(home, own_home))
}

/// The predicate that `Module:Name/Arity` is.
fn named(m: &Machine, indicator: Cell) -> Option<PredicateId> {
    let (module, indicator) = m.strip_module(indicator, known::USER);
    let functor = crate::library::indicated(&m.heap, indicator)?;
    m.program.resolve(module, functor).filter(|&id| !m.program.predicate(id).is_private)
}

/// Fails if there are more than `Most`.
fn source_clauses(m: &mut Machine) -> Outcome {
    let [indicator, most, clauses] = m.args();
    let most = most.as_int().unwrap_or(0) as usize;
    let Some(id) = named(m, indicator).filter(|&id| m.program.predicate(id).clause_count() <= most)
    else {
        return Ok(false);
    };
    let ids: Vec<ClauseId> = m.program.clause_ids(id).collect();
    let found: Vec<Cell> = ids.into_iter().map(|id| source_clause(m, id)).collect();
    let found = m.heap.list(&found);
    Ok(m.unify(clauses, found))
}

/// `clause(Head, Body, Place, Names, Goals)`, where `Goals` has a `Goal-Place` for each goal.
fn source_clause(m: &mut Machine, id: ClauseId) -> Cell {
    let (clause, heap) = (m.program.clause(id), &mut m.heap);
    let [head, body] = clause.load(heap);
    let whole = heap.cons(body, head);
    let names = clause.name_list(heap, [head, body]);
    let location = clause.location();
    let mut spans = clause.detail().into_iter().flat_map(|detail| &detail.goals);
    let goals: Vec<Cell> = body::goals(heap, whole.address())
        .into_iter()
        .map(|address| {
            let own = location.zip(spans.next()).map(|(at, &span)| Location { span, ..at });
            let place = place::to_term(heap, own.or(location));
            heap.compound(known::MINUS, &[heap.get(address), place])
        })
        .collect();
    let (place, goals) = (place::to_term(heap, location), heap.list(&goals));
    heap.term("clause", &[head, body, place, names, goals])
}

fn stand_in(m: &mut Machine) -> Outcome {
    let pair = named(m, m.arg(0)).zip(named(m, m.arg(1))).filter(|&(id, other)| {
        let (own, other) = (m.program.predicate(id), m.program.predicate(other));
        own.arity() == other.arity() && !m.program.is_library(own.module)
    });
    pair.inspect(|&(id, other)| m.program.stand_in(id, other));
    Ok(pair.is_some())
}

fn drop_stand_ins(m: &mut Machine) -> Outcome {
    m.program.drop_stand_ins();
    Ok(true)
}

/// Names that are very short, or differ only in their digits, look alike on purpose.
fn misspelling(m: &mut Machine) -> Outcome {
    let [Some(one), Some(other)] = m.args().map(|name| m.heap.atom_text(name)) else {
        return Ok(false);
    };
    let letters = |name: &str| name.replace(|c: char| !c.is_alphabetic(), "");
    let longest = one.len().max(other.len());
    let allowed = if longest >= 7 { 2 } else { 1 };
    let has_digits = |name: &str| name.contains(|c: char| c.is_ascii_digit());
    Ok(one != other
        && (3..=60).contains(&longest)
        && !letters(one).is_empty()
        && !(letters(one) == letters(other) && (has_digits(one) || has_digits(other)))
        && strsim::osa_distance(&one.to_lowercase(), &other.to_lowercase()) <= allowed)
}
