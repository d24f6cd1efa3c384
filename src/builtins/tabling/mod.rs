//! The builtins behind `library/std/tabling.pl`, which describes the method.

mod answers;
mod tables;

use answers::Role;
use tables::{Status, Table, TableId, Tables};

use crate::machine::{Builtin, Effect, Machine};
use crate::term::{Cell, Fault, Outcome, known};

#[rustfmt::skip]
pub const TABLE: &[Builtin] = &[
    Builtin::new("'$tabling_key'(+Head, +Values, -Key)", "Gathers the other variables.", key),
    Builtin::new("'$tabling_call'(+Head, +Kind, -Table, -IsRound)", "Each round, then no.", call)
        .does(Effect::Other),
    Builtin::new("'$tabling_add'(+Table, +Answer)", "Adds an answer if it is new.", add),
    Builtin::new("'$tabling_best'(+Table, +Key, -Answer)", "The answer for a key.", best),
    Builtin::new("'$tabling_replace'(+Table, +Key, +Answer)", "Sets that answer.", replace),
    Builtin::new("'$tabling_note'(+Table, +Term)", "Fails if recursion repeats Term.", note),
    Builtin::new("'$tabling_answer'(+Table, -Answer)", "Reads each answer.", answer),
    Builtin::new("'$tabling_ran_dry'", "The table last read may yet grow.", ran_dry),
    Builtin::new("'$tabling_abandon'(+Table)", "Gives up its round.", abandon),
    Builtin::new("'$tabling_abolish'", "Drops all tables, or fails if any is open.", abolish)
        .does(Effect::Other),
];

/// The room for a record that is kept between calls, in cells.
const SCRATCH: usize = 1024;

fn tables(m: &mut Machine) -> &mut Tables {
    m.extensions.get()
}

/// Far from the integers that other builtins leave in their choice points.
fn handle(id: TableId) -> Cell {
    Cell::int(Cell::MIN_INT + i64::from(id))
}

fn id_of(handle: Cell) -> TableId {
    handle.as_int().map_or(TableId::MAX, |number| number as TableId)
}

fn table(m: &mut Machine, handle: Cell) -> Outcome<&mut Table> {
    tables(m).get(id_of(handle)).ok_or_else(|| Fault::existence("table", handle))
}

/// Lends `work` the cells of a snapshot of `term`.
fn with_record<T>(m: &mut Machine, term: Cell, work: impl FnOnce(&mut Machine, &[Cell]) -> T) -> T {
    let mut cells = std::mem::take(&mut tables(m).scratch);
    m.snapshot_into(term, &mut cells);
    let outcome = work(m, &cells);
    cells.clear();
    cells.shrink_to(SCRATCH);
    tables(m).scratch = cells;
    outcome
}

/// Fails if any of the variables is constrained.
fn key(m: &mut Machine) -> Outcome {
    let [head, values, key] = m.args();
    let (mut variables, values) = (m.heap.variables(head), m.heap.list_items(values)?);
    if variables.iter().any(|&var| m.heap.is_constrained(var)) {
        return Ok(false);
    }
    variables.retain(|var| !values.contains(var));
    let gathered = match variables[..] {
        [only] => only,
        _ => m.heap.compound(known::CURLY, &variables),
    };
    Ok(m.unify(key, gathered))
}

fn call(m: &mut Machine) -> Outcome {
    let [head, kind, result, is_round] = m.args();
    forget_broken_rounds(m);
    let is_incremental = m.heap.atom_text(kind) == Some("incremental");
    if is_incremental {
        follow_changes(m);
    }
    let id = with_record(m, head, |m, call| tables(m).for_call(call, is_incremental));
    if !m.unify(result, handle(id)) {
        return Ok(false);
    }
    let table = table(m, handle(id))?;
    match table.status {
        Status::Unfilled => return begin_round(m, id, is_round),
        Status::Open(depth) => {
            table.is_recursive = true;
            tables(m).depend_on(depth);
        }
        Status::Complete => {}
    }
    Ok(m.unify(is_round, false.into()))
}

fn begin_round(m: &mut Machine, id: TableId, is_round: Cell) -> Outcome {
    let level = m.level();
    tables(m).begin_round(id, level);
    m.retry_as(end_round, &[handle(id), is_round]);
    Ok(m.unify(is_round, true.into()))
}

fn end_round(m: &mut Machine) -> Outcome {
    let [handle, is_round] = m.args();
    let position = round_of(m, handle)?;
    tables(m).abandon(position + 1);
    match tables(m).end_round() {
        true => begin_round(m, id_of(handle), is_round),
        false => Ok(m.unify(is_round, false.into())),
    }
}

