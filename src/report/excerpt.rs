//! The source text that a message or a tool quotes.

use std::sync::Arc;

use itertools::Itertools;

use crate::program::{Location, Program};
use crate::syntax::Span;

/// What is at a location. It keeps the text, since the file may be loaded again.
#[derive(Clone)]
pub struct Excerpt {
    pub path: Arc<str>,
    /// The whole file.
    pub text: Arc<str>,
    pub line: usize,
    span: Span,
}

impl Excerpt {
    pub fn at(program: &Program, Location { file, span }: Location) -> Excerpt {
        let file = &program.files[file as usize];
        Excerpt { path: file.name.clone(), text: file.text.clone(), line: file.line(span), span }
    }

    /// The file's name, without its author's folders.
    pub fn file(&self) -> &str {
        self.path.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    /// `None` if the file has changed, and has no such stretch any more.
    pub fn source(&self) -> Option<&str> {
        self.text.get(self.span.range())
    }

    pub fn on_one_line(&self) -> String {
        self.source().unwrap_or_default().lines().map(str::trim).join(" ")
    }
}
