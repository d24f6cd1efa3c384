//! `gridlog solve`: runs a rule file over any number of puzzles, with one engine a thread.

mod following;
mod queue;
mod worker;

use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use gridlog::Limits;
use gridlog::toplevel::{Answers, Format, SolveOptions, Solver, Status};
use indicatif::{ProgressBar, ProgressStyle};

use crate::input::{InputOptions, Inputs};
use crate::rules::RuleOptions;
use crate::setup::{self, EngineOptions};
use following::Following;
use queue::Queue;
use worker::{PROGRESS_STEPS, Run, Worker};

const EXAMPLES: &str = "\
Examples:
  gridlog solve s1                               a bundled puzzle, drawn as a board
  gridlog solve set.csv --format line            one answer a line, on every core
  gridlog solve week3.txt --rules mine.pl --verify
  gridlog solve killer1 --unique                 a variant, and is its solution the only one?
  gridlog solve s3 --rules eliminate --watch     see the search as it goes
  gridlog solve 1....2....3....4 --count         how many solutions are there?

Exits with 0 if all were solved, 1 if some were not, and 2 if some could not be read.";

/// More threads than this would only use up memory.
const MOST_JOBS: i64 = 1024;

/// Loading the rules may take this long, however short the time for a puzzle is.
const LOADING_TIME: Duration = Duration::from_secs(5);

#[derive(Clone, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A file, - for standard input, a puzzle's name, or a puzzle itself
    #[arg(value_name = "INPUT")]
    inputs: Vec<String>,

    #[command(flatten)]
    rules: RuleOptions,

    /// How to print the answers
    #[arg(long, value_enum, default_value = "grid")]
    format: Format,

    /// Count the solutions, stopping at LIMIT
    #[arg(long = "count", value_name = "LIMIT")]
    count_text: Option<Option<String>>,

    /// The most solutions to count.
    #[arg(skip)]
    count: Option<u64>,

    /// Print every solution, or as many as --count allows
    #[arg(long)]
    all: bool,

    /// Say so, and exit with 1, if a puzzle has more than one solution
    #[arg(long, conflicts_with_all = ["count_text", "all"])]
    unique: bool,

    /// Report the time, the inferences and the guesses
    #[arg(long)]
    stats: bool,

    /// Give up on a puzzle after this long: seconds, or with a unit, as in 200ms or 5m
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    timeout: Option<Duration>,

    /// Check each answer against the rows, columns, boxes and clues
    #[arg(long)]
    verify: bool,

    /// Animate the search in the terminal
    #[arg(long, conflicts_with_all = ["timeout", "stats", "jobs"])]
    watch: bool,

    /// Also write a page that replays the search for the first puzzle
    #[arg(long, value_name = "FILE", conflicts_with_all = ["stats", "jobs"])]
    html: Option<PathBuf>,

    /// How many threads to use [default: one for each core]
    #[arg(short, long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MOST_JOBS))]
    jobs: Option<u16>,

    #[command(flatten)]
    input: InputOptions,

    #[command(flatten)]
    engine: EngineOptions,
}

impl Arguments {
    /// In `--count FILE`, what follows the option is an input and not a limit.
    fn with_count_settled(mut self) -> Result<Arguments, &'static str> {
        let Some(text) = self.count_text.take() else {
            return Ok(self);
        };
        // Sixteen digits are a 4×4 puzzle.
        let limit = text.as_ref().filter(|it| it.len() < 16).and_then(|it| it.parse().ok());
        match limit {
            Some(0) => return Err("the limit of --count must be at least 1"),
            Some(_) => {}
            None => _ = self.inputs.splice(..0, text),
        }
        self.count = Some(limit.unwrap_or(u64::MAX));
        Ok(self)
    }

    /// The most solutions to look for.
    fn limit(&self) -> u64 {
        self.count.unwrap_or(if self.all { u64::MAX } else { 1 })
    }

    fn only_counts(&self) -> bool {
        self.count.is_some() && !self.all
    }

    fn answers(&self) -> Answers {
        Answers {
            format: self.format,
            count_limit: self.count.filter(|_| self.only_counts()),
            has_work: self.stats,
            knows_guesses: self.rules.files().next().is_none()
                && self.rules.strategy() != Some("backtrack"),
            colour: setup::has_colour(&std::io::stdout()),
        }
    }

    /// Loads the rules. Only the first solver of a run shows what they print and their warnings.
    fn solver(&self, is_first: bool) -> Result<Solver, ExitCode> {
        let mut engine = self.engine.engine(false);
        let time = self.timeout.map(|time| time.max(LOADING_TIME));
        engine.set_limits(Limits { time, ..self.engine.limits() });
        for path in self.rules.files() {
            if is_first {
                setup::load_rules(&mut engine, path)?;
            } else {
                engine.load_file(path).map_err(|error| setup::exit_for(&error))?;
                engine.take_all_output();
            }
        }
        self.rules.add_clues(&mut engine)?;
        let module = self.rules.solving_module(&mut engine)?;
        Ok(Solver::new(
            engine,
            &module,
            SolveOptions { timeout: self.timeout, verify: self.verify },
        ))
    }
}

