//! The one stream of events that says what a search does.
//!
//! While somebody listens, the program's clauses are compiled a second time (`rewrite`), with each
//! goal in a box (`boxes`). A listener is Rust, or a Prolog goal that hears the same (`observer`).

mod body;
mod boxes;
pub mod brief;
mod frame;
mod listeners;
mod observer;
pub mod place;
mod point;
mod query;
mod rewrite;

use std::any::Any;

pub use boxes::start_observing;
pub use frame::{Frame, Kind};
pub use listeners::{add_listener, remove_listener, with_listener};
pub use point::{Point, Remaining, Scope};
pub use query::{is_debugging, note_failure, note_query, prepare_goal, query_names};

use crate::machine::{Builtin, Machine};
use crate::term::{Cell, Outcome};

pub(super) const TABLES: &[&[Builtin]] =
    &[boxes::TABLE, brief::TABLE, frame::TABLE, observer::TABLE, place::TABLE, query::TABLE];

pub(super) use boxes::install;

/// Something that has happened to a frame. The bindings are on the heap, as they are just then.
#[derive(Clone, Copy)]
pub enum Event {
    /// Its goal is about to run.
    Call,
    /// A clause is about to be matched with its goal. Indexing passes over some that cannot match.
    Try { is_first: bool },
    /// The head of that clause has matched.
    Enter(Scope),
    /// Its clause, or the body that it was given, has reached a point.
    Control(Control, Point),
    /// Its goal has an answer. That of a root frame is an answer of the whole search.
    Exit,
    /// Backtracking asks for another. A goal that left no choice is passed in silence.
    Redo,
    /// Its goal has no more answers.
    Fail,
    /// Its goal has thrown this ball.
    Exception(Cell),
    /// Its goal, a decision of labelling, is about to fail: see `Store::conflict_term`.
    Conflict(Cell),
}

#[derive(Clone, Copy, PartialEq, Eq, strum::FromRepr, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case", const_into_str)]
pub enum Control {
    /// A cut has just been made.
    Cut,
    /// A disjunction starts, with its first branch.
    Either,
    /// It goes on with its second.
    Or,
    /// An if-then-else starts, with its condition.
    If,
    Then,
    Else,
    /// A goal such as `\+` or `findall/3` starts the search that it was given.
    Open,
    /// That search has an answer.
    Solved,
}

bitflags::bitflags! {
    /// A set of kinds of event.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct Ports: u16 {
        const PROGRAM_CALL = 1;
        /// The calls of all but the program's own predicates.
        const OTHER_CALL = 1 << 1;
        const CALL = Ports::PROGRAM_CALL.bits() | Ports::OTHER_CALL.bits();
        /// To report this slows a search down.
        const TRY = 1 << 2;
        const ENTER = 1 << 3;
        const CUT = 1 << 4;
        const ELSE = 1 << 5;
        /// The other kinds of `Control`.
        const CONTROL = 1 << 6;
        const PROGRAM_EXIT = 1 << 7;
        const OTHER_EXIT = 1 << 8;
        const EXIT = Ports::PROGRAM_EXIT.bits() | Ports::OTHER_EXIT.bits();
        const REDO = 1 << 9;
        const FAIL = 1 << 10;
        const EXCEPTION = 1 << 11;
        const CONFLICT = 1 << 12;
        /// Without this, a builtin of the standard such as `is/2` gets no box, and so has no
        /// events. Every listener has it at first.
        const BUILTINS = 1 << 13;
    }
}

impl Ports {
    #[inline(always)]
    fn has(self, event: Event, kind: Kind) -> bool {
        let port = match event {
            Event::Call if kind == Kind::Program => Ports::PROGRAM_CALL,
            Event::Call => Ports::OTHER_CALL,
            Event::Try { .. } => Ports::TRY,
            Event::Enter(_) => Ports::ENTER,
            Event::Control(Control::Cut, _) => Ports::CUT,
            Event::Control(Control::Else, _) => Ports::ELSE,
            Event::Control(..) => Ports::CONTROL,
            Event::Exit if kind == Kind::Root => return true,
            Event::Exit if kind == Kind::Program => Ports::PROGRAM_EXIT,
            Event::Exit => Ports::OTHER_EXIT,
            Event::Redo => Ports::REDO,
            Event::Fail => Ports::FAIL,
            Event::Exception(_) => Ports::EXCEPTION,
            Event::Conflict(_) => Ports::CONFLICT,
        };
        self.contains(port)
    }
}

/// What the search is to do after an event.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Proceed,
    /// Drop the choice points from this level up, and fail.
    GiveUp(usize),
}

/// Hears the events of a search that `ports:listen/2` runs.
///
/// It must keep no cell from one event to the next. What backtracking is to undo goes in a
/// frame's note or in a global variable.
pub trait Listener: Any + Send {
    /// The events that it wants at first: see `Frame::set_ports`.
    fn ports(&self) -> Ports;

    fn hear(&mut self, m: &mut Machine, frame: Frame, event: Event) -> Outcome<Verdict>;

    /// The memory that it holds, which counts towards the limit.
    fn bytes(&self) -> usize {
        0
    }
}
