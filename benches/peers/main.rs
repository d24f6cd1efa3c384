//! Runs gridlog beside whichever peers are installed. See `docs/performance.md`.
//!
//! `cargo bench -- [--gecode DRIVER] [--only SECTION] [PUZZLE_FILE...]`

mod contest;
mod programs;
mod puzzles;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

use contest::Bench;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Section {
    Plain,
    Constraints,
    Tabling,
    Library,
    Puzzles,
    Watching,
    Start,
    Scaling,
}

#[derive(Parser)]
struct Arguments {
    /// Files of one puzzle a line. By default, the project's own
    puzzles: Vec<PathBuf>,

    /// A program that reads puzzles from standard input, and solves them with Gecode
    #[arg(long, value_name = "DRIVER")]
    gecode: Option<PathBuf>,

    /// Also time a goal of another Prolog file
    #[arg(long, num_args = 2, value_names = ["FILE", "GOAL"])]
    program: Vec<String>,

    /// Run only these sections
    #[arg(long, value_delimiter = ',')]
    only: Vec<Section>,

    /// How often to run each command. The fastest run counts
    #[arg(long, default_value_t = 3)]
    runs: usize,

    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> std::io::Result<ExitCode> {
    let arguments = Arguments::parse();
    let mut bench = Bench::new(arguments.runs)?;
    let is_wanted = |section| arguments.only.is_empty() || arguments.only.contains(&section);
    if is_wanted(Section::Plain) {
        programs::plain(&mut bench)?;
    }
    programs::extra(&mut bench, &arguments.program)?;
    if is_wanted(Section::Constraints) {
        programs::against_swipl(&mut bench, "constraints", "CLP(FD)")?;
    }
    if is_wanted(Section::Tabling) {
        programs::against_swipl(&mut bench, "tabling", "tabling")?;
    }
    if is_wanted(Section::Library) {
        programs::library(&mut bench)?;
    }
    if is_wanted(Section::Puzzles) {
        puzzles::against_gecode(&mut bench, &arguments.puzzles, arguments.gecode.as_deref())?;
        puzzles::on_two_threads(&mut bench, &arguments.puzzles)?;
    }
    if is_wanted(Section::Watching) {
        programs::watching(&mut bench)?;
    }
    if is_wanted(Section::Start) {
        programs::start(&mut bench)?;
    }
    if is_wanted(Section::Scaling) {
        programs::scaling(&mut bench)?;
        puzzles::scaling(&mut bench, &arguments.puzzles)?;
    }
    Ok(if bench.all_agreed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
