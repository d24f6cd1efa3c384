//! `gridlog test`: runs unit tests, and reports them as text, JSON or JUnit XML.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use gridlog::toplevel::{TestReport, TestRun};
use gridlog::{Diagnostic, ErrorKind, Limits, Severity};

use crate::junit;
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
    let mut report = TestReport::default();
    let print = |text: &str| {
        if arguments.format == Format::Text {
            setup::print(text);
        }
    };
    for file in &arguments.files {
        // Whatever a file does as it loads, the tests that it has defined by then are run.
        let diagnostics = match engine.load_file(file) {
            Ok(diagnostics) => diagnostics,
            Err(error) if matches!(error.kind(), ErrorKind::File(_)) => {
                return setup::exit_for(&error);
            }
            Err(error) => [engine.take_diagnostics(), vec![error.diagnostic().clone()]].concat(),
        };
        diagnostics.iter().for_each(|found| note(&mut report, found));
        print(&engine.take_output());
    }
    let mut run = TestRun::new(engine, timeout).only(arguments.only.clone());
    if arguments.coverage {
        run = run.with_coverage();
    }
    for result in &mut run {
        match result {
            Ok(result) => {
                print(&result.text);
                report.tests.push(result);
            }
            Err(error) => note(&mut report, error.diagnostic()),
        }
    }
    report.unused = run.unused_clauses();
    let diagnosis = run.diagnosis().inspect_err(|error| setup::show(error.diagnostic()));
    let diagnosis = diagnosis.unwrap_or_default();
    print(&diagnosis.text);
    report.suspects = diagnosis.suspects;
    setup::forward_output(&run.into_engine().take_error_output());
    // A run of nothing must not pass for a success.
    for message in report.missing_tests(&arguments.only) {
        setup::complain(&message);
        report.errors.push(message);
    }
    setup::print(&match arguments.format {
        Format::Text => report.summary(),
        Format::Json => format!("{}\n", report.to_json()),
        Format::Junit => junit::of_tests(&report),
    });
    if report.has_passed() { ExitCode::SUCCESS } else { ExitCode::from(setup::FAILURE) }
}

fn note(report: &mut TestReport, diagnostic: &Diagnostic) {
    setup::show(diagnostic);
    if diagnostic.severity() == Severity::Error {
        report.errors.push(diagnostic.render(false));
    }
}
