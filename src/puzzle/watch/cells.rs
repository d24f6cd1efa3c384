//! Finds a grid and its givens among the terms of a running program, and reads its cells.

use itertools::Itertools;

use crate::machine::{Builtin, Machine};
use crate::puzzle::terms::{Shape, whole_grid};
use crate::puzzle::{self, Grid, Position, Size};
use crate::term::{Cell, Heap, Outcome, Tag, known};
use crate::tools::events::Frame;

pub static GRID_CELLS: Builtin =
    Builtin::new("'$grid_cells'(@Term, -Cells)", "Lists the cells of a whole grid.", grid_cells);

/// How many callers up the puzzle is looked for.
const CALLERS: usize = 8;

impl Shape for (&Heap, Cell) {
    fn items(self) -> Option<Vec<Self>> {
        let (heap, mut rest) = self;
        let mut items = Vec::with_capacity(length(heap, rest)?);
        while let Some((item, tail)) = heap.uncons(rest) {
            items.push((heap, item));
            rest = tail;
        }
        Some(items)
    }

    fn triple(self) -> Option<(Position, Self)> {
        let (heap, term) = self;
        let [place, value] = heap.unpack(term, known::SLASH)?;
        let [column, row] =
            heap.unpack(place, known::SLASH)?.map(|it| it.as_int()?.try_into().ok());
        Some((Position { column: column?, row: row? }, (heap, value)))
    }

    fn is_clues(self) -> bool {
        let (heap, term) = self;
        heap.functor(term).is_some_and(|it| (heap.atoms.text(it.name), it.arity) == ("clues", 2))
    }
}

fn grid_cells(m: &mut Machine) -> Outcome {
    let cells = Cells::of(&m.heap, m.arg(0)).filter(|cells| !cells.is_flat);
    let list = cells.map(|cells| m.heap.list(&cells.terms));
    Ok(list.is_some_and(|list| m.unify(m.arg(1), list)))
}

/// The length of a list that is short enough to be a grid.
fn length(heap: &Heap, list: Cell) -> Option<usize> {
    let tails = std::iter::successors(Some(list), |&rest| Some(heap.uncons(rest)?.1));
    tails.take(Size::MAX * Size::MAX + 1).position(|rest| rest == Cell::NIL)
}

/// The terms in the cells of a grid, in reading order.
pub struct Cells {
    pub terms: Vec<Cell>,
    /// Whether they are just one list, or the arguments of one term, as any other data might be.
    is_flat: bool,
}

impl Cells {
    fn of(heap: &Heap, term: Cell) -> Option<Cells> {
        let terms = |items: Vec<(&Heap, Cell)>| items.into_iter().map(|it| it.1).collect_vec();
        let is_nested = heap.uncons(term).is_some_and(|(first, _)| first.is_compound());
        if is_nested && let Some(items) = whole_grid((heap, term)) {
            return Some(Cells { terms: terms(items), is_flat: false });
        }
        Size::with_cells(length(heap, term).unwrap_or(heap.args(term).len()))?;
        let arguments = || heap.args(term).iter().map(|&it| heap.deref(it)).collect();
        Some(Cells { terms: (heap, term).items().map_or_else(arguments, terms), is_flat: true })
    }

    /// The grid in `term`, if it has cells for the program to fill.
    pub fn open(m: &Machine, term: Cell) -> Option<Cells> {
        let cells = Cells::of(&m.heap, term)?;
        let first_blank = cells.terms.iter().position(|term| term.is_var())?;
        let grid = snapshot(m, &cells.terms)?;
        // A list that is being filled from its start, as for the queens, has no givens.
        let has_givens = grid.cells()[first_blank..].iter().any(|&it| it != puzzle::Cell::Empty);
        (has_givens || !cells.is_flat).then_some(cells)
    }

    pub fn shares_a_variable(&self, others: &[Cell]) -> bool {
        self.terms.iter().any(|term| term.is_var() && others.contains(term))
    }

    /// Columns and boxes look like rows. They are made from the grid itself, which is older.
    pub fn original(self, m: &Machine, scope: &[Cell]) -> Cells {
        let same = |terms: &[Cell]| terms.iter().map(|term| term.bits()).sorted().collect_vec();
        let mut grids = scope.iter().filter_map(|&term| Cells::of(&m.heap, term));
        grids.find(|other| same(&other.terms) == same(&self.terms)).unwrap_or(self)
    }
}

/// The values and the domains of the cells, unless one of them holds what no cell could.
pub fn snapshot(m: &Machine, terms: &[Cell]) -> Option<Grid> {
    grid_of(terms, |term| cell(m, m.heap.deref(term)))
}

/// Collecting into an `Option` would grow the vector step by step, at every step of a search.
fn grid_of(terms: &[Cell], read: impl Fn(Cell) -> Option<puzzle::Cell>) -> Option<Grid> {
    let mut cells = Vec::with_capacity(terms.len());
    for &term in terms {
        cells.push(read(term)?);
    }
    Grid::of_square(cells)
}

