//! Runs the rules on one engine, for puzzle after puzzle.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use gridlog::puzzle::{Grid, Size};
use gridlog::{Engine, Error, ErrorKind, Limits, Query, Term};

use super::Arguments;
use crate::setup;

const DRIVER: &str = include_str!("driver.pl");
/// Loading the rules may take this long, however short the time for a puzzle is.
const LOADING_TIME: Duration = Duration::from_secs(5);
const BUNDLED: [&str; 5] = ["clp", "backtrack", "eliminate", "human", "diagonal"];

/// The program that defines `sudoku/3`.
#[derive(Clone)]
pub enum Rules {
    Bundled(&'static str),
    File(PathBuf),
}

impl Rules {
    pub fn parse(text: &str) -> Result<Rules, String> {
        let is_file = ["", ".pl"].iter().any(|end| PathBuf::from(format!("{text}{end}")).is_file());
        match BUNDLED.into_iter().find(|&name| name == text) {
            Some(name) => Ok(Rules::Bundled(name)),
            None if is_file => Ok(Rules::File(text.into())),
            None => Err(format!("there is no such file, and it is none of {}", BUNDLED.join(", "))),
        }
    }

    pub fn module(&self) -> &'static str {
        match self {
            Rules::Bundled(name) => name,
            Rules::File(_) => "user",
        }
    }

    /// Whether a count of no guesses means that none were made, and not just that none were seen.
    pub fn report_guesses(&self) -> bool {
        !matches!(self, Rules::File(_) | Rules::Bundled("backtrack"))
    }

    /// Rules that are not known to take lists of values get only the settled cells.
    pub fn givens(&self, puzzle: &Grid) -> Term {
        match self {
            Rules::File(_) | Rules::Bundled("backtrack") => Term::from(&puzzle.without_marks()),
            Rules::Bundled(_) => Term::from(puzzle),
        }
    }
}

/// Why the search for a puzzle's next solution ended without one.
pub enum Stop {
    NoMore,
    Timeout,
    /// The rules gave an answer that is not a grid, for this reason.
    BadAnswer(String),
    Error(Error),
}

/// The work that a puzzle took.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub time: Duration,
    pub inferences: u64,
    pub guesses: u64,
}

/// What the host and the driver's query share.
#[derive(Default)]
struct Mailbox {
    /// The givens of the puzzle that the query is to take up next.
    givens: Mutex<Option<Term>>,
    reported_guesses: AtomicU64,
}

impl Mailbox {
    fn with_givens<T>(&self, action: impl FnOnce(&mut Option<Term>) -> T) -> Option<T> {
        self.givens.lock().ok().map(|mut givens| action(&mut givens))
    }
}

pub struct Solver {
    pub engine: Engine,
    rules: Rules,
    timeout: Option<Duration>,
    mailbox: Arc<Mailbox>,
}

impl Solver {
    /// Loads the rules. Only the first solver of a run shows the warnings that they give.
    pub fn new(arguments: &Arguments, is_first: bool) -> Result<Solver, ExitCode> {
        let mut engine = arguments.engine.engine(false);
        engine.set_limits(Limits {
            time: arguments.timeout.map(|time| time.max(LOADING_TIME)),
            ..arguments.engine.limits()
        });
        let fail = |error: Error| setup::exit_for(&error);
        match &arguments.rules {
            Rules::File(path) if is_first => load_file(&mut engine, path)?,
            Rules::File(path) => _ = engine.load_file(path).map_err(fail)?,
            Rules::Bundled(_) => {}
        }
        _ = (engine.take_output(), engine.take_error_output());
        let mailbox = Arc::default();
        connect(&mut engine, &mailbox, arguments.stats).map_err(fail)?;
        Ok(Solver { engine, rules: arguments.rules.clone(), timeout: arguments.timeout, mailbox })
    }

    /// Starts the query that solves puzzles of one size, with an audience if it is followed.
    pub fn session(&mut self, size: Size, limits: Limits, is_followed: bool) -> Session<'_> {
        let time = self.timeout;
        self.engine.set_limits(Limits { time, ..limits });
        let query = self.engine.query("solve_driver:answer(Rules, Base, Answer)");
        let module = Term::atom(self.rules.module());
        let query = match is_followed {
            true => query.bind("Rules", Term::compound("followed", [module])),
            false => query.bind("Rules", module),
        };
        Session {
            query: query.bind("Base", size.side()),
            rules: &self.rules,
            mailbox: &self.mailbox,
            timeout: time,
            size,
            started: Instant::now(),
            work_before: Work::default(),
            is_spent: false,
            is_followed,
        }
    }
}

