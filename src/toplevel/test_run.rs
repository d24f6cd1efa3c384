//! Runs the unit tests that an engine has loaded, and then looks for the fault.

use std::time::Duration;

use crate::tools::diagnose::{Suspect, take_suspects};
use crate::tools::test::coverage::{self, UnusedClause};
use crate::tools::test::{TestResult, TestStatus};
use crate::{Engine, Error, Term};

/// A diagnosis keeps to its own budget, and this is in case it is held up all the same.
const DIAGNOSIS_LIMIT: Duration = Duration::from_secs(60);

/// What the tests, taken together, say about where the program is at fault.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Diagnosis {
    /// Best first, and three at most.
    pub suspects: Vec<Suspect>,
    /// All of it as `gridlog test` prints it. Empty if there is nothing to say.
    pub text: String,
}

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
    verdicts: Vec<Term>,
    has_failure: bool,
}

#[derive(PartialEq)]
enum State {
    New,
    Running,
    Diagnosing,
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
            verdicts: Vec::new(),
            has_failure: false,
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
    /// room for its setup and for `why_not`, the engine stops it for good.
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
        !self.start_diagnosis() || self.engine.advance(Some(time))
    }

    /// Looks for the fault, with the tests that have run as examples. Empty if none has failed.
    pub fn diagnosis(&mut self) -> Result<Diagnosis, Error> {
        if !self.start_diagnosis() {
            return Ok(Diagnosis::default());
        }
        self.state = State::Over;
        let answer = self.engine.next_answer()?;
        let text = answer.as_ref().and_then(|answer| answer["Text"].as_str());
        let suspects = take_suspects(&mut self.engine.machine);
        Ok(Diagnosis { suspects, text: text.unwrap_or_default().to_owned() })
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

    /// Returns whether there is anything to diagnose.
    fn start_diagnosis(&mut self) -> bool {
        if self.has_failure && self.state != State::Diagnosing {
            self.engine.machine.limits.time = Some(DIAGNOSIS_LIMIT);
            let verdicts = Term::from(self.verdicts.clone());
            self.engine.open_call("diagnose", "tests_diagnosis", &[verdicts], &["Text"]);
        }
        self.state = State::Diagnosing;
        self.has_failure
    }

    fn note(&mut self, result: &TestResult) {
        self.has_failure |= result.status == TestStatus::Failed;
        let (file, status) = (Term::atom(&result.file), Term::atom(&result.status.to_string()));
        let got = result.details.iter().find(|(label, _)| label == "got");
        let got = Term::from(got.map_or("", |(_, text)| text));
        self.verdicts.push(Term::compound("verdict", [file, result.line.into(), status, got]));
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
        if self.state != State::Running {
            return None;
        }
        let outcome = self.engine.next_result().or_else(|error| self.blame(error));
        match &outcome {
            Ok(Some(result)) => self.note(result),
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
