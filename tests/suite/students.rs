//! Runs the debugging tools on the programs in `tests/students`.

use std::fs;
use std::path::Path;

use gridlog::Engine;

/// An engine that has loaded `tests/students/NAME.pl`.
pub fn student(name: &str) -> Engine {
    let file = format!("{name}.pl");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/students");
    let text = fs::read_to_string(folder.join(&file)).unwrap();
    let mut engine = Engine::new();
    assert!(engine.load_text(&file, &text).unwrap().is_empty());
    engine
}

/// What a query prints on the way to its first answer, which it must have.
#[track_caller]
pub fn printed(engine: &mut Engine, query: &str) -> String {
    assert!(engine.query(query).succeeds().unwrap(), "{query} failed");
    engine.take_output()
}

#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}
