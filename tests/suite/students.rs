//! Runs the debugging tools on the programs in `tests/students`.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use gridlog::{Engine, Host};

/// Its clocks stand still, so a diagnosis ends only by its count of inferences.
#[derive(Default)]
struct Timeless {
    output: Vec<u8>,
}

impl Host for Timeless {
    fn write_output(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.output.extend(bytes);
        Ok(())
    }

    fn write_error(&mut self, _: &[u8]) -> io::Result<()> {
        Ok(())
    }

    fn take_output(&mut self) -> String {
        String::from_utf8(std::mem::take(&mut self.output)).unwrap()
    }

    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn wall_clock(&self) -> Duration {
        Duration::ZERO
    }
}

pub fn timeless_engine() -> Engine {
    Engine::with_host(Timeless::default())
}

/// An engine that has loaded `tests/students/NAME.pl`.
pub fn student(name: &str) -> Engine {
    let file = format!("{name}.pl");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/students");
    let text = fs::read_to_string(folder.join(&file)).unwrap();
    let mut engine = timeless_engine();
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