fn round_of(m: &mut Machine, handle: Cell) -> Outcome<usize> {
    let position = tables(m).rounds.iter().rposition(|round| round.table == id_of(handle));
    position.ok_or_else(|| Fault::existence("table", handle))
}

fn abandon(m: &mut Machine) -> Outcome {
    if let Ok(position) = round_of(m, m.arg(0)) {
        tables(m).abandon(position);
        free_retired(m);
    }
    Ok(true)
}

/// A debugger can cut a round away, which then never ends.
fn forget_broken_rounds(m: &mut Machine) {
    while let Some(&round) = tables(m).rounds.last()
        && m.retry_argument(round.level) != Some(handle(round.table))
    {
        let kept = tables(m).rounds.len() - 1;
        tables(m).abandon(kept);
    }
}

/// A table that is being filled cannot be emptied, so a change may have to wait for a later call.
fn follow_changes(m: &mut Machine) {
    let change = m.program.incremental_change;
    let tables = tables(m);
    if tables.known_change != change && !tables.has_open(|table| table.is_incremental) {
        tables.known_change = change;
        tables.retire(|table| table.is_incremental);
        free_retired(m);
    }
}

fn abolish(m: &mut Machine) -> Outcome {
    forget_broken_rounds(m);
    if tables(m).has_open(|_| true) {
        return Ok(false);
    }
    tables(m).retire(|_| true);
    free_retired(m);
    Ok(true)
}

fn free_retired(m: &mut Machine) {
    for id in std::mem::take(&mut tables(m).retired) {
        match is_being_read(m, handle(id)) {
            true => tables(m).retired.push(id),
            false => tables(m).free(id),
        }
    }
}

fn is_being_read(m: &mut Machine, handle: Cell) -> bool {
    let reader = table(m, handle).map(|table| table.reader as usize);
    reader.is_ok_and(|level| m.retry_argument(level) == Some(handle))
}

/// Stores a term unless the table has a variant of it, and returns whether it did.
fn insert(m: &mut Machine, role: Role) -> Outcome {
    let [handle, term] = m.args();
    with_record(m, term, |m, cells| {
        let is_new = table(m, handle)?.answers.find(cells).is_none();
        if is_new {
            m.reserve_for_answer(size_of_val(cells))?;
            tables(m).update(id_of(handle), |answers| answers.push(cells, &[], role));
        }
        Ok(is_new)
    })
}

fn add(m: &mut Machine) -> Outcome {
    insert(m, Role::Answer)
}

fn note(m: &mut Machine) -> Outcome {
    Ok(!table(m, m.arg(0))?.is_recursive || insert(m, Role::Note)?)
}

fn best(m: &mut Machine) -> Outcome {
    let [handle, key, answer] = m.args();
    match with_record(m, key, |m, key| table(m, handle).map(|table| table.answers.find(key)))? {
        Some(index) => Ok(unify_answer(m, handle, index, answer)),
        None => Ok(false),
    }
}

fn replace(m: &mut Machine) -> Outcome {
    let [handle, key, answer] = m.args();
    let answer = m.heap.record(answer);
    m.reserve_for_answer(answer.bytes())?;
    table(m, handle)?;
    with_record(m, key, |m, key| {
        tables(m).update(id_of(handle), |answers| answers.replace(key, answer.cells()));
    });
    Ok(true)
}

fn answer(m: &mut Machine) -> Outcome {
    let [handle, answer] = m.args();
    if !is_being_read(m, handle) {
        table(m, handle)?.reader = m.level() as u32;
    }
    tables(m).ran_dry = false;
    read_from(m, [handle, answer, Cell::int(0)])
}

fn ran_dry(m: &mut Machine) -> Outcome {
    Ok(tables(m).ran_dry)
}

/// Answers that arrive during the reading are read too, which saves most rounds.
fn read_from(m: &mut Machine, [handle, answer, start]: [Cell; 3]) -> Outcome {
    let table = table(m, handle)?;
    let (count, may_grow) = (table.answers.count(), table.status != Status::Complete);
    let Some(index) = table.answers.next_from(start.address()) else {
        table.drained_at.get_or_insert(count as u32);
        tables(m).ran_dry = may_grow;
        return Ok(false);
    };
    if may_grow || index + 1 < count {
        m.retry_as(|m| read_from(m, m.args()), &[handle, answer, Cell::size(index + 1)]);
    }
    Ok(unify_answer(m, handle, index, answer))
}

fn unify_answer(m: &mut Machine, handle: Cell, index: usize, target: Cell) -> bool {
    let Some(table) = m.extensions.get::<Tables>().get(id_of(handle)) else {
        return false;
    };
    let root = m.heap.load_cells(table.answers.answer(index));
    let answer = m.restore_constraints(m.heap.deref(m.heap.get(root)));
    m.unify(target, answer)
}
