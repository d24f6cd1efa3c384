//! What an editor needs to know about a program: its problems, its colours and its names.
//!
//! The analysis is that of `gridlog check`. It takes unsaved texts and runs none of their goals.
//! Every offset and range counts bytes. An offset outside its text, or the name of a file that
//! is not there, gives an empty result.
//!
//! ```
//! use gridlog::analysis::Workspace;
//!
//! let text = "pair(X) :- lenght(X, 2).\nmain :- pair(_).\n";
//! let analysis = Workspace::new().file("pair.pl", text).analyse();
//! assert_eq!(analysis.problems()[0].message, "unknown predicate lenght/2");
//!
//! let call = text.rfind("pair").unwrap();
//! assert_eq!(analysis.definition("pair.pl", call).unwrap().range, 0..4);
//! ```

mod completion;
mod hover;
mod lines;
mod lints;
mod names;
mod outline;
mod problem;
mod rename;
mod tokens;
mod workspace;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

pub use completion::{Completion, CompletionKind, Completions};
pub use hover::Hover;
pub use lines::{Lines, Unit};
pub(crate) use lints::check;
pub use outline::{Section, SectionKind};
pub use problem::{Fix, Problem};
pub use rename::Refusal;
pub use tokens::{Token, TokenClass, highlight};
pub use workspace::Workspace;

use crate::library::Bundled;
use crate::load::check::{Mention, Survey, Written};
use crate::machine::Machine;
use crate::program::FileId;
use crate::syntax::Span;
use crate::term::Functor;

/// The name of a bundled file is this and then its path, as in `gridlog:rules/grid.pl`.
pub const BUNDLED_PREFIX: &str = "gridlog:";

/// The text of the bundled file with this name, such as `gridlog:rules/grid.pl`.
pub fn bundled_text(name: &str) -> Option<&'static str> {
    let path = name.strip_prefix(BUNDLED_PREFIX)?;
    Bundled::all().find(|file| file.path == path).map(|file| file.text)
}

/// A stretch of a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// The name that the file was given, its path if the host read it, or a bundled file's name.
    pub file: String,
    /// In bytes.
    pub range: Range<usize>,
}

/// Text to put in place of some other. The edits in one list never overlap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    /// What to replace, which is empty for an insertion.
    pub place: Place,
    /// What to write there.
    pub text: String,
}

/// All that is known of a [`Workspace`]. Make a new one when a text changes.
pub struct Analysis {
    machine: Box<Machine>,
    survey: Survey,
    /// Where in the survey each predicate is mentioned.
    mentioned: HashMap<names::Identity, Vec<usize>>,
    /// The name of each of the machine's files.
    names: Vec<Arc<str>>,
    problems: Vec<Problem>,
    /// The predicates that load on their first call.
    autoloadable: Vec<(Functor, &'static Bundled)>,
}

impl Analysis {
    /// The errors and warnings in every file of the program, as `gridlog check` reports them.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The problems in one file, and those that are in none.
    pub fn problems_in(&self, file: &str) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(move |it| it.place.as_ref().is_none_or(|at| at.file == file))
    }

    /// The names of the program's own files: those given, and those that they load.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        let files = self.names.iter().zip(&self.machine.program.files);
        files.filter(|(_, file)| !file.is_embedded).map(|(name, _)| &**name)
    }

    /// The text of any file that a [`Place`] names, bundled or not.
    pub fn text(&self, file: &str) -> Option<&str> {
        self.file_id(file).map(|file| self.text_of(file)).or_else(|| bundled_text(file))
    }

    fn file_id(&self, name: &str) -> Option<FileId> {
        self.names.iter().position(|own| &**own == name).map(|index| index as FileId)
    }

    fn text_of(&self, file: FileId) -> &str {
        &self.machine.program.files[file as usize].text
    }

    fn place(&self, file: FileId, span: Span) -> Place {
        Place { file: self.names[file as usize].to_string(), range: span.range() }
    }

    fn place_of(&self, mention: &Mention) -> Place {
        self.place(self.survey.clauses[mention.clause].file, mention.name)
    }

    /// The clauses and directives of a file that could be read, in order.
    fn clauses_in(&self, file: &str) -> impl Iterator<Item = &Written> {
        let file = self.file_id(file);
        self.survey.clauses.iter().filter(move |clause| Some(clause.file) == file)
    }

    fn mentions_in(&self, file: &str) -> impl Iterator<Item = &Mention> {
        let file = self.file_id(file);
        let is_there = move |it: &&Mention| Some(self.survey.clauses[it.clause].file) == file;
        self.survey.mentions.iter().filter(is_there)
    }
}
