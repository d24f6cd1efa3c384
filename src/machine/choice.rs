//! Choice points: making them, going back to them, and cutting them away.

use super::scan::Visit;
use super::{Function, Machine, Stack, Stop};
use crate::compile::{Address, PredicateId};
use crate::fd::Store;
use crate::program::Code;
use crate::term::{Cell, Heap, Undo, push_quickly, seldom};

/// What to do on backtracking to a choice point.
#[derive(Clone, Copy)]
pub(super) enum Alternative {
    /// Go on at an instruction, which updates or drops the choice point.
    Code(Address),
    Builtin {
        function: Function,
        callee: PredicateId,
    },
    /// Go on with the predicate's newest `Reader`.
    Scan(PredicateId, Visit),
    /// Marks a `catch/3`. Remembers how many `findall/3` calls were under way.
    Catch {
        bags: usize,
    },
    /// Marks a `setup_call_cleanup/3`, whose cleanup goal is the second saved register.
    Cleanup {
        bags: usize,
    },
    /// Marks a call whose failure, or exception, is to be reported.
    Box {
        bags: usize,
    },
    /// A soft cut has taken this alternative away.
    Nothing,
    /// The query has no more answers.
    Query,
}

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub alternative: Alternative,
    pub frame: u32,
    pub continuation: Address,
    pub heap_top: u32,
    pub trail_top: u32,
    /// The saved registers lie just below this.
    pub stack_top: u32,
    pub saved: u32,
}

impl Choice {
    pub fn saved_registers(&self) -> std::ops::Range<usize> {
        (self.stack_top - self.saved) as usize..self.stack_top as usize
    }
}

impl Machine {
    /// How many choice points there are. Cutting to this level removes those made since.
    pub fn level(&self) -> usize {
        self.choices.len()
    }

    #[inline(always)]
    pub(super) fn push_choice(&mut self, alternative: Alternative, saved: usize) {
        self.push_choice_for(alternative, saved, self.continuation);
    }

    #[inline(always)]
    pub(super) fn push_choice_for(
        &mut self,
        alternative: Alternative,
        saved: usize,
        continuation: Address,
    ) {
        self.stack.save_registers(saved);
        self.heap.boundary = self.heap.top();
        self.heap.trail.renew_stamp();
        let choice = Choice {
            alternative,
            frame: self.stack.frame as u32,
            continuation,
            heap_top: self.heap.top() as u32,
            trail_top: self.heap.trail.entries.len() as u32,
            stack_top: self.stack.protected as u32,
            saved: saved as u32,
        };
        push_quickly(&mut self.choices, choice);
    }

    pub(super) fn saved(&self, level: usize, register: usize) -> Cell {
        self.stack.at(self.choices[level].saved_registers().start + register)
    }

    #[inline(always)]
    pub(super) fn pop_choice(&mut self) {
        self.choices.truncate(self.choices.len() - 1);
        self.note_newest_choice();
    }

    /// Starts a clause under the newest choice point, which has more to try at `alternative`.
    #[inline(always)]
    pub(super) fn retry_at(&mut self, alternative: Address) {
        self.cut_barrier = self.choices.len() - 1;
        self.choices[self.cut_barrier].alternative = Alternative::Code(alternative);
    }

    /// Starts the last clause that the newest choice point has to offer.
    #[inline(always)]
    pub(super) fn take_last_alternative(&mut self) {
        self.pop_choice();
        self.cut_barrier = self.choices.len();
    }

    #[inline(always)]
    pub(super) fn note_newest_choice(&mut self) {
        let [.., Choice { heap_top, stack_top, .. }] = self.choices[..] else {
            seldom();
            (self.heap.boundary, self.stack.protected) = (self.heap_floor, Stack::FIRST_FRAME);
            return;
        };
        self.heap.boundary = self.heap_floor.max(heap_top as usize);
        self.stack.protected = stack_top as usize;
    }

