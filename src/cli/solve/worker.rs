//! One thread's share of a run: it takes batches of puzzles, solves them and hands in their text.

use std::collections::VecDeque;
use std::io;
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use gridlog::puzzle::{Grid, Puzzle};
use gridlog::toplevel::{Answers, Record, Solver, Totals, Verdict, Work};
use indicatif::ProgressBar;

use super::Arguments;
use super::following::Following;
use super::queue::{BatchOutput, Queue};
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

/// What the threads of a run share.
pub struct Run<'a> {
    pub arguments: &'a Arguments,
    pub answers: Answers,
    /// The puzzles, and the number of the next batch.
    pub inputs: Mutex<(Inputs, usize)>,
    pub queue: Queue,
    pub progress: ProgressBar,
}

pub struct Worker<'a> {
    run: &'a Run<'a>,
    following: Option<&'a mut Following>,
    batch: VecDeque<Entry>,
    /// The number of the batch in hand, if there is one.
    batch_number: Option<usize>,
    batch_size: usize,
    batch_started: Instant,
    output: BatchOutput,
    totals: Totals,
}

impl<'a> Worker<'a> {
    pub fn new(run: &'a Run<'a>, following: Option<&'a mut Following>) -> Worker<'a> {
        Worker {
            run,
            following,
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
        let solver = solver.map_or_else(|| arguments.solver(false), Ok);
        let mut solver =
            solver.unwrap_or_else(|_: ExitCode| std::process::exit(setup::ERROR.into()));
        while let Some(mut entry) = next {
            let readiness = match &mut entry.puzzle {
                Ok(puzzle) => self.prepare(puzzle, &mut solver),
                Err(cause) => Err(Verdict::invalid(cause.clone())),
            };
            if let Some(note) = entry.puzzle.as_ref().ok().and_then(|it| it.note.as_ref()) {
                self.say(&entry, &format!("note: {note}"));
            }
            match readiness {
                Ok(()) => entry.puzzle.iter().for_each(|it| self.solve(&entry, it, &mut solver)),
                Err(verdict) => self.conclude(&entry, &verdict, 0, Work::default()),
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
        solver.prepare(puzzle).map_err(|stop| Verdict::of(&stop, 0))?;
        self.run.answers.format.admits(puzzle).map_err(Verdict::invalid)
    }

    fn is_cancelled(&self) -> bool {
        self.following.as_ref().is_some_and(|following| following.is_cancelled)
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
        match &mut self.following {
            Some(following) => following.begin(solver, &entry.heading(), puzzle),
            None => solver.begin(puzzle),
        }
        let verdict = loop {
            let outcome = solver.next_solution();
            if let Some(following) = &mut self.following {
                following.conclude(solver, outcome.as_ref().err());
            }
            let solution = match outcome {
                Ok(solution) => solution,
                Err(_) if self.is_cancelled() => return,
                Err(stop) => break Verdict::of(&stop, count),
            };
            count += 1;
            let verdict = match arguments.unique.then(|| solver.next_solution()) {
                None => Verdict::SOLVED,
                Some(Ok(other)) => Verdict::ambiguous(puzzle, &solution, &other),
                Some(Err(stop)) => Verdict::of(&stop, count),
            };
            if verdict.status.has_solution() && !arguments.only_counts() {
                self.write(entry, &verdict, Some(&solution), count, solver.work());
            }
            if count == arguments.limit() || self.is_cancelled() {
                break verdict;
            }
            self.print_early();
        };
        self.output.messages += &solver.take_output();
        self.conclude(entry, &verdict, count, solver.work());
    }

    /// Counts a puzzle's result, and writes it unless its solutions have said it all.
    fn conclude(&mut self, entry: &Entry, verdict: &Verdict, count: u64, work: Work) {
        self.totals.add(Totals::of(verdict.status, work));
        verdict.message().inspect(|message| self.say(entry, message));
        if !verdict.status.has_solution() || self.run.arguments.only_counts() {
            self.write(entry, verdict, None, count, work);
        }
    }

    fn write(
        &mut self,
        entry: &Entry,
        verdict: &Verdict,
        solution: Option<&Grid>,
        count: u64,
        work: Work,
    ) {
        let (number, puzzle) = (entry.number, entry.puzzle.as_ref().ok());
        let record = Record { number, puzzle, verdict, solution, count, work };
        self.run.answers.write(&record, &mut self.output.answers);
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
