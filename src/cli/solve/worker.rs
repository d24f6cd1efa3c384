//! One thread's share of a run: it takes batches of puzzles, solves them and hands in their text.

use std::collections::VecDeque;
use std::io;
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use gridlog::puzzle::{FPuzzles, Grid, Puzzle};
use gridlog::toplevel::{Solver, Stop, Work};
use indicatif::ProgressBar;

use gridlog::toplevel::replay::Ending;

use super::following::Following;
use super::queue::{BatchOutput, Queue};
use super::report::{Record, Report, Status, Totals};
use super::{Arguments, solver};
use crate::input::{Entry, Inputs};
use crate::setup;

/// Batches grow until they take this long, so that threads seldom meet and yet finish together.
const BATCH_TIME: Duration = Duration::from_millis(2);
const LARGEST_BATCH: usize = 128;
/// With `--all`, a batch's text is printed early once it is this long or this old.
const LONGEST_OUTPUT: usize = 1 << 15;
const LONGEST_DELAY: Duration = Duration::from_millis(50);
/// The units of the progress bar's length.
pub const PROGRESS_STEPS: u64 = 1000;

/// A puzzle's status, and its cause.
type Verdict = (Status, Option<String>);

/// What the threads of a run share.
pub struct Run<'a> {
    pub arguments: &'a Arguments,
    pub report: Report<'a>,
    /// The puzzles, and the number of the next batch.
    pub inputs: Mutex<(Inputs, usize)>,
    pub queue: Queue,
    pub progress: ProgressBar,
    pub following: Option<Following>,
}

pub struct Worker<'a> {
    run: &'a Run<'a>,
    batch: VecDeque<Entry>,
    /// The number of the batch in hand, if there is one.
    batch_number: Option<usize>,
    batch_size: usize,
    batch_started: Instant,
    output: BatchOutput,
    totals: Totals,
}