fn parse_time(text: &str) -> Result<Duration, String> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = match &text[number.len()..] {
        "ms" => Some(0.001),
        "" | "s" => Some(1.0),
        "m" | "min" => Some(60.0),
        "h" => Some(3600.0),
        _ => None,
    };
    let seconds = number.trim().parse::<f64>().ok().zip(unit);
    let time = seconds.and_then(|(number, unit)| Duration::try_from_secs_f64(number * unit).ok());
    (time.filter(|time| !time.is_zero()))
        .ok_or_else(|| "write a time such as 2, 0.5 or 200ms".into())
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, ExitCode> {
    let started = Instant::now();
    let arguments = &arguments.clone().with_count_settled().map_err(setup::give_up)?;
    let mut solver = arguments.solver(true)?;
    let mut inputs = Inputs::new(&arguments.inputs, arguments.input, solver.engine());
    inputs.note_if_classic = arguments.rules.classic_note(solver.engine());
    let mut following = Following::new(arguments, solver.engine())?;
    let progress = match following {
        Some(_) => ProgressBar::hidden(),
        None => progress_bar(&inputs),
    };
    let run = Run {
        arguments,
        answers: arguments.answers(),
        inputs: Mutex::new((inputs, 0)),
        queue: Queue::new(progress.clone()),
        progress,
    };
    setup::print(&run.answers.header());

    let cores = || thread::available_parallelism().map_or(1, NonZero::get);
    let jobs = match following {
        Some(_) => 1,
        None => arguments.jobs.map_or_else(cores, usize::from),
    };
    let totals = thread::scope(|scope| {
        // This thread takes the first batch, so that a lone puzzle needs no second engine.
        let mut worker = Worker::new(&run, following.as_mut());
        worker.next_batch();
        let help = || Worker::new(&run, None).work(None);
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, help);
        let helpers: Vec<_> = (1..jobs).flat_map(spawn).collect();
        let mut totals = worker.work(Some(solver));
        for helper in helpers {
            totals.add(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        totals
    });
    run.progress.finish_and_clear();
    if arguments.stats {
        setup::complain(&run.answers.summary(&totals, started.elapsed()));
    }
    let own_status = following.as_ref().map_or(0, Following::finish);
    let status = match totals.count(Status::Invalid) {
        0 if totals.count(Status::Solved) == totals.puzzles() => 0,
        0 => setup::FAILURE,
        _ => setup::ERROR,
    };
    Ok(ExitCode::from(status.max(own_status)))
}

/// A bar for files, and a spinner otherwise. Neither shows unless standard error is a terminal.
fn progress_bar(inputs: &Inputs) -> ProgressBar {
    let template = match inputs.share_read() {
        Some(_) => "{wide_bar} {percent:>3}%  {msg}  {elapsed}",
        None => "{spinner} {msg}  {elapsed}",
    };
    let bar = ProgressBar::new(PROGRESS_STEPS);
    if let Some(style) = ProgressStyle::with_template(template).ok().filter(|_| !bar.is_hidden()) {
        bar.set_style(style);
    }
    bar
}
