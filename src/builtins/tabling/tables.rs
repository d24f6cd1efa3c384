//! The tables of all the calls so far, and the order in which they are being filled.

use hashbrown::HashTable;

use super::answers::{Answers, hash};
use crate::machine::Extension;
use crate::term::{Cell, Record};

/// What the allocator and the index of calls spend on a table.
const OVERHEAD: usize = 64;

pub type TableId = u32;

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    /// It has yet to run in this round of its group.
    Unfilled,
    /// It has run in this round or is running, and lies at this depth among the open tables.
    Open(u32),
    Complete,
}

pub struct Table {
    call: Record,
    pub answers: Answers,
    pub status: Status,
    /// How many entries there were when a reader first reached the end in this round.
    pub drained_at: Option<u32>,
    /// The level of the oldest choice point that may go on reading it.
    pub reader: u32,
    pub is_incremental: bool,
    /// Whether it has been called while it was open.
    pub is_recursive: bool,
}

impl Table {
    fn bytes(&self) -> usize {
        size_of::<Table>() + OVERHEAD + self.call.bytes() + self.answers.bytes()
    }
}

/// A round of a table whose clauses are running.
#[derive(Clone, Copy)]
pub struct Round {
    pub table: TableId,
    /// The level of the choice point that ends it.
    pub level: usize,
    depth: u32,
    /// The depth of the oldest open table that it has read.
    oldest: u32,
    has_missed_answers: bool,
}

#[derive(Default)]
pub struct Tables {
    slots: Vec<Option<Table>>,
    vacant: Vec<TableId>,
    by_call: HashTable<TableId>,
    open: Vec<TableId>,
    /// Outermost first.
    pub rounds: Vec<Round>,
    /// Tables that no call finds any more, but that may still have readers.
    pub retired: Vec<TableId>,
    /// The latest change to incremental facts that the tables know of.
    pub known_change: u64,
    /// Whether the latest reading ended at a table that may yet grow.
    pub ran_dry: bool,
    /// Room for a record, kept to spare an allocation.
    pub scratch: Vec<Cell>,
    bytes: usize,
}

impl Extension for Tables {
    fn bytes(&self) -> usize {
        self.bytes
    }

    fn records(&self, visit: &mut dyn FnMut(&Record)) {
        for table in self.slots.iter().flatten() {
            visit(&table.call);
            visit(&Record::from_cells(table.answers.cells()));
        }
    }

    /// An interrupt or a limit ends a query without unwinding it, and leaves tables half filled.
    fn end_query(&mut self) {
        self.abandon(0);
        std::mem::take(&mut self.retired).into_iter().for_each(|id| self.free(id));
    }
}

impl Tables {
    pub fn get(&mut self, id: TableId) -> Option<&mut Table> {
        self.slots.get_mut(id as usize)?.as_mut()
    }

    fn table(&mut self, id: TableId) -> &mut Table {
        self.get(id).expect("a listed table is stored")
    }

    /// Changes the answers of a table, and keeps count of their memory.
    pub fn update(&mut self, id: TableId, change: impl FnOnce(&mut Answers)) {
        let answers = &mut self.table(id).answers;
        let before = answers.bytes();
        change(answers);
        self.bytes = answers.bytes() + self.bytes - before;
    }

    /// The table for the record of a call, made if there is none.
    pub fn for_call(&mut self, call: &[Cell], is_incremental: bool) -> TableId {
        let Tables { slots, by_call, .. } = self;
        if let Some(&id) = by_call.find(hash(call), |&id| call_of(slots, id) == call) {
            return id;
        }
        let table = Table {
            call: Record::from_cells(call),
            answers: Answers::default(),
            status: Status::Unfilled,
            drained_at: None,
            reader: 0,
            is_incremental,
            is_recursive: false,
        };
        self.bytes += table.bytes();
        let id = self.vacant.pop().unwrap_or_else(|| {
            slots.push(None);
            slots.len() as TableId - 1
        });
        slots[id as usize] = Some(table);
        by_call.insert_unique(hash(call), id, |&id| hash(call_of(slots, id)));
        id
    }

    /// Notes that the running clauses read an open table, and so belong to its group.
    pub fn depend_on(&mut self, depth: u32) {
        if let Some(round) = self.rounds.last_mut() {
            round.oldest = round.oldest.min(depth);
        }
    }

    pub fn begin_round(&mut self, table: TableId, level: usize) {
        let depth = self.open.len() as u32;
        self.open.push(table);
        self.rounds.push(Round { table, level, depth, oldest: depth, has_missed_answers: false });
        let table = self.table(table);
        (table.status, table.drained_at) = (Status::Open(depth), None);
    }

    /// Ends the innermost round, and returns whether its table has to run another.
    pub fn end_round(&mut self) -> bool {
        let Some(round) = self.rounds.pop() else {
            return false;
        };
        let table = self.table(round.table);
        let has_grown = table.drained_at.is_some_and(|seen| table.answers.count() > seen as usize);
        let has_missed_answers = round.has_missed_answers || has_grown;
        if let Some(outer) = self.rounds.last_mut().filter(|_| round.oldest < round.depth) {
            outer.oldest = outer.oldest.min(round.oldest);
            outer.has_missed_answers |= has_missed_answers;
            return false;
        }
        for member in self.open.split_off(round.depth as usize) {
            if has_missed_answers {
                self.table(member).status = Status::Unfilled;
            } else {
                self.table(member).status = Status::Complete;
                self.update(member, Answers::seal);
            }
        }
        has_missed_answers
    }

    /// Gives up the rounds beyond the first `kept`, with the tables that they have opened.
    pub fn abandon(&mut self, kept: usize) {
        if let Some(&Round { depth, .. }) = self.rounds.get(kept) {
            self.rounds.truncate(kept);
            for id in self.open.split_off(depth as usize) {
                let call = hash(call_of(&self.slots, id));
                if let Ok(listed) = self.by_call.find_entry(call, |&own| own == id) {
                    listed.remove();
                }
                self.retired.push(id);
            }
        }
    }

    pub fn has_open(&self, is_wanted: fn(&Table) -> bool) -> bool {
        self.open.iter().any(|&id| self.slots[id as usize].as_ref().is_some_and(is_wanted))
    }

    /// Keeps later calls from finding some tables, none of which may be open.
    pub fn retire(&mut self, is_wanted: fn(&Table) -> bool) {
        let is_going = |id: &mut TableId| self.slots[*id as usize].as_ref().is_some_and(is_wanted);
        self.retired.extend(self.by_call.extract_if(is_going));
    }

    pub fn free(&mut self, id: TableId) {
        self.bytes -= self.slots[id as usize].take().map_or(0, |table| table.bytes());
        self.vacant.push(id);
    }
}

fn call_of(slots: &[Option<Table>], id: TableId) -> &[Cell] {
    slots[id as usize].as_ref().map_or(&[], |table| table.call.cells())
}
