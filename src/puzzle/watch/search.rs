//! Makes guesses, deductions and backtracks out of the boards that a program passes through.

use itertools::Itertools;

use super::dead_end::{Conflict, DeadEnd, newly_filled};
use super::{Action, Counts, Moment, Origin, Role};
use crate::puzzle::{Candidates, Cell, Grid, Position, Puzzle};
use crate::report::{Excerpt, counted};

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

/// A board on the way to the current one.
struct Level {
    grid: Grid,
    guess: Option<(Position, u8)>,
    /// The values that were guessed along with it.
    others: Vec<(Position, u8)>,
    origin: Origin,
    counts: Counts,
}

pub struct Search {
    pub puzzle: Puzzle,
    pub counts: Counts,
    /// Whether any board has had candidates.
    pub has_marks: bool,
    /// The moments that have yet to be taken.
    pub moments: Vec<Moment>,
    /// Without this, steps are only counted.
    pub wants_moments: bool,
    /// The last goal to fail on the current board, and what to write before it.
    pub(super) failure: Option<(Excerpt, &'static str)>,
    levels: Vec<Level>,
    /// The cell of the guess that has just been taken back.
    undone: Option<Position>,
}

impl Level {
    fn guessed(&self) -> impl Iterator<Item = (Position, u8)> {
        self.guess.into_iter().chain(self.others.iter().copied())
    }
}

impl Search {
    pub(super) fn new(puzzle: Puzzle) -> Search {
        let sentence = format!("Start from {}.", counted(puzzle.grid.values().count(), "given"));
        Search {
            counts: Counts::default(),
            has_marks: puzzle.grid.has_marks(),
            moments: vec![Moment::new(Action::Start, &puzzle.grid, Counts::default(), sentence)],
            wants_moments: true,
            failure: None,
            levels: Vec::new(),
            undone: None,
            puzzle,
        }
    }

    /// How many boards lead to the current one.
    pub(super) fn height(&self) -> usize {
        self.levels.len()
    }

    pub fn grid(&self) -> &Grid {
        self.grid_at(self.height())
    }

    fn grid_at(&self, height: usize) -> &Grid {
        self.levels[..height].last().map_or(&self.puzzle.grid, |level| &level.grid)
    }

    /// The search as it stands.
    pub fn moment(&self, action: Action, sentence: String) -> Moment {
        Moment {
            guessed: self.guessed(),
            ..Moment::new(action, self.grid(), self.counts, sentence)
        }
    }

    fn guessed(&self) -> Vec<Position> {
        self.levels.iter().flat_map(Level::guessed).map(|(position, _)| position).collect()
    }

    /// The steps since step `after` that made the guesses that stand, and the latest board.
    pub fn path(&self, after: u64) -> impl Iterator<Item = Moment> {
        let is_wanted = move |&index: &usize| {
            let level = &self.levels[index];
            level.counts.steps > after && (level.guess.is_some() || index + 1 == self.height())
        };
        (0..self.height()).filter(is_wanted).map(|index| self.moment_at(index))
    }

    fn moment_at(&self, index: usize) -> Moment {
        let Level { grid, guess, origin, counts, .. } = &self.levels[index];
        let (action, sentence) = match *guess {
            Some((position, value)) => {
                let spelt = self.puzzle.alphabet.spell(value);
                (Action::Guess(position, value), format!("Try {spelt} in {position}."))
            }
            None => (Action::Deduce, self.deduction(self.grid_at(index), grid)),
        };
        Moment { origin: origin.clone(), ..Moment::new(action, grid, *counts, sentence) }
    }

    fn deduction(&self, before: &Grid, after: &Grid) -> String {
        let changed = after.iter().filter(|it| before[it.0] != it.1).collect_vec();
        let said = |&(position, cell): &(Position, Cell)| {
            Some(format!("{position} is {}", self.puzzle.alphabet.spell(cell.value()?)))
        };
        let filled = changed.iter().filter_map(said).collect_vec();
        match (changed.iter().find(|it| it.1 == Cell::Marks(Candidates::NONE)), filled.len()) {
            (Some((position, _)), _) => format!("No value is left for {position}."),
            (None, 0) => format!("Candidates change in {}.", counted(changed.len(), "cell")),
            (None, 1..=3) => format!("{}.", filled.join(", ")),
            (None, count) => format!("{count} cells are filled."),
        }
    }

