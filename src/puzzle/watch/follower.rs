//! Finds the grid of a running program, and notices each change to it.
//!
//! A change is a guess if the program has left a choice open since the last change. To know that,
//! the number of choice points when a goal is called is compared with the number when it exits.

use super::cells::{self, Cells};
use super::dead_end::Conflict;
use super::origin::constraint_text;
use super::search::Cause;
use super::{Origin, Report, SHOW_GRID, Search};
use crate::machine::Machine;
use crate::puzzle::{Drawing, Grid, Position, Puzzle, Size};
use crate::report::Excerpt;
use crate::term::{Atom, Cell, Heap, Tag, Undo, known};
use crate::tools::events::{Event, Frame, Kind, Ports};

/// A program that has shown no grid in this many looks is looked at only now and then.
const CLOSE_LOOKS: u64 = 20_000;
const LATER_LOOK_INTERVAL: u64 = 31;
/// Reading the cells is quicker than reading more of the trail than this.
const FEW_CHANGES: usize = 64;

/// What backtracking must restore. These are the arguments of a term in a global variable.
#[derive(Clone, Copy)]
enum Field {
    /// A term with the arguments of the watched goal.
    Arguments,
    /// A bit for each of those that has been seen to be a grid.
    Seen,
    /// A term with the cells. It is 0 before they are found, and 1 if the program reports grids.
    Cells,
    Freedom,
    /// How many of the search's boards have not been undone.
    Height,
    /// The level of a choice point that is newer than the last change, or 0.
    Choice,
    /// The least depth of a call since the last change, or 0.
    Depth,
    /// The number of the constrained cell that the latest goal names, from 1, or 0.
    Aim,
}

const FIELDS: usize = Field::Aim as usize + 1;
const UNKNOWN: Cell = Cell::int(0);
const REPORTED: Cell = Cell::int(1);

/// The address of the first field.
#[derive(Clone, Copy)]
struct State(usize);

impl State {
    fn term(self, heap: &Heap, field: Field) -> Cell {
        heap.deref(heap.get(self.0 + field as usize))
    }

    fn get(self, heap: &Heap, field: Field) -> usize {
        heap.get(self.0 + field as usize).address()
    }

    fn set(self, heap: &mut Heap, field: Field, value: usize) {
        if self.get(heap, field) != value {
            heap.assign(self.0 + field as usize, Cell::size(value));
        }
    }

    fn cells(self, heap: &Heap) -> &[Cell] {
        heap.args(self.term(heap, Field::Cells))
    }

    /// The position of the cell that a variable is.
    fn position(self, heap: &Heap, term: Cell) -> Option<Position> {
        let is_it = |&cell: &Cell| term.is_var() && heap.deref(cell) == term;
        self.position_at(heap, self.cells(heap).iter().position(is_it)?)
    }

    fn position_at(self, heap: &Heap, index: usize) -> Option<Position> {
        Size::of_square(self.cells(heap).len())?.positions().nth(index)
    }
}

pub struct Follower {
    pub search: Option<Search>,
    /// The picture of the clues that the goal names, for a grid of this size.
    pub drawing: Option<(Size, Drawing)>,
    /// Whether the puzzle was given, and so need not be worked out.
    knows_puzzle: bool,
    /// The name of the global variable.
    name: Atom,
    show_grid: Atom,
    looks: u64,
}

impl Follower {
    pub fn ports() -> Ports {
        Follower::ports_for_cells() | Ports::FAIL
    }

    fn ports_for_cells() -> Ports {
        Ports::CALL | Ports::ENTER | Ports::EXIT | Ports::CONFLICT | Ports::BUILTINS
    }

    /// Followers that are at work together need different numbers.
    pub fn new(m: &mut Machine, number: usize, puzzle: Option<Puzzle>) -> Follower {
        let name = m.heap.atoms.system_name(&format!("$board{number}"));
        m.heap.atoms.pin(name);
        let show_grid = m.heap.atoms.pinned(SHOW_GRID.signature().0);
        let (knows_puzzle, search) = (puzzle.is_some(), puzzle.map(Search::new));
        Follower { search, drawing: None, knows_puzzle, name, show_grid, looks: 0 }
    }

    /// Prepares for `goal`, which is about to run.
    pub fn start(&self, m: &mut Machine, goal: Cell) {
        m.global_home(self.name);
        let mut fields = [UNKNOWN; FIELDS];
        let arguments = cells::arguments(&m.heap, goal);
        if !arguments.is_empty() {
            fields[Field::Arguments as usize] = m.heap.compound(self.name, &arguments);
        }
        let state = m.heap.compound(self.name, &fields);
        m.set_global(self.name, state);
    }

