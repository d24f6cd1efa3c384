//! The engine that holds the tests, and marks one submission with `marking.pl`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;

use super::candidate::Candidate;
use super::link::{self, Link};
use super::sandbox::{Clock, Readable, Sandbox};
use super::{
    Assignment, Declarations, Grade, GradeOptions, Question, Submission, functor, functors,
};
use crate::load::find_predicate;
use crate::term::known;
use crate::tools::test::{TestResult, TestStatus};
use crate::toplevel::TestRun;
use crate::{Answer, Diagnostic, Engine, Error, Severity, Term};

/// However often a submission has run out of time, a test gets this long.
const LEAST_TIME: Duration = Duration::from_millis(100);

/// The tests may take this long to load, and the judge this long for its own part in a test.
const OWN_TIME: Duration = Duration::from_secs(10);

pub struct Judge {
    engine: Engine,
    clock: Clock,
    pub questions: Vec<Question>,
    pub declarations: Declarations,
    pub diagnostics: Vec<Diagnostic>,
}

impl Judge {
    pub fn load(tests: &Path, options: &GradeOptions) -> Result<Judge, Error> {
        let clock = Clock::default();
        let everything = Readable { within: vec![PathBuf::new()], except: Vec::new() };
        let mut engine = Sandbox::engine(everything, clock.clone(), options.memory, usize::MAX);
        engine.machine.limits.watch_runaway = None;
        engine.machine.limits.time = Some(OWN_TIME.max(options.full_time()));
        let diagnostics = engine.load_file(tests)?;
        let (questions, declarations) = Default::default();
        let mut judge = Judge { engine, clock, questions, declarations, diagnostics };
        link::install(&mut judge.engine.machine);
        judge.list_tests()?;
        judge.read_declarations()?;
        Ok(judge)
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity() == Severity::Error)
    }

    /// The canonical paths of the tests, and of the files that they load.
    pub fn files(&self) -> Vec<PathBuf> {
        let files = self.engine.machine.program.files.iter();
        files.filter_map(|file| Some(file.on_disk.as_ref()?.0.clone())).collect()
    }

    fn call(
        &mut self,
        name: &'static str,
        inputs: &[Term],
        outputs: &[&str],
    ) -> Result<Option<Answer>, Error> {
        self.engine.open_call("marking", name, inputs, outputs);
        self.engine.next_answer()
    }

    fn list_tests(&mut self) -> Result<(), Error> {
        let answer = self.call("list_tests", &[], &["Entries"])?;
        for entry in answer.iter().flat_map(|answer| items(&answer["Entries"])) {
            let Some((_, [unit, name, file, line, points, seconds, problem])) = entry.as_compound()
            else {
                continue;
            };
            let text = |term: &Term| term.as_str().unwrap_or_default().to_owned();
            if !text(problem).is_empty() {
                let (file, problem) = (text(file), text(problem));
                let message = format!("{file}:{line}: {problem} is not an option of a test");
                self.diagnostics.push(Diagnostic::error(message));
            }
            self.questions.push(Question {
                unit: text(unit),
                name: text(name),
                points: points.as_float().unwrap_or_default(),
                timeout: seconds.as_float().and_then(|it| Duration::try_from_secs_f64(it).ok()),
            });
        }
        if self.questions.is_empty() {
            let message = "no tests were found: they go between begin_tests and end_tests";
            self.diagnostics.push(Diagnostic::error(message));
        }
        Ok(())
    }

    fn read_declarations(&mut self) -> Result<(), Error> {
        let lists = ["Required", "Forbidden", "Provided", "Routed"];
        let Some(answer) = self.call("declarations", &[], &lists)? else {
            return Ok(());
        };
        let [required, forbidden, provided, routed] =
            lists.map(|list| items(&answer[list]).cloned().collect_vec());
        self.route_calls(&[&required[..], &routed].concat());
        self.declarations = Declarations { required, forbidden, provided };
        Ok(())
    }

    fn route_calls(&mut self, indicators: &[Term]) {
        self.engine.discard_query();
        let functors = functors(&mut self.engine.machine, indicators);
        link::route_calls(&mut self.engine.machine, &functors);
    }

    pub fn grade(self, assignment: &Assignment, submission: &Submission) -> Result<Grade, Error> {
        let allowance = assignment.options.full_time();
        let mut marking = Marking { judge: self, assignment, submission, allowance, loaded: 0 };
        let diagnostics = marking.load_candidate();
        let all = (0..assignment.questions.len()).collect_vec();
        let (mut results, idle) = marking.mark_all(&all)?;
        // A test that has passed without asking anything may be meant for a predicate that the
        // library has too. The submission's version can then lose its points, but never win any.
        if !idle.is_empty() && marking.route_shadowed() {
            for (&number, result) in idle.iter().zip(marking.mark_all(&idle)?.0) {
                results[number] = result;
            }
        }
        let earned = |(question, result): (&Question, &TestResult)| match result.status {
            TestStatus::Passed => question.points,
            _ => 0.0,
        };
        let points = assignment.questions.iter().zip(&results).map(earned).collect();
        Ok(Grade { results, points, diagnostics })
    }
}

fn items(list: &Term) -> impl Iterator<Item = &Term> {
    list.as_list().into_iter().flatten()
}

