//! Makes a solver with the rules that the arguments name.

use std::process::ExitCode;
use std::time::Duration;

use gridlog::toplevel::{self, SolveOptions, Solver};
use gridlog::{Engine, Limits};

use super::Arguments;
use crate::rules::RuleOptions;
use crate::setup;

/// Loading the rules may take this long, however short the time for a puzzle is.
const LOADING_TIME: Duration = Duration::from_secs(5);

/// Whether a count of no guesses means that none were made, and not just that none were seen.
pub fn reports_guesses(rules: &RuleOptions) -> bool {
    rules.files().next().is_none() && rules.strategy() != Some("backtrack")
}

/// Loads the rules. Only the first solver of a run shows what they print and their warnings.
pub fn load(arguments: &Arguments, is_first: bool) -> Result<Solver, ExitCode> {
    let mut engine = arguments.engine.engine(false);
    let time = arguments.timeout.map(|time| time.max(LOADING_TIME));
    engine.set_limits(Limits { time, ..arguments.engine.limits() });
    for path in arguments.rules.files() {
        if is_first {
            setup::load_rules(&mut engine, path)?;
        } else {
            engine.load_file(path).map_err(|error| setup::exit_for(&error))?;
            _ = (engine.take_output(), engine.take_error_output());
        }
    }
    arguments.rules.add_clues(&mut engine)?;
    let module = module(&arguments.rules, &mut engine)?;
    let options = SolveOptions { timeout: arguments.timeout, verify: arguments.verify };
    Ok(Solver::new(engine, &module, options))
}

/// Without the check, a file that has no say in solving would quietly get the bundled rules.
fn module(rules: &RuleOptions, engine: &mut Engine) -> Result<String, ExitCode> {
    let Some(path) = rules.files().last() else {
        return Ok(rules.strategy().unwrap_or("clp").to_owned());
    };
    let own = toplevel::own_rules(engine).map_err(|error| setup::exit_for(&error))?;
    let path = path.display();
    match (own, rules.strategy()) {
        (Some(module), None) => Ok(module),
        (Some(module), Some(name)) if module != name => {
            Err(setup::give_up(&format!("{path} has a sudoku/3 of its own, so leave {name} out")))
        }
        (_, Some(name)) => Ok(name.to_owned()),
        _ if engine.query("clues:has_own_variants").succeeds().unwrap_or(false) => Ok("clp".into()),
        _ => Err(setup::give_up(&format!(
            "{path} does not define sudoku(Base, Triples, Solution), nor any clue"
        ))),
    }
}
