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

#[derive(Clone, Copy, PartialEq, Eq)]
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

/// A set of kinds of event.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ports(u16);

impl Ports {
    /// The calls of all but the program's own predicates.
    pub const OTHER_CALL: Ports = Ports(1);
    const PROGRAM_CALL: Ports = Ports(1 << 11);
    pub const CALL: Ports = Ports(Ports::OTHER_CALL.0 | Ports::PROGRAM_CALL.0);
    pub const TRY: Ports = Ports(1 << 1);
    pub const ENTER: Ports = Ports(1 << 2);
    pub const CUT: Ports = Ports(1 << 3);
    pub const ELSE: Ports = Ports(1 << 4);
    /// The other kinds of `Control`.
    pub const CONTROL: Ports = Ports(1 << 5);
    pub const OTHER_EXIT: Ports = Ports(1 << 6);
    const PROGRAM_EXIT: Ports = Ports(1 << 12);
    pub const EXIT: Ports = Ports(Ports::OTHER_EXIT.0 | Ports::PROGRAM_EXIT.0);
    pub const REDO: Ports = Ports(1 << 7);
    pub const FAIL: Ports = Ports(1 << 8);
    pub const EXCEPTION: Ports = Ports(1 << 9);
    pub const CONFLICT: Ports = Ports(1 << 10);
    /// Without this, a builtin of the standard such as `is/2` gets no box, and so has no events.
    /// Every listener has it at first.
    pub const BUILTINS: Ports = Ports(1 << 13);
    /// Everything but `TRY`, which slows a search down.
    pub const ALL_BUT_TRY: Ports = Ports((1 << 14) - 1 - Ports::TRY.0);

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
        self.includes(port)
    }

    #[inline(always)]
    fn includes(self, other: Ports) -> bool {
        self.0 & other.0 == other.0
    }
}

impl std::ops::BitOr for Ports {
    type Output = Ports;

    fn bitor(self, other: Ports) -> Ports {
        Ports(self.0 | other.0)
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
