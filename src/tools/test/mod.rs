//! The results of the unit tests that `plunit.pl` runs, as Rust values.

pub mod coverage;
pub mod requirements;

use crate::io::Channel;
use crate::machine::{Builtin, Machine};
use crate::syntax::{WriteOptions, write_term};
use crate::term::{Cell, Outcome};

pub(super) const TABLES: &[&[Builtin]] = &[TABLE, coverage::TABLE, requirements::TABLE];

const TABLE: &[Builtin] =
    &[Builtin::new("'$limit_output'(-Characters)", "Limits the current output.", limit_output)];

/// A test's output is kept in memory, and must be stopped well before it could fill that.
fn limit_output(m: &mut Machine) -> Outcome {
    let limit = (m.limits.memory() / 32).min(1 << 24);
    let stream = m.streams.get_mut(m.streams.current_output);
    if let Some(Channel::Output(output)) = stream.map(|stream| &mut stream.channel) {
        output.most_characters = limit;
    }
    Ok(m.unify(m.arg(0), Cell::size(limit)))
}

/// How a unit test ended. It displays as `passed`, `failed` or `skipped`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum TestStatus {
    /// It did what it says.
    Passed,
    /// It did something else, raised an exception or ran out of time.
    Failed,
    /// It is blocked, or its condition does not hold.
    Skipped,
}

/// One unit test, and what became of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestResult {
    /// The name in its `begin_tests`.
    pub unit: String,
    /// Its own name.
    pub name: String,
    /// The file that it is in.
    pub file: String,
    /// The line that it starts on.
    pub line: usize,
    /// How it ended.
    pub status: TestStatus,
    /// Labels such as `expected`, `got`, `why` and `output`, each with its text.
    pub details: Vec<(String, String)>,
    /// All of this as `run_tests/0` prints it. Empty if the test needs no attention.
    pub text: String,
}

impl TestResult {
    /// Its name with its unit, as `unit:name`.
    pub fn title(&self) -> String {
        format!("{}:{}", self.unit, self.name)
    }

    /// Reads `result(Unit, Name, File, Line, Status, Details)` and the text that goes with it.
    pub(crate) fn read(m: &Machine, result: Cell, text: Cell) -> Option<TestResult> {
        let heap = &m.heap;
        let spell = |term| {
            let term = heap.deref(term);
            let is_text = heap.atom_text(term).or(heap.as_string(term)).is_some();
            let mut text = String::new();
            let options = WriteOptions { quoted: !is_text, ..WriteOptions::default() };
            write_term(&mut text, term, heap, &m.syntax, &options);
            text
        };
        let &[unit, name, file, line, status, details] = heap.args(result) else {
            return None;
        };
        let detail = |pair| match *heap.args(pair) {
            [label, text] => Some((spell(label), spell(text))),
            _ => None,
        };
        Some(TestResult {
            unit: spell(unit),
            name: spell(name),
            file: spell(file),
            line: heap.deref(line).as_int()?.try_into().ok()?,
            status: spell(status).parse().ok()?,
            details: heap.list_items(details).ok()?.into_iter().filter_map(detail).collect(),
            text: spell(text),
        })
    }
}
