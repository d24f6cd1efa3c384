//! The garbage collector: for the heap, for erased code and for atoms.
//!
//! The heap is marked and then slid down, which keeps cells in the order of their age, as
//! backtracking needs. It runs only at a call or a return, where all that is live is known.

use std::time::Duration;

use super::choice::Alternative;
use super::{Machine, Stack};
use crate::compile::Address;
use crate::term::{ATTRIBUTED_SIZE, Cell, Heap, Tag, Undo, atoms_in};

/// The heap may always grow by this many cells between collections.
const LEAST_GROWTH: usize = 1 << 18;

/// So many blocks of code, or bytes of atoms, may always be made between sweeps.
const LEAST_RETIRED_BLOCKS: usize = 512;
const LEAST_ATOM_BYTES: usize = 1 << 21;

pub(super) struct Collector {
    /// Collect when the heap and the trail together pass this many entries.
    threshold: usize,
    retired_threshold: usize,
    atom_threshold: usize,
    collections: u64,
    time: Duration,
}

impl Default for Collector {
    fn default() -> Collector {
        Collector {
            threshold: LEAST_GROWTH,
            retired_threshold: LEAST_RETIRED_BLOCKS,
            atom_threshold: LEAST_ATOM_BYTES,
            collections: 0,
            time: Duration::ZERO,
        }
    }
}

struct Bits(Vec<u64>);

impl Bits {
    fn new(length: usize) -> Bits {
        Bits(vec![0; length / 64 + 1])
    }

    #[inline]
    fn contains(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    /// Returns whether the bit was clear.
    #[inline]
    fn insert(&mut self, index: usize) -> bool {
        let was_clear = !self.contains(index);
        self.0[index / 64] |= 1 << (index % 64);
        was_clear
    }

    #[inline]
    fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (position, &word) in self.0.iter().enumerate() {
            let mut rest = word;
            while rest != 0 {
                visit(position * 64 + rest.trailing_zeros() as usize);
                rest &= rest - 1;
            }
        }
    }
}

/// The live cells of the heap, and from their count, where each one moves to.
struct Marks {
    live: Bits,
    /// How many live cells come before each word of `live`.
    before: Vec<u32>,
    pending: Vec<Cell>,
}

impl Marks {
    fn mark(&mut self, heap: &Heap, root: Cell) {
        let mut next = Some(root).filter(|root| root.is_pointer());
        while let Some(cell) = next {
            let start = cell.address();
            let parts = match cell.tag() {
                Tag::Var => start..start + 1,
                Tag::Attributed => start..start + ATTRIBUTED_SIZE,
                Tag::List => start..start + 2,
                Tag::Struct if self.live.insert(start) => heap.arg_addresses(cell),
                Tag::Boxed if !self.live.contains(start) => {
                    for address in start..=start + heap.get(start).raw_words() {
                        self.live.insert(address);
                    }
                    0..0
                }
                _ => 0..0,
            };
            // The last part is taken last, which keeps the work list short on long lists.
            for address in parts.rev() {
                let part = heap.get(address);
                if self.live.insert(address) && part.is_pointer() {
                    self.pending.push(part);
                }
            }
            next = self.pending.pop();
        }
    }

    fn count(&mut self) {
        let mut total = 0;
        for word in &self.live.0 {
            self.before.push(total);
            total += word.count_ones();
        }
    }

    #[inline]
    fn new_address(&self, address: usize) -> usize {
        let earlier = self.live.0[address / 64] & ((1 << (address % 64)) - 1);
        (self.before[address / 64] + earlier.count_ones()) as usize
    }

    #[inline]
    fn moved(&self, cell: Cell) -> Cell {
        if cell.is_pointer() {
            Cell::pointer(cell.tag(), self.new_address(cell.address()))
        } else {
            cell
        }
    }

    fn slide(&self, heap: &mut Heap) {
        let (mut top, mut raw_words) = (0, 0);
        self.live.for_each(|address| {
            let cell = heap.get(address);
            if raw_words > 0 {
                raw_words -= 1;
                heap.set(top, cell);
            } else {
                raw_words = cell.raw_words();
                heap.set(top, self.moved(cell));
            }
            top += 1;
        });
        heap.truncate(top);
    }
}

impl Machine {
    /// How often the heap has been collected, and for how long in all.
    pub fn collections(&self) -> (u64, Duration) {
        (self.collector.collections, self.collector.time)
    }

