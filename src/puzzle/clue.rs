//! The clues of a variant, which are Prolog terms that Rust only carries.

use std::str::FromStr;

use itertools::Itertools;

use super::{Grid, Position, Puzzle, ReadError, Size};
use crate::Term;

/// A clue such as `anti_knight` or `cage(7, [1/1, 2/1])`. The rule files give it its meaning.
///
/// ```
/// let clue: gridlog::puzzle::Clue = "thermo([1/1, 2/1])".parse()?;
/// assert_eq!(clue.to_string(), "thermo([1/1,2/1])");
/// # Ok::<(), gridlog::puzzle::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, derive_more::Display)]
pub struct Clue(Term);

// Only a float that is not a number differs from itself, and `new` lets none in.
impl Eq for Clue {}

impl Clue {
    /// The clue that `term` is, if it is an atom or a compound, has no variables and is no cell.
    pub fn new(term: Term) -> Option<Clue> {
        let is_named = match &term {
            Term::Atom(name) | Term::Compound(name, _) => name.starts_with(char::is_alphabetic),
            _ => false,
        };
        let is_unknown =
            |part: &Term| matches!(part, Term::Var(_)) || part.as_float().is_some_and(f64::is_nan);
        (is_named && !term.parts().any(is_unknown)).then_some(Clue(term))
    }

    /// The clue as a term.
    pub fn term(&self) -> &Term {
        &self.0
    }

    /// The name and the arguments.
    pub(super) fn parts(&self) -> (&str, &[Term]) {
        self.0.as_compound().unwrap_or((self.0.as_str().unwrap_or_default(), &[]))
    }

    /// The side that `size(Side)` states. In a file it stands among the clues.
    pub(super) fn size(&self) -> Option<i64> {
        if let ("size", [side]) = self.parts() { side.as_int() } else { None }
    }

    /// Each `X/Y` in it, which may lie outside the grid.
    pub(super) fn places(&self) -> impl Iterator<Item = (i64, i64)> {
        self.0.parts().filter_map(place)
    }
}

/// Takes `X/Y` apart.
pub(super) fn place(term: &Term) -> Option<(i64, i64)> {
    let ("/", [column, row]) = term.as_compound()? else { return None };
    column.as_int().zip(row.as_int())
}

impl FromStr for Clue {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Clue, ReadError> {
        Term::read(text).and_then(Clue::new).ok_or_else(|| {
            ReadError::of_input("a clue is a Prolog term such as anti_knight or odd(1/1)")
        })
    }
}

impl From<Position> for Term {
    fn from(position: Position) -> Term {
        Term::compound("/", [position.column.into(), position.row.into()])
    }
}

impl Puzzle {
    /// Whether its grid says all there is to say: it has boxes, and no clues.
    pub fn is_classic(&self) -> bool {
        self.clues.is_empty() && self.grid.size().has_boxes()
    }

    /// The puzzle of this size that a list of clues and `X/Y/Value` describes.
    pub fn from_term(term: &Term, size: Size) -> Result<Puzzle, ReadError> {
        let Some(items) = term.as_list() else {
            return Grid::from_term(term, size).map(Puzzle::new);
        };
        let sort = |item: &Term| Clue::new(item.clone()).ok_or_else(|| item.clone());
        let (clues, cells): (_, Vec<_>) = items.iter().map(sort).partition_result();
        Ok(Puzzle { clues, ..Puzzle::new(Grid::from_term(&cells.into(), size)?) })
    }

    /// The clues after `size(Side)`, as a file has them.
    pub(super) fn sized_clues(&self) -> impl Iterator<Item = Clue> {
        let size = Clue(Term::compound("size", [self.grid.size().side().into()]));
        std::iter::once(size).chain(self.clues.iter().cloned())
    }
}

/// What the rule files take for a puzzle: one list of its clues and its cells.
pub(crate) fn listed(clues: &[Clue], grid: &Grid) -> Term {
    let cells = Term::from(grid);
    if clues.is_empty() {
        return cells;
    }
    clues.iter().map(Clue::term).chain(cells.as_list().unwrap_or_default()).cloned().collect()
}

/// A list of the clues and then the cells, as `sudoku/3` takes it.
impl From<&Puzzle> for Term {
    fn from(puzzle: &Puzzle) -> Term {
        listed(&puzzle.clues, &puzzle.grid)
    }
}
