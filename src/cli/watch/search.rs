//! Makes guesses, deductions and backtracks out of the boards that a program passes through.

use gridlog::puzzle::{Candidates, Cell, Grid, Position, Puzzle};

use crate::replay::{Action, Moment};

/// A program may report boards for ever without backtracking. Past this many cells in all, a new
/// board takes the place of the last.
const MOST_CELLS_KEPT: usize = 1 << 22;

/// What is known of why a board has changed. A position is the cell that the goal was about.
#[derive(Clone, Copy)]
pub enum Cause {
    Deduction,
    Guess(Position, u8),
    /// The program has left a choice open since the last change.
    Choice(Option<Position>),
    /// It has not, which may be because this is the last alternative of a choice.
    Binding(Option<Position>),
}

/// A goal as text, and its file and line.
#[derive(Clone, Default)]
pub struct Origin {
    pub goal: String,
    pub place: Option<(String, usize)>,
}

pub struct Report {
    /// How many of the boards reported so far have not been undone.
    pub height: usize,
    pub cause: Cause,
    pub grid: Option<Grid>,
    pub origin: Origin,
    /// The goal whose failure undid the last board.
    pub failure: Option<Origin>,
}

impl Report {
    pub fn back_to_the_start() -> Report {
        Report {
            height: 0,
            cause: Cause::Deduction,
            grid: None,
            origin: Origin::default(),
            failure: None,
        }
    }
}

/// A board on the way to the current one.
struct Level {
    grid: Grid,
    guess: Option<(Position, u8)>,
    origin: Origin,
}

pub type Onlooker<'a> = &'a mut dyn FnMut(&Search, Moment);

pub struct Search {
    puzzle: Puzzle,
    levels: Vec<Level>,
    /// The guesses that stand, the oldest first.
    pub guesses: Vec<(Position, u8)>,
    /// The last guess that was taken back, until its cell is filled again.
    pub undone: Option<(Position, u8)>,
    pub guess_count: u64,
    pub backtrack_count: u64,
    /// Whether any board has had candidates.
    pub has_marks: bool,
    pub has_answered: bool,
}

