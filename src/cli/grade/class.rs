//! Finds each student's files, and a name for their feedback.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use gridlog::toplevel::grading::{Assignment, Submission};
use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use crate::setup;

pub struct Student {
    /// The path as it was given.
    pub name: String,
    /// Or why it cannot be read.
    pub submission: Result<Submission, String>,
    pub feedback_file: String,
}

pub fn enrol(paths: &[PathBuf], assignment: &Assignment) -> Vec<Student> {
    // A pattern such as *.pl may well take in the tests.
    let (tests, paths): (Vec<_>, Vec<_>) = paths.iter().partition(|it| assignment.is_own_file(it));
    for path in tests {
        setup::complain(&format!("warning: {} is part of the tests: not graded", path.display()));
    }
    let student = |(path, feedback_file): (&&PathBuf, String)| Student {
        name: path.components().as_path().to_string_lossy().into_owned(),
        submission: submission(path, assignment).map_err(|it| format!("cannot read it: {it}")),
        feedback_file,
    };
    paths.iter().zip(feedback_files(&paths)).map(student).collect()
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
