//! The texts that clauses were read from.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use crate::syntax::Span;
use crate::term::Atom;

/// An index into `Program::files`.
pub type FileId = u32;

pub struct SourceFile {
    /// What messages call it.
    pub name: Arc<str>,
    pub text: Arc<str>,
    /// Where it is on disk, and when it had last changed. `None` for text from elsewhere.
    pub on_disk: Option<(PathBuf, SystemTime)>,
    /// Whether it belongs to the standard library, whose insides messages do not show.
    pub is_library: bool,
    /// Whether it is embedded in gridlog, as the library and the bundled rules are.
    pub is_embedded: bool,
    /// Whether its latest load has yet to reach the end of the text. It may have been cut short.
    pub is_unfinished: bool,
    /// The module that it was loaded into.
    pub context: Atom,
    /// The module that it declares.
    pub module: Option<Atom>,
    /// The file that it is a part of, through `include/1`.
    pub includer: Option<FileId>,
    /// Where its newlines are, once a line has been asked for.
    pub newlines: OnceLock<Vec<usize>>,
}

impl SourceFile {
    /// The line, from one, that a span starts on.
    pub fn line(&self, span: Span) -> usize {
        let find = || self.text.match_indices('\n').map(|(at, _)| at).collect();
        1 + self.newlines.get_or_init(find).partition_point(|&at| at < span.start as usize)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Location {
    pub file: FileId,
    pub span: Span,
}