/// Without the check, a file that lacks `sudoku/3` would quietly get the bundled one.
fn load_file(engine: &mut Engine, path: &std::path::Path) -> Result<(), ExitCode> {
    setup::load_rules(engine, path)?;
    if let Ok(true) = engine.query("current_predicate(user:sudoku/3)").succeeds() {
        return Ok(());
    }
    let path = path.display();
    Err(setup::give_up(&format!("{path} does not define sudoku(Base, Triples, Solution)")))
}

fn connect(engine: &mut Engine, mailbox: &Arc<Mailbox>, counts_guesses: bool) -> Result<(), Error> {
    let shared = mailbox.clone();
    engine.define("$next_puzzle", 1, move |_| {
        let givens = shared.with_givens(Option::take).flatten();
        Ok(Some(vec![givens.ok_or_else(|| Term::atom("no_puzzle"))?]))
    })?;
    let shared = mailbox.clone();
    engine.define("$has_moved_on", 0, move |_| {
        Ok(shared.with_givens(|it| it.is_some().then(Vec::new)).flatten())
    })?;
    let shared = mailbox.clone();
    engine.define("$guessed", 0, move |_| {
        shared.reported_guesses.fetch_add(1, Ordering::Relaxed);
        Ok(Some(Vec::new()))
    })?;
    engine.load_text("solve_driver", DRIVER)?;
    if counts_guesses {
        engine.query("solve_driver:count_guesses").succeeds()?;
    }
    Ok(())
}

/// A running query, which takes up each new puzzle by backtracking out of the last.
pub struct Session<'a> {
    query: Query<'a>,
    rules: &'a Rules,
    mailbox: &'a Mailbox,
    timeout: Option<Duration>,
    size: Size,
    started: Instant,
    work_before: Work,
    /// Whether an error or a timeout has left the query unfit for another puzzle.
    is_spent: bool,
    is_followed: bool,
}

impl Session<'_> {
    pub fn can_take(&self, puzzle: &Grid) -> bool {
        !self.is_spent && puzzle.size() == self.size
    }

    pub fn is_followed(&self) -> bool {
        self.is_followed
    }

    pub fn begin(&mut self, puzzle: &Grid) {
        self.started = Instant::now();
        self.work_before = self.total_work();
        let givens = self.rules.givens(puzzle);
        self.mailbox.with_givens(|slot| *slot = Some(givens));
    }

    pub fn next_solution(&mut self) -> Result<Grid, Stop> {
        if let Some(timeout) = self.timeout {
            // The engine's own limit starts afresh for each answer, and this one must not.
            let left = timeout.checked_sub(self.started.elapsed());
            if !left.is_some_and(|left| self.query.advance(left)) {
                self.is_spent = true;
                return Err(Stop::Timeout);
            }
        }
        let answer = self.query.next();
        self.is_spent = !matches!(answer, Some(Ok(_)));
        match answer {
            Some(Ok(answer)) => match answer["Answer"].as_compound() {
                Some((_, [grid])) => {
                    Grid::from_term(grid, self.size).map_err(|it| Stop::BadAnswer(it.cause))
                }
                _ => Err(Stop::NoMore),
            },
            Some(Err(error)) if *error.kind() == ErrorKind::TimeLimit => Err(Stop::Timeout),
            Some(Err(error)) => Err(Stop::Error(error)),
            None => Err(Stop::NoMore),
        }
    }

    /// The work done since `begin`.
    pub fn work(&mut self) -> Work {
        let total = self.total_work();
        Work {
            time: self.started.elapsed(),
            inferences: total.inferences - self.work_before.inferences,
            guesses: total.guesses - self.work_before.guesses,
        }
    }

    fn total_work(&mut self) -> Work {
        let statistics = self.query.statistics();
        Work {
            time: Duration::ZERO,
            inferences: statistics.inferences,
            guesses: statistics.guesses + self.mailbox.reported_guesses.load(Ordering::Relaxed),
        }
    }

    /// What the rules have printed, which must not get among the answers.
    pub fn take_output(&mut self) -> String {
        self.query.take_output() + &self.query.take_error_output()
    }
}
