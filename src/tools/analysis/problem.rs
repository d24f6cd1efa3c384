//! Diagnostics as plain data.

use super::{Edit, Place};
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
