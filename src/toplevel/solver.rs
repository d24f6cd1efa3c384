//! Runs a rule file's `sudoku/3` on one engine, for puzzle after puzzle.

use std::time::Duration;

use super::replay::{self, Ending, Recording};
use super::{Stop, Work, variant};
use crate::machine::{Builtin, Effect, Extension, Machine};
use crate::puzzle::watch::{ReportedGuesses, reported};
use crate::puzzle::{Cell, Clue, Drawing, Grid, Puzzle, Size, listed};
use crate::term::{self, Fault, Outcome};
use crate::{Engine, Error, Term};

static BUILTINS: [Builtin; 3] = [
    Builtin::new("'$next_puzzle'(-Givens)", "Takes the puzzle that is waiting.", next_puzzle)
        .does(Effect::Other),
    Builtin::new("'$has_moved_on'", "Another puzzle is waiting.", |m| {
        Ok(exchange(m).puzzle.is_some())
    }),
    Builtin::new("'$hand_over'(+Base, +Grid)", "Leaves a whole grid for the host.", hand_over)
        .does(Effect::Other),
];

/// What passes between a solver and `solve_driver.pl`.
#[derive(Default)]
struct Exchange {
    puzzle: Option<Term>,
    solution: Option<Grid>,
}

impl Extension for Exchange {}

fn exchange(m: &mut Machine) -> &mut Exchange {
    m.extensions.get()
}

fn next_puzzle(m: &mut Machine) -> Outcome {
    let givens = exchange(m).puzzle.take().ok_or_else(|| Fault::existence("puzzle", m.arg(0)))?;
    let givens = givens.to_cell(&mut m.heap);
    Ok(m.unify(m.arg(0), givens))
}

/// Making a `Term` of a solution would take a fifth as long as finding it.
fn hand_over(m: &mut Machine) -> Outcome {
    let fits = |grid: &Grid| m.arg(0).as_int() == Some(grid.size().side() as i64);
    exchange(m).solution = reported(m, m.arg(1)).filter(fits);
    Ok(exchange(m).solution.is_some())
}

/// How a [`Solver`] works.
#[derive(Clone, Copy, Debug, Default)]
pub struct SolveOptions {
    /// The time for all the solutions of one puzzle.
    pub timeout: Option<Duration>,
    /// Whether to check each answer against the puzzle's clues, or else the classic rules.
    pub verify: bool,
}

/// What has been found out about the rules, each when it first mattered.
#[derive(Default)]
struct Findings {
    default_clues: Option<Vec<Clue>>,
    takes_marks: Option<bool>,
    overlooks_clues: Option<bool>,
    /// The last drawing, with what it is of.
    drawing: Option<(Vec<Clue>, Size, Drawing)>,
}

/// Solves puzzles by the rules in one module. It keeps one query open, and takes up each puzzle by
/// backtracking out of the last, so a model that the rules ask for with `reused/2` is made once.
///
/// ```
/// use gridlog::puzzle::{ReadOptions, Reader};
/// use gridlog::toplevel::{SolveOptions, Solver};
///
/// let mut solver = Solver::new(gridlog::Engine::new(), "clp", SolveOptions::default());
/// for puzzle in Reader::new("1..3..2..3..2..4".as_bytes(), ReadOptions::default()) {
///     solver.begin(&puzzle?);
///     assert_eq!(solver.next_solution().unwrap().to_line(), "1243342143122134");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    engine: Engine,
    module: String,
    options: SolveOptions,
    findings: Findings,
    /// The puzzle that is being solved, or why its search has stopped.
    puzzle: Result<Puzzle, Stop>,
    has_answered: bool,
    /// The side of the grids that the open query is for, and whether it checks their clues.
    open_for: Option<(usize, bool)>,
    /// Only a query that rests at an answer is fit for another puzzle.
    is_resting: bool,
    /// The handle of the listener that follows the search, if one does.
    watch: Option<term::Cell>,
    work_before: Work,
}

impl Solver {
    /// The modules of the bundled rule files that solve any classic puzzle.
    pub const BUNDLED: [&str; 4] = ["clp", "backtrack", "eliminate", "human"];

    /// The rules for a program that defines no `sudoku/3`.
    pub const USUAL: &str = "clp";

    /// The module of a loaded file that defines `sudoku/3`, if there is one.
    pub fn own_module(engine: &mut Engine) -> Result<Option<String>, Error> {
        let answer = engine.query("own_rules:own_rules_module(Module)").next().transpose()?;
        Ok(answer.and_then(|answer| answer["Module"].as_str().map(str::to_owned)))
    }

