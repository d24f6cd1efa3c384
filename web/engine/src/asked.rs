//! The puzzles that a query asks about, so that its answers can show their givens and clues.

use gridlog::puzzle::{Cell, Drawing, Grid, Puzzle, Size};
use gridlog::{Answer, Engine, Term};

/// Finds the calls of `sudoku` whose puzzle is a list, or a fact that the query names. It runs no
/// rule to get a puzzle, since the query itself is about to.
const PUZZLES: &str = "
    term_string(_Query, Text, [variable_names(_Names)]),
    sub_term(_Goal, _Query), compound(_Goal),
    ( _Goal = sudoku(Base, _Given, _Grid) ; _Goal = sudoku(_, Base, _Given, _Grid) ),
    member(Name = _Variable, _Names), _Variable == _Grid,
    (   nonvar(_Given)
    ->  _Puzzle = _Given
    ;   sub_term(_Source, _Query), compound(_Source),
        ( _Source = (_Same = _Puzzle) ; _Source =.. [_Puzzle, _Same] ),
        _Same == _Given
    ),
    (   atom(_Puzzle)
    ->  _Fact =.. [_Puzzle, _], predicate_property(_Fact, number_of_rules(0))
    ;   is_list(_Puzzle)
    ),
    clues:puzzle_parts(Base, _Puzzle, Givens, _Clues),
    call_with_inference_limit(clues:clue_shapes(Base, _Clues, Shapes), 1_000_000, _),
    is_list(Shapes)";

/// Each puzzle, with the name of the variable that is to hold its solution.
#[derive(Default)]
pub struct Asked(Vec<(String, Puzzle)>);

impl Asked {
    /// What goes wrong here is for the query itself to report.
    pub fn by(query: &str, engine: &mut Engine) -> Asked {
        if !query.contains("sudoku(") {
            return Asked::default();
        }
        let answers = engine.query(PUZZLES).bind("Text", Term::atom(query));
        let puzzles = answers.map_while(Result::ok).filter_map(|it| named_puzzle(&it)).collect();
        _ = (engine.take_output(), engine.take_diagnostics());
        Asked(puzzles)
    }

    /// The puzzle that this value of a variable solves, or else one with no givens.
    pub fn puzzle(&self, variable: &str, grid: &Grid) -> Puzzle {
        let is_solved = |givens: &Grid| {
            let mut pairs = givens.cells().iter().zip(grid.cells());
            givens.size() == grid.size()
                && pairs.all(|(given, cell)| *given == Cell::Empty || given == cell)
        };
        let found = self.0.iter().find(|(name, it)| name == variable && is_solved(&it.grid));
        found.map_or_else(|| Puzzle::new(Grid::new(grid.size())), |(_, puzzle)| puzzle.clone())
    }
}

fn named_puzzle(answer: &Answer) -> Option<(String, Puzzle)> {
    let size = Size::any(answer["Base"].as_int()?.try_into().ok()?).ok()?;
    let mut puzzle = Puzzle::new(Grid::from_term(&answer["Givens"], size).ok()?);
    puzzle.drawing = Drawing::of(answer["Shapes"].as_list()?, size);
    Some((answer["Name"].as_str()?.to_owned(), puzzle))
}
