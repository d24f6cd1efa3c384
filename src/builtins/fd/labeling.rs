//! Labelling: one loop that leaves a choice point at each decision.

use crate::builtins::Builtin;
use crate::fd::{Branching, Cursor, Decision, Selection, Strategy, small_integer};
use crate::machine::Machine;
use crate::term::{Cell, Fault, Heap, Outcome};

#[rustfmt::skip]
pub const TABLE: &[Builtin] = &[
    Builtin::new("'$fd_label'(+Selection, +Order, +Branching, +Vars)", "Labels Vars.", label),
    Builtin::new("'$fd_label_more'(+Search, +Start, +Refuted)", "Resumes a labelling.", resume),
    Builtin::new("'$fd_finite'(+Vars)", "Throws unless Vars can be labelled.", finite),
];

fn label(m: &mut Machine) -> Outcome {
    let [selection, order, branching, vars] = m.args();
    let strategy = read_strategy(&m.heap, [selection, order, branching])?;
    let vars = m.heap.list_items(vars)?;
    match m.store.begin_search(&mut m.heap, &vars, strategy)? {
        Some(cursor) => descend(m, cursor, None),
        None => Ok(true),
    }
}

fn finite(m: &mut Machine) -> Outcome {
    let [vars] = m.args();
    m.store.finite_vars(&m.heap, &m.heap.list_items(vars)?)?;
    Ok(true)
}

fn read_strategy(heap: &Heap, options: [Cell; 3]) -> Outcome<Strategy> {
    let mut strategy = Strategy::default();
    for option in options {
        match heap.atom_text(option) {
            Some("leftmost" | "up" | "step") => {}
            Some("ff") => strategy.selection = Selection::FirstFail,
            Some("ffc") => strategy.selection = Selection::MostConstrained,
            Some("min") => strategy.selection = Selection::LeastMin,
            Some("max") => strategy.selection = Selection::GreatestMax,
            Some("dom_wdeg") => strategy.selection = Selection::Weighted,
            Some("down") => strategy.descending = true,
            Some("enum") => strategy.branching = Branching::Enumerate,
            Some("bisect") => strategy.branching = Branching::Bisect,
            _ => return Err(Fault::domain("labeling_option", option)),
        }
    }
    Ok(strategy)
}

/// Takes first branches until every variable is fixed or one branch fails.
fn descend(m: &mut Machine, mut cursor: Cursor, mut refuted: Option<usize>) -> Outcome {
    while let Some(decision) = m.store.decide(&mut cursor, refuted.take()) {
        let [search, start, position] =
            [cursor.search, cursor.start, decision.position].map(Cell::size);
        m.retry_as(
            second_branch,
            &[search, start, position, Cell::int(decision.split)],
        );
        m.guesses += 1;
        if !take_branch(m, cursor, decision, true)? {
            return Ok(false);
        }
        if needs_prolog(m) {
            return resume_later(m, [search, start, Cell::NIL]);
        }
    }
    Ok(true)
}

fn second_branch(m: &mut Machine) -> Outcome {
    let [search, start, position, split] = m.args();
    let cursor = read_cursor(m, search, start)?;
    let decision = Decision {
        position: small_integer(&m.heap, position)? as usize,
        split: small_integer(&m.heap, split)?,
    };
    if !take_branch(m, cursor, decision, false)? {
        return Ok(false);
    }
    if needs_prolog(m) {
        return resume_later(m, [search, start, position]);
    }
    descend(m, cursor, Some(decision.position))
}

fn take_branch(m: &mut Machine, cursor: Cursor, decision: Decision, first: bool) -> Outcome {
    Ok(m.store.branch(&mut m.heap, cursor, decision, first)? && m.propagate()?)
}

/// Whether goals such as those of `freeze/2` have woken, or a tracer wants to see each decision.
fn needs_prolog(m: &Machine) -> bool {
    !m.heap.woken.is_empty() || m.tracing()
}

fn resume_later(m: &mut Machine, state: [Cell; 3]) -> Outcome {
    let goal = m.heap.term("$fd_label_more", &state);
    m.jump(goal)
}

fn resume(m: &mut Machine) -> Outcome {
    let [search, start, refuted] = m.args();
    let cursor = read_cursor(m, search, start)?;
    descend(
        m,
        cursor,
        refuted.as_int().map(|position| position as usize),
    )
}

fn read_cursor(m: &Machine, search: Cell, start: Cell) -> Outcome<Cursor> {
    let cursor = Cursor {
        search: small_integer(&m.heap, search)? as usize,
        start: small_integer(&m.heap, start)? as usize,
    };
    match m.store.is_searching(cursor) {
        true => Ok(cursor),
        false => Err(Fault::existence("labeling", search)),
    }
}
