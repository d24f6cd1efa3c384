//! Labelling: one loop that leaves a choice point at each decision.

use crate::builtins::Builtin;
use crate::fd::{Branching, Cursor, Decision, Fixpoint, Selection, Store, Strategy, small_integer};
use crate::machine::Machine;
use crate::term::{Atom, Cell, Fault, Heap, Outcome, known};

#[rustfmt::skip]
pub const TABLE: &[Builtin] = &[
    Builtin::new("'$fd_label'(+Options, +Vars)", "Labels Vars.", label),
    Builtin::new("'$fd_label'(+How, +Vars, +Serial, +Start, +Height, +Refuted)", "More.", resume),
    Builtin::new("'$fd_branch'(+Var, +Split, +First, -Outcome)", "Says why it fails.", attempt),
    Builtin::new("'$fd_outcome'(+Level, -Outcome)", "Goes on with that.", resume_attempt),
    Builtin::new("'$fd_select'(+Options, +Vars, -Var)", "Var would be labelled next.", select),
    Builtin::new("'$fd_finite'(+Vars)", "Throws unless Vars can be labelled.", finite),
];

/// The options and the variables of a labelling, as Prolog gave them.
type Task = [Cell; 2];

fn label(m: &mut Machine) -> Outcome {
    let task = m.args();
    let (strategy, vars) = read_task(&m.heap, task)?;
    let cursor = m.store.begin_search(&m.heap, &vars, strategy)?;
    descend(m, task, cursor, Cell::NIL)
}

fn resume(m: &mut Machine) -> Outcome {
    let [options, vars, serial, start, height, refuted] = m.args();
    let cursor = read_cursor(m, [options, vars], [serial, start, height])?;
    descend(m, [options, vars], cursor, refuted)
}

fn select(m: &mut Machine) -> Outcome {
    let (strategy, vars) = read_task(&m.heap, m.args())?;
    let mut cursor = m.store.reload_search(&m.heap, &vars, strategy)?;
    let decision = m.store.decide(&m.heap, &mut cursor, Cell::NIL);
    Ok(decision.is_some_and(|decision| m.unify(m.arg(2), decision.var)))
}

fn finite(m: &mut Machine) -> Outcome {
    let [vars] = m.args();
    m.store.finite_vars(&m.heap, &m.heap.list_items(vars)?)?;
    Ok(true)
}

/// Loads the task into the store again if another has taken its place.
#[inline]
fn read_cursor(m: &mut Machine, task: Task, cells: [Cell; 3]) -> Outcome<Cursor> {
    let [serial, start, height] = cells.map(Cell::address);
    let cursor = Cursor { serial, start, height };
    if m.store.is_current(cursor) {
        return Ok(cursor);
    }
    let (strategy, vars) = read_task(&m.heap, task)?;
    m.store.reload_search(&m.heap, &vars, strategy)
}

