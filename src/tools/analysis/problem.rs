//! Diagnostics as plain data.

use std::ops::Range;

use serde_json::{Value, json};

use super::{Edit, Lines, Place, Unit};
use crate::report::{Diagnostic, Severity};

/// An error or a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Whether it is an error or a warning.
    pub severity: Severity,
    /// What is wrong, in one line.
    pub message: String,
    /// The lines of help and the notes that go with the message.
    pub advice: Vec<String>,
    /// What to underline. A few problems are about no one place.
    pub place: Option<Place>,
    /// Ways to put it right, the likeliest first.
    pub fixes: Vec<Fix>,
}

/// One way to put a problem right.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// What it does, for a menu.
    pub title: String,
    /// All of them are to be made, and all are in the problem's file.
    pub edits: Vec<Edit>,
}

impl Problem {
    /// The object that `gridlog check` prints, given the text of its file.
    pub fn to_json(&self, text: &str) -> Value {
        let lines = Lines::new(text, Unit::Character);
        let placed = |mut object: Value, range: Option<&Range<usize>>| {
            let ends = range.map(|range| lines.ends(range));
            for (end, prefix) in ["", "end_"].into_iter().enumerate() {
                object[format!("{prefix}line")] = ends.map(|ends| ends[end].0 + 1).into();
                object[format!("{prefix}column")] = ends.map(|ends| ends[end].1 + 1).into();
            }
            object
        };
        let edit_object =
            |edit: &Edit| placed(json!({ "text": edit.text }), Some(&edit.place.range));
        let fix_object = |fix: &Fix| {
            let edits: Value = fix.edits.iter().map(edit_object).collect();
            json!({ "title": fix.title, "edits": edits })
        };
        let object = json!({
            "severity": if self.severity == Severity::Error { "error" } else { "warning" },
            "message": self.message,
            "advice": self.advice,
            "fixes": self.fixes.iter().map(fix_object).collect::<Value>(),
            "file": self.place.as_ref().map(|place| &place.file),
        });
        placed(object, self.place.as_ref().map(|place| &place.range))
    }

    /// With `file` for the name that the diagnostic gives its file.
    pub(super) fn in_file(diagnostic: &Diagnostic, file: &str) -> Problem {
        let place = |range| Place { file: file.to_owned(), range };
        let fixes = diagnostic.corrections().iter().map(|correction| Fix {
            title: correction.title.clone(),
            edits: (correction.edits.iter())
                .map(|(span, text)| Edit { place: place(span.range()), text: text.clone() })
                .collect(),
        });
        Problem {
            severity: diagnostic.severity(),
            message: diagnostic.message().to_owned(),
            advice: diagnostic.advice().map(str::to_owned).collect(),
            place: diagnostic.extent().map(|(_, range)| place(range)),
            fixes: fixes.collect(),
        }
    }
}

/// For the diagnostics of a running engine.
impl From<&Diagnostic> for Problem {
    fn from(diagnostic: &Diagnostic) -> Problem {
        Problem::in_file(diagnostic, diagnostic.extent().map_or("", |(file, _)| file))
    }
}