#[inline(always)]
fn cell(m: &Machine, term: Cell) -> Option<puzzle::Cell> {
    match term.tag() {
        Tag::Var => Some(puzzle::Cell::Empty),
        Tag::Attributed => candidates(m, term),
        _ => Some(puzzle::Cell::Value(term.as_int()?.try_into().ok()?)),
    }
}

fn candidates(m: &Machine, term: Cell) -> Option<puzzle::Cell> {
    let domain = m.store.domain(&m.heap, term).ok()?;
    let fits = domain.min() >= 1 && domain.max() <= Size::MAX as i64;
    match domain.is_finite() {
        true => fits.then(|| puzzle::Cell::Marks(domain.values().map(|it| it as u8).collect())),
        false => Some(puzzle::Cell::Empty),
    }
}

/// A number that falls whenever a cell is filled or narrowed. It is asked for at most events.
#[inline]
pub fn freedom(m: &Machine, terms: &[Cell]) -> usize {
    let freedom = |&term| match m.heap.deref(term) {
        term if term.is_var() => m.store.small_size(&m.heap, term).unwrap_or(64),
        _ => 0,
    };
    terms.iter().map(freedom).sum()
}

/// A grid that is passed to `show_grid/2`, where a cell may also be a list of candidates.
pub fn reported(m: &Machine, term: Cell) -> Option<Grid> {
    let value = |(_, item): (&Heap, Cell)| u8::try_from(item.as_int()?).ok();
    let read = |term| match (&m.heap, term).items() {
        Some(items) => items.into_iter().map(value).collect::<Option<_>>().map(puzzle::Cell::Marks),
        None => cell(m, term),
    };
    grid_of(&Cells::of(&m.heap, term)?.terms, read)
}

/// The values of a puzzle: a grid with anything for its blanks, or any number of `X/Y/Value`.
fn listed(heap: &Heap, term: Cell, size: Size) -> Option<Grid> {
    let placed = match Cells::of(heap, term).filter(|it| it.terms.len() == size.cells()) {
        Some(cells) => size.positions().zip(cells.terms).collect_vec(),
        None => {
            let triple = |item: (&Heap, Cell)| item.triple().map(|(at, (_, value))| (at, value));
            // Whatever else is in the list is a variant's clue.
            (heap, term).items()?.into_iter().filter_map(triple).collect()
        }
    };
    let mut grid = Grid::new(size);
    for (position, term) in placed {
        let value = term.as_int().filter(|value| (1..=size.side() as i64).contains(value));
        let cell = value.map_or(puzzle::Cell::Empty, |value| puzzle::Cell::Value(value as u8));
        size.contains(position).then(|| grid[position] = cell)?;
    }
    Some(grid)
}

/// Of the first grid and the terms around it, the fullest that could be its puzzle.
pub fn givens(heap: &Heap, first: &Grid, scope: &[Cell]) -> Grid {
    let agrees = |(position, value)| first[position].value().is_none_or(|own| own == value);
    let others = scope.iter().filter_map(|&term| listed(heap, term, first.size()));
    let puzzles = (others.chain([first.without_marks()]))
        .filter(|grid| !grid.is_full() && grid.values().all(agrees));
    puzzles.max_by_key(|grid| grid.values().count()).unwrap_or_else(|| Grid::new(first.size()))
}

/// The goals, arguments and variables of a frame and its callers, the outermost first.
pub fn scope(m: &Machine, frame: Frame) -> Vec<Cell> {
    let frames = std::iter::successors(Some(frame), |frame| frame.parent(&m.heap));
    let mut terms = Vec::new();
    for frame in frames.take(CALLERS).collect_vec().into_iter().rev() {
        terms.extend(arguments(&m.heap, frame.goal(&m.heap)).into_iter().rev());
        let variables = frame.clause(&m.heap).into_iter().flat_map(|clause| clause.names(m));
        terms.extend(variables.map(|(_, value)| value));
    }
    terms
}

/// What may be a grid in a goal and the goals inside it. The last comes first, as a likely result.
pub fn arguments(heap: &Heap, goal: Cell) -> Vec<Cell> {
    const MOST: usize = 48;
    let (mut pending, mut found) = (vec![goal], Vec::new());
    for _ in 0..MOST {
        let Some(goal) = pending.pop().map(|goal| heap.deref(goal)) else { break };
        let name = heap.functor(goal).map_or("", |functor| heap.atoms.text(functor.name));
        match (name, heap.args(goal)) {
            ("," | ";" | "->" | ":", inner @ [_, _]) | ("once" | "time", inner @ [_]) => {
                pending.extend(inner);
            }
            (_, cells) if Size::with_cells(cells.len()).is_some() => found.push(goal),
            (_, own) => found.extend(own.iter().rev().map(|&term| heap.deref(term))),
        }
    }
    found.truncate(MOST);
    found
}
