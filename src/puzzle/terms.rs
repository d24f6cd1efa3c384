//! Converts between grids and the terms that the rule files use.

use std::sync::Arc;

use super::{Candidates, Cell, Grid, Position, ReadError, Size};
use crate::{Answer, Term};

/// A list of `X/Y/Value`, column by column. Pencil marks are lists, and blanks are left out.
///
/// ```
/// use gridlog::puzzle::{Grid, Size};
/// use gridlog::{Engine, Term};
///
/// let puzzle = Grid::new(Size::new(4)?);
/// let mut engine = Engine::new();
/// let mut query = engine.query("sudoku(4, Givens, Solution)").bind("Givens", &puzzle);
/// let solution = Grid::from_term(&query.next().unwrap()?["Solution"], puzzle.size())?;
/// assert!(solution.verify(&puzzle).is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl From<&Grid> for Term {
    fn from(grid: &Grid) -> Term {
        let name: Arc<str> = "/".into();
        let slash = |left, right| Term::Compound(name.clone(), [left, right].into_iter().collect());
        let side = grid.size().side();
        let mut triples = Vec::with_capacity(grid.cells().len());
        for column in 0..side {
            for row in 0..side {
                let value = match grid.cells()[row * side + column] {
                    Cell::Empty => continue,
                    Cell::Value(value) => value.into(),
                    Cell::Marks(candidates) => candidates.iter().collect(),
                };
                triples.push(slash(slash((column + 1).into(), (row + 1).into()), value));
            }
        }
        triples.into()
    }
}

impl Grid {
    /// The grid of this size that `term` describes, as a list of `X/Y/Value` or of rows.
    ///
    /// A variable is a blank, and a list of values is pencil marks. The error says what is amiss.
    pub fn from_term(term: &Term, size: Size) -> Result<Grid, ReadError> {
        read(term, size).map_err(ReadError::of_input)
    }

    /// The grid in `term`, if that lists every cell of one, as triples or as rows.
    ///
    /// Given the answer that the term came from, constrained variables become pencil marks.
    #[doc(hidden)]
    pub fn recognise(term: &Term, answer: Option<&Answer>) -> Option<Grid> {
        let items = whole_grid(term)?;
        let size = Size::of_square(items.len())?;
        let cells = items.into_iter().map(|item| cell(item, size, answer));
        Grid::of_square(cells.collect::<Option<_>>()?)
    }
}

/// A term that may hold a grid, be it a Rust value or on the heap of a running program.
pub(super) trait Shape: Copy {
    /// Its items, if it is a list.
    fn items(self) -> Option<Vec<Self>>;

    /// Its parts, if it is `X/Y/Value`.
    fn triple(self) -> Option<(Position, Self)>;

    /// Whether it is `clues(_, _)`.
    fn is_clues(self) -> bool;
}

impl Shape for &Term {
    fn items(self) -> Option<Vec<Self>> {
        Some(self.as_list()?.iter().collect())
    }

    fn triple(self) -> Option<(Position, Self)> {
        Position::of_triple(self)
    }

    fn is_clues(self) -> bool {
        matches!(self.as_compound(), Some(("clues", [_, _])))
    }
}

/// What is in each cell in reading order, if `term` lists every cell once, as rows or as triples.
pub(super) fn whole_grid<T: Shape>(term: T) -> Option<Vec<T>> {
    let mut items = term.items()?;
    // A variant's grid of candidates has its clues in front.
    if items.first()?.is_clues() {
        items.remove(0);
    }
    if items.first()?.triple().is_none() {
        let side = Size::new(items.len()).ok()?.side();
        let rows = items.into_iter().map(|row| row.items().filter(|row| row.len() == side));
        return Some(rows.collect::<Option<Vec<_>>>()?.concat());
    }
    let size = Size::of_square(items.len()).filter(|size| size.side() >= Size::MIN)?;
    let mut cells = vec![None; size.cells()];
    for item in items {
        let (position, value) = item.triple().filter(|it| size.contains(it.0))?;
        cells[size.index(position)] = Some(value);
    }
    cells.into_iter().collect()
}

impl Position {
    /// Takes a term `X/Y/Value` apart, if X and Y are small integers.
    #[doc(hidden)]
    pub fn of_triple(triple: &Term) -> Option<(Position, &Term)> {
        let ("/", [place, value]) = triple.as_compound()? else {
            return None;
        };
        let ("/", [column, row]) = place.as_compound()? else {
            return None;
        };
        let (column, row) = (column.try_into().ok()?, row.try_into().ok()?);
        Some((Position { column, row }, value))
    }
}

fn read(term: &Term, size: Size) -> Result<Grid, String> {
    let items = term.as_list().ok_or("it is not a list")?;
    let items = &items[usize::from(items.first().is_some_and(Shape::is_clues))..];
    let mut grid = Grid::new(size);
    let cell = |position: Position, term| {
        let misfit = || format!("{position} holds {term}, which is no value of a {size} grid");
        cell(term, size, None).ok_or_else(misfit)
    };
    if items.first().is_some_and(|first| first.as_list().is_some()) {
        let is_row = |row: &Term| row.as_list().is_some_and(|it| it.len() == size.side());
        if items.len() != size.side() || !items.iter().all(is_row) {
            return Err(format!("its rows do not make a {size} grid"));
        }
        let terms = items.iter().filter_map(Term::as_list).flatten();
        for (position, term) in size.positions().zip(terms) {
            grid[position] = cell(position, term)?;
        }
        return Ok(grid);
    }
    for item in items {
        let triple = Position::of_triple(item).filter(|(position, _)| size.contains(*position));
        let (position, term) =
            triple.ok_or_else(|| format!("{item} is no cell of a {size} grid"))?;
        match (grid[position], cell(position, term)?) {
            (_, Cell::Empty) => {}
            (old, new) if old == Cell::Empty || old == new => grid[position] = new,
            _ => return Err(format!("{position} has two values")),
        }
    }
    Ok(grid)
}

fn cell(term: &Term, size: Size, answer: Option<&Answer>) -> Option<Cell> {
    let value = |number: i64| (1..=size.side() as i64).contains(&number).then_some(number as u8);
    let marks: Option<Candidates> = match term {
        &Term::Int(number) => return value(number).map(Cell::Value),
        Term::List(items) => items.iter().map(|item| value(item.as_int()?)).collect(),
        Term::Var(_) => match answer.and_then(|answer| answer.candidates(term)) {
            Some(numbers) => numbers.iter().map(|&number| value(number)).collect(),
            None => return Some(Cell::Empty),
        },
        _ => None,
    };
    marks.map(Cell::Marks)
}
