//! One array for the registers, the frames, and the arguments that choice points save.

use crate::compile::{Address, REGISTERS, Slot};
use crate::term::{Cell, keep_branch};

const GROWTH: usize = 4096;

/// Saving or restoring copies this many registers at a time, which is quicker than counting them.
/// The extra ones are dead, and so is the room above the top that they go to.
const SHORT_COPY: usize = 4;

pub struct Stack {
    cells: Vec<Cell>,
    /// The end of the current frame. Its links and then its slots lie below.
    pub frame: usize,
    /// What lies below this is kept for the newest choice point.
    pub protected: usize,
}

impl Default for Stack {
    fn default() -> Stack {
        Stack {
            cells: vec![Cell::NIL; Stack::FIRST_FRAME + SHORT_COPY],
            frame: Stack::FIRST_FRAME,
            protected: Stack::FIRST_FRAME,
        }
    }
}

impl Stack {
    /// The empty frame in which every chain of frames ends.
    pub const FIRST_FRAME: usize = REGISTERS;

    #[inline(always)]
    pub fn at(&self, index: usize) -> Cell {
        debug_assert!(index < self.cells.len());
        // SAFETY: the compiler names only the registers and the slots of the clause's own frame,
        // and `extend` has made room for every frame and every saved register, plus `SHORT_COPY`.
        unsafe { *self.cells.get_unchecked(index) }
    }

    #[inline(always)]
    pub fn at_mut(&mut self, index: usize) -> &mut Cell {
        cell_in(&mut self.cells, index)
    }

    #[inline(always)]
    pub fn index(frame: usize, slot: Slot) -> usize {
        (if slot.is_register() { 0 } else { frame }).wrapping_add_signed(slot.0 as isize)
    }

    #[inline(always)]
    pub fn get(&self, slot: Slot) -> Cell {
        self.at(Stack::index(self.frame, slot))
    }

    #[inline(always)]
    pub fn set(&mut self, slot: Slot, cell: Cell) {
        *self.at_mut(Stack::index(self.frame, slot)) = cell;
    }

    /// Whether a slot of the current frame, or a register, lies in the array.
    pub fn has(&self, slot: Slot) -> bool {
        Stack::index(self.frame, slot) < self.cells.len()
    }

    /// Where the registers and the current frame are, until the stack next changes.
    #[inline(always)]
    pub fn pointers(&mut self) -> (*mut Cell, *mut Cell) {
        let registers = self.cells.as_mut_ptr();
        (registers, registers.wrapping_add(self.frame))
    }

    #[inline(always)]
    pub fn set_register(&mut self, index: usize, cell: Cell) {
        *self.at_mut(index) = cell;
    }

    pub fn registers(&self, count: usize) -> &[Cell] {
        &self.cells[..count]
    }

    pub fn registers_mut(&mut self, count: usize) -> &mut [Cell] {
        &mut self.cells[..count]
    }

    #[inline(always)]
    pub fn top(&self) -> usize {
        self.frame.max(self.protected)
    }

    /// Makes room for `count` cells above the top, and returns where they end.
    #[inline(always)]
    fn extend(&mut self, count: usize) -> usize {
        let end = self.top() + count;
        if end + SHORT_COPY > self.cells.len() {
            self.grow(end);
        }
        end
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, end: usize) {
        self.cells.resize(end + GROWTH, Cell::NIL);
    }

    /// Returns to the system what lies more than `spare` cells above the top.
    pub fn release(&mut self, spare: usize) {
        if self.cells.len() > self.top() + spare {
            self.cells.truncate(self.top() + spare);
            self.cells.shrink_to_fit();
        }
    }

    #[inline(always)]
    pub fn push_frame(&mut self, slots: usize, continuation: Address) {
        let end = self.extend(slots + Slot::FRAME_LINKS);
        let cells = &mut self.cells[..];
        *cell_in(cells, end - 1) = Cell::from_bits(self.frame as u64);
        *cell_in(cells, end - 2) = Cell::from_bits(continuation.into());
        self.frame = end;
    }

    /// Leaves the current frame, and returns its return address.
    #[inline(always)]
    pub fn pop_frame(&mut self) -> Address {
        let continuation;
        (self.frame, continuation) = self.links(self.frame);
        continuation
    }

    #[inline(always)]
    fn links(&self, frame: usize) -> (usize, Address) {
        (self.at(frame - 1).bits() as usize, self.at(frame - 2).bits() as Address)
    }

    /// A frame and its callers, each with the address at which it goes on.
    pub fn chain(
        &self,
        frame: usize,
        continuation: Address,
    ) -> impl Iterator<Item = (usize, Address)> {
        std::iter::successors(Some((frame, continuation)), |&(frame, _)| {
            (frame != Stack::FIRST_FRAME).then(|| self.links(frame))
        })
    }

    /// Copies the first registers above the top, and protects them.
    #[inline(always)]
    pub fn save_registers(&mut self, count: usize) {
        let end = self.extend(count);
        if count > 0 {
            self.copy(0, end - count, count);
        }
        self.protected = end;
    }

    /// Fetches the registers that were saved just below `end`.
    #[inline(always)]
    pub fn restore_registers(&mut self, count: usize, end: usize) {
        self.copy(end - count, 0, count);
    }

    #[inline(always)]
    fn copy(&mut self, from: usize, to: usize, count: usize) {
        let cells = &mut self.cells[..];
        let mut done = 0;
        loop {
            for offset in done..done + SHORT_COPY {
                *cell_in(cells, to + offset) = *cell_in(cells, from + offset);
            }
            done += SHORT_COPY;
            if done >= count {
                break;
            }
            keep_branch();
        }
    }
}

/// Takes the cells rather than the stack, so that a run of accesses finds them only once.
#[inline(always)]
fn cell_in(cells: &mut [Cell], index: usize) -> &mut Cell {
    debug_assert!(index < cells.len());
    // SAFETY: as for `Stack::at`.
    unsafe { cells.get_unchecked_mut(index) }
}
