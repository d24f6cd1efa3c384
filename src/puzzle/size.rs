//! The geometry of a grid: its side, its boxes and the places in it.

use derive_more::Display;

/// The side of a grid, from 4 to 36 and not prime, unless it was made by [`Size::any`].
///
/// A box is as near to a square as the side allows, and never taller than it is wide.
///
/// ```
/// let size = gridlog::puzzle::Size::new(6)?;
/// assert_eq!((size.box_height(), size.box_width()), (2, 3));
/// # Ok::<(), gridlog::puzzle::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display)]
#[display("{side}×{side}")]
pub struct Size {
    side: u8,
    box_height: u8,
}

impl Size {
    /// The smallest side.
    pub const MIN: usize = 4;
    /// The largest side.
    pub const MAX: usize = 36;
    /// The everyday 9×9 grid.
    pub const CLASSIC: Size = Size { side: 9, box_height: 3 };

    /// The size with `side` cells in each row.
    pub fn new(side: usize) -> Result<Size, SizeError> {
        if !(Size::MIN..=Size::MAX).contains(&side) {
            return Err(SizeError::OutOfRange(side));
        }
        let box_height = (2..=side.isqrt())
            .rfind(|&height| side.is_multiple_of(height))
            .ok_or(SizeError::Prime(side))?;
        Ok(Size { side: side as u8, box_height: box_height as u8 })
    }

    /// The same, for rules that need no boxes: any side from 2 up will do. If it is prime, each row
    /// counts as a box.
    pub fn any(side: usize) -> Result<Size, SizeError> {
        match side {
            2 | 3 => Ok(Size { side: side as u8, box_height: 1 }),
            _ => Size::new(side).or_else(|error| match error {
                SizeError::Prime(_) => Ok(Size { side: side as u8, box_height: 1 }),
                error => Err(error),
            }),
        }
    }

    /// The size that has `count` cells in all, with or without boxes.
    pub(super) fn of_square(count: usize) -> Option<Size> {
        Size::any(count.isqrt()).ok().filter(|size| size.cells() == count)
    }

    /// Whether the side can be cut into boxes, as it can unless it is prime.
    pub fn has_boxes(self) -> bool {
        self.box_height > 1
    }

    /// The size that has `count` cells in all, if there is one.
    #[doc(hidden)]
    pub fn with_cells(count: usize) -> Option<Size> {
        Size::new(count.isqrt()).ok().filter(|size| size.cells() == count)
    }

    /// The number of cells in a row, which is also the largest value.
    pub fn side(self) -> usize {
        self.side.into()
    }

    /// The number of cells in the grid.
    pub fn cells(self) -> usize {
        self.side() * self.side()
    }

    /// The number of rows in a box.
    pub fn box_height(self) -> usize {
        self.box_height.into()
    }

    /// The number of columns in a box.
    pub fn box_width(self) -> usize {
        (self.side / self.box_height).into()
    }

    /// Whether the grid has a cell at `position`.
    pub fn contains(self, position: Position) -> bool {
        (1..=self.side).contains(&position.column) && (1..=self.side).contains(&position.row)
    }

    /// Every position, in reading order.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        let side = u16::from(self.side);
        (0..side * side)
            .map(move |at| Position { column: (at % side) as u8 + 1, row: (at / side) as u8 + 1 })
    }

    /// The place of `position` in reading order, from 0.
    #[doc(hidden)]
    pub fn index(self, position: Position) -> usize {
        usize::from(position.row - 1) * self.side() + usize::from(position.column - 1)
    }

    /// The row, the column and the box that hold `position`, which must be in the grid.
    #[doc(hidden)]
    pub fn units(self, position: Position) -> [Unit; 3] {
        let band = (position.row - 1) / self.box_height;
        let stack = (position.column - 1) / (self.side / self.box_height);
        [
            Unit::Row(position.row),
            Unit::Column(position.column),
            Unit::Box(band * self.box_height + stack + 1),
        ]
    }
}

/// Why a number is not the side of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[non_exhaustive]
pub enum SizeError {
    /// It is below [`Size::MIN`] or above [`Size::MAX`].
    #[display("size {_0} is out of range: sizes run from {} to {}", Size::MIN, Size::MAX)]
    OutOfRange(usize),
    /// It is prime, so the grid cannot be cut into boxes.
    #[display("size {_0} is prime, so the grid has no boxes")]
    Prime(usize),
}

impl std::error::Error for SizeError {}

/// The place of a cell, counted from 1 as in `X/Y/Value`. It displays as `r3c5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display)]
#[display("r{row}c{column}")]
pub struct Position {
    /// X, from the left.
    pub column: u8,
    /// Y, from the top.
    pub row: u8,
}

/// A group of cells that must all differ, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display)]
#[non_exhaustive]
pub enum Unit {
    /// A row, from the top.
    #[display("row {_0}")]
    Row(u8),
    /// A column, from the left.
    #[display("column {_0}")]
    Column(u8),
    /// A box, in reading order.
    #[display("box {_0}")]
    Box(u8),
}
