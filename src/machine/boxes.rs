//! Boxes: calls whose end is reported, whether that is an answer, a failure or an exception.
//!
//! A box is a frame, which the call returns through, and a choice point, which it fails into.

use super::choice::Alternative;
use super::{Extension, Function, Machine};
use crate::compile::{Address, PredicateId, Slot};
use crate::program::Code;
use crate::term::{Atom, Cell, Undo, known};

/// The builtins that the end of a box goes on as. Each gets the label first.
#[derive(Clone, Copy)]
pub struct BoxEnds {
    pub exit: Function,
    /// Its second argument is the goal, so that it can be run again.
    pub fail: Function,
    /// Its second argument is the ball.
    pub exception: Function,
    /// The predicate that they run as.
    pub callee: PredicateId,
    /// The name of the predicate that takes a decision of labelling in a box.
    pub decide: Atom,
}

/// What every box needs. It is wanted too often to be looked up among the extensions.
pub struct Boxes {
    ends: Option<BoxEnds>,
    /// The compound that holds the global variable `'$frame'`, once there are `ends`.
    pub(super) current: Cell,
    /// Those who are told of the boxes, until the query ends.
    pub listeners: Vec<Option<Box<dyn Extension>>>,
}

impl Default for Boxes {
    fn default() -> Boxes {
        Boxes { ends: None, current: Cell::NIL, listeners: Vec::new() }
    }
}

impl Boxes {
    pub(super) fn bytes(&self) -> usize {
        self.listeners.iter().flatten().map(|listener| listener.bytes()).sum()
    }
}

impl Machine {
    /// The predicate to leave a decision of labelling to, while somebody listens.
    #[inline]
    pub fn decider(&self) -> Option<Atom> {
        self.is_tracing.then(|| self.boxes.ends.map(|ends| ends.decide))?
    }

    /// This must come before any other use of boxes.
    pub fn set_box_ends(&mut self, ends: BoxEnds) {
        self.global_home(known::FRAME);
        (self.boxes.ends, self.boxes.current) = (Some(ends), self.globals[&known::FRAME]);
    }

    /// The label of the box that is running, which Prolog has in the global variable `'$frame'`.
    #[inline(always)]
    pub fn current_box(&self) -> Cell {
        self.heap.deref(self.heap.get(self.boxes.current.address() + 1))
    }

    /// Changes that until backtracking.
    #[inline(always)]
    pub fn set_current_box(&mut self, label: Cell) {
        self.heap.assign(self.boxes.current.address() + 1, label);
    }

    /// The changes to older terms and to domains since the box at `level` was opened.
    #[inline]
    pub fn changes_in_box(&self, level: usize) -> Option<&[Undo]> {
        self.heap.trail.entries.get(self.choices.get(level)?.trail_top as usize..)
    }

    /// Puts whatever the running builtin goes on as in a box. This overwrites its arguments.
    #[inline(always)]
    pub fn open_box(&mut self, label: Cell, goal: Cell) {
        self.stack.push_frame(1, self.continuation);
        self.stack.set(Slot::in_frame(0), label);
        self.continuation = Code::EXIT_BOX;
        self.stack.registers_mut(2).copy_from_slice(&[label, goal]);
        self.push_choice(Alternative::Box { bags: self.bags.depth() }, 2);
    }

    /// Drops the choice points from `level` up, in the middle of their goals. No cut of a program
    /// can do that to a `findall/3`, so the bags that were opened in those boxes are closed too.
    pub fn abandon_boxes(&mut self, level: usize) {
        let mut choices = self.choices.iter().skip(level);
        if let Some(bags) = choices.find_map(|choice| match choice.alternative {
            Alternative::Box { bags } => Some(bags),
            _ => None,
        }) {
            self.bags.truncate(bags);
        }
        self.cut(level);
    }

    /// Steps out of the box's frame, and goes on as one of its ends.
    #[inline]
    pub(super) fn end_box(&mut self, end: fn(BoxEnds) -> Function) -> Address {
        self.stack.set_register(0, self.stack.get(Slot::in_frame(0)));
        self.continuation = self.stack.pop_frame();
        match self.boxes.ends {
            Some(ends) => self.run_builtin(end(ends), ends.callee),
            None => Code::FAIL,
        }
    }
}
