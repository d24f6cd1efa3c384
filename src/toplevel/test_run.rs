//! Runs the unit tests that an engine has loaded.

use std::time::Duration;

use super::test_diagnosis::{Diagnosing, Diagnosis};
use crate::tools::test::TestResult;
use crate::tools::test::coverage::{self, UnusedClause};
use crate::{Engine, Error, Term};

/// The loaded unit tests, as an iterator that runs each as its result is asked for.
///
/// ```
/// use gridlog::toplevel::{TestRun, TestStatus};
///
/// let mut engine = gridlog::Engine::new();
/// engine.load_text("sums", ":- begin_tests(sums). test(two) :- 3 is 1 + 1. :- end_tests(sums).")?;
/// let result = TestRun::new(engine, std::time::Duration::from_secs(10)).next().unwrap()?;
/// assert_eq!((&*result.name, result.status), ("two", TestStatus::Failed));
/// # Ok::<(), gridlog::Error>(())
/// ```
pub struct TestRun {
    engine: Engine,
    timeout: Duration,
    /// The engine's own limit on time, which it gets back after the run.
    usual_limit: Option<Duration>,
    state: State,
    patterns: Vec<String>,
    notes_coverage: bool,
    diagnosing: Diagnosing,
}

#[derive(PartialEq)]
enum State {
    New,
    Running,
    Over,
}

impl TestRun {
    /// Each test may take `timeout`.
    pub fn new(mut engine: Engine, timeout: Duration) -> TestRun {
        let usual_limit = engine.machine.limits.time.replace(TestRun::hard_limit(timeout));
        TestRun {
            engine,
            timeout,
            usual_limit,
            state: State::New,
            patterns: Vec::new(),
            notes_coverage: false,
            diagnosing: Diagnosing::default(),
        }
    }

    /// Runs only the tests that one of these names, as `unit`, `test` or `unit:test`.
    pub fn only(self, patterns: Vec<String>) -> TestRun {
        TestRun { patterns, ..self }
    }

    /// Watches which clauses the tests use, for [`unused_clauses`](TestRun::unused_clauses).
    /// They then run several times slower.
    pub fn with_coverage(mut self) -> TestRun {
        coverage::forget(&mut self.engine.machine);
        TestRun { notes_coverage: true, ..self }
    }

    /// The program's clauses whose heads have matched no goal of the tests so far, in the order of
    /// their files. `None` without [`with_coverage`](TestRun::with_coverage).
    pub fn unused_clauses(&mut self) -> Option<Vec<UnusedClause>> {
        self.notes_coverage.then(|| coverage::unused_clauses(&mut self.engine.machine))
    }

    /// A test can catch the exception for its timeout and go on. After this long, which leaves
    /// room for its setup and its explanation, the engine stops it for good.
    pub fn hard_limit(timeout: Duration) -> Duration {
        timeout.saturating_mul(3)
    }

    /// Works on the next test for about this long at most. Returns whether it has ended, so that
    /// `next` returns at once.
    pub fn advance(&mut self, time: Duration) -> bool {
        self.start();
        self.engine.advance(Some(time))
    }

    /// Works on the diagnosis for about this long at most. Returns whether it has ended, so that
    /// [`diagnosis`](TestRun::diagnosis) returns at once. No more tests are run after this.
    pub fn advance_diagnosis(&mut self, time: Duration) -> bool {
        self.state = State::Over;
        self.diagnosing.advance(&mut self.engine, Some(time))
    }

    /// Looks for the fault, with the tests that have run as examples. Empty if none has failed.
    pub fn diagnosis(&mut self) -> Result<Diagnosis, Error> {
        self.state = State::Over;
        self.diagnosing.finish(&mut self.engine)
    }

    /// Ends the run, and gives the engine back.
    pub fn into_engine(mut self) -> Engine {
        self.engine.discard_query();
        self.engine.machine.limits.time = self.usual_limit;
        self.engine
    }

    fn start(&mut self) {
        if self.state == State::New {
            self.state = State::Running;
            self.resume("first_result", &[Term::atom(&self.notes_coverage.to_string())]);
        }
    }

    fn resume(&mut self, predicate: &'static str, more: &[Term]) {
        let inputs = [self.timeout.as_secs_f64().into(), self.patterns.clone().into()];
        let inputs = [&inputs, more].concat();
        self.engine.open_call("plunit", predicate, &inputs, &["Result", "Text"]);
    }

    /// A test that halts, or that the engine must stop, ends the query. The next goes on after it.
    fn blame(&mut self, error: Error) -> Result<Option<TestResult>, Error> {
        let reason = error.diagnostic().message().into();
        self.engine.open_call("plunit", "cut_short", &[reason], &["Result", "Text"]);
        let result = self.engine.next_result()?.ok_or(error)?;
        self.resume("next_result", &[]);
        Ok(Some(result))
    }
}

/// An error is one that no test can be blamed for, and it ends the run.
impl Iterator for TestRun {
    type Item = Result<TestResult, Error>;

    fn next(&mut self) -> Option<Result<TestResult, Error>> {
        self.start();
        if self.state == State::Over {
            return None;
        }
        let outcome = self.engine.next_result().or_else(|error| self.blame(error));
        match &outcome {
            Ok(Some(result)) => self.diagnosing.note(result),
            _ => self.state = State::Over,
        }
        outcome.transpose()
    }
}

impl Engine {
    /// The next answer of an open call whose outputs are a test's result and its text.
    pub(super) fn next_result(&mut self) -> Result<Option<TestResult>, Error> {
        if !self.find_answer()? {
            return Ok(None);
        }
        let values: Vec<_> = self.raw_answer().values().collect();
        Ok(TestResult::read(&self.machine, values[0], values[1]))
    }
}
