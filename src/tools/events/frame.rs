//! What is known of a goal while it runs. A frame is a term, so backtracking keeps it true.
//!
//! A program can get hold of one and change it, so nothing that is read from one is trusted.

use super::{Point, Ports, Scope, place};
use crate::machine::{Builtin, Machine};
use crate::program::Location;
use crate::term::{Atom, Cell, Fault, Heap, Outcome, Tag, known};

pub const TABLE: &[Builtin] = &[
    Builtin::new(
        "frame_goal(+Frame, -Goal)",
        "The frame's goal, with the bindings that it has now.",
        |m| read(m, |m, frame| Some(frame.goal(&m.heap))),
    ),
    Builtin::new(
        "frame_module(+Frame, -Module)",
        "Where its clauses are, or else its caller is.",
        |m| read(m, |m, frame| Some(frame.module(&m.heap).into())),
    ),
    Builtin::new("frame_kind(+Frame, -Kind)", "One of program, library, decision and root.", |m| {
        read(m, |m, frame| Some(m.heap.atom(frame.kind(&m.heap).into_str())))
    }),
    Builtin::new(
        "frame_depth(+Frame, -Depth)",
        "1 for the observed goal, 2 below it, and so on.",
        |m| read(m, |m, frame| Some(Cell::size(frame.depth(&m.heap)))),
    ),
    Builtin::new(
        "frame_parent(+Frame, -Parent)",
        "The frame that called it. The root has none.",
        |m| read(m, |m, frame| Some(frame.parent(&m.heap)?.term())),
    ),
    Builtin::new("frame_place(+Frame, -Place)", "Where its goal is written, or else none.", |m| {
        read(m, |m, frame| {
            let location = frame.place(m);
            Some(place::to_term(&mut m.heap, location))
        })
    }),
    Builtin::new(
        "frame_clause(+Frame, -Place, -Names)",
        "Its running clause, with Name = Variable pairs.",
        clause,
    ),
    Builtin::new(
        "frame_note(+Frame, -Note)",
        "What the observer has noted on it, at first [].",
        |m| read(m, |m, frame| Some(frame.note(&m.heap))),
    ),
    Builtin::new(
        "set_frame_note(+Frame, +Note)",
        "Notes a term on it, until backtracking.",
        set_note,
    ),
    Builtin::new("'$keep_frame_note'(+Frame, +Note)", "Notes a copy, for good.", keep_note),
    Builtin::new("'$frame_level'(+Frame, -Level)", "Counts the choice points at its call.", |m| {
        read(m, |m, frame| Some(Cell::size(frame.level(&m.heap))))
    }),
];

#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case", const_into_str)]
pub enum Kind {
    /// Its goal has clauses outside the library.
    Program,
    Library,
    /// Labelling has made it, and its goal narrows a variable.
    Decision,
    /// It stands above the first goal.
    Root,
}

/// The arguments of the term, in order.
#[derive(Clone, Copy)]
enum Field {
    Goal,
    Kind,
    Module,
    Parent,
    Scope,
    Site,
    Depth,
    Level,
    Listener,
    Ports,
    Clause,
    Note,
    Marks,
}

const HEADER: Cell = Cell::header(known::FRAME.with_arity(Field::Marks as usize + 1));

/// A fact about a frame that backtracking leaves alone.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    HasTriedClause = 1,
    /// It is to start afresh once it has failed.
    IsRetried = 2,
}

/// A goal that is about to be called.
#[derive(Clone, Copy)]
pub(super) struct Call {
    pub goal: Cell,
    pub kind: Kind,
    pub module: Atom,
    pub point: Point,
}

/// The address of a frame's term. It is good until the next call or backtrack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Frame(usize);

impl Frame {
    /// The frame that a dereferenced term is, if it is one.
    #[inline(always)]
    pub fn of(heap: &Heap, term: Cell) -> Option<Frame> {
        (term.is(Tag::Struct) && heap.get(term.address()) == HEADER).then(|| Frame(term.address()))
    }

    /// `listener` is the handle of one in Rust, or a goal.
    pub(super) fn root(m: &mut Machine, listener: Cell, ports: Ports) -> Frame {
        let (kind, module, point) = (Kind::Root, known::USER, Point::NOWHERE);
        let call = Call { goal: true.into(), kind, module, point };
        let ports = ports | Ports::BUILTINS;
        Frame::new(m, call, Cell::NIL, 0, [listener, Cell::int(ports.bits().into())])
    }

    #[inline(always)]
    pub(super) fn child(self, m: &mut Machine, call: Call) -> Frame {
        let listening = [self.listener(&m.heap), Cell::size(self.count(&m.heap, Field::Ports))];
        Frame::new(m, call, self.term(), self.depth(&m.heap) + 1, listening)
    }

    #[inline(always)]
    fn new(m: &mut Machine, call: Call, parent: Cell, depth: usize, listening: [Cell; 2]) -> Frame {
        let [listener, ports] = listening;
        let cells = [
            HEADER,
            call.goal,
            Cell::size(call.kind as usize),
            call.module.into(),
            parent,
            call.point.scope,
            call.point.site,
            Cell::size(depth),
            Cell::size(m.level()),
            listener,
            ports,
            Cell::NIL,
            Cell::NIL,
            Cell::int(0),
        ];
        let address = m.heap.allocate(cells.len());
        m.heap.cells_mut()[address..].copy_from_slice(&cells);
        Frame(address)
    }

    #[inline(always)]
    pub fn term(self) -> Cell {
        Cell::pointer(Tag::Struct, self.0)
    }

    #[inline(always)]
    fn address(self, field: Field) -> usize {
        self.0 + 1 + field as usize
    }

