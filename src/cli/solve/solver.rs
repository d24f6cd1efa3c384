//! Makes a solver with the rules that the arguments name.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use gridlog::toplevel::{SolveOptions, Solver};
use gridlog::{Engine, Limits};

use super::Arguments;
use crate::setup;

/// Loading the rules may take this long, however short the time for a puzzle is.
const LOADING_TIME: Duration = Duration::from_secs(5);

/// The program that defines `sudoku/3`.
#[derive(Clone)]
pub enum Rules {
    Bundled(&'static str),
    File(PathBuf),
}

impl Rules {
    pub fn parse(text: &str) -> Result<Rules, String> {
        let is_file = ["", ".pl"].iter().any(|end| PathBuf::from(format!("{text}{end}")).is_file());
        match Solver::BUNDLED.into_iter().find(|&name| name == text) {
            Some(name) => Ok(Rules::Bundled(name)),
            None if is_file => Ok(Rules::File(text.into())),
            None => {
                let names = Solver::BUNDLED.join(", ");
                Err(format!("there is no such file, and it is none of {names}"))
            }
        }
    }

    /// Whether a count of no guesses means that none were made, and not just that none were seen.
    pub fn report_guesses(&self) -> bool {
        !matches!(self, Rules::File(_) | Rules::Bundled("backtrack"))
    }
}

/// Loads the rules. Only the first solver of a run shows what they print and their warnings.
pub fn load(arguments: &Arguments, is_first: bool) -> Result<Solver, ExitCode> {
    let mut engine = arguments.engine.engine(false);
    let time = arguments.timeout.map(|time| time.max(LOADING_TIME));
    engine.set_limits(Limits { time, ..arguments.engine.limits() });
    let module = match &arguments.rules {
        Rules::Bundled(name) => name,
        Rules::File(path) if is_first => load_file(&mut engine, path).map(|()| "user")?,
        Rules::File(path) => {
            engine.load_file(path).map_err(|error| setup::exit_for(&error))?;
            _ = (engine.take_output(), engine.take_error_output());
            "user"
        }
    };
    let options = SolveOptions { timeout: arguments.timeout };
    Ok(Solver::new(engine, module, options))
}

/// Without the check, a file that lacks `sudoku/3` would quietly get the bundled one.
fn load_file(engine: &mut Engine, path: &Path) -> Result<(), ExitCode> {
    setup::load_rules(engine, path)?;
    if let Ok(true) = engine.query("current_predicate(user:sudoku/3)").succeeds() {
        return Ok(());
    }
    let path = path.display();
    Err(setup::give_up(&format!("{path} does not define sudoku(Base, Triples, Solution)")))
}
