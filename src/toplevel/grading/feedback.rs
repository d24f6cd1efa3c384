//! Tells a student what went wrong, and why.
//!
//! A diagnosis needs the tests and the program in one engine, where the program could tamper with
//! the tests. So it has an engine of its own, once the marks are settled.

use std::time::Duration;

use itertools::Itertools;

use super::candidate::load_files;
use super::sandbox::{Clock, Readable, Sandbox};
use super::{Assignment, Grade, Question, Submission};
use crate::Host;
use crate::toplevel::{TestResult, TestRun, TestStatus};

/// The time for each test's second run, and again for finding out why it fails.
const TEST_TIME: Duration = Duration::from_millis(500);

/// The time for all of those.
const RERUN_TIME: Duration = Duration::from_secs(4);

/// Well beyond the budget of the search for suspects, which gives nothing if it is cut off.
const SEARCH_TIME: Duration = Duration::from_secs(8);

/// Where the text of a detail starts in [`TestResult::text`].
const MARGIN: usize = 14;

impl Assignment {
    /// The messages from loading, the failures with their reasons, and the likely faults. It may
    /// quote any part of the tests.
    pub fn feedback(&self, submission: &Submission, grade: &Grade) -> String {
        let is_failed = |result: &TestResult| result.status == TestStatus::Failed;
        let (reruns, diagnosis) = match grade.results.iter().any(is_failed) {
            true => self.diagnose(submission),
            false => Default::default(),
        };
        let messages = grade.diagnostics.iter().map(|it| it.render(false) + "\n");
        let unpassed = grade.results.iter().filter(|result| result.status != TestStatus::Passed);
        let reports = unpassed.map(|result| match result.text.is_empty() {
            true => format!("test {} was skipped\n", result.title()),
            false => result.text.clone() + &reason(result, &reruns).unwrap_or_default(),
        });
        messages.chain(reports).chain([diagnosis]).filter(|text| !text.is_empty()).join("\n")
    }

    fn diagnose(&self, submission: &Submission) -> (Vec<TestResult>, String) {
        let within = [submission.roots(), self.files.clone()].concat();
        let (readable, clock) = (Readable { within, except: Vec::new() }, Clock::default());
        let watch = Sandbox::new(Readable::default(), clock.clone(), 0);
        let mut engine = Sandbox::engine(readable, clock, self.options.memory, self.options.output);
        load_files(&mut engine, submission, &self.options);
        engine.machine.limits.time = Some(self.options.full_time());
        if engine.load_file(&self.tests).is_err() {
            return Default::default();
        }
        let names = self.questions.iter().map(Question::title).collect();
        let time = TEST_TIME.min(self.options.full_time());
        let mut run = TestRun::new(engine, time).only(names);
        let mut reruns = Vec::new();
        let deadline = watch.elapsed() + RERUN_TIME;
        while let Some(left) = deadline.checked_sub(watch.elapsed())
            && run.advance(left)
            && let Some(Ok(result)) = run.next()
        {
            reruns.push(result);
        }
        let diagnosis = run.advance_diagnosis(SEARCH_TIME).then(|| run.diagnosis().ok()).flatten();
        (reruns, diagnosis.unwrap_or_default().text)
    }
}

/// The `why` of a test's second run, if that went as the first did.
fn reason(result: &TestResult, reruns: &[TestResult]) -> Option<String> {
    let detail = |result: &TestResult, label: &str| {
        result.details.iter().find(|detail| detail.0 == label).map(|detail| detail.1.clone())
    };
    let is_same = |rerun: &&TestResult| {
        (&rerun.file, rerun.line, &rerun.name) == (&result.file, result.line, &result.name)
            && ["for", "expected"].iter().all(|label| detail(rerun, label) == detail(result, label))
    };
    let why = detail(reruns.iter().find(is_same)?, "why")?;
    let why = why.lines().join(&format!("\n{:MARGIN$}", ""));
    Some(format!("{:MARGIN$}{why}\n", "    why:"))
}