fn read_task(heap: &Heap, [options, vars]: Task) -> Outcome<(Strategy, Vec<Cell>)> {
    if heap.deref(vars).is_var() {
        return Err(Fault::instantiation().because("labelling takes a list, as in label([X])"));
    }
    let mut strategy = Strategy::default();
    for option in heap.list_items(options)? {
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
    Ok((strategy, heap.list_items(vars)?))
}

/// Takes first branches until every variable is fixed or one branch fails.
fn descend(m: &mut Machine, task: Task, mut cursor: Cursor, mut refuted: Cell) -> Outcome {
    while let Some(decision) = m.store.decide(&m.heap, &mut cursor, refuted) {
        let [serial, start, height] = [cursor.serial, cursor.start, cursor.height].map(Cell::size);
        let (var, split) = (decision.var, Cell::int(decision.split));
        m.retry_as(second_branch, &[task[0], task[1], serial, start, height, var, split]);
        m.guesses += 1;
        refuted = Cell::NIL;
        if let Some(decider) = m.decider() {
            return decide_in_view(m, decider, task, cursor, decision, true);
        }
        if !take_branch(m, decision, true)? {
            return Ok(false);
        }
        if needs_prolog(m) {
            return resume_later(m, task, cursor, refuted);
        }
    }
    Ok(true)
}

fn second_branch(m: &mut Machine) -> Outcome {
    let [options, vars, serial, start, height, var, split] = m.args();
    let task = [options, vars];
    let cursor = read_cursor(m, task, [serial, start, height])?;
    let split = small_integer(&m.heap, split)?;
    if let Some(decider) = m.decider() {
        return decide_in_view(m, decider, task, cursor, Decision { var, split }, false);
    }
    if !take_branch(m, Decision { var, split }, false)? {
        return Ok(false);
    }
    if needs_prolog(m) {
        return resume_later(m, task, cursor, var);
    }
    descend(m, task, cursor, m.heap.deref(var))
}

fn take_branch(m: &mut Machine, decision: Decision, first: bool) -> Outcome {
    Ok(m.store.branch(&mut m.heap, decision, first)? && m.propagate()?)
}

/// Whether goals such as those of `freeze/2` have woken, or propagation has paused.
fn needs_prolog(m: &Machine) -> bool {
    !m.heap.woken.is_empty()
}

/// Leaves a decision to a predicate that shows it to a listener.
fn decide_in_view(
    m: &mut Machine,
    decider: Atom,
    task: Task,
    cursor: Cursor,
    at: Decision,
    first: bool,
) -> Outcome {
    let refuted = if first { Cell::NIL } else { at.var };
    let decision = [task[0], at.var, Cell::int(at.split), first.into()];
    let decide = m.heap.compound(decider, &decision);
    let resume = rest_of_labeling(m, task, cursor, refuted);
    let goal = m.heap.compound(known::COMMA, &[decide, resume]);
    m.jump(goal)
}

/// Takes a branch. `Outcome` is `ok`, or describes a conflict, and then the branch has been taken
/// back. Goals that the branch wakes run afterwards, and may still fail.
fn attempt(m: &mut Machine) -> Outcome {
    let [var, split, first, outcome] = m.args();
    let decision = Decision { var, split: small_integer(&m.heap, split)? };
    let level = m.level();
    m.retry_as(|_| Ok(false), &[outcome]);
    if !m.store.branch(&mut m.heap, decision, first == true.into())? {
        return report_conflict(m);
    }
    await_outcome(m, level, outcome)
}

fn resume_attempt(m: &mut Machine) -> Outcome {
    let [level, outcome] = m.args();
    m.store.resume();
    await_outcome(m, small_integer(&m.heap, level)? as usize, outcome)
}

/// The choice point at `level` marks the state before the branch.
fn await_outcome(m: &mut Machine, level: usize, outcome: Cell) -> Outcome {
    match m.with_store(Store::propagate)? {
        Fixpoint::Reached => {
            m.soft_cut(level);
            let ok = m.heap.atom("ok");
            Ok(m.unify(outcome, ok))
        }
        Fixpoint::Failed if m.level() == level + 1 => report_conflict(m),
        Fixpoint::Failed => Ok(false),
        Fixpoint::Paused => {
            m.look_soon();
            let goal = m.heap.term("$fd_outcome", &[Cell::size(level), outcome]);
            m.jump(goal)
        }
    }
}

fn report_conflict(m: &mut Machine) -> Outcome {
    let conflict = m.store.conflict();
    m.take_back();
    let term = m.store.conflict_term(&mut m.heap, &conflict);
    Ok(m.unify(m.arg(0), term))
}

fn resume_later(m: &mut Machine, task: Task, cursor: Cursor, refuted: Cell) -> Outcome {
    let goal = rest_of_labeling(m, task, cursor, refuted);
    m.jump(goal)
}

fn rest_of_labeling(m: &mut Machine, [options, vars]: Task, cursor: Cursor, refuted: Cell) -> Cell {
    let [serial, start, height] = [cursor.serial, cursor.start, cursor.height].map(Cell::size);
    m.heap.term("$fd_label", &[options, vars, serial, start, height, refuted])
}
