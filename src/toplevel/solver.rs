//! Runs a rule file's `sudoku/3` on one engine, for puzzle after puzzle.

use std::time::Duration;

use super::replay::{self, Ending, Recording};
use crate::machine::{Builtin, Effect, Extension, Machine};
use crate::puzzle::watch::Reports;
use crate::puzzle::{Cell, Grid, Puzzle};
use crate::term::{self, Fault, Outcome};
use crate::{Engine, Error, ErrorKind, Term};

static BUILTINS: [Builtin; 2] = [
    Builtin::new("'$next_puzzle'(-Givens)", "Takes the puzzle that is waiting.", next_puzzle)
        .does(Effect::Other),
    Builtin::new("'$has_moved_on'", "Another puzzle is waiting.", |m| Ok(waiting(m).is_some())),
];

/// The givens of the puzzle that `solve_driver.pl` is to take up next.
#[derive(Default)]
struct Waiting(Option<Term>);

impl Extension for Waiting {}

fn waiting(m: &mut Machine) -> &mut Option<Term> {
    &mut m.extensions.get::<Waiting>().0
}

fn next_puzzle(m: &mut Machine) -> Outcome {
    let givens = waiting(m).take().ok_or_else(|| Fault::existence("puzzle", m.arg(0)))?;
    let givens = givens.to_cell(&mut m.heap);
    Ok(m.unify(m.arg(0), givens))
}

/// How a [`Solver`] works.
#[derive(Clone, Copy, Debug, Default)]
pub struct SolveOptions {
    /// The time for all the solutions of one puzzle.
    pub timeout: Option<Duration>,
}

/// Why the search for a puzzle's next solution ended without one.
#[derive(Clone, Debug)]
pub enum Stop {
    /// There are no more.
    NoMore,
    /// The puzzle's time ran out.
    Timeout,
    /// The rules gave an answer that is not a grid, for this reason.
    BadAnswer(String),
    /// The rules raised an exception, or were interrupted.
    Error(Error),
}

/// The work that a puzzle took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    /// Wall-clock time.
    pub time: Duration,
    /// Calls of predicates.
    pub inferences: u64,
    /// Labelling decisions, and guesses that the rules reported.
    pub guesses: u64,
}

/// Solves puzzles by the rules in one module. It keeps one query open, and takes up each puzzle by
/// backtracking out of the last, so constraints are posted only once.
///
/// ```
/// use gridlog::puzzle::{ReadOptions, Reader};
/// use gridlog::toplevel::{SolveOptions, Solver};
///
/// let mut solver = Solver::new(gridlog::Engine::new(), "clp", SolveOptions::default());
/// for puzzle in Reader::new("1..3..2..3..2..4".as_bytes(), ReadOptions::default()) {
///     solver.begin(&puzzle?.grid);
///     assert_eq!(solver.next_solution().unwrap().to_line(), "1243342143122134");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    engine: Engine,
    module: String,
    timeout: Option<Duration>,
    /// The puzzle that is being solved, until its search stops.
    puzzle: Option<Grid>,
    /// The side of the grids that the open query can go on to, if it can.
    reusable_for: Option<usize>,
    /// The handle of the listener that follows the search, if one does.
    watch: Option<term::Cell>,
    work_before: Work,
}

impl Solver {
    /// The modules of the bundled rule files that define `sudoku/3`.
    pub const BUNDLED: [&str; 5] = ["clp", "backtrack", "eliminate", "human", "diagonal"];

    /// `module` is one of [`BUNDLED`](Solver::BUNDLED), or `user` for rules that `engine` has loaded.
    pub fn new(mut engine: Engine, module: &str, options: SolveOptions) -> Solver {
        BUILTINS.iter().for_each(|builtin| engine.machine.install(builtin));
        Solver {
            engine,
            module: module.to_owned(),
            timeout: options.timeout,
            puzzle: None,
            reusable_for: None,
            watch: None,
            work_before: Work::default(),
        }
    }

    /// The engine, for other queries. This ends the search for the current puzzle.
    pub fn engine(&mut self) -> &mut Engine {
        (self.puzzle, self.reusable_for, self.watch) = (None, None, None);
        self.engine.discard_query();
        &mut self.engine
    }

    /// Takes up a puzzle.
    pub fn begin(&mut self, puzzle: &Grid) {
        self.take_up(puzzle, None);
    }