/// One submission before the judge.
struct Marking<'a> {
    judge: Judge,
    assignment: &'a Assignment,
    submission: &'a Submission,
    /// The time for a test that has no limit of its own.
    allowance: Duration,
    /// The memory that the submission held when it had loaded.
    loaded: usize,
}

impl Marking<'_> {
    fn link(&mut self) -> &mut Link {
        self.judge.engine.machine.extensions.get()
    }

    fn now(&mut self) -> Duration {
        self.judge.engine.machine.streams.host().elapsed()
    }

    fn load_candidate(&mut self) -> Vec<Diagnostic> {
        self.link().candidate = None;
        let Assignment { files, options, .. } = self.assignment;
        let readable = Readable { within: self.submission.roots(), except: files.clone() };
        let (clock, declarations) = (self.judge.clock.clone(), &self.judge.declarations);
        let mut candidate =
            Candidate::load(self.submission, readable, clock, declarations, options);
        self.loaded = candidate.engine.machine.memory_used();
        let diagnostics = std::mem::take(&mut candidate.diagnostics);
        self.link().candidate = Some(candidate);
        diagnostics
    }

    /// Routes the library's predicates that the submission has its own versions of, if any.
    fn route_shadowed(&mut self) -> bool {
        let mut own =
            self.link().candidate.iter().flat_map(Candidate::own_predicates).collect_vec();
        let m = &mut *self.judge.engine.machine;
        own.retain(|indicator| {
            let found = functor(m, indicator).and_then(|it| find_predicate(m, known::USER, it));
            found.is_some_and(|id| m.program.is_embedded(m.program.predicate(id).module))
        });
        self.judge.route_calls(&own);
        !own.is_empty()
    }

    /// Also returns the tests that have passed without asking the submission anything.
    fn mark_all(&mut self, numbers: &[usize]) -> Result<(Vec<TestResult>, Vec<usize>), Error> {
        let (mut results, mut idle) = (Vec::new(), Vec::new());
        let questions = &self.assignment.questions;
        for (unit, numbers) in &numbers.iter().chunk_by(|&&number| &questions[number].unit) {
            self.run_fixture("open_unit", unit);
            for &number in numbers {
                self.link().has_asked = false;
                let result = self.mark(number)?;
                if result.status == TestStatus::Passed && !self.link().has_asked {
                    idle.push(number);
                }
                results.push(result);
                if self.has_filled_memory() {
                    self.run_fixture("close_unit", unit);
                    self.load_candidate();
                    self.run_fixture("open_unit", unit);
                }
            }
            self.run_fixture("close_unit", unit);
        }
        Ok((results, idle))
    }

    /// Whether a test has left so much in the database that it would fail the tests after it.
    fn has_filled_memory(&mut self) -> bool {
        let most = self.loaded + self.assignment.options.memory / 2;
        self.link().candidate.as_ref().is_some_and(|it| it.engine.machine.memory_used() > most)
    }

    /// A setup that is cut short fails the tests of its unit.
    fn run_fixture(&mut self, name: &'static str, unit: &str) {
        let seconds = self.allow(self.allowance);
        _ = self.judge.call(name, &[Term::atom(unit), seconds], &[]);
        self.end_test();
    }

    fn allow(&mut self, time: Duration) -> Term {
        let hard_limit = TestRun::hard_limit(time).saturating_add(OWN_TIME);
        self.judge.engine.machine.limits.time = Some(hard_limit);
        time.as_secs_f64().into()
    }

    fn end_test(&mut self) {
        self.judge.engine.discard_query();
        self.judge.engine.take_output();
        self.link().breach = None;
        self.link().candidate.iter_mut().for_each(Candidate::end_test);
    }

    fn mark(&mut self, number: usize) -> Result<TestResult, Error> {
        let (own, fixed) =
            (self.assignment.questions[number].timeout, self.assignment.options.timeout);
        let time = own.into_iter().chain(fixed).min().unwrap_or(self.allowance);
        let inputs = [number.into(), self.allow(time)];
        self.judge.engine.open_call("marking", "mark", &inputs, &["Result", "Text"]);
        let mut decisive: Option<TestResult> = None;
        loop {
            let start = self.now();
            self.link().has_run_out = false;
            let result = match self.judge.engine.next_result() {
                Ok(Some(result)) => result,
                Ok(None) => break,
                Err(error) => self.blame(number, error)?,
            };
            let status = result.status;
            // An instance that is skipped counts neither way.
            if decisive.is_none() || status != TestStatus::Skipped {
                decisive = Some(result);
            }
            if status == TestStatus::Failed {
                let is_runaway = self.link().has_run_out || self.now() - start >= self.allowance;
                if is_runaway && fixed.is_none() {
                    self.allowance = LEAST_TIME.max(self.allowance / 2);
                }
                break;
            }
        }
        self.end_test();
        decisive.ok_or_else(|| Error::of_fault(&mut self.judge.engine.machine, lost_result()))
    }

    /// The result of a test that the judge's own limits have ended.
    fn blame(&mut self, number: usize, error: Error) -> Result<TestResult, Error> {
        let inputs = [number.into(), error.diagnostic().message().into()];
        self.judge.engine.open_call("marking", "cut_short", &inputs, &["Result", "Text"]);
        self.judge.engine.next_result()?.ok_or(error)
    }
}

fn lost_result() -> crate::term::Fault {
    crate::term::Fault::resource("result").because("a test ended without a verdict")
}
