//! `gridlog test`: runs unit tests, and reports them as text, JSON or JUnit XML.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use gridlog::toplevel::{Suspect, TestResult, TestRun, TestStatus, UnusedClause};
use gridlog::{Diagnostic, Engine, Error, ErrorKind, Limits, Severity};
use serde_json::{Value, json};

use crate::junit;
use crate::output::counted;
use crate::setup::{self, EngineOptions};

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

    /// Run only this unit, test or unit:test. It may be given several times
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,

    /// Also list the program's clauses that no test has used
    #[arg(long)]
    coverage: bool,

    #[command(flatten)]
    engine: EngineOptions,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// The tests that need attention, and the totals
    Text,
    /// One object, with the totals and every test
    Json,
    /// JUnit XML, with a suite for each unit
    Junit,
}

pub fn parse_seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok();
    let seconds = seconds.filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.ok_or("write a number of seconds from 0.001 to 1000000")
}

pub fn run(arguments: &Arguments) -> ExitCode {
    let mut engine = arguments.engine.engine(false);
    let timeout = Duration::from_secs_f64(arguments.timeout);
    let time = Some(TestRun::hard_limit(timeout));
    engine.set_limits(Limits { time, ..arguments.engine.limits() });
    let mut report = Report { format: arguments.format, tests: Vec::new(), errors: Vec::new() };
    for file in &arguments.files {
        if let Err(error) = load(&mut engine, file, &mut report) {
            return setup::exit_for(&error);
        }
    }
    let mut run = TestRun::new(engine, timeout).only(arguments.only.clone());
    if arguments.coverage {
        run = run.with_coverage();
    }
    for result in &mut run {
        match result {
            Ok(result) => report.add(result),
            Err(error) => report.note(error.diagnostic()),
        }
    }
    let unused = run.unused_clauses();
    let diagnosis = run.diagnosis().inspect_err(|error| setup::show(error.diagnostic()));
    let diagnosis = diagnosis.unwrap_or_default();
    report.print(&diagnosis.text);
    setup::forward_output(&run.into_engine().take_error_output());
    report.require_tests(&arguments.only);
    report.finish(&diagnosis.suspects, unused.as_deref())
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

struct Report {
    format: Format,
    tests: Vec<TestResult>,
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

    fn add(&mut self, result: TestResult) {
        self.print(&result.text);
        self.tests.push(result);
    }

    /// A run of nothing must not pass for a success.
    fn require_tests(&mut self, patterns: &[String]) {
        let is_unmatched = |&pattern: &&String| {
            let names = |test: &TestResult| [test.unit.clone(), test.name.clone(), title(test)];
            !self.tests.iter().any(|test| names(test).contains(pattern))
        };
        let unmatched = patterns.iter().filter(is_unmatched);
        let mut messages: Vec<_> =
            unmatched.map(|pattern| format!("no unit or test is named {pattern}")).collect();
        if self.tests.is_empty() && patterns.is_empty() {
            messages.push("no tests were found: they go between begin_tests and end_tests".into());
        }
        messages.iter().for_each(|message| setup::complain(message));
        self.errors.extend(messages);
    }

    fn finish(self, suspects: &[Suspect], unused: Option<&[UnusedClause]>) -> ExitCode {
        let coverage = unused.map(coverage_text).unwrap_or_default();
        let count = |status| self.tests.iter().filter(|test| test.status == status).count();
        let [passed, failed, skipped] =
            [TestStatus::Passed, TestStatus::Failed, TestStatus::Skipped].map(count);
        setup::print(&match self.format {
            Format::Text => {
                format!("{coverage}{passed} passed, {failed} failed, {skipped} skipped\n")
            }
            Format::Junit => junit::of_tests(&self.tests, &self.errors, &coverage),
            Format::Json => {
                let mut object = json!({
                    "passed": passed,
                    "failed": failed,
                    "skipped": skipped,
                    "errors": self.errors,
                    "tests": self.tests.iter().map(test_object).collect::<Value>(),
                    "suspects": suspects.iter().map(suspect_object).collect::<Value>(),
                });
                if let Some(unused) = unused {
                    object["unused"] = unused.iter().map(unused_object).collect();
                }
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

fn title(test: &TestResult) -> String {
    format!("{}:{}", test.unit, test.name)
}

fn coverage_text(unused: &[UnusedClause]) -> String {
    if unused.is_empty() {
        return "The tests used every clause.\n".to_owned();
    }
    let lines = unused.iter().map(|it| format!("    {}:{}: {}\n", it.file, it.line, it.predicate));
    let count = counted(unused.len() as u64, "clause", "clauses");
    format!("No test used {count}:\n{}", lines.collect::<String>())
}

fn unused_object(clause: &UnusedClause) -> Value {
    json!({ "file": clause.file, "line": clause.line, "predicate": clause.predicate })
}

pub fn test_object(test: &TestResult) -> Value {
    let mut object = json!({
        "unit": test.unit,
        "name": test.name,
        "file": test.file,
        "line": test.line,
        "status": test.status.word(),
    });
    for (label, text) in &test.details {
        object[label] = text.as_str().into();
    }
    object
}

fn suspect_object(suspect: &Suspect) -> Value {
    let mut object =
        json!({ "file": suspect.file, "line": suspect.line, "reason": suspect.reason });
    if let Some(fix) = &suspect.fix {
        object["fix"] = fix.diff.as_str().into();
    }
    object
}
