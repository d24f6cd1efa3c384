//! Sets of terms up to the names of their variables, which survive backtracking.
//! `library/std/tabling.pl` keeps its calls and answers in them.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::args;
use crate::machine::{Builtin, Extension, Machine};
use crate::term::{Cell, Fault, Outcome, Record};

pub const TABLE: &[Builtin] = &[
    Builtin::new("'$table_new'(-Table)", "Makes an empty table.", new),
    Builtin::new("'$table_add'(+Table, +Term, -Index, -IsNew)", "Finds or adds a term.", add),
    Builtin::new("'$table_size'(+Table, -Size)", "Counts the terms.", size),
    Builtin::new("'$table_get'(+Table, +Index, -Copy)", "Reads a term, from index 0.", get),
    Builtin::new("'$table_member'(+Table, -Copy)", "Reads each term that is not hidden.", member),
    Builtin::new("'$table_hide'(+Table, +Index)", "Keeps a term from being read.", hide),
    Builtin::new("'$table_drop'(+Table)", "Frees a table, once nothing reads it.", drop),
    Builtin::new("'$incremental_change'(-When)", "Dates the latest change.", incremental_change),
];

/// What a table and the allocator spend on a term beside its record, and on the table itself.
const ENTRY_BYTES: usize = 80;
const TABLE_BYTES: usize = 128;

#[derive(Default)]
struct Table {
    terms: IndexSet<Record, FxBuildHasher>,
    hidden: FxHashSet<usize>,
    /// The level of the oldest choice point that may go on reading it.
    reader: usize,
}

#[derive(Default)]
struct Tables {
    by_handle: FxHashMap<Cell, Table>,
    /// Tables that are to be freed, but that were still being read.
    dropped: Vec<Cell>,
    made: usize,
    bytes: usize,
}

impl Extension for Tables {
    fn bytes(&self) -> usize {
        self.bytes + TABLE_BYTES * self.by_handle.len()
    }

    fn records(&self, visit: &mut dyn FnMut(&Record)) {
        self.by_handle.values().flat_map(|table| &table.terms).for_each(visit);
    }

    fn end_query(&mut self) {
        std::mem::take(&mut self.dropped).into_iter().for_each(|handle| self.free(handle));
    }
}

impl Tables {
    fn table(&mut self, handle: Cell) -> Outcome<&mut Table> {
        self.by_handle.get_mut(&handle).ok_or_else(|| Fault::existence("table", handle))
    }

    fn free(&mut self, handle: Cell) {
        let terms = self.by_handle.remove(&handle).unwrap_or_default().terms;
        self.bytes -= terms.iter().map(|record| record.bytes() + ENTRY_BYTES).sum::<usize>();
    }
}

fn new(m: &mut Machine) -> Outcome {
    let tables = m.extensions.get::<Tables>();
    tables.made += 1;
    let handle = Cell::size(tables.made);
    tables.by_handle.insert(handle, Table::default());
    Ok(m.unify(m.arg(0), handle))
}

fn add(m: &mut Machine) -> Outcome {
    let [handle, term, index, is_new] = m.args();
    let record = m.snapshot(term);
    let bytes = record.bytes() + ENTRY_BYTES;
    m.reserve_for_answer(bytes)?;
    let tables = m.extensions.get::<Tables>();
    let (position, was_added) = tables.table(handle)?.terms.insert_full(record);
    tables.bytes += if was_added { bytes } else { 0 };
    Ok(m.unify(index, Cell::size(position)) && m.unify(is_new, was_added.into()))
}

fn size(m: &mut Machine) -> Outcome {
    let [handle, size] = m.args();
    let count = m.extensions.get::<Tables>().table(handle)?.terms.len();
    Ok(m.unify(size, Cell::size(count)))
}

/// Fails for a term that is hidden.
fn get(m: &mut Machine) -> Outcome {
    let [handle, index, copy] = m.args();
    read(m, handle, args::size(&m.heap, index)?, copy)
}

fn read(m: &mut Machine, handle: Cell, index: usize, copy: Cell) -> Outcome {
    let table = m.extensions.get::<Tables>().table(handle)?;
    let Some(record) = table.terms.get_index(index).filter(|_| !table.hidden.contains(&index))
    else {
        return Ok(false);
    };
    let term = m.heap.load(record);
    let term = m.restore_constraints(term);
    Ok(m.unify(copy, term))
}

fn member(m: &mut Machine) -> Outcome {
    let [handle, copy] = m.args();
    if !is_being_read(m, handle) {
        m.extensions.get::<Tables>().table(handle)?.reader = m.level();
    }
    member_from(m, [handle, copy, Cell::int(0)])
}

fn member_from(m: &mut Machine, [handle, copy, index]: [Cell; 3]) -> Outcome {
    let index = index.address();
    if index + 1 < m.extensions.get::<Tables>().table(handle)?.terms.len() {
        m.retry_as(|m| member_from(m, m.args()), &[handle, copy, Cell::size(index + 1)]);
    }
    read(m, handle, index, copy)
}

fn is_being_read(m: &mut Machine, handle: Cell) -> bool {
    let reader = m.extensions.get::<Tables>().table(handle).map(|table| table.reader);
    reader.is_ok_and(|level| m.retry_argument(level) == Some(handle))
}

fn hide(m: &mut Machine) -> Outcome {
    let [handle, index] = m.args();
    let index = args::size(&m.heap, index)?;
    m.extensions.get::<Tables>().table(handle)?.hidden.insert(index);
    Ok(true)
}

fn drop(m: &mut Machine) -> Outcome {
    let earlier = std::mem::take(&mut m.extensions.get::<Tables>().dropped);
    for handle in earlier.into_iter().chain([m.arg(0)]) {
        match is_being_read(m, handle) {
            true => m.extensions.get::<Tables>().dropped.push(handle),
            false => m.extensions.get::<Tables>().free(handle),
        }
    }
    Ok(true)
}

fn incremental_change(m: &mut Machine) -> Outcome {
    Ok(m.unify(m.arg(0), Cell::int(m.program.incremental_change as i64)))
}
