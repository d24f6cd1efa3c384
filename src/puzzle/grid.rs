//! A grid of cells, be it a puzzle, a solution or a position on the way.

use std::ops::{Index, IndexMut};

use super::{Candidates, Position, Size};

/// What is known about one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Cell {
    /// Nothing: it may take any value.
    #[default]
    Empty,
    /// Its value, from 1 to the side of the grid.
    Value(u8),
    /// Pencil marks: it takes one of these values.
    Marks(Candidates),
}

impl Cell {
    /// The simplest cell that allows exactly `candidates` in a grid of this size.
    #[doc(hidden)]
    pub fn allowing(candidates: Candidates, size: Size) -> Cell {
        match candidates.single() {
            Some(value) => Cell::Value(value),
            None if candidates == Candidates::all(size) => Cell::Empty,
            None => Cell::Marks(candidates),
        }
    }

    /// The value, if the cell has one.
    pub fn value(self) -> Option<u8> {
        match self {
            Cell::Value(value) => Some(value),
            _ => None,
        }
    }

    /// The values that the cell allows in a grid of this size.
    pub fn candidates(self, size: Size) -> Candidates {
        match self {
            Cell::Empty => Candidates::all(size),
            Cell::Value(value) => Candidates::only(value),
            Cell::Marks(candidates) => candidates,
        }
    }
}

/// A square of cells, indexed by [`Position`].
///
/// Like a slice, it panics on an index that lies outside it: see [`Size::contains`].
///
/// ```
/// use gridlog::puzzle::{Cell, Grid, Position, Size};
///
/// let mut grid = Grid::new(Size::CLASSIC);
/// grid[Position { column: 3, row: 1 }] = Cell::Value(7);
/// assert_eq!(grid.values().count(), 1);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    size: Size,
    cells: Vec<Cell>,
}

impl Grid {
    /// An empty grid.
    pub fn new(size: Size) -> Grid {
        Grid { size, cells: vec![Cell::Empty; size.cells()] }
    }

    /// The grid with these cells in reading order, if they make a square and fit its values.
    pub fn from_cells(cells: Vec<Cell>) -> Option<Grid> {
        Size::with_cells(cells.len()).and_then(|_| Grid::of_square(cells))
    }

    /// The same, but the square may be one without boxes.
    pub(super) fn of_square(cells: Vec<Cell>) -> Option<Grid> {
        let size = Size::of_square(cells.len())?;
        let fits = |cell: &Cell| match *cell {
            Cell::Empty => true,
            Cell::Value(value) => (1..=size.side()).contains(&value.into()),
            Cell::Marks(candidates) => candidates.bits() <= Candidates::all(size).bits(),
        };
        cells.iter().all(fits).then_some(Grid { size, cells })
    }

    /// The 9×9 that these 81 digits spell, in which `0` or `.` is a blank.
    pub(super) fn of_digits(digits: &str) -> Grid {
        let value = |digit: u8| Some(digit.saturating_sub(b'0')).filter(|&value| value > 0);
        let cells = digits.bytes().map(|digit| value(digit).map_or(Cell::Empty, Cell::Value));
        Grid { size: Size::CLASSIC, cells: cells.collect() }
    }

    /// The size of the grid.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cells in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(self.size.side())
    }

    /// Each cell with its position, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Position, Cell)> {
        self.size.positions().zip(self.cells.iter().copied())
    }

    /// The cells that hold a value, in reading order.
    pub fn values(&self) -> impl Iterator<Item = (Position, u8)> {
        self.iter().filter_map(|(position, cell)| Some((position, cell.value()?)))
    }

    /// Whether every cell holds a value.
    pub fn is_full(&self) -> bool {
        self.cells.iter().all(|cell| cell.value().is_some())
    }

    /// Whether any cell holds pencil marks.
    pub fn has_marks(&self) -> bool {
        self.cells.iter().any(|cell| matches!(cell, Cell::Marks(_)))
    }

    /// The same grid with its pencil marks rubbed out.
    #[doc(hidden)]
    pub fn without_marks(&self) -> Grid {
        let cells = self.cells.iter().map(|cell| cell.value().map_or(Cell::Empty, Cell::Value));
        Grid { size: self.size, cells: cells.collect() }
    }

    fn offset(&self, position: Position) -> usize {
        let size = self.size;
        assert!(size.contains(position), "no {position} in a {size} grid");
        size.index(position)
    }
}

impl Index<Position> for Grid {
    type Output = Cell;

    fn index(&self, position: Position) -> &Cell {
        &self.cells[self.offset(position)]
    }
}

impl IndexMut<Position> for Grid {
    fn index_mut(&mut self, position: Position) -> &mut Cell {
        let offset = self.offset(position);
        &mut self.cells[offset]
    }
}
