//! Sets of terms up to the names of their variables, which survive backtracking.
//! `distinct/2` and `findnsols/4` keep their answers in them.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::args;
use crate::machine::{Builtin, Extension, Machine};
use crate::term::{Cell, Fault, Outcome, Record};

pub const TABLE: &[Builtin] = &[
    Builtin::new("'$table_new'(-Table)", "Makes an empty table.", new),
    Builtin::new("'$table_add'(+Table, +Term, -Index, -IsNew)", "Finds or adds a term.", add),
    Builtin::new("'$table_size'(+Table, -Size)", "Counts the terms.", size),
    Builtin::new("'$table_get'(+Table, +Index, -Copy)", "Reads a term, from index 0.", get),
    Builtin::new("'$table_drop'(+Table)", "Frees a table.", drop),
];

/// What a table and the allocator spend on a term beside its record, and on the table itself.
const ENTRY_BYTES: usize = 80;
const TABLE_BYTES: usize = 128;

type Table = IndexSet<Record, FxBuildHasher>;

#[derive(Default)]
struct Tables {
    by_handle: FxHashMap<Cell, Table>,
    made: usize,
    bytes: usize,
}

impl Extension for Tables {
    fn bytes(&self) -> usize {
        self.bytes + TABLE_BYTES * self.by_handle.len()
    }

    fn records(&self, visit: &mut dyn FnMut(&Record)) {
        self.by_handle.values().flatten().for_each(visit);
    }
}

impl Tables {
    fn table(&mut self, handle: Cell) -> Outcome<&mut Table> {
        self.by_handle.get_mut(&handle).ok_or_else(|| Fault::existence("table", handle))
    }

    fn free(&mut self, handle: Cell) {
        let terms = self.by_handle.remove(&handle).unwrap_or_default();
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
    let (position, was_added) = tables.table(handle)?.insert_full(record);
    tables.bytes += if was_added { bytes } else { 0 };
    Ok(m.unify(index, Cell::size(position)) && m.unify(is_new, was_added.into()))
}

fn size(m: &mut Machine) -> Outcome {
    let [handle, size] = m.args();
    let count = m.extensions.get::<Tables>().table(handle)?.len();
    Ok(m.unify(size, Cell::size(count)))
}

fn get(m: &mut Machine) -> Outcome {
    let [handle, index, copy] = m.args();
    let index = args::size(&m.heap, index)?;
    let Some(record) = m.extensions.get::<Tables>().table(handle)?.get_index(index) else {
        return Ok(false);
    };
    let term = m.heap.load(record);
    let term = m.restore_constraints(term);
    Ok(m.unify(copy, term))
}

fn drop(m: &mut Machine) -> Outcome {
    let [handle] = m.args();
    m.extensions.get::<Tables>().free(handle);
    Ok(true)
}