    /// Goes on to a board from the one at `height`. `origin` is asked for if that is a step.
    pub(super) fn advance(
        &mut self,
        height: usize,
        mut grid: Grid,
        cause: Cause,
        origin: impl FnOnce() -> Origin,
    ) {
        self.go_back(height);
        if grid.size() != self.puzzle.grid.size() {
            return;
        }
        self.show_givens(&mut grid);
        let guess = self.guess_in(&grid, cause);
        match guess {
            Some((position, value)) if grid[position] != Cell::Marks(Candidates::NONE) => {
                grid[position] = Cell::Value(value);
            }
            None if grid == *self.grid() => return,
            _ => {}
        }
        self.has_marks |= grid.has_marks();
        if self.height() * grid.cells().len() > MOST_CELLS_KEPT {
            self.counts.depth -= self.levels.pop().map_or(0, |it| u64::from(it.guess.is_some()));
        }
        self.counts.steps += 1;
        self.counts.depth += u64::from(guess.is_some());
        self.counts.guesses += u64::from(guess.is_some());
        (self.undone, self.failure) = (None, None);
        // Without candidates, nothing can follow from a guess at once, so all that was filled along
        // with it was guessed too, as by `permutation/2`.
        let is_many = guess.is_some() && !self.has_marks;
        let filled = is_many.then(|| newly_filled(self.grid(), &grid)).into_iter().flatten();
        let others = filled.filter(|&it| Some(it) != guess).collect();
        self.levels.push(Level { grid, guess, others, origin: origin(), counts: self.counts });
        if self.wants_moments {
            let guessed = self.guessed();
            self.moments.push(Moment { guessed, ..self.moment_at(self.height() - 1) });
        }
    }

    /// Takes back one guess at a time, each with what followed from it.
    pub fn go_back(&mut self, height: usize) {
        while self.height() > height {
            let last_guess = self.levels[height..].iter().rposition(|it| it.guess.is_some());
            self.undo(height + last_guess.unwrap_or(0), None, None);
        }
    }

    /// A decision of labelling has failed. If it was a guess, that is the latest board.
    pub(super) fn refute(&mut self, guess: Option<(Position, u8)>, why: Conflict, origin: Origin) {
        let is_shown = guess.is_some() && self.levels.last().is_some_and(|it| it.guess == guess);
        self.undo(self.height() - usize::from(is_shown), Some(why), Some(origin));
    }

    fn undo(&mut self, kept: usize, conflict: Option<Conflict>, origin: Option<Origin>) {
        let guess = self.levels.get(kept).and_then(|level| level.guess);
        self.counts.steps += 1;
        self.counts.depth -= u64::from(guess.is_some());
        self.counts.backtracks += u64::from(guess.is_some());
        let exhausted = self.undone;
        self.undone = guess.map(|(position, _)| position).or(exhausted);
        let failure = self.failure.take();
        if !self.wants_moments {
            return self.levels.truncate(kept);
        }

        let sentence = match (guess, origin.as_ref().and_then(|it| it.goals.first())) {
            (Some((position, value)), _) => {
                format!("Take back {} in {position}.", self.puzzle.alphabet.spell(value))
            }
            (None, Some(decision)) => format!("Try {decision}."),
            _ => "Go back.".to_owned(),
        };
        let undone = self.levels.get(kept).into_iter().flat_map(Level::guessed);
        let marks = undone.map(|(position, value)| (position, value, Role::Undone)).collect();
        let board = self.grid().clone();
        let made = self.levels.drain(kept..).next().map(|level| level.origin);
        let mut origin = origin.or(made).unwrap_or_default();
        if let Some((place, sign)) = failure.filter(|_| conflict.is_none()) {
            origin.goal = format!("{sign}{} fails", place.on_one_line());
            origin.place = Some(place);
        }
        let mut moment = Moment { origin, marks, ..self.moment(Action::Backtrack, sentence) };
        let (before, alphabet) = (self.grid(), self.puzzle.alphabet);
        DeadEnd { before, board, alphabet, exhausted, conflict }.add_reason(&mut moment);
        self.moments.push(moment);
    }

    /// The givens are on the board from the start, however the program goes about writing them in.
    fn show_givens(&self, grid: &mut Grid) {
        for (position, given) in self.puzzle.grid.iter().filter(|it| it.1 != Cell::Empty) {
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

    /// The guess that leads to `grid`, if it is one.
    fn guess_in(&self, grid: &Grid, cause: Cause) -> Option<(Position, u8)> {
        let (size, before) = (grid.size(), self.grid());
        let is_new = |&(position, _): &(Position, u8)| before[position].value().is_none();
        let filled = || newly_filled(before, grid);
        let filled_at =
            |position: Position| Some((position, grid[position].value()?)).filter(is_new);
        match cause {
            Cause::Deduction => None,
            Cause::Guess(position, value) => {
                let fits = size.contains(position) && Candidates::all(size).contains(value);
                fits.then_some((position, value))
            }
            Cause::Choice(Some(aim)) => filled_at(aim),
            // Values that pour into a constrained grid are its puzzle.
            Cause::Choice(None) if self.has_marks && filled().count() > size.side() => None,
            Cause::Choice(None) => self.undone.and_then(filled_at).or_else(|| filled().next()),
            Cause::Binding(aim) => {
                self.undone.filter(|&it| aim.is_none_or(|aim| aim == it)).and_then(filled_at)
            }
        }
    }
}