    /// The search, once there is something on its board. Until then it may be any square of lists.
    pub fn board(&mut self) -> Option<&mut Search> {
        let is_board = |search: &&mut Search| {
            self.knows_puzzle || search.counts.steps > 0 || search.grid().values().next().is_some()
        };
        self.search.as_mut().filter(is_board)
    }

    /// Returns the ports that it needs from now on, which are few unless it has cells to read.
    #[inline(always)]
    pub fn hear(&mut self, m: &mut Machine, frame: Frame, event: Event) -> Ports {
        let fields = m.global(self.name).map_or(0..0, |term| m.heap.arg_addresses(term));
        if fields.len() != FIELDS {
            return Follower::ports();
        }
        let state = State(fields.start);
        let cells = state.term(&m.heap, Field::Cells);
        let has_cells = cells.is_compound();
        match (event, frame.kind(&m.heap)) {
            (Event::Call, Kind::Library) if self.is_report(m, frame) => {
                self.report(m, state, frame)
            }
            (Event::Call, kind) if has_cells => self.call(m, state, frame, kind),
            (Event::Exit, Kind::Root) => self.answer(m, state, frame),
            (Event::Exit, Kind::Program) if has_cells => note_choice(m, state, frame),
            (Event::Exit, Kind::Program) => {}
            (Event::Enter(_) | Event::Exit, _) if has_cells => self.notice_change(m, state, frame),
            (Event::Enter(_) | Event::Exit, _) if cells == UNKNOWN => self.glance(m, state, frame),
            (Event::Fail, _) if self.wants_moments() => self.fail(m, state, frame),
            (Event::Conflict(conflict), _) => self.conflict(m, state, frame, conflict),
            _ => {}
        }
        let reports = Ports::OTHER_CALL | Ports::CONFLICT;
        let looks = reports | Ports::ENTER | Ports::OTHER_EXIT;
        match state.term(&m.heap, Field::Cells) {
            UNKNOWN if self.looks < CLOSE_LOOKS => looks | Ports::BUILTINS,
            UNKNOWN => looks,
            _ if self.wants_moments() => Follower::ports(),
            REPORTED => reports,
            _ => Follower::ports_for_cells(),
        }
    }

    #[inline(always)]
    fn wants_moments(&self) -> bool {
        self.search.as_ref().is_some_and(|search| search.wants_moments)
    }

    #[inline(always)]
    fn is_report(&self, m: &Machine, frame: Frame) -> bool {
        m.heap.functor(frame.goal(&m.heap)) == Some(self.show_grid.with_arity(2))
    }

    #[cold]
    fn report(&mut self, m: &mut Machine, state: State, frame: Frame) {
        if let Some(Report { grid, guess }) = Report::of(m, frame.goal(&m.heap)) {
            self.introduce(m, state, frame, &grid);
            m.heap.assign(state.0 + Field::Cells as usize, REPORTED);
            let cause = guess.map_or(Cause::Deduction, |(at, value)| Cause::Guess(at, value));
            self.advance(m, state, frame, grid, cause);
        }
    }

    #[inline(never)]
    fn call(&mut self, m: &mut Machine, state: State, frame: Frame, kind: Kind) {
        let heap = &mut m.heap;
        if state.get(heap, Field::Choice) > frame.level(heap) {
            state.set(heap, Field::Choice, 0);
        }
        let (depth, goal) = (frame.depth(heap), frame.goal(heap));
        if !(1..=depth).contains(&state.get(heap, Field::Depth)) {
            state.set(heap, Field::Depth, depth);
        }
        // Binding a constrained cell may fill many others, so the one that is named is noted first.
        let arguments = heap.args(goal).iter().map(|&term| heap.deref(term));
        let aim = arguments
            .filter(|term| term.is(Tag::Attributed))
            .find_map(|term| state.cells(heap).iter().position(|&cell| heap.deref(cell) == term));
        state.set(heap, Field::Aim, aim.map_or(0, |index| index + 1));

        // A decision is shown before it is propagated, since that may fail.
        if kind == Kind::Decision
            && let Some((position, value)) = guess(m, state, frame)
            && let Some(grid) = cells::snapshot(m, state.cells(&m.heap))
        {
            self.advance(m, state, frame, grid, Cause::Guess(position, value));
        }
    }

