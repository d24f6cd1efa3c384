//! `gridlog check`: reports the mistakes in programs, without running their goals.

use std::ops::Range;
use std::path::PathBuf;
use std::process::ExitCode;

use gridlog::analysis::{Edit, Fix, Problem};
use gridlog::{Diagnostic, Severity};
use serde_json::{Value, json};

use crate::lines::{Lines, Unit};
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
            let problems: Value = diagnostics.iter().map(problem_object).collect();
            let object = json!({ "errors": errors, "warnings": warnings, "problems": problems });
            setup::print(&format!("{object}\n"));
        }
        Format::Text if diagnostics.is_empty() => {}
        Format::Text => {
            diagnostics.iter().for_each(setup::show);
            let errors = counted(errors as u64, "error", "errors");
            let warnings = counted(warnings as u64, "warning", "warnings");
            setup::complain(&format!("{errors}, {warnings}"));
        }
    }
    let is_rejected = errors > 0 || arguments.strict && warnings > 0;
    if is_rejected { ExitCode::from(setup::FAILURE) } else { ExitCode::SUCCESS }
}

fn problem_object(diagnostic: &Diagnostic) -> Value {
    let problem = Problem::from(diagnostic);
    let lines = Lines::new(diagnostic.source_text().unwrap_or_default(), Unit::Character);
    let placed = |mut object: Value, range: Option<&Range<usize>>| {
        let ends = range.map(|range| [range.start, range.end].map(|at| lines.position(at)));
        for (end, prefix) in ["", "end_"].into_iter().enumerate() {
            object[format!("{prefix}line")] = ends.map(|ends| ends[end].0 + 1).into();
            object[format!("{prefix}column")] = ends.map(|ends| ends[end].1 + 1).into();
        }
        object
    };
    let edit_object = |edit: &Edit| placed(json!({ "text": edit.text }), Some(&edit.place.range));
    let fix_object = |fix: &Fix| {
        let edits: Value = fix.edits.iter().map(edit_object).collect();
        json!({ "title": fix.title, "edits": edits })
    };
    let object = json!({
        "severity": if problem.severity == Severity::Error { "error" } else { "warning" },
        "message": problem.message,
        "advice": problem.advice,
        "fixes": problem.fixes.iter().map(fix_object).collect::<Value>(),
        "file": problem.place.as_ref().map(|place| &place.file),
    });
    placed(object, problem.place.as_ref().map(|place| &place.range))
}
