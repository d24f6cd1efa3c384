//! `gridlog [FILE...]`: loads programs, and then runs goals or the REPL.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use gridlog::toplevel::Toplevel;
use gridlog::{Error, ErrorKind, Term};

use crate::repl;
use crate::setup::{self, EngineOptions};
use crate::watch::{self, Quit};

#[derive(clap::Args)]
pub struct Arguments {
    /// Programs to load. After a script that starts with #!, its arguments
    #[arg(value_name = "FILE")]
    words: Vec<PathBuf>,

    /// Arguments for the program, which finds them in the flag argv
    #[arg(last = true, value_name = "ARGS")]
    program_arguments: Vec<String>,

    /// Load a program before all others, unless it is `none`
    #[arg(short = 'f', value_name = "FILE")]
    first: Option<PathBuf>,

    /// Load a program, but do not run its `initialization(Goal, main)`
    #[arg(short = 'l', value_name = "FILE")]
    libraries: Vec<PathBuf>,

    /// Load a program, as if it were named without the option
    #[arg(short = 's', value_name = "FILE")]
    scripts: Vec<PathBuf>,

    /// Run a goal and exit: with 0 if it succeeds, 1 if it fails and 2 on an error
    #[arg(short, long = "goal", value_name = "GOAL", allow_hyphen_values = true)]
    goals: Vec<String>,

    /// Run a goal in place of the REPL, as in `-t halt`. `-t prolog` opens the REPL after -g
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

impl Arguments {
    /// The programs among the words, and the flag `argv`.
    ///
    /// A word that does not end like a program may be one all the same, unless it follows a script.
    /// It is an argument too, which is all that it will be if an earlier program halts.
    fn files_and_argv(&self) -> (&[PathBuf], Vec<Term>) {
        let is_program = |word: &&PathBuf| {
            word.extension()
                .is_some_and(|ending| ["pl", "plt", "prolog"].iter().any(|it| ending == *it))
        };
        let programs = 1 + self.words.iter().skip(1).take_while(is_program).count();
        let (files, others) = self.words.split_at(programs.min(self.words.len()));
        let others = others.iter().map(|word| Term::atom(&word.to_string_lossy()));
        let argv = others.chain(self.program_arguments.iter().map(|word| Term::atom(word)));
        let has_script = files.first().is_some_and(|file| is_script(file));
        (if has_script { files } else { &self.words }, argv.collect())
    }
}

/// Whether a file starts with `#!`. A pipe is not looked into, as that would use up its text.
pub fn is_script(path: &Path) -> bool {
    let mut start = [0; 2];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *b"#!"
}

pub fn run(arguments: &Arguments) -> ExitCode {
    let mut engine = arguments.engine.engine(true);
    setup::catch_interrupts(&engine);
    let quit = watch::attach(&mut engine);
    let mut toplevel = Toplevel::new(engine);
    let outcome = load_and_run(&mut toplevel, &quit, arguments);
    let outcome = match outcome {
        Err(error) if matches!(error.kind(), ErrorKind::Halted(_) | ErrorKind::Output(_)) => {
            Err(error)
        }
        outcome => {
            let status = outcome.unwrap_or_else(|error| setup::exit_for(&error));
            toplevel.engine().run_halt_hooks().map(|()| status)
        }
    };
    // The system takes the memory back faster than dropping a large database would.
    std::mem::forget(toplevel);
    outcome.unwrap_or_else(|error| setup::exit_for(&error))
}

fn load_and_run(
    toplevel: &mut Toplevel,
    quit: &Quit,
    arguments: &Arguments,
) -> Result<ExitCode, Error> {
    let last_goal = arguments.toplevel.as_ref().filter(|goal| *goal != "prolog");
    let opens_repl =
        last_goal.is_none() && (arguments.goals.is_empty() || arguments.toplevel.is_some());
    let (files, argv) = arguments.files_and_argv();
    if !argv.is_empty() {
        set_flag(toplevel, "argv", argv.into())?;
    }
    let load = |toplevel: &mut Toplevel, file: &PathBuf| match toplevel
        .load_file(file)
        .and_then(|()| toplevel.finish())
    {
        Err(error) if opens_repl && *error.kind() == ErrorKind::Interrupted => {
            setup::show(error.diagnostic());
            Ok(())
        }
        outcome => outcome.map(drop),
    };
    if let Some(file) = arguments.first.as_ref().filter(|file| *file != Path::new("none")) {
        load(toplevel, file)?;
    }
    for file in &arguments.libraries {
        set_flag(toplevel, "run_main", Term::atom("false"))?;
        load(toplevel, file)?;
        set_flag(toplevel, "run_main", Term::atom("true"))?;
    }
    for file in arguments.scripts.iter().chain(files) {
        load(toplevel, file)?;
    }
    for goal in arguments.goals.iter().chain(last_goal) {
        toplevel.ask(goal);
        if !toplevel.finish()? {
            setup::complain(&format!("the goal failed: {goal}"));
            return Ok(ExitCode::from(setup::FAILURE));
        }
    }
    Ok(match opens_repl {
        true => repl::run(toplevel, quit, arguments.quiet, arguments.max_answers),
        false => ExitCode::SUCCESS,
    })
}

fn set_flag(toplevel: &mut Toplevel, flag: &str, value: Term) -> Result<(), Error> {
    let query = toplevel.engine().query("set_prolog_flag(Flag, Value)");
    query.bind("Flag", Term::atom(flag)).bind("Value", value).succeeds().map(drop)
}
