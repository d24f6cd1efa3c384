//! A class: each student's files, their marks and their feedback.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};
use std::{fs, io, panic};

use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use super::{Assignment, Grade, Submission};
use crate::Severity;
use crate::report::printable;
use crate::toplevel::TestResult;

/// One who has handed in a file or a folder.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Student {
    /// The path as it was given.
    pub name: String,
    /// Or why it cannot be read.
    pub submission: Result<Submission, String>,
    /// A name for a file of feedback, which nobody else in the class has.
    pub feedback_file: String,
}

/// A student's line of the marks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    /// The student's name.
    pub name: String,
    /// `None` if it could not be graded.
    pub grade: Option<Grade>,
    /// What the lecturer has to see to.
    pub error: Option<String>,
}

impl Row {
    /// The points earned in all.
    pub fn points(&self) -> Option<f64> {
        Some(total(self.grade.as_ref()?.points.iter().copied()))
    }

    /// Each test's result, with the points earned.
    pub fn results(&self) -> impl Iterator<Item = (&TestResult, f64)> {
        self.grade.iter().flat_map(|grade| grade.results.iter().zip(grade.points.iter().copied()))
    }

    /// The messages of the errors from loading the submission.
    pub fn loading_errors(&self) -> Vec<String> {
        let diagnostics = self.grade.iter().flat_map(|grade| &grade.diagnostics);
        let errors = diagnostics.filter(|it| it.severity() == Severity::Error);
        errors.map(|error| error.render(false)).collect()
    }
}

/// Rounded, so that ten tenths make 1.
fn total(points: impl Iterator<Item = f64>) -> f64 {
    (points.fold(0.0, |sum, points| sum + points) * 1e6).round() / 1e6
}

impl Assignment {
    /// The points that there are to earn.
    pub fn available(&self) -> f64 {
        total(self.questions.iter().map(|question| question.points))
    }

    /// The titles of the tests that give points to an empty file.
    pub fn free_points(&self) -> Vec<String> {
        let empty = self.grade(&Submission::default());
        let tests = empty.iter().flat_map(|grade| grade.results.iter().zip(&grade.points));
        tests.filter(|(_, points)| **points > 0.0).map(|(test, _)| test.title()).collect()
    }

    /// A student for each file or folder.
    pub fn students(&self, paths: &[&PathBuf]) -> Vec<Student> {
        let student = |(path, feedback_file): (&&PathBuf, String)| Student {
            name: path.components().as_path().to_string_lossy().into_owned(),
            submission: submission(path, self).map_err(|it| format!("cannot read it: {it}")),
            feedback_file,
        };
        paths.iter().zip(feedback_files(paths)).map(student).collect()
    }

    /// Grades a student. Even a fault in gridlog itself costs only the row of the one who met it.
    pub fn row(&self, student: &Student) -> Row {
        let grade = student.submission.as_ref().map_err(String::clone).and_then(|submission| {
            let outcome = panic::catch_unwind(|| self.grade(submission));
            let outcome = outcome.map_err(|_| "gridlog failed while grading it")?;
            outcome.map_err(|error| error.diagnostic().message().to_owned())
        });
        Row { name: student.name.clone(), error: grade.as_ref().err().cloned(), grade: grade.ok() }
    }

    /// The points and the [`feedback`](Assignment::feedback) of a student who could be graded.
    /// Nothing that the submission has printed can drive the terminal of whoever reads it.
    pub fn feedback_file(&self, student: &Student, row: &Row) -> Option<String> {
        let (submission, grade) = (student.submission.as_ref().ok()?, row.grade.as_ref()?);
        let body = panic::catch_unwind(|| self.feedback(submission, grade)).unwrap_or_default();
        let (name, points, available) = (printable(&row.name), row.points()?, self.available());
        let text = format!("{name}: {points} of {available} points\n\n{body}");
        Some(text.trim_end().split('\n').map(|line| printable(line) + "\n").collect())
    }
}

fn submission(path: &Path, assignment: &Assignment) -> io::Result<Submission> {
    if !fs::metadata(path)?.is_dir() {
        return Ok(Submission { files: vec![path.to_owned()], folder: None });
    }
    let mut files = programs_in(path)?;
    files.retain(|file| !assignment.is_own_file(file));
    Ok(Submission { files, folder: Some(path.to_owned()) })
}

/// The `.pl` files in and below a folder. Links, and the hidden files that archives and editors
/// leave, are passed over.
fn programs_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let is_program = |entry: &DirEntry| {
        let extension = entry.path().extension();
        entry.file_type().is_file() && extension.is_some_and(|it| it.eq_ignore_ascii_case("pl"))
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown);
    entries.filter_ok(is_program).map(|entry| Ok(entry?.into_path())).collect()
}

/// Each is named after the part of its path that follows the folder that all of them share.
fn feedback_files(paths: &[&PathBuf]) -> Vec<String> {
    let parts = |path: &&PathBuf| {
        let path = if path.is_dir() { path.to_path_buf() } else { path.with_extension("") };
        let names = path.components().filter(|part| matches!(part, Component::Normal(_)));
        names.map(|name| name.as_os_str().to_string_lossy().into_owned()).collect_vec()
    };
    let paths = paths.iter().map(parts).collect_vec();
    let shortest = paths.iter().map(Vec::len).min().unwrap_or(0);
    let is_shared = |&depth: &usize| paths.iter().map(|parts| &parts[depth]).all_equal();
    let shared = (0..shortest.saturating_sub(1)).take_while(is_shared).count();
    // Some file systems take no notice of case.
    let mut taken = HashSet::new();
    let unique = |parts: &Vec<String>| {
        let stem = if parts.is_empty() { "submission".into() } else { parts[shared..].join("-") };
        let numbered = (2..).map(|number| format!("{stem}-{number}.txt"));
        let mut names = std::iter::once(format!("{stem}.txt")).chain(numbered);
        names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
    };
    paths.iter().map(unique).collect()
}
