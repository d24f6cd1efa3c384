//! The clauses among which a goal chooses. Each is `Id-Place` to Prolog.

use crate::load::clauses::{candidates, head_matches};
use crate::machine::{Builtin, Machine};
use crate::program::ClauseId;
use crate::term::{Cell, Outcome, known};
use crate::tools::events::{Frame, place};

#[rustfmt::skip]
pub const TABLE: &[Builtin] = &[
    Builtin::new("'$matching_clauses'(+Frame, -Clauses)", "Those that match its goal.", matching),
    Builtin::new("'$running_clause'(+Frame, -Clause)", "The one that it has entered.", running),
];

/// To look through a larger predicate at every call would slow the tracer down.
const MOST_CLAUSES: usize = 100;

/// Fails for a predicate of more than `MOST_CLAUSES`.
fn matching(m: &mut Machine) -> Outcome {
    let Some(frame) = Frame::of(&m.heap, m.arg(0)) else {
        return Ok(false);
    };
    let (module, goal) = (frame.module(&m.heap), frame.goal(&m.heap));
    let predicate = m.heap.functor(goal).and_then(|functor| m.program.resolve(module, functor));
    let is_small = |&id: &_| m.program.predicate(id).clause_count() <= MOST_CLAUSES;
    let Some(predicate) = predicate.filter(is_small) else {
        return Ok(false);
    };
    let mut ids = candidates(m, predicate, goal);
    if ids.len() > 1 {
        ids.retain(|&id| head_matches(m, id, goal));
    }
    let clauses: Vec<Cell> = ids.into_iter().map(|id| to_term(m, id)).collect();
    let clauses = m.heap.list(&clauses);
    Ok(m.unify(m.arg(1), clauses))
}

fn running(m: &mut Machine) -> Outcome {
    let id = Frame::of(&m.heap, m.arg(0)).and_then(|frame| frame.clause(&m.heap)?.id(m));
    let clause = id.map(|id| to_term(m, id));
    Ok(clause.is_some_and(|clause| m.unify(m.arg(1), clause)))
}

fn to_term(m: &mut Machine, id: ClauseId) -> Cell {
    let location = m.program.clause(id).location();
    let place = place::to_term(&mut m.heap, location);
    m.heap.compound(known::MINUS, &[Cell::int(id.into()), place])
}
