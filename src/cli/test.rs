//! `gridlog test`: runs unit tests through `tools/test/plunit.pl`, and reports them as text or JSON.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use gridlog::{Answer, Diagnostic, Engine, Error, ErrorKind, Limits, Severity, Term};
use serde_json::{Value, json};

use crate::setup::{self, EngineOptions};

/// A test can catch the exception for its time limit and go on. After this many times the limit,
/// which leaves room for its setup and its explanation, the engine stops it for good.
const GRACE: f64 = 3.0;

const RUN: &str = "plunit:test_result(_, Seconds, Result), plunit:result_text(Result, Text)";
const BLAME: &str = "plunit:cut_short(Reason, Result), plunit:result_text(Result, Text)";

#[derive(clap::Args)]
pub struct Arguments {
    /// The programs and their tests, which are loaded together
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// How to report the results
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    /// The time that each test may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    timeout: f64,

    #[command(flatten)]
    engine: EngineOptions,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// The tests that need attention, and the totals
    Text,
    /// One object, with the totals and every test
    Json,
}

fn parse_seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok();
    let seconds = seconds.filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.ok_or("write a number of seconds from 0.001 to 1000000")
}

pub fn run(arguments: &Arguments) -> ExitCode {
    let mut engine = arguments.engine.engine(false);
    engine.set_limits(Limits {
        time: Some(Duration::from_secs_f64(arguments.timeout * GRACE)),
        ..arguments.engine.limits()
    });
    let mut report = Report { format: arguments.format, tests: Vec::new(), errors: Vec::new() };
    for file in &arguments.files {
        if let Err(error) = load(&mut engine, file, &mut report) {
            return setup::exit_for(&error);
        }
    }
    if let Err(error) = run_tests(&mut engine, arguments.timeout, &mut report) {
        report.note(error.diagnostic());
    }
    report.finish()
}

/// Whatever a file does as it loads, the tests that it has defined by then are run.
fn load(engine: &mut Engine, file: &Path, report: &mut Report) -> Result<(), Error> {
    match engine.load_file(file) {
        Ok(diagnostics) => diagnostics.iter().for_each(|found| report.note(found)),
        Err(error) if matches!(error.kind(), ErrorKind::File(_)) => return Err(error),
        Err(error) => {
            let diagnostics = engine.take_diagnostics();
            diagnostics.iter().for_each(|found| report.note(found));
            report.note(error.diagnostic());
        }
    }
    report.print(&engine.take_output());
    Ok(())
}

/// A test that halts, or that the engine has to stop, ends the query. The next goes on after it.
fn run_tests(engine: &mut Engine, seconds: f64, report: &mut Report) -> Result<(), Error> {
    engine.query("plunit:start_run").succeeds()?;
    loop {
        let mut results = engine.query(RUN).bind("Seconds", seconds);
        let outcome = results.try_for_each(|answer| answer.map(|answer| report.add(&answer)));
        drop(results);
        let Err(error) = outcome else {
            return Ok(());
        };
        let reason = error.diagnostic().message();
        let blamed = engine.query(BLAME).bind("Reason", reason).next();
        report.add(&blamed.unwrap_or(Err(error))?);
    }
}

struct Report {
    format: Format,
    tests: Vec<Value>,
    /// The errors outside any test, such as those of loading.
    errors: Vec<String>,
}

impl Report {
    fn print(&self, text: &str) {
        if self.format == Format::Text {
            setup::print(text);
        }
    }

    fn note(&mut self, diagnostic: &Diagnostic) {
        setup::show(diagnostic);
        if diagnostic.severity() == Severity::Error {
            self.errors.push(diagnostic.render(false));
        }
    }

    fn add(&mut self, answer: &Answer) {
        self.print(&text(&answer["Text"]));
        self.tests.extend(test_object(&answer["Result"]));
    }

    fn finish(mut self) -> ExitCode {
        if self.tests.is_empty() {
            let message = "no tests were found: they go between begin_tests and end_tests";
            setup::complain(message);
            self.errors.push(message.to_owned());
        }
        let count = |status| {
            let tests = self.tests.iter();
            tests.filter(|test| test["status"] == status).count()
        };
        let [passed, failed, skipped] = ["passed", "failed", "skipped"].map(count);
        setup::print(&match self.format {
            Format::Text => format!("{passed} passed, {failed} failed, {skipped} skipped\n"),
            Format::Json => {
                let object = json!({
                    "passed": passed,
                    "failed": failed,
                    "skipped": skipped,
                    "errors": self.errors,
                    "tests": self.tests,
                });
                format!("{object}\n")
            }
        });
        if failed == 0 && self.errors.is_empty() {
            ExitCode::SUCCESS
        } else {
            ExitCode::from(setup::FAILURE)
        }
    }
}

fn test_object(result: &Term) -> Option<Value> {
    let (_, [unit, name, file, line, status, details]) = result.as_compound()? else {
        return None;
    };
    let mut object = json!({
        "unit": text(unit),
        "name": text(name),
        "file": text(file),
        "line": line.as_int(),
        "status": text(status),
    });
    for detail in details.as_list()? {
        if let (_, [label, content]) = detail.as_compound()? {
            object[text(label)] = text(content).into();
        }
    }
    Some(object)
}

fn text(term: &Term) -> String {
    term.as_str().map_or_else(|| term.to_string(), str::to_owned)
}