    #[inline(always)]
    fn get(self, heap: &Heap, field: Field) -> Cell {
        heap.deref(heap.get(self.address(field)))
    }

    #[inline(always)]
    fn count(self, heap: &Heap, field: Field) -> usize {
        // Any other term gives some number, which is no worse than a wrong one.
        heap.get(self.address(field)).address() as u32 as usize
    }

    #[inline]
    pub fn goal(self, heap: &Heap) -> Cell {
        self.get(heap, Field::Goal)
    }

    #[inline]
    pub fn kind(self, heap: &Heap) -> Kind {
        match self.count(heap, Field::Kind) {
            0 => Kind::Program,
            1 => Kind::Library,
            2 => Kind::Decision,
            _ => Kind::Root,
        }
    }

    /// Where the clauses of its goal are, or for a goal of the library, where it was called.
    #[inline]
    pub fn module(self, heap: &Heap) -> Atom {
        self.get(heap, Field::Module).as_atom().unwrap_or(known::USER)
    }

    /// A parent is older than its child, so no chain of them has a cycle.
    #[inline]
    pub fn parent(self, heap: &Heap) -> Option<Frame> {
        Frame::of(heap, self.get(heap, Field::Parent)).filter(|parent| parent.0 < self.0)
    }

    #[inline]
    pub fn depth(self, heap: &Heap) -> usize {
        self.count(heap, Field::Depth)
    }

    /// How many choice points there were at its call. Its box has the next one.
    #[inline]
    pub fn level(self, heap: &Heap) -> usize {
        self.count(heap, Field::Level).max(1)
    }

    /// Where its goal stands in a body. One that the library has called stands nowhere.
    #[inline]
    pub fn point(self, heap: &Heap) -> Point {
        Point { scope: self.get(heap, Field::Scope), site: self.get(heap, Field::Site) }
    }

    /// Where its goal is written, or else the goal of the library that called it.
    pub fn place(self, m: &Machine) -> Option<Location> {
        let is_library = |frame: &Frame| frame.kind(&m.heap) == Kind::Library;
        let mut frames =
            std::iter::successors(Some(self), |it| it.parent(&m.heap).filter(is_library));
        frames.find_map(|frame| frame.point(&m.heap).place(m))
    }

    /// The clause whose head has matched its goal.
    #[inline]
    pub fn clause(self, heap: &Heap) -> Option<Scope> {
        Scope::of(heap, self.get(heap, Field::Clause))
    }

    #[inline]
    pub(super) fn enter(self, heap: &mut Heap, scope: Scope) {
        heap.assign(self.address(Field::Clause), scope.term());
    }

    #[inline]
    pub fn note(self, heap: &Heap) -> Cell {
        self.get(heap, Field::Note)
    }

    /// Notes a term on it, until backtracking.
    #[inline]
    pub fn set_note(self, heap: &mut Heap, note: Cell) {
        heap.assign(self.address(Field::Note), note);
    }

    #[inline(always)]
    pub(super) fn listener(self, heap: &Heap) -> Cell {
        self.get(heap, Field::Listener)
    }

    #[inline(always)]
    pub(super) fn ports(self, heap: &Heap) -> Ports {
        Ports::from_bits_retain(self.count(heap, Field::Ports) as u16)
    }

    /// Changes what the listener is told from here on, until backtracking. It may still be told
    /// more than that, by the frames that are running already.
    #[inline(always)]
    pub fn set_ports(self, heap: &mut Heap, ports: Ports) {
        let mut next = Some(self).filter(|frame| frame.ports(heap) != ports);
        while let Some(frame) = next {
            heap.assign(frame.address(Field::Ports), Cell::int(ports.bits().into()));
            next = frame.parent(heap).filter(|parent| !parent.ports(heap).contains(ports));
        }
    }

    #[inline]
    pub(super) fn has_mark(self, heap: &Heap, mark: Mark) -> bool {
        self.count(heap, Field::Marks) & mark as usize != 0
    }

    #[inline]
    pub(super) fn set_mark(self, heap: &mut Heap, mark: Mark) {
        let marks = self.count(heap, Field::Marks) | mark as usize;
        heap.set(self.address(Field::Marks), Cell::size(marks));
    }

    pub(super) fn clear_marks(self, heap: &mut Heap) {
        heap.set(self.address(Field::Marks), Cell::int(0));
    }
}

/// The frame that is the first argument of the running builtin.
#[inline]
pub(super) fn argument(m: &Machine) -> Outcome<Frame> {
    Frame::of(&m.heap, m.arg(0)).ok_or_else(|| Fault::expected("frame", m.arg(0)))
}

fn read(m: &mut Machine, field: fn(&mut Machine, Frame) -> Option<Cell>) -> Outcome {
    let frame = argument(m)?;
    Ok(field(m, frame).is_some_and(|value| m.unify(m.arg(1), value)))
}

fn clause(m: &mut Machine) -> Outcome {
    let Some(scope) = argument(m)?.clause(&m.heap) else {
        return Ok(false);
    };
    let (location, names) = (scope.place(m), scope.name_list(m));
    let place = place::to_term(&mut m.heap, location);
    Ok(m.unify(m.arg(1), place) && m.unify(m.arg(2), names))
}

fn set_note(m: &mut Machine) -> Outcome {
    let (frame, note) = (argument(m)?, m.arg(1));
    frame.set_note(&mut m.heap, note);
    Ok(true)
}

fn keep_note(m: &mut Machine) -> Outcome {
    let address = argument(m)?.address(Field::Note);
    crate::builtins::set_for_good(m, address, m.arg(1)).map(|()| true)
}