impl<'a> Worker<'a> {
    pub fn new(run: &'a Run<'a>) -> Worker<'a> {
        Worker {
            run,
            batch: VecDeque::new(),
            batch_number: None,
            batch_size: 1,
            batch_started: Instant::now(),
            output: BatchOutput::default(),
            totals: Totals::default(),
        }
    }

    /// Works until the input ends. Without a solver, it makes one when it first has a puzzle.
    pub fn work(mut self, solver: Option<Solver>) -> Totals {
        let arguments = self.run.arguments;
        let mut next = self.next_entry();
        if next.is_none() {
            return self.totals;
        }
        let solver = solver.map_or_else(|| solver::load(arguments, false), Ok);
        let mut solver =
            solver.unwrap_or_else(|_: ExitCode| std::process::exit(setup::ERROR.into()));
        while let Some(mut entry) = next {
            let readiness =
                entry.puzzle.as_mut().map_err(|cause| (Status::Invalid, Some(cause.clone())));
            let readiness = readiness.and_then(|puzzle| self.prepare(puzzle, &mut solver));
            if let Some(note) = entry.puzzle.as_ref().ok().and_then(|it| it.note.as_ref()) {
                self.say(&entry, &format!("note: {note}"));
            }
            match (&entry.puzzle, readiness) {
                (_, Err((status, cause))) => {
                    self.conclude(&entry, status, cause.as_deref(), 0, Work::default());
                }
                (puzzle, Ok(())) => {
                    puzzle.iter().for_each(|it| self.solve(&entry, it, &mut solver))
                }
            }
            next = self.next_entry();
        }
        self.totals
    }

    fn next_entry(&mut self) -> Option<Entry> {
        if self.is_cancelled() {
            self.batch.clear();
        }
        if self.batch.is_empty() {
            self.next_batch();
        }
        self.batch.pop_front()
    }

    /// The error is the verdict on a puzzle that is not worth a search.
    fn prepare(&self, puzzle: &mut Puzzle, solver: &mut Solver) -> Result<(), Verdict> {
        solver.prepare(puzzle).map_err(|stop| verdict(stop, 0))?;
        if self.run.arguments.format.is_f_puzzles() {
            FPuzzles::of(puzzle, None).map_err(|cause| (Status::Invalid, Some(cause)))?;
        }
        Ok(())
    }

    fn is_cancelled(&self) -> bool {
        (self.run.following.as_ref()).is_some_and(Following::is_dismissed)
    }

    pub fn next_batch(&mut self) {
        let run = self.run;
        if let Some(batch_number) = self.batch_number.take() {
            self.batch_size = match self.batch_started.elapsed() < BATCH_TIME {
                true => (self.batch_size * 2).min(LARGEST_BATCH),
                false => self.batch_size.div_ceil(2),
            };
            let output = std::mem::take(&mut self.output);
            self.stop_if_unread(run.queue.finish(batch_number, output));
        }
        if self.is_cancelled() {
            return;
        }
        let mut shared = run.inputs.lock().unwrap_or_else(PoisonError::into_inner);
        let (inputs, next_number) = &mut *shared;
        self.batch.extend(inputs.next());
        while self.batch.len() < self.batch_size && inputs.is_at_hand() {
            self.batch.extend(inputs.next());
        }
        let Some(last) = self.batch.back() else {
            return;
        };
        self.batch_number = Some(std::mem::replace(next_number, *next_number + 1));
        self.batch_started = Instant::now();
        if !run.progress.is_hidden() {
            let share = inputs.share_read().unwrap_or_default();
            run.progress.set_position((share * PROGRESS_STEPS as f64) as u64);
            run.progress.set_message(format!("puzzle {}", indicatif::HumanCount(last.number)));
        }
    }

    fn solve(&mut self, entry: &Entry, puzzle: &Puzzle, solver: &mut Solver) {
        let arguments = self.run.arguments;
        let mut count = 0;
        let run = self.run;
        let following = run.following.as_ref().filter(|following| following.wants_more());
        match following {
            Some(following) => following.begin(solver, &entry.heading(), puzzle),
            None => solver.begin(puzzle),
        }
        let (status, cause) = loop {
            let solution = match solver.next_solution() {
                Ok(solution) => solution,
                Err(stop) => {
                    if let Some(following) = &run.following {
                        following.stop(solver, &stop);
                    }
                    if self.is_cancelled() {
                        return;
                    }
                    break verdict(stop, count);
                }
            };
            count += 1;
            if let Some(following) = following {
                following.conclude(solver, Ending::Succeeded);
            }
            let ending = arguments.unique.then(|| match solver.next_solution() {
                Ok(other) => (Status::Ambiguous, Some(difference(&solution, &other, puzzle))),
                Err(stop) => verdict(stop, count),
            });
            let (status, cause) = ending.unwrap_or((Status::Solved, None));
            if status.has_solution() && !arguments.only_counts() {
                let record = Record {
                    entry,
                    status,
                    solution: Some(&solution),
                    count,
                    cause: None,
                    work: solver.work(),
                };
                self.run.report.write(&record, &mut self.output.answers);
            }
            if count == arguments.limit() || self.is_cancelled() {
                break (status, cause);
            }
            self.print_early();
        };
        self.output.messages += &solver.take_output();
        self.conclude(entry, status, cause.as_deref(), count, solver.work());
    }

    /// Counts a puzzle's result, and writes it unless its solutions have said it all.
    fn conclude(
        &mut self,
        entry: &Entry,
        status: Status,
        cause: Option<&str>,
        count: u64,
        work: Work,
    ) {
        self.totals.add(Totals::of(status, work));
        match (status, cause) {
            (Status::NoSolution, Some(cause)) => self.say(entry, &format!("no solution: {cause}")),
            (_, Some(cause)) => self.say(entry, cause),
            (Status::Solved, None) => {}
            (_, None) => self.say(entry, status.word()),
        }
        if !status.has_solution() || self.run.arguments.only_counts() {
            let solution = None;
            let record = Record { entry, status, solution, count, cause, work };
            self.run.report.write(&record, &mut self.output.answers);
        }
    }

    fn say(&mut self, entry: &Entry, text: &str) {
        self.output.messages += &(entry.message(text) + "\n");
    }

    /// A puzzle can have more solutions than memory would hold.
    fn print_early(&mut self) {
        let (Some(batch_number), queue) = (self.batch_number, &self.run.queue) else {
            return;
        };
        let length = self.output.answers.len();
        let is_late =
            || self.batch_started.elapsed() > LONGEST_DELAY && queue.is_turn_of(batch_number);
        if length > LONGEST_OUTPUT || length > 0 && is_late() {
            let output = std::mem::take(&mut self.output);
            self.stop_if_unread(queue.print_part(batch_number, output));
            self.batch_started = Instant::now() - BATCH_TIME;
        }
    }

    /// Ends the process, since the other threads may be deep in searches that nobody wants now.
    fn stop_if_unread(&self, printed: io::Result<()>) {
        let Err(error) = printed else { return };
        self.run.progress.finish_and_clear();
        if error.kind() == io::ErrorKind::BrokenPipe {
            std::process::exit(0);
        }
        setup::complain(&format!("error: cannot write the answers: {error}"));
        std::process::exit(setup::ERROR.into());
    }
}

/// Tells a setter where to put another clue.
fn difference(one: &Grid, other: &Grid, puzzle: &Puzzle) -> String {
    let mut pairs = one.values().zip(other.values());
    match pairs.find(|(own, its)| own != its) {
        Some(((cell, own), (_, its))) => {
            let [own, its] = [own, its].map(|value| puzzle.alphabet.spell(value));
            format!("more than one solution: {cell} may be {own} or {its}")
        }
        None => "the rules give the same solution twice".to_owned(),
    }
}

/// The status of a puzzle whose search stopped after `count` solutions, and its cause.
fn verdict(stop: Stop, count: u64) -> Verdict {
    match stop {
        Stop::NoMore if count > 0 => (Status::Solved, None),
        Stop::NoMore => (Status::NoSolution, None),
        Stop::Clash(cause) => (Status::NoSolution, Some(cause)),
        Stop::Timeout if count > 0 => {
            let found = crate::output::counted(count, "solution", "solutions");
            (Status::Timeout, Some(format!("timeout after {found}")))
        }
        Stop::Timeout => (Status::Timeout, None),
        Stop::BadAnswer(cause) => {
            (Status::Wrong, Some(format!("the rules' answer is wrong: {cause}")))
        }
        Stop::Error(error) => (Status::Invalid, Some(error.to_string())),
    }
}