    /// Called after a step that may have built much, to bring a collection forward.
    #[inline(always)]
    pub(super) fn note_growth(&mut self) {
        if self.heap.top() > self.collector.threshold {
            self.look_soon();
        }
    }

    /// Makes the next call collect.
    pub fn request_collection(&mut self) {
        self.collector.threshold = 0;
        self.look_soon();
    }

    /// Collects what is due, with `arity` registers live. Returns whether the heap was.
    pub(super) fn collect_if_due(&mut self, arity: usize, is_forced: bool) -> bool {
        let atoms_are_due = self.heap.atoms.bytes() > self.collector.atom_threshold;
        let everything = is_forced || atoms_are_due;
        if everything || self.program.code.retired_blocks() > self.collector.retired_threshold {
            self.sweep_code();
        }
        let size = self.heap.top() + self.heap.trail.entries.len();
        if !(everything || self.limits.gc_stress || size > self.collector.threshold) {
            return false;
        }
        let started = self.streams.host().elapsed();
        let slots = self.live_slots(arity);
        self.collect_heap(&slots);
        if everything {
            self.sweep_atoms(&slots);
        }
        self.plan_collection();
        self.collector.collections += 1;
        self.collector.time += self.streams.host().elapsed() - started;
        true
    }

    /// Lets the heap grow in proportion to the work of collecting it, as far as memory allows.
    pub(super) fn plan_collection(&mut self) {
        let room = self.limits.memory().saturating_sub(self.memory_used()) / size_of::<Cell>();
        let work = self.stack_bytes() / size_of::<Cell>();
        let growth = (2 * work).max(LEAST_GROWTH).min(room / 2).max(work / 16);
        self.collector.threshold = self.heap.top() + self.heap.trail.entries.len() + growth;
    }

    /// Between queries, frees what they left behind and returns memory to the system.
    pub(super) fn shrink(&mut self) {
        self.collector.threshold = self.collector.threshold.min(3 * self.heap.top() + LEAST_GROWTH);
        self.collect_if_due(0, false);
        self.heap.release(2 * LEAST_GROWTH);
        self.stack.release(LEAST_GROWTH);
        self.heap.trail.entries.shrink_to(LEAST_GROWTH);
        self.choices.shrink_to(LEAST_GROWTH);
    }

    /// Calls `visit` with each frame that can still be returned to, and its return address.
    /// A frame may come up several times, with a different address each time.
    fn each_frame(&self, mut visit: impl FnMut(usize, Address)) {
        let mut seen = Bits::new(self.stack.top());
        let of_choices =
            self.choices.iter().map(|choice| (choice.frame as usize, choice.continuation));
        for (frame, continuation) in of_choices.chain([(self.stack.frame, self.continuation)]) {
            for (frame, continuation) in self.stack.chain(frame, continuation) {
                visit(frame, continuation);
                if !seen.insert(frame) {
                    break;
                }
            }
        }
    }

    /// The cells of the stack that hold live terms.
    fn live_slots(&self, arity: usize) -> Bits {
        let mut slots = Bits::new(self.stack.top());
        let saved = self.choices.iter().flat_map(|choice| choice.saved_registers());
        for index in (0..arity).chain(saved) {
            slots.insert(index);
        }
        self.each_frame(|frame, continuation| {
            let live = &self.program.code.live_at(continuation).slots;
            for &slot in live.iter().filter(|slot| !slot.is_register()) {
                slots.insert(Stack::index(frame, slot));
            }
        });
        slots
    }

    /// Every cell outside the heap that refers into it, but for the trail.
    fn each_root(&mut self, slots: &Bits, mut visit: impl FnMut(&Heap, &mut Cell)) {
        self.each_program_root(slots, &mut visit);
        for root in self.store.roots() {
            visit(&self.heap, root);
        }
    }

    fn each_program_root(&mut self, slots: &Bits, mut visit: impl FnMut(&Heap, &mut Cell)) {
        slots.for_each(|index| visit(&self.heap, self.stack.at_mut(index)));
        for root in self.globals.values_mut().chain([&mut self.boxes.current]) {
            visit(&self.heap, root);
        }
    }

    /// Frees the constraints that the marked terms do not lead to, and marks the rest.
    fn sweep_store(&mut self, marks: &mut Marks) {
        for anchor in self.store.anchors(&self.heap) {
            marks.mark(&self.heap, anchor);
        }
        let is_reachable = |address| marks.live.contains(address);
        self.store.sweep(&self.heap, is_reachable);
        for root in self.store.roots() {
            marks.mark(&self.heap, *root);
        }
    }

