//! Grades submissions against a lecturer's tests, which they cannot reach.
//!
//! The tests are loaded into one engine, the judge, and the submission into another. A goal that
//! neither the tests nor the library define is sent over, and only its answers come back.

mod candidate;
mod class;
mod feedback;
mod judge;
mod link;
mod marksheet;
mod sandbox;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub use class::{Row, Student};

use super::TestResult;
use crate::machine::Machine;
use crate::term::Functor;
use crate::{Diagnostic, Error, Term};
use judge::Judge;

/// The limits on each submission. Time is that of the processor.
#[derive(Clone, Copy, Debug)]
pub struct GradeOptions {
    /// The time for loading, and for each test. With `None` it is two seconds at first, and is
    /// halved, down to a tenth of a second, whenever it runs out of time or memory.
    pub timeout: Option<Duration>,
    /// Bytes of memory.
    pub memory: usize,
    /// Bytes that a file may print as it loads, and that a test may print.
    pub output: usize,
}

impl Default for GradeOptions {
    fn default() -> GradeOptions {
        GradeOptions { timeout: None, memory: 256 << 20, output: 1 << 20 }
    }
}

impl GradeOptions {
    fn full_time(&self) -> Duration {
        self.timeout.unwrap_or(Duration::from_secs(2))
    }
}

/// One of the lecturer's tests.
#[derive(Clone, Debug)]
pub struct Question {
    /// The name in its `begin_tests`.
    pub unit: String,
    /// Its own name.
    pub name: String,
    /// What it is worth.
    pub points: f64,
    timeout: Option<Duration>,
}

impl Question {
    fn title(&self) -> String {
        format!("{}:{}", self.unit, self.name)
    }
}

/// What one student has handed in. The default is an empty program.
#[derive(Clone, Debug, Default)]
pub struct Submission {
    /// The files to load, in this order.
    pub files: Vec<PathBuf>,
    /// A folder in which it may read other files too.
    pub folder: Option<PathBuf>,
}

impl Submission {
    /// A file in a folder may be a link out of it, so it grants nothing of its own.
    fn roots(&self) -> Vec<PathBuf> {
        let roots = if self.folder.is_some() { self.folder.as_slice() } else { &self.files };
        roots.iter().filter_map(|path| dunce::canonicalize(path).ok()).collect()
    }
}

/// How a submission has done.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grade {
    /// A result for each of [`Assignment::questions`].
    pub results: Vec<TestResult>,
    /// The points earned on each.
    pub points: Vec<f64>,
    /// The first of the errors and warnings from loading it.
    pub diagnostics: Vec<Diagnostic>,
}

/// A file of tests to grade with. Threads may share it.
#[derive(Debug)]
pub struct Assignment {
    tests: PathBuf,
    /// The canonical paths of the tests and of what they load, which no submission may read.
    files: Vec<PathBuf>,
    questions: Vec<Question>,
    warnings: Vec<Diagnostic>,
    options: GradeOptions,
}

impl Assignment {
    /// Reads the tests. If they have an error, this returns all their diagnostics.
    pub fn load(tests: &Path, options: GradeOptions) -> Result<Assignment, Vec<Diagnostic>> {
        let judge = Judge::load(tests, &options).map_err(|it| vec![it.diagnostic().clone()])?;
        if judge.has_errors() {
            return Err(judge.diagnostics);
        }
        let (tests, files) = (tests.to_owned(), judge.files());
        Ok(Assignment {
            tests,
            files,
            questions: judge.questions,
            warnings: judge.diagnostics,
            options,
        })
    }

    /// The tests, in the order of their file. Those that are blocked are left out.
    pub fn questions(&self) -> &[Question] {
        &self.questions
    }

    /// The warnings from loading the tests.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Whether a path leads to the tests, or to a file that they load.
    pub fn is_own_file(&self, path: &Path) -> bool {
        dunce::canonicalize(path).is_ok_and(|path| self.files.contains(&path))
    }

    /// Runs every test on a submission, in engines that serve no other. An error is the fault of
    /// the tests, such as that their file has gone.
    pub fn grade(&self, submission: &Submission) -> Result<Grade, Error> {
        Judge::load(&self.tests, &self.options)?.grade(self, submission)
    }
}

/// What the tests declare with `must_define/1`, `must_not_use/1` and `tests_provide/1`. Each
/// predicate is a term `Name/Arity`, which means the same to every engine.
#[derive(Default)]
struct Declarations {
    required: Vec<Term>,
    forbidden: Vec<Term>,
    /// Each is `Name/Arity-Clauses`.
    provided: Vec<Term>,
}

fn functor(m: &mut Machine, indicator: &Term) -> Option<Functor> {
    let (_, [name, arity]) = indicator.as_compound()? else {
        return None;
    };
    Some(m.heap.atoms.pinned(name.as_str()?).with_arity(arity.try_into().ok()?))
}

fn functors(m: &mut Machine, indicators: &[Term]) -> Vec<Functor> {
    indicators.iter().filter_map(|indicator| functor(m, indicator)).collect()
}
