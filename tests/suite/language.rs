//! Runs the cases in `tests/language`, each file on an engine of its own.

use std::fs;
use std::path::{Path, PathBuf};

use gridlog::{Access, Engine};

fn tests_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests")
}

/// The files of cases, in order of name.
pub fn case_files() -> Vec<PathBuf> {
    let entries = fs::read_dir(tests_folder().join("language")).unwrap();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    assert!(!files.is_empty());
    files
}

/// An engine that has loaded the runner and a file of cases, without a warning.
pub fn engine_with_cases(file: &Path) -> Engine {
    let mut engine = Engine::with_access(Access { console: false, files: true, environment: true });
    for path in [&tests_folder().join("case_runner.pl"), file] {
        if let Some(diagnostic) = engine.load_file(path).unwrap().first() {
            panic!("{diagnostic}");
        }
    }
    engine
}

#[test]
fn every_language_case_holds() {
    let mut faults = String::new();
    for file in case_files() {
        let mut engine = engine_with_cases(&file);
        if !engine.query("run_cases").succeeds().unwrap() {
            faults += &format!("{}:\n{}", file.display(), engine.take_output());
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn the_runner_reports_each_kind_of_wrong_case() {
    let mut engine = engine_with_cases(&case_files()[0]);
    for case in [
        "true, fails",
        "fail, true",
        "X = 1, X == 2",
        "true, error(_)",
        "throw(a), throws(b)",
        "write(a), prints(\"b\")",
        "member(X, [1, 2]), all(X, [1])",
        "member(_, [1, 2]), det(true)",
    ] {
        let holds = engine.query(&format!("case_holds({case})")).succeeds();
        assert!(!holds.unwrap(), "{case}");
    }
}
