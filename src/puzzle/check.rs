//! Checks grids against the classic rules: no value twice in a row, a column or a box.

use super::{Alphabet, Candidates, Cell, Grid, Position, Size, Unit};

/// A way in which a grid breaks the rules, or fails to answer its puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{}", self.describe(Alphabet::NUMBERS))]
#[non_exhaustive]
pub enum Violation {
    /// Two cells of one unit hold the same value.
    Clash {
        /// The two cells, in reading order.
        cells: [Position; 2],
        /// The value that both hold.
        value: u8,
        /// The unit that they share.
        unit: Unit,
    },
    /// No value is left for this cell.
    NoCandidates(Position),
    /// The answer leaves this cell open.
    Unfilled(Position),
    /// The answer puts a value here that the puzzle's given or pencil marks rule out.
    Overruled(Position, u8),
    /// The answer is a grid of this size, and the puzzle is not.
    WrongSize(Size),
}

impl Violation {
    /// The violation as a phrase, with its values spelt in `alphabet`.
    pub fn describe(self, alphabet: Alphabet) -> String {
        match self {
            Violation::Clash { cells, value, unit } => {
                let ([first, second], value) = (cells, alphabet.spell(value));
                format!("{first} and {second} both hold {value} in {unit}")
            }
            Violation::NoCandidates(cell) => format!("no value is allowed in {cell}"),
            Violation::Unfilled(cell) => format!("{cell} is left open"),
            Violation::Overruled(cell, value) => {
                let value = alphabet.spell(value);
                format!("{cell} holds {value}, which the puzzle does not allow there")
            }
            Violation::WrongSize(size) => format!("the answer is {size}, and the puzzle is not"),
        }
    }
}

impl std::error::Error for Violation {}

impl Grid {
    /// Checks that no two values clash and that no cell has run out of candidates.
    pub fn check(&self) -> Result<(), Violation> {
        self.check_units(3)
    }

    /// The same, but a box may repeat a value.
    pub(crate) fn check_lines(&self) -> Result<(), Violation> {
        self.check_units(2)
    }

    /// Checks so many of the kinds of unit, of which boxes are the last.
    fn check_units(&self, kinds: usize) -> Result<(), Violation> {
        let size = self.size();
        // The values seen so far in each row, in each column and in each box.
        let mut seen = [[Candidates::NONE; Size::MAX + 1]; 3];
        for (position, cell) in self.iter() {
            if cell == Cell::Marks(Candidates::NONE) {
                return Err(Violation::NoCandidates(position));
            }
            let Some(value) = cell.value() else { continue };
            for (unit, seen) in size.units(position).into_iter().zip(&mut seen).take(kinds) {
                let (Unit::Row(number) | Unit::Column(number) | Unit::Box(number)) = unit;
                let seen = &mut seen[usize::from(number)];
                if seen.contains(value) {
                    return Err(self.clash(position, value, unit));
                }
                *seen = seen.with(value);
            }
        }
        Ok(())
    }

    fn clash(&self, second: Position, value: u8, unit: Unit) -> Violation {
        let shares_unit = |position| self.size().units(position).contains(&unit);
        let first = self.values().find(|&(at, it)| it == value && shares_unit(at));
        let cells = [first.map_or(second, |(position, _)| position), second];
        Violation::Clash { cells, value, unit }
    }

    /// Checks that this grid is full, keeps the classic rules and agrees with `puzzle`.
    pub fn verify(&self, puzzle: &Grid) -> Result<(), Violation> {
        self.completes(puzzle).and_then(|()| self.check())
    }

    /// Checks that this grid is full and agrees with `puzzle`, which any rules demand.
    pub fn completes(&self, puzzle: &Grid) -> Result<(), Violation> {
        let size = self.size();
        if size != puzzle.size() {
            return Err(Violation::WrongSize(size));
        }
        for ((position, cell), wanted) in self.iter().zip(puzzle.cells()) {
            let value = cell.value().ok_or(Violation::Unfilled(position))?;
            if !wanted.candidates(size).contains(value) {
                return Err(Violation::Overruled(position, value));
            }
        }
        Ok(())
    }

    /// Whether this grid allows nothing, in any cell, that `other` rules out.
    pub(super) fn extends(&self, other: &Grid) -> bool {
        let allowed = |cell: &Cell| cell.candidates(self.size()).bits();
        let mut pairs = self.cells().iter().zip(other.cells());
        self.size() == other.size() && pairs.all(|(own, its)| allowed(own) & !allowed(its) == 0)
    }
}
