//! `gridlog check`: reports the mistakes in programs, without running their goals.

use std::path::PathBuf;
use std::process::ExitCode;

use gridlog::Severity;

use crate::output::counted;
use crate::setup::{self, EngineOptions};

#[derive(clap::Args)]
pub struct Arguments {
    /// The files, which are loaded together as one program
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Exit with 1 on a warning too, and not only on an error
    #[arg(long)]
    strict: bool,

    #[command(flatten)]
    engine: EngineOptions,
}

pub fn run(arguments: &Arguments) -> ExitCode {
    let diagnostics = match arguments.engine.engine(false).check_files(&arguments.files) {
        Ok(diagnostics) => diagnostics,
        Err(error) => vec![error.diagnostic().clone()],
    };
    diagnostics.iter().for_each(setup::show);
    let errors = diagnostics.iter().filter(|found| found.severity() == Severity::Error).count();
    let warnings = diagnostics.len() - errors;
    if !diagnostics.is_empty() {
        let errors = counted(errors as u64, "error", "errors");
        let warnings = counted(warnings as u64, "warning", "warnings");
        setup::complain(&format!("{errors}, {warnings}"));
    }
    let is_rejected = errors > 0 || arguments.strict && warnings > 0;
    if is_rejected { ExitCode::from(setup::FAILURE) } else { ExitCode::SUCCESS }
}