    /// The same, with its search shown in the engine's live view if it has one, and recorded if
    /// that is asked for. Each result is then to be passed to [`conclude`](Solver::conclude).
    pub fn follow(&mut self, title: &str, puzzle: &Puzzle, is_recorded: bool) {
        let watch = replay::follow(&mut self.engine().machine, title, puzzle, is_recorded);
        self.take_up(&puzzle.grid, Some(watch));
    }

    /// Shows how a search that is followed has ended. The first ending gives its recording.
    pub fn conclude(&mut self, ending: Ending) -> Option<Recording> {
        replay::conclude(&mut self.engine.machine, self.watch?, ending)
    }

    fn take_up(&mut self, puzzle: &Grid, watch: Option<term::Cell>) {
        let side = puzzle.size().side();
        let limits = &mut self.engine.machine.limits;
        limits.time = self.timeout.or(limits.time);
        if self.reusable_for != Some(side) {
            let module = Term::atom(&self.module);
            let rules = match watch.and_then(term::Cell::as_int) {
                Some(handle) => Term::compound("followed", [module, handle.into()]),
                None => module,
            };
            self.engine.open_call("solve_driver", "answer", &[rules, side.into()], &["Answer"]);
            self.reusable_for = None;
        }
        self.watch = watch;
        self.work_before = self.total_work();
        // Rules that are not known to take lists of values get only the settled cells.
        *waiting(&mut self.engine.machine) = Some(match &*self.module {
            "clp" | "eliminate" | "human" | "diagonal" => puzzle.into(),
            _ => (&puzzle.without_marks()).into(),
        });
        self.puzzle = Some(puzzle.clone());
    }

    /// The puzzle's next solution that keeps to its pencil marks.
    pub fn next_solution(&mut self) -> Result<Grid, Stop> {
        loop {
            if let Some(solution) = self.search(None)? {
                return Ok(solution);
            }
        }
    }

    /// The same, but it gives `None` if about `time` passes first. Calling it again goes on.
    pub fn search(&mut self, time: Option<Duration>) -> Result<Option<Grid>, Stop> {
        let puzzle = self.puzzle.take().ok_or(Stop::NoMore)?;
        // Only a query that rests at an answer is fit for another puzzle.
        self.reusable_for = None;
        // The engine's own limit starts afresh for each answer, and the timeout must not.
        let left = self.timeout.map(|timeout| timeout.saturating_sub(self.work().time));
        if left.is_some_and(|left| left.is_zero()) {
            return Err(Stop::Timeout);
        }
        if !self.engine.advance(left.into_iter().chain(time).min()) && !self.engine.needs_input() {
            self.puzzle = Some(puzzle);
            return Ok(None);
        }
        let answer = match self.engine.next_answer() {
            Ok(answer) => answer.ok_or(Stop::NoMore)?,
            Err(error) if *error.kind() == ErrorKind::TimeLimit => return Err(Stop::Timeout),
            Err(error) => return Err(Stop::Error(error)),
        };
        self.reusable_for = self.watch.is_none().then_some(puzzle.size().side());
        let Some((_, [grid])) = answer["Answer"].as_compound() else {
            return Err(Stop::NoMore);
        };
        let solution = Grid::from_term(grid, puzzle.size());
        let solution = solution.map_err(|error| Stop::BadAnswer(error.cause))?;
        let is_wanted = !breaks_marks(&solution, &puzzle);
        self.puzzle = Some(puzzle);
        Ok(is_wanted.then_some(solution))
    }

    /// The work done since [`begin`](Solver::begin).
    pub fn work(&mut self) -> Work {
        let total = self.total_work();
        Work {
            time: total.time.saturating_sub(self.work_before.time),
            inferences: total.inferences - self.work_before.inferences,
            guesses: total.guesses - self.work_before.guesses,
        }
    }

    fn total_work(&mut self) -> Work {
        let m = &mut *self.engine.machine;
        Work {
            time: m.streams.host().elapsed(),
            inferences: m.inferences(),
            guesses: m.guesses + m.extensions.get::<Reports>().guesses,
        }
    }

    /// What the rules have printed since the last call.
    pub fn take_output(&mut self) -> String {
        self.engine.take_output() + &self.engine.take_error_output()
    }
}

fn breaks_marks(solution: &Grid, puzzle: &Grid) -> bool {
    let is_ruled_out = |(position, value)| match puzzle[position] {
        Cell::Marks(marks) => !marks.contains(value),
        _ => false,
    };
    solution.values().any(is_ruled_out)
}
