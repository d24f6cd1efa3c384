//! The exercises that `gridlog init` writes out fail as they are, and pass with the model answers.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::binary;

fn gridlog(folder: &Path, arguments: &[&str]) -> (Option<i32>, String) {
    let (status, printed, errors) = binary::run_in(folder, arguments, "");
    assert_eq!(errors, "", "{arguments:?}");
    (Some(status), printed)
}

fn grade(folder: &Path, file: &str) -> (Option<i32>, Value) {
    let arguments = ["test", "--format", "json", "--timeout", "600", file];
    let (status, printed) = gridlog(folder, &arguments);
    (status, serde_json::from_str(&printed).unwrap())
}

#[test]
fn each_exercise_fails_until_it_is_solved() {
    let lab = tempfile::tempdir().unwrap();
    assert_eq!(gridlog(lab.path(), &["init", "."]).0, Some(0));
    let answers = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/answers");
    let exercises: Vec<_> = fs::read_dir(lab.path().join("exercises"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    assert_eq!(exercises.len(), fs::read_dir(&answers).unwrap().count());

    for name in exercises {
        let file = format!("exercises/{name}");
        let (status, unsolved) = grade(lab.path(), &file);
        assert_eq!(status, Some(1), "{name}");
        assert_ne!(unsolved["failed"], 0, "{name}");

        let exercise = fs::read_to_string(lab.path().join(&file)).unwrap();
        let tests = &exercise[exercise.find(":- begin_tests").unwrap()..];
        let answer = fs::read_to_string(answers.join(&name)).unwrap();
        fs::write(lab.path().join(&file), answer + tests).unwrap();
        let (status, solved) = grade(lab.path(), &file);
        assert_eq!(status, Some(0), "{solved}");
        let count = unsolved["tests"].as_array().unwrap().len();
        assert_eq!(solved["passed"], count, "{solved}");
    }
}