    /// Whether a loaded file defines clues, and so has a say in what the bundled rules do.
    pub fn has_own_clues(engine: &mut Engine) -> bool {
        engine.query("clues:has_own_variants").succeeds().unwrap_or(false)
    }

    /// `module` is one of [`BUNDLED`](Solver::BUNDLED), or one that `engine` has loaded.
    pub fn new(mut engine: Engine, module: &str, options: SolveOptions) -> Solver {
        BUILTINS.iter().for_each(|builtin| engine.machine.install(builtin));
        Solver {
            engine,
            module: module.to_owned(),
            options,
            findings: Findings::default(),
            puzzle: Err(Stop::NoMore),
            has_answered: false,
            open_for: None,
            is_resting: false,
            watch: None,
            work_before: Work::default(),
        }
    }

    /// The engine, for other queries. This ends the search for the current puzzle.
    pub fn engine(&mut self) -> &mut Engine {
        (self.puzzle, self.open_for, self.watch) = (Err(Stop::NoMore), None, None);
        self.engine.discard_query();
        &mut self.engine
    }

    /// Ends the search, and gives the engine back.
    pub fn into_engine(mut self) -> Engine {
        self.engine.discard_query();
        self.engine
    }

    /// Gives a puzzle the rules' default clues and its drawing, and a note if they may not obey it.
    /// The error tells why there is no point in a search. Taking a puzzle up does all this too.
    pub fn prepare(&mut self, puzzle: &mut Puzzle) -> Result<(), Stop> {
        if self.findings.default_clues.is_none() {
            self.findings.default_clues = Some(variant::default_clues(self.engine())?);
        }
        variant::add_clues(puzzle, self.findings.default_clues.as_deref().unwrap_or_default());
        let size = puzzle.grid.size();
        if puzzle.clues.is_empty() {
            if puzzle.grid.check().is_ok() {
                return Ok(());
            }
            let module = self.module.clone();
            let clash = variant::clash(self.engine(), &module, puzzle)?;
            return clash.map_or(Ok(()), |words| Err(Stop::Clash(words)));
        }
        puzzle.drawing = match &self.findings.drawing {
            Some((clues, own, drawing)) if (clues, *own) == (&puzzle.clues, size) => {
                drawing.clone()
            }
            _ => variant::draw(self.engine(), &puzzle.clues, size)?,
        };
        self.findings.drawing = Some((puzzle.clues.clone(), size, puzzle.drawing.clone()));
        if self.finding(|it| &mut it.overlooks_clues, "overlooks_clues", size)? {
            puzzle.add_note("these rules let any clue pass, so they may not obey these ones");
        }
        Ok(())
    }

    fn finding(
        &mut self,
        place: fn(&mut Findings) -> &mut Option<bool>,
        question: &str,
        size: Size,
    ) -> Result<bool, Error> {
        if let Some(known) = *place(&mut self.findings) {
            return Ok(known);
        }
        let arguments = vec![Term::atom(&self.module), size.side().into()];
        let found = variant::probe(self.engine(), question, arguments)?;
        Ok(*place(&mut self.findings).insert(found))
    }

    /// Takes up a puzzle.
    pub fn begin(&mut self, puzzle: &Puzzle) {
        self.puzzle = self.take_up(puzzle.clone(), None);
    }

    /// The same, with its search shown in the engine's live view if it has one, and recorded if
    /// that is asked for. Each result is then to be passed to [`conclude`](Solver::conclude).
    pub fn follow(&mut self, title: &str, puzzle: &Puzzle, is_recorded: bool) {
        self.puzzle = self.take_up(puzzle.clone(), Some((title, is_recorded)));
    }

    /// Shows that a search that is followed has found a solution, or has stopped without one. The
    /// first result gives its recording.
    pub fn conclude(&mut self, stop: Option<&Stop>) -> Option<Recording> {
        let wrong;
        let ending = match stop {
            None => Ending::Succeeded,
            Some(Stop::NoMore | Stop::Clash(_)) => Ending::Failed,
            Some(Stop::Timeout) => Ending::Stopped("The time ran out here."),
            Some(Stop::BadAnswer(cause)) => {
                wrong = format!("This is wrong: {cause}.");
                Ending::Stopped(&wrong)
            }
            Some(stop) if stop.is_interrupt() => Ending::Interrupted,
            Some(Stop::Error(_)) => Ending::Stopped("The rules have raised an exception."),
        };
        replay::conclude(&mut self.engine.machine, self.watch?, ending)
    }

    /// The same for a search that is given up before its result.
    pub fn abandon(&mut self) -> Option<Recording> {
        replay::conclude(&mut self.engine.machine, self.watch?, Ending::Interrupted)
    }