    /// A head has matched or a goal of the library has exited, so something may have been bound.
    #[inline(never)]
    fn notice_change(&mut self, m: &mut Machine, state: State, frame: Frame) {
        note_choice(m, state, frame);
        let freedom = may_have_changed(m, state, frame)
            .then(|| cells::freedom(m, state.cells(&m.heap)))
            .filter(|&freedom| freedom != state.get(&m.heap, Field::Freedom));
        let Some(freedom) = freedom else {
            return self.glance(m, state, frame);
        };
        state.set(&mut m.heap, Field::Freedom, freedom);
        let aim = state.get(&m.heap, Field::Aim).checked_sub(1);
        let aim = aim.and_then(|index| state.position_at(&m.heap, index));
        let cause = match state.get(&m.heap, Field::Choice) {
            _ if frame.kind(&m.heap) == Kind::Decision => Cause::Deduction,
            0 => Cause::Binding(aim),
            _ => Cause::Choice(aim),
        };
        if let Some(grid) = cells::snapshot(m, state.cells(&m.heap)) {
            self.advance(m, state, frame, grid, cause);
        }
    }

    #[inline(always)]
    fn glance(&mut self, m: &mut Machine, state: State, frame: Frame) {
        if state.get(&m.heap, Field::Height) <= 1 {
            self.looks += 1;
            if self.looks < CLOSE_LOOKS || self.looks.is_multiple_of(LATER_LOOK_INTERVAL) {
                self.look_for_grid(m, state, frame);
            }
        }
    }

    /// Until the search is under way, a grid in the watched goal displaces one that it has nothing
    /// to do with, such as the puzzle that it was copied from.
    #[cold]
    fn look_for_grid(&mut self, m: &mut Machine, state: State, frame: Frame) {
        let (heap, known) = (&m.heap, state.term(&m.heap, Field::Cells));
        let (mut seen, mut found) = (state.get(heap, Field::Seen), None);
        let arguments = heap.args(state.term(heap, Field::Arguments));
        for (bit, &term) in (0..24).map(|index| 1 << index).zip(arguments) {
            if let Some(cells) =
                (seen & bit == 0).then(|| Cells::open(m, heap.deref(term))).flatten()
            {
                let known: Vec<Cell> = state.cells(heap).iter().map(|&it| heap.deref(it)).collect();
                seen |= bit;
                found = found.or((!cells.shares_a_variable(&known)).then_some(cells));
            }
        }
        if found.is_none() && known == UNKNOWN {
            let mut arguments = cells::arguments(heap, frame.goal(heap)).into_iter();
            found = arguments.find_map(|term| Cells::open(m, term));
        }
        state.set(&mut m.heap, Field::Seen, seen);

        let Some(cells) = found else { return };
        let Cells { terms, .. } = cells.original(m, &cells::scope(m, frame));
        let Some(grid) = cells::snapshot(m, &terms) else { return };
        self.introduce(m, state, frame, &grid);
        let (holder, freedom) = (m.heap.compound(self.name, &terms), cells::freedom(m, &terms));
        m.heap.assign(state.0 + Field::Cells as usize, holder);
        state.set(&mut m.heap, Field::Freedom, freedom);
        self.advance(m, state, frame, grid, Cause::Deduction);
    }

    /// The first grid comes with its givens. A goal that goes on to another puzzle starts afresh.
    fn introduce(&mut self, m: &Machine, state: State, frame: Frame, grid: &Grid) {
        let is_first = state.term(&m.heap, Field::Cells) == UNKNOWN;
        if self.knows_puzzle || !is_first && self.board().is_some() {
            return;
        }
        let arguments = m.heap.args(state.term(&m.heap, Field::Arguments));
        let mut scope = cells::scope(m, frame);
        scope.extend(arguments.iter().map(|&term| m.heap.deref(term)));
        let givens = cells::givens(&m.heap, grid, &scope);
        if self.search.as_ref().is_none_or(|search| search.puzzle.grid != givens) {
            let drawing = self.drawing.clone().filter(|(size, _)| *size == givens.size());
            let drawing = drawing.map(|(_, drawing)| drawing).unwrap_or_default();
            self.search = Some(Search::new(Puzzle { drawing, ..Puzzle::new(givens) }));
        }
    }

    /// A program that builds its solution in some other way still ends on it.
    #[cold]
    fn answer(&mut self, m: &mut Machine, state: State, root: Frame) {
        let arguments = m.heap.args(state.term(&m.heap, Field::Arguments));
        let mut grids = arguments.iter().filter_map(|&it| cells::reported(m, m.heap.deref(it)));
        let solution = grids.find(|grid| grid.is_full() && grid.check().is_ok());
        if let Some(grid) = solution.or_else(|| cells::snapshot(m, state.cells(&m.heap))) {
            self.introduce(m, state, root, &grid);
            self.advance(m, state, root, grid, Cause::Deduction);
        } else if let Some(search) = &mut self.search {
            search.go_back(state.get(&m.heap, Field::Height));
        }
    }