    /// Removes the choice points from `level` up, and schedules their cleanup goals.
    #[inline(always)]
    pub fn cut(&mut self, level: usize) {
        if level < self.choices.len() {
            if level < self.cleanup_ceiling {
                self.schedule_cleanups(level);
            }
            self.choices.truncate(level);
            self.note_newest_choice();
        }
    }

    #[cold]
    fn schedule_cleanups(&mut self, level: usize) {
        for level in (level..self.cleanup_ceiling.min(self.choices.len())).rev() {
            if let Alternative::Cleanup { .. } = self.choices[level].alternative {
                let goal = self.heap.term("$cleanup", &[self.saved(level, 1)]);
                self.schedule(goal);
            }
        }
        self.cleanup_ceiling = level;
    }

    pub fn soft_cut(&mut self, level: usize) {
        if level + 1 == self.choices.len() {
            self.pop_choice();
        } else if let Some(choice) = self.choices.get_mut(level) {
            choice.alternative = Alternative::Nothing;
        }
    }

    /// Keeps everything that is now on the heap from being dropped by backtracking.
    pub fn freeze_heap(&mut self) {
        self.heap_floor = self.heap.top();
        self.heap.boundary = self.heap_floor;
    }

    /// Returns to the state of the newest choice point, which stays.
    #[inline(always)]
    pub(super) fn restore(&mut self) -> Alternative {
        let choice = &self.choices[self.choices.len() - 1];
        if self.heap.trail.entries.len() > choice.trail_top as usize {
            undo(&mut self.heap, &mut self.store, choice.trail_top as usize);
        }
        self.heap.trail.renew_stamp();
        self.heap.woken.clear();
        self.heap.truncate(self.heap_floor.max(choice.heap_top as usize));
        self.stack.restore_registers(choice.saved as usize, choice.stack_top as usize);
        self.stack.frame = choice.frame as usize;
        self.continuation = choice.continuation;
        choice.alternative
    }

    /// Fails, and returns where to go on.
    #[inline(always)]
    pub(super) fn backtrack(&mut self) -> Address {
        match self.restore() {
            Alternative::Code(address) => address,
            _ => self.take_alternative(),
        }
    }

    #[inline(never)]
    fn take_alternative(&mut self) -> Address {
        let alternative = self.choices[self.choices.len() - 1].alternative;
        if !matches!(alternative, Alternative::Query | Alternative::Scan(..)) {
            self.pop_choice();
        }
        match alternative {
            Alternative::Builtin { function, callee } => match self.count_retry() {
                Ok(()) => self.run_builtin(function, callee),
                Err(fault) => self.raise(fault),
            },
            Alternative::Scan(predicate, visit) => self.resume_scan(predicate, visit),
            Alternative::Cleanup { .. } => {
                let failed = self.heap.atom("failed");
                self.return_again(failed)
            }
            Alternative::Box { bags } => {
                self.bags.truncate(bags);
                self.end_box(|ends| ends.fail)
            }
            Alternative::Query => self.halt_with(Stop::Failure),
            Alternative::Code(_) | Alternative::Catch { .. } | Alternative::Nothing => Code::FAIL,
        }
    }

    pub(super) fn halt_with(&mut self, stop: Stop) -> Address {
        self.stop = Some(stop);
        Code::STOP
    }
}

/// Takes back the changes on the trail from `position` up.
#[inline(always)]
fn undo(heap: &mut Heap, store: &mut Store, position: usize) {
    let (cells, trail) = heap.cells_and_trail();
    let mut newer = &trail.entries[position..];
    while let [earlier @ .., Undo::Cell { address, old }] = newer {
        cells[*address as usize] = *old;
        newer = earlier;
    }
    if !newer.is_empty() {
        undo_with_store(cells, store, newer);
    }
    trail.entries.truncate(position);
}

/// It is apart, as a call in the loop would slow down the programs that have no constraints.
#[inline(never)]
fn undo_with_store(cells: &mut [Cell], store: &mut Store, entries: &[Undo]) {
    for undo in entries.iter().rev() {
        match *undo {
            Undo::Cell { address, old } => cells[address as usize] = old,
            Undo::Store { kind, slot, old } => store.undo(kind, slot, old),
        }
    }
}
