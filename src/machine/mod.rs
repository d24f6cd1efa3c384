//! The machine that runs compiled code.
//!
//! It never calls itself: `catch/3`, `findall/3` and negation are choice points like any other,
//! so a run can stop at any call and be taken up again.

mod arithmetic;
mod bags;
mod boxes;
mod builtin;
mod call;
mod choice;
mod collect;
mod compound;
mod exception;
mod extension;
mod globals;
mod inline;
mod limits;
mod processor;
mod run;
mod runaway;
mod scan;
mod stack;
mod switch;
mod wake;

use rustc_hash::FxHashMap;

pub use crate::program::Effect;
pub use boxes::BoxEnds;
pub use builtin::{Builtin, Function};
pub use exception::Caller;
pub use extension::{Extension, Extensions};
pub use limits::{Abort, Alarm, Limits, Trigger};
pub use runaway::Cycle;
pub use scan::Visit;

use crate::arith::Arithmetic;
use crate::compile::{Address, PredicateId};
use crate::fd::Store;
use crate::io::{Host, Streams};
use crate::program::{Code, Program};
use crate::syntax::Syntax;
use crate::term::{Atom, Cell, Heap, Record};
use choice::{Alternative, Choice};
use stack::Stack;

/// Why a run ended.
#[derive(Debug)]
pub enum Stop {
    Success,
    Failure,
    /// Nothing caught this ball.
    Exception(Record),
    /// The run was ended in a way that no program can catch.
    Aborted(Abort),
    /// The time to pause has come. Running again goes on from here.
    Paused,
}

pub struct Machine {
    pub heap: Heap,
    pub program: Program,
    pub store: Store,
    pub syntax: Syntax,
    pub streams: Streams,
    pub arithmetic: Arithmetic,
    pub limits: Limits,
    pub extensions: Extensions,
    pub globals: FxHashMap<Atom, Cell>,
    /// How many labelling decisions have been made.
    pub guesses: u64,
    /// Whether a debugger is watching, and wants one labelling decision a call.
    pub is_tracing: bool,
    pub boxes: boxes::Boxes,
    /// The calls that were repeating, if the latest exception ended a runaway recursion.
    pub cycle: Option<Cycle>,
    /// Is called as each query is forgotten, however it has ended.
    pub before_finish: Option<fn(&mut Machine)>,

    stack: Stack,
    choices: Vec<Choice>,
    /// Where the current call returns to.
    continuation: Address,
    /// How many choice points there were when the current predicate was called.
    cut_barrier: usize,
    /// No choice point from this level up has a cleanup goal.
    cleanup_ceiling: usize,
    /// Backtracking leaves the heap below this, as something there has to outlive it.
    heap_floor: usize,
    bags: bags::Bags,
    /// Calls left until the next look at the limits.
    fuel: i32,
    collector: collect::Collector,

    builtins: Vec<&'static Builtin>,
    /// The predicate that the running builtin was called as.
    callee: PredicateId,
    /// The predicate that the running builtin has asked to go on as.
    successor: Option<PredicateId>,
    /// The latest call, and the latest call from the user's code into another module.
    call_site: Address,
    user_site: Address,
    backtrace: Vec<Address>,
    /// Where the ball that the running builtin throws again is headed.
    passing_on: Option<usize>,

    /// Where the next run starts.
    resume: Address,
    stop: Option<Stop>,
}

impl Machine {
    pub fn new(host: Box<dyn Host>) -> Machine {
        let mut heap = Heap::default();
        let seed = host.wall_clock().as_nanos() as u64;
        Machine {
            program: Program::default(),
            store: Store::default(),
            syntax: Syntax::new(&mut heap.atoms),
            streams: Streams::new(host, &mut heap.atoms),
            arithmetic: Arithmetic::new(&mut heap.atoms, seed),
            heap,
            limits: Limits::default(),
            extensions: Extensions::default(),
            globals: FxHashMap::default(),
            guesses: 0,
            is_tracing: false,
            boxes: boxes::Boxes::default(),
            cycle: None,
            before_finish: None,
            stack: Stack::default(),
            choices: Vec::new(),
            continuation: Code::STOP,
            cut_barrier: 0,
            cleanup_ceiling: 0,
            heap_floor: 0,
            bags: bags::Bags::default(),
            fuel: 0,
            collector: collect::Collector::default(),
            builtins: Vec::new(),
            callee: PredicateId(0),
            successor: None,
            call_site: Code::FAIL,
            user_site: Code::FAIL,
            backtrace: Vec::new(),
            passing_on: None,
            resume: Code::FAIL,
            stop: None,
        }
    }

    /// Sets up a goal of the module `system`. `witness` is kept up to date for reading answers.
    pub fn start(&mut self, goal: Cell, witness: Cell) {
        self.stack.set_register(0, witness);
        self.push_choice(Alternative::Query, 1);
        self.begin_limits();
        self.call_site = Code::FAIL;
        self.forget_user_site();
        self.resume = self.call_system(goal);
    }

    /// Runs to the query's next answer.
    pub fn run(&mut self) -> Stop {
        let start = std::mem::replace(&mut self.resume, Code::FAIL);
        _ = self.execute(start);
        self.stop.take().unwrap_or(Stop::Success)
    }

    pub fn witness(&self) -> Cell {
        self.heap.deref(self.saved(0, 0))
    }

    /// Whether running again could find another answer.
    pub fn has_alternatives(&self) -> bool {
        self.choices.len() > 1
    }

    /// Drops the query's alternatives. If that leaves cleanup goals, running again runs them.
    pub fn commit(&mut self) -> bool {
        self.cut(1);
        self.continuation = Code::STOP;
        self.stack.frame = Stack::FIRST_FRAME;
        let has_goals = !self.heap.woken.is_empty();
        self.resume = if has_goals { self.attend(None, Code::FAIL) } else { Code::FAIL };
        has_goals
    }

    /// Forgets the query, in whatever state it is, and all that it built on the heap.
    pub fn finish(&mut self) {
        self.before_finish.inspect(|tidy| tidy(self));
        self.choices.truncate(1);
        if !self.choices.is_empty() {
            self.restore();
        }
        self.choices.clear();
        self.note_newest_choice();
        self.heap.trail.entries.clear();
        self.heap.truncate(self.heap_floor);
        self.bags.truncate(0);
        self.limits.alarms.clear();
        self.extensions.end_query();
        self.boxes.listeners.clear();
        self.end_overtime();
        self.program.observe(None);
        self.program.drop_stand_ins();
        self.is_tracing = false;
        self.stop = None;
        self.shrink();
    }
}
