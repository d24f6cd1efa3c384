//! `gridlog [FILE...]`: loads programs, and then runs goals or the REPL.

use std::path::PathBuf;
use std::process::ExitCode;

use gridlog::toplevel::Toplevel;
use gridlog::{Error, ErrorKind};

use crate::repl;
use crate::setup::{self, EngineOptions};
use crate::watch::{self, Quit};

#[derive(clap::Args)]
pub struct Arguments {
    /// Programs to load
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Run a goal and exit: with 0 if it succeeds, 1 if it fails and 2 on an error
    #[arg(short, long = "goal", value_name = "GOAL", allow_hyphen_values = true)]
    goals: Vec<String>,

    /// Run a goal in place of the REPL, as in SWI-Prolog's `-t halt`
    #[arg(short, long, value_name = "GOAL")]
    toplevel: Option<String>,

    /// Leave out the greeting
    #[arg(short, long)]
    quiet: bool,

    /// The most answers to print for a query that is piped in
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    max_answers: u64,

    #[command(flatten)]
    engine: EngineOptions,
}

pub fn run(arguments: &Arguments) -> ExitCode {
    let mut engine = arguments.engine.engine(true);
    setup::catch_interrupts(&engine);
    let quit = watch::attach(&mut engine);
    let mut toplevel = Toplevel::new(engine);
    let outcome = load_and_run(&mut toplevel, &quit, arguments);
    // The system takes the memory back faster than dropping a large database would.
    std::mem::forget(toplevel);
    outcome.unwrap_or_else(|error| setup::exit_for(&error))
}

fn load_and_run(
    toplevel: &mut Toplevel,
    quit: &Quit,
    arguments: &Arguments,
) -> Result<ExitCode, Error> {
    let goals: Vec<&String> = arguments.goals.iter().chain(&arguments.toplevel).collect();
    for file in &arguments.files {
        match toplevel.load_file(file).and_then(|()| toplevel.finish()) {
            Err(error) if goals.is_empty() && *error.kind() == ErrorKind::Interrupted => {
                setup::show(error.diagnostic());
            }
            outcome => _ = outcome?,
        }
    }
    if goals.is_empty() {
        return Ok(repl::run(toplevel, quit, arguments.quiet, arguments.max_answers));
    }
    for goal in goals {
        toplevel.ask(goal);
        if !toplevel.finish()? {
            setup::complain(&format!("the goal failed: {goal}"));
            return Ok(ExitCode::from(setup::FAILURE));
        }
    }
    Ok(ExitCode::SUCCESS)
}