    fn collect_heap(&mut self, slots: &Bits) {
        let live = Bits::new(self.heap.top());
        let mut marks = Marks { live, before: Vec::new(), pending: Vec::new() };
        self.each_program_root(slots, |heap, root| marks.mark(heap, *root));
        self.drop_trail_entries(|address, boundary| address >= boundary);
        for undo in &self.heap.trail.entries {
            // A value that `setarg/3` replaced comes back on backtracking.
            if let Undo::Cell { address, old } = *undo
                && !(old.is_var() && old.address() == address as usize)
            {
                marks.mark(&self.heap, old);
            }
        }
        self.sweep_store(&mut marks);
        self.drop_trail_entries(|address, _| !marks.live.contains(address));
        marks.count();

        self.each_root(slots, |_, root| *root = marks.moved(*root));
        for undo in &mut self.heap.trail.entries {
            if let Undo::Cell { address, old } = undo {
                *address = marks.new_address(*address as usize) as u32;
                *old = marks.moved(*old);
            }
        }
        for choice in &mut self.choices {
            choice.heap_top = marks.new_address(choice.heap_top as usize) as u32;
        }
        self.heap_floor = marks.new_address(self.heap_floor);
        marks.slide(&mut self.heap);
        self.note_newest_choice();
    }

    /// Removes trail entries, judged by their address and by the heap that would outlast them.
    fn drop_trail_entries(&mut self, is_useless: impl Fn(usize, usize) -> bool) {
        let entries = &mut self.heap.trail.entries;
        let mut choices = self.choices.iter_mut().peekable();
        let (mut kept, mut boundary) = (0, self.heap_floor);
        for position in 0..=entries.len() {
            while let Some(choice) = choices.next_if(|choice| choice.trail_top as usize == position)
            {
                choice.trail_top = kept as u32;
                boundary = self.heap_floor.max(choice.heap_top as usize);
            }
            match entries.get(position) {
                Some(Undo::Cell { address, .. }) if is_useless(*address as usize, boundary) => {}
                Some(&Undo::Store { kind, slot, .. }) if self.store.is_swept(kind, slot) => {}
                Some(&undo) => {
                    entries[kept] = undo;
                    kept += 1;
                }
                None => entries.truncate(kept),
            }
        }
    }

    fn sweep_code(&mut self) {
        let mut in_use = rustc_hash::FxHashSet::default();
        self.each_frame(|_, continuation| _ = in_use.insert(continuation - 1));
        in_use.extend(self.choices.iter().filter_map(|choice| match choice.alternative {
            Alternative::Code(address) => Some(address),
            _ => None,
        }));
        let mut in_use: Vec<Address> = in_use.into_iter().collect();
        in_use.sort_unstable();
        self.program.code.sweep(&in_use);
        let work = self.program.code.retired_blocks() * 2 + self.stack.top() / 64;
        self.collector.retired_threshold = LEAST_RETIRED_BLOCKS + work;
    }

    /// Frees unused atoms. The heap has just been collected, so all of it is live.
    fn sweep_atoms(&mut self, slots: &Bits) {
        // Erased code that is still running may hold the last mention of an atom.
        if self.program.code.retired_blocks() == 0 {
            let mut used = vec![false; self.heap.atoms.capacity()];
            self.each_root(slots, |_, root| mark_atoms(&[*root], &mut used));
            for undo in &self.heap.trail.entries {
                if let Undo::Cell { old, .. } = undo {
                    mark_atoms(&[*old], &mut used);
                }
            }
            let alarms = self.limits.alarms.iter().map(|alarm| &alarm.ball);
            let records = self.program.records().chain(alarms).map(|record| record.cells());
            for cells in records.chain(self.bags.contents()).chain([self.heap.cells()]) {
                mark_atoms(cells, &mut used);
            }
            for state in self.extensions.iter() {
                state.records(&mut |record| mark_atoms(record.cells(), &mut used));
            }
            self.heap.atoms.sweep(&used);
        }
        let atoms = self.heap.atoms.bytes();
        self.collector.atom_threshold = atoms + LEAST_ATOM_BYTES.max(self.memory_used() / 2);
    }
}

fn mark_atoms(cells: &[Cell], used: &mut [bool]) {
    atoms_in(cells).for_each(|atom| used[atom.index()] = true);
}