    #[cold]
    fn fail(&mut self, m: &Machine, state: State, frame: Frame) {
        if let Some(search) = &mut self.search
            && search.height() == state.get(&m.heap, Field::Height)
            && let Some(location) = frame.place(m)
        {
            // The place of a negation is that of the goal inside it.
            let is_negation =
                m.heap.unpack::<1>(frame.goal(&m.heap), known::NOT_PROVABLE).is_some();
            search.failure =
                Some((Excerpt::at(&m.program, location), if is_negation { "\\+ " } else { "" }));
        }
    }

    #[cold]
    fn conflict(&mut self, m: &mut Machine, state: State, frame: Frame, conflict: Cell) {
        let cells = state.cells(&m.heap).to_vec();
        let (Some(search), Some(size)) = (&mut self.search, Size::of_square(cells.len())) else {
            return;
        };
        if size != search.puzzle.grid.size() {
            return;
        }
        search.go_back(state.get(&m.heap, Field::Height));
        let mut found = Conflict { forced: Vec::new(), emptied: None, cells: Vec::new() };
        let mut origin = Origin::default();
        if let (true, &[constraint, emptied, forced]) =
            (search.wants_moments, m.heap.args(conflict))
        {
            let (_, constraint) = m.strip_module(constraint, known::USER);
            let variables = m.heap.variables(constraint);
            let heap = &m.heap;
            let items = |list| heap.list_items(list).unwrap_or_default().into_iter();
            let pair = |pair| {
                let [variable, value] = heap.unpack(pair, known::MINUS)?;
                let value = value.as_int().filter(|it| (1..=size.side() as i64).contains(it))?;
                Some((state.position(heap, variable)?, value as u8))
            };
            found.forced = items(forced).filter_map(pair).collect();
            found.emptied = items(emptied).find_map(|it| state.position(heap, it));
            found.cells = variables.into_iter().filter_map(|it| state.position(heap, it)).collect();
            origin = Origin::of(m, frame, Some(&cells));
            origin.goal = format!("{} fails", constraint_text(m, constraint, &cells));
        }
        search.refute(guess(m, state, frame), found, origin);
    }

    fn advance(&mut self, m: &mut Machine, state: State, frame: Frame, grid: Grid, cause: Cause) {
        let Some(search) = &mut self.search else { return };
        let cells = search.wants_moments.then(|| state.cells(&m.heap).to_vec());
        let height = state.get(&m.heap, Field::Height);
        search.advance(height, grid, cause, || Origin::of(m, frame, cells.as_deref()));
        state.set(&mut m.heap, Field::Height, search.height());
        state.set(&mut m.heap, Field::Choice, 0);
        state.set(&mut m.heap, Field::Depth, 0);
    }
}

/// Whether the cells need to be read. The trail says what a goal has bound, and a plain variable
/// that is newer than the term with the cells cannot be one of them.
#[inline(always)]
fn may_have_changed(m: &Machine, state: State, frame: Frame) -> bool {
    let heap = &m.heap;
    let newest = state.term(heap, Field::Cells).address();
    let is_suspect = |change: &Undo| match *change {
        Undo::Cell { old, .. } => old.is(Tag::Attributed) || old.is_var() && old.address() < newest,
        Undo::Store { .. } => true,
    };
    // A goal that stands nowhere is called by the library, which binds variables unseen.
    frame.point(heap).is_nowhere()
        || (m.changes_in_box(frame.level(heap)))
            .is_none_or(|changes| changes.len() > FEW_CHANGES || changes.iter().any(is_suspect))
}

/// Notes a choice that a goal has left, if it was called since the last change.
#[inline]
fn note_choice(m: &mut Machine, state: State, frame: Frame) {
    let (level, heap) = (m.level(), &mut m.heap);
    if level > frame.level(heap) + 1
        && state.get(heap, Field::Choice) == 0
        && (1..=frame.depth(heap)).contains(&state.get(heap, Field::Depth))
    {
        state.set(heap, Field::Choice, level);
    }
}

/// The value that a decision of labelling tries in a cell, if it is of that kind.
fn guess(m: &Machine, state: State, frame: Frame) -> Option<(Position, u8)> {
    let [variable, value] = m.heap.unpack(frame.goal(&m.heap), known::UNIFY)?;
    Some((state.position(&m.heap, variable)?, value.as_int()?.try_into().ok()?))
}
