//! What a goal of the library does to the world: a builtin's row says, and clauses add it up.

use rustc_hash::FxHashSet;

use crate::arith::Arithmetic;
use crate::compile::{Comparison, PredicateId};
use crate::load::{find_predicate, inner_goals};
use crate::machine::{Builtin, Effect, Machine};
use crate::program::Definition;
use crate::term::{Atom, Cell, Outcome, atoms_in, known};

pub const TABLE: &[Builtin] =
    &[Builtin::new("'$has_effect'(:Goal)", "Goal does more than print.", has_effect)];

/// The goals that it is given to call do not count, and nor do the clauses of the program.
fn has_effect(m: &mut Machine) -> Outcome {
    let (module, goal) = m.strip_module(m.arg(0), known::USER);
    let Some(id) = callee(m, module, goal, 0) else {
        return Ok(false);
    };
    let effect = stated_effect(m, id, goal).unwrap_or_else(|| effect_of_clauses(m, id));
    Ok(!matches!(effect, Effect::None | Effect::Output))
}

fn callee(m: &mut Machine, module: Atom, goal: Cell, missing: usize) -> Option<PredicateId> {
    let written = m.heap.functor(goal)?;
    find_predicate(m, module, written.name.with_arity(written.arity as usize + missing))
}

/// The effect of a goal, if that is known without reading any clauses.
fn stated_effect(m: &mut Machine, id: PredicateId, goal: Cell) -> Option<Effect> {
    let predicate = m.program.predicate(id);
    let name = predicate.functor.name;
    let Definition::Builtin(row) = predicate.definition else {
        return if m.program.is_library(predicate.module) {
            predicate.effect
        } else {
            Some(Effect::None)
        };
    };
    let evaluates = name == known::IS || Comparison::of_numbers(name).is_some();
    let effect = m.builtins()[row as usize].effect;
    Some(match effect {
        Effect::Stream if writes_to_text(m, goal) => Effect::None,
        _ if evaluates && is_unrepeatable(m, goal) => Effect::Other,
        _ => effect,
    })
}

fn writes_to_text(m: &Machine, goal: Cell) -> bool {
    let target = m.heap.args(goal).first().map(|&target| m.heap.deref(target));
    let form = target.filter(|target| target.is_compound()).and_then(|it| m.heap.functor(it));
    form.is_some_and(|it| {
        matches!(m.heap.atoms.text(it.name), "atom" | "string" | "codes" | "chars")
    })
}

fn is_unrepeatable(m: &mut Machine, goal: Cell) -> bool {
    let record = m.heap.record(goal);
    atoms_in(record.cells()).any(|name| Arithmetic::is_unrepeatable(m.heap.atoms.text(name)))
}

/// The strongest effect of any goal that a predicate of the library can reach.
fn effect_of_clauses(m: &mut Machine, root: PredicateId) -> Effect {
    let (top, mut strongest) = (m.heap.top(), Effect::None);
    let mut seen = FxHashSet::from_iter([root]);
    let mut pending = bodies(m, root);
    while let Some((module, goal, missing)) = pending.pop().filter(|_| strongest < Effect::Other) {
        let (module, goal) = m.strip_module(goal, module);
        let Some(id) = callee(m, module, goal, missing) else {
            continue;
        };
        let inner = inner_goals(m, id, m.heap.args(goal)).into_iter();
        pending.extend(inner.map(|(goal, missing)| (module, goal, missing)));
        match stated_effect(m, id, goal) {
            // The library changes only terms of its own making, such as the count of a search.
            Some(Effect::Argument) => {}
            Some(Effect::Stream) => strongest = Effect::Other,
            Some(effect) => strongest = strongest.max(effect),
            None if seen.insert(id) => pending.extend(bodies(m, id)),
            None => {}
        }
    }
    m.heap.truncate(top);
    *m.program.predicate_mut(root).effect.insert(strongest)
}

fn bodies(m: &mut Machine, id: PredicateId) -> Vec<(Atom, Cell, usize)> {
    let module = m.program.predicate(id).module;
    let clauses = m.program.clause_ids(id).map(|clause| m.program.clause(clause));
    clauses.map(|clause| (module, clause.load(&mut m.heap)[1], 0)).collect()
}
