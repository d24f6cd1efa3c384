//! Draws a grid with box-drawing characters.
//!
//! Each cell is first made into a tile of one or more lines. The tiles are then framed.

mod frame;
mod strip;
mod style;
mod tile;
mod walls;

use std::fmt;

pub use style::{Mark, Style};

use super::{Alphabet, Drawing, Grid, Position, Puzzle};

/// How much room a [`Board`] gives to each cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Each cell is a small keypad of its candidates. A 9×9 takes 73 columns and 37 lines.
    Candidates,
    /// Each cell lists its candidates on one line, as puzzle forums do.
    Listed,
    /// Values alone. A 9×9 takes 37 columns and 13 lines.
    #[default]
    Values,
    /// Values alone, one character each, with givens as `'5`. A 36×36 takes 85 columns.
    Compact,
}

/// A picture of a [`Grid`]. It displays as lines that each end in a newline.
///
/// ```
/// use gridlog::puzzle::{Board, Grid, Size};
///
/// let puzzle = Grid::new(Size::CLASSIC);
/// let picture = Board::new(&puzzle).givens(&puzzle).colour(false).to_string();
/// assert_eq!(picture.lines().count(), 13);
/// ```
#[derive(Clone, Debug)]
pub struct Board<'a> {
    grid: &'a Grid,
    layout: Layout,
    alphabet: Alphabet,
    colour: bool,
    axes: bool,
    cursor: Option<Position>,
    styles: Vec<Style>,
    marks: Vec<(Position, u8, Mark)>,
    drawing: Option<&'a Drawing>,
}

impl<'a> Board<'a> {
    /// A board of values, as numbers, without colour.
    pub fn new(grid: &'a Grid) -> Board<'a> {
        Board {
            grid,
            layout: Layout::default(),
            alphabet: Alphabet::NUMBERS,
            colour: false,
            axes: false,
            cursor: None,
            styles: vec![Style::Plain; grid.size().cells()],
            marks: Vec::new(),
            drawing: None,
        }
    }

    /// A position in `puzzle`, with its givens, its alphabet, and its regions and cages.
    pub fn of(puzzle: &'a Puzzle, grid: &'a Grid) -> Board<'a> {
        Board::new(grid).givens(&puzzle.grid).alphabet(puzzle.alphabet).drawing(&puzzle.drawing)
    }

    /// Shows the regions and the cages of a drawing. Text has no room for its other shapes.
    pub fn drawing(self, drawing: &'a Drawing) -> Self {
        Board { drawing: Some(drawing), ..self }
    }

    /// Chooses the layout.
    pub fn layout(self, layout: Layout) -> Self {
        Board { layout, ..self }
    }

    /// Spells the values in this alphabet.
    pub fn alphabet(self, alphabet: Alphabet) -> Self {
        Board { alphabet, ..self }
    }

    /// Turns ANSI colour on or off. Without it, givens are in brackets.
    pub fn colour(self, colour: bool) -> Self {
        Board { colour, ..self }
    }

    /// Numbers the columns and the rows, which takes one more line.
    pub fn axes(self, axes: bool) -> Self {
        Board { axes, ..self }
    }

    /// Highlights the cell that the keyboard acts on.
    #[doc(hidden)]
    pub fn cursor(self, position: Position) -> Self {
        let cursor = Some(position);
        Board { cursor, ..self }
    }

    /// Styles the cells that hold a value in `puzzle` as given, and the others as found.
    pub fn givens(mut self, puzzle: &Grid) -> Self {
        for (style, cell) in self.styles.iter_mut().zip(puzzle.cells()) {
            *style = cell.value().map_or(Style::Found, |_| Style::Given);
        }
        self
    }

    /// Styles one cell. A position outside the grid is ignored.
    #[doc(hidden)]
    pub fn style(mut self, position: Position, style: Style) -> Self {
        let size = self.grid.size();
        if size.contains(position) {
            self.styles[size.index(position)] = style;
        }
        self
    }

    /// Marks one candidate, in the layouts that show them. The last mark wins.
    #[doc(hidden)]
    pub fn mark(mut self, position: Position, value: u8, mark: Mark) -> Self {
        self.marks.push((position, value, mark));
        self
    }

    /// Steps down from the chosen layout until the board fits, or is as small as it gets.
    #[doc(hidden)]
    pub fn fit(mut self, columns: usize, lines: usize) -> Self {
        while self.layout != Layout::Compact && !self.fits(columns, lines) {
            self.layout = match self.layout {
                Layout::Candidates | Layout::Listed => Layout::Values,
                Layout::Values | Layout::Compact => Layout::Compact,
            };
        }
        self
    }

    /// Whether the board takes no more room than this.
    pub(crate) fn fits(&self, columns: usize, lines: usize) -> bool {
        let (width, height) = self.extent();
        width <= columns && height <= lines
    }

    /// The number of columns and of lines that the board takes.
    #[doc(hidden)]
    pub fn extent(&self) -> (usize, usize) {
        let lines = self.lines();
        (lines.last().map_or(0, |line| line.width), lines.len())
    }
}

impl fmt::Display for Board<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines()
            .iter()
            .try_for_each(|line| writeln!(f, "{}", line.render(self.colour).trim_end()))
    }
}
