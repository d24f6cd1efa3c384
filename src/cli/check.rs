//! `gridlog check`: reports the mistakes in programs, without running their goals.

use std::path::PathBuf;
use std::process::ExitCode;

use gridlog::analysis::Problem;
use gridlog::{Diagnostic, Severity, counted};
use serde_json::{Value, json};

use crate::setup::{self, EngineOptions};

#[derive(clap::Args)]
pub struct Arguments {
    /// The files, which are loaded together as one program
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Exit with 1 on a warning too, and not only on an error
    #[arg(long)]
    strict: bool,

    /// How to report the mistakes
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    #[command(flatten)]
    engine: EngineOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Messages for people, on standard error
    Text,
    /// One object on standard output, with the totals and every problem
    Json,
}

pub fn run(arguments: &Arguments) -> ExitCode {
    let diagnostics = match arguments.engine.engine(false).check_files(&arguments.files) {
        Ok(diagnostics) => diagnostics,
        Err(error) => vec![error.diagnostic().clone()],
    };
    let errors = diagnostics.iter().filter(|found| found.severity() == Severity::Error).count();
    let warnings = diagnostics.len() - errors;
    match arguments.format {
        Format::Json => {
            let described =
                |it: &Diagnostic| Problem::from(it).to_json(it.source_text().unwrap_or_default());
            let problems: Value = diagnostics.iter().map(described).collect();
            let object = json!({ "errors": errors, "warnings": warnings, "problems": problems });
            setup::print(&format!("{object}\n"));
        }
        Format::Text if diagnostics.is_empty() => {}
        Format::Text => {
            diagnostics.iter().for_each(setup::show);
            let (errors, warnings) = (counted(errors, "error"), counted(warnings, "warning"));
            setup::complain(&format!("{errors}, {warnings}"));
        }
    }
    let is_rejected = errors > 0 || arguments.strict && warnings > 0;
    if is_rejected { ExitCode::from(setup::FAILURE) } else { ExitCode::SUCCESS }
}