impl Search {
    pub fn new(puzzle: Puzzle) -> Search {
        Search {
            has_marks: puzzle.grid.has_marks(),
            puzzle,
            levels: Vec::new(),
            guesses: Vec::new(),
            undone: None,
            guess_count: 0,
            backtrack_count: 0,
            has_answered: false,
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn height(&self) -> usize {
        self.levels.len()
    }

    pub fn grid(&self) -> &Grid {
        self.grid_at(self.height())
    }

    /// The board before the latest guess or deduction.
    pub fn previous_grid(&self) -> &Grid {
        self.grid_at(self.height().saturating_sub(1))
    }

    /// The cells that hold guesses. Without candidates, nothing can follow from a guess at once,
    /// so all that was filled along with it was guessed too, as by `permutation/2`.
    pub fn guessed_cells(&self) -> Vec<Position> {
        let mut cells = Vec::new();
        for (height, level) in self.levels.iter().enumerate() {
            match level.guess {
                Some((position, _)) if self.has_marks => cells.push(position),
                Some(_) => {
                    let filled = level.grid.values().map(|(position, _)| position);
                    cells.extend(filled.filter(|&at| self.grid_at(height)[at].value().is_none()));
                }
                None => {}
            }
        }
        cells
    }

    fn grid_at(&self, height: usize) -> &Grid {
        let level = self.levels[..height].last();
        level.map_or(&self.puzzle.grid, |level| &level.grid)
    }

    pub fn take_in(&mut self, report: Report, onlooker: Onlooker) {
        let retried = self.go_back(report.height, report.failure, onlooker);
        let size = self.puzzle.grid.size();
        let Some(mut grid) = report.grid.filter(|grid| grid.size() == size) else {
            return;
        };
        self.show_givens(&mut grid);
        let guess = self.guess_in(&grid, report.cause, retried);
        match guess {
            Some((position, value)) if grid[position] != Cell::Marks(Candidates::NONE) => {
                grid[position] = Cell::Value(value);
            }
            None if grid == *self.grid() => return,
            _ => {}
        }
        self.has_marks |= grid.has_marks();
        (self.undone).take_if(|&mut (position, _)| grid[position].value().is_some());
        self.guesses.extend(guess);
        self.guess_count += u64::from(guess.is_some());
        if self.height() * size.cells() > MOST_CELLS_KEPT {
            let replaced = self.levels.pop().and_then(|level| level.guess);
            self.guesses.retain(|&standing| Some(standing) != replaced);
        }
        self.levels.push(Level { grid, guess, origin: report.origin });
        let action = guess.map_or(Action::Deduce, |(at, value)| Action::Guess(at, value));
        let origin = &self.levels[self.height() - 1].origin;
        onlooker(self, self.moment(action, origin));
    }

    /// Takes back one guess at a time, and returns the cell of the oldest.
    fn go_back(
        &mut self,
        height: usize,
        mut failure: Option<Origin>,
        onlooker: Onlooker,
    ) -> Option<Position> {
        let mut retried = None;
        while self.height() > height {
            let is_guess = |level: &Level| level.guess.is_some();
            let last_guess = self.levels[height..].iter().rposition(is_guess);
            let kept = height + last_guess.unwrap_or(0);
            let level = self.levels.drain(kept..).next()?;
            if level.guess.is_some() {
                self.undone = self.guesses.pop();
                retried = self.undone.map(|(position, _)| position);
                self.backtrack_count += 1;
            } else {
                self.undone = None;
            }
            let failed =
                |failure: Origin| Origin { goal: format!("{} fails", failure.goal), ..failure };
            let origin = failure.take().map_or(level.origin, failed);
            let depth = self.guesses.len();
            onlooker(self, self.moment(Action::Backtrack { depth }, &origin));
        }
        retried
    }

    /// The givens are on the board from the start, however the program goes about writing them in.
    fn show_givens(&self, grid: &mut Grid) {
        for (position, given) in self.puzzle.grid.iter() {
            let is_replaced = match grid[position] {
                Cell::Empty => true,
                Cell::Marks(marks) => given.value().is_some_and(|value| marks.contains(value)),
                Cell::Value(_) => false,
            };
            if is_replaced {
                grid[position] = given;
            }
        }
    }

    /// The guess that leads to `grid`, if it is one. `retried` has just had its guess undone.
    fn guess_in(
        &self,
        grid: &Grid,
        cause: Cause,
        retried: Option<Position>,
    ) -> Option<(Position, u8)> {
        let size = grid.size();
        let is_new = |&(position, _): &(Position, u8)| self.grid()[position].value().is_none();
        let filled = || grid.values().filter(is_new);
        let filled_at = |wanted: Position| filled().find(|&(position, _)| position == wanted);
        match cause {
            Cause::Deduction => None,
            Cause::Guess(position, value) => {
                let fits = size.contains(position) && Candidates::all(size).contains(value);
                fits.then_some((position, value))
            }
            Cause::Choice(Some(aim)) => filled_at(aim),
            // Values that pour into a constrained grid are its puzzle.
            Cause::Choice(None) if self.has_marks && filled().count() > size.side() => None,
            Cause::Choice(None) => retried.and_then(filled_at).or_else(|| filled().next()),
            Cause::Binding(aim) => retried
                .filter(|&position| aim.is_none_or(|aim| aim == position))
                .and_then(filled_at),
        }
    }

    fn moment<'a>(&'a self, action: Action, origin: &'a Origin) -> Moment<'a> {
        Moment {
            action,
            grid: self.grid(),
            goal: &origin.goal,
            place: (origin.place.as_ref()).map(|(file, line)| (&**file, *line)),
        }
    }
}