    fn take_up(
        &mut self,
        mut puzzle: Puzzle,
        showing: Option<(&str, bool)>,
    ) -> Result<Puzzle, Stop> {
        (self.has_answered, self.watch) = (false, None);
        self.work_before = self.total_work();
        self.prepare(&mut puzzle)?;
        let size = puzzle.grid.size();
        // Rules that turn out not to take lists of values get only the settled cells.
        let hides_marks = puzzle.grid.has_marks()
            && !self.finding(|it| &mut it.takes_marks, "takes_marks", size)?;
        let mut rules = Term::atom(&self.module);
        if let Some((title, is_recorded)) = showing {
            let watch = replay::follow(&mut self.engine().machine, title, &puzzle, is_recorded);
            rules = Term::compound("followed", [rules, watch.as_int().unwrap_or_default().into()]);
            self.watch = Some(watch);
        }
        let limits = &mut self.engine.machine.limits;
        limits.time = self.options.timeout.or(limits.time);
        let wanted = (size.side(), self.options.verify && !puzzle.clues.is_empty());
        if self.open_for != Some(wanted) || !self.is_resting {
            let checking = Term::atom(if wanted.1 { "clues" } else { "nothing" });
            let arguments = [rules, size.side().into(), checking];
            self.engine.open_call("solve_driver", "answer", &arguments, &["Answer"]);
        }
        (self.open_for, self.is_resting) = (showing.is_none().then_some(wanted), false);
        self.work_before = self.total_work();
        exchange(&mut self.engine.machine).puzzle = Some(match hides_marks {
            true => listed(&puzzle.clues, &puzzle.grid.without_marks()),
            false => Term::from(&puzzle),
        });
        Ok(puzzle)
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
        let puzzle = std::mem::replace(&mut self.puzzle, Err(Stop::NoMore))?;
        self.is_resting = false;
        // The engine's own limit starts afresh for each answer, and the timeout must not.
        let left = self.options.timeout.map(|timeout| timeout.saturating_sub(self.work().time));
        if left.is_some_and(|left| left.is_zero()) {
            return Err(Stop::Timeout);
        }
        if !self.engine.advance(left.into_iter().chain(time).min()) && !self.engine.needs_input() {
            self.puzzle = Ok(puzzle);
            return Ok(None);
        }
        let answer = self.engine.next_answer()?.ok_or(Stop::NoMore)?;
        self.is_resting = true;
        let handed_over = exchange(&mut self.engine.machine).solution.take();
        let solution = match answer["Answer"].as_compound() {
            Some(("wrong", [words])) => Err(words.as_str().unwrap_or_default().to_owned()),
            Some((_, [other])) => Grid::from_term(other, puzzle.grid.size()).map_err(|it| it.cause),
            _ => Ok(handed_over.ok_or_else(|| self.exhausted(&puzzle))?),
        };
        let solution = solution.map_err(Stop::BadAnswer)?;
        let is_wanted = !breaks_marks(&solution, &puzzle.grid);
        if is_wanted {
            self.check(&solution, &puzzle)?;
        }
        self.has_answered |= is_wanted;
        self.puzzle = Ok(puzzle);
        Ok(is_wanted.then_some(solution))
    }

    fn check(&self, solution: &Grid, puzzle: &Puzzle) -> Result<(), Stop> {
        let checked = match self.options.verify {
            true if puzzle.clues.is_empty() => solution.verify(&puzzle.grid),
            false if solution.is_full() => Ok(()),
            _ => solution.completes(&puzzle.grid),
        };
        checked.map_err(|violation| Stop::BadAnswer(violation.describe(puzzle.alphabet)))
    }

    /// Now that the rules have failed, a clue may say why. Asking would end a search that is shown.
    fn exhausted(&mut self, puzzle: &Puzzle) -> Stop {
        if self.has_answered || puzzle.clues.is_empty() || self.watch.is_some() {
            return Stop::NoMore;
        }
        let words = variant::broken_rule(self.engine(), &puzzle.clues, &puzzle.grid);
        words.ok().flatten().map_or(Stop::NoMore, Stop::Clash)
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
        let guesses = m.guesses + m.extensions.get::<ReportedGuesses>().0;
        Work { time: m.streams.host().elapsed(), inferences: m.inferences(), guesses }
    }

    /// What the rules have printed since the last call.
    pub fn take_output(&mut self) -> String {
        self.engine.take_all_output()
    }
}

fn breaks_marks(solution: &Grid, puzzle: &Grid) -> bool {
    let is_ruled_out = |(position, value)| match puzzle[position] {
        Cell::Marks(marks) => !marks.contains(value),
        _ => false,
    };
    solution.values().any(is_ruled_out)
}
