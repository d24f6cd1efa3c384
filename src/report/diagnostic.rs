//! One message, and how it is drawn.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::syntax::{Correction, Span, SyntaxError};

/// At most this much of the source is shown after the start of what is marked.
const SHOWN_BYTES: usize = 400;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// Something was not loaded, or did not run to its end.
    Error,
    /// Something looks like a mistake, but was accepted.
    Warning,
}

/// An error or a warning. `Display` draws it with its source line underlined.
#[derive(Clone, derive_more::Display)]
#[display("{}", self.render(false))]
pub struct Diagnostic {
    severity: Severity,
    message: String,
    place: Option<Place>,
    /// Each is a heading, such as `help`, and its text.
    footers: Vec<(&'static str, String)>,
    corrections: Vec<Correction>,
}

#[derive(Clone)]
struct Place {
    file: Arc<str>,
    text: Arc<str>,
    range: Range<usize>,
}

impl Place {
    fn line_start(&self) -> usize {
        self.text[..self.range.start].rfind('\n').map_or(0, |newline| newline + 1)
    }
}

impl Diagnostic {
    pub(crate) fn new(severity: Severity, message: impl Into<String>) -> Diagnostic {
        let (footers, corrections) = Default::default();
        Diagnostic { severity, message: message.into(), place: None, footers, corrections }
    }

    pub(crate) fn error(message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Error, message)
    }

    pub(crate) fn warning(message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Warning, message)
    }

    pub(crate) fn of_syntax(error: SyntaxError, file: Arc<str>, text: Arc<str>) -> Diagnostic {
        let diagnostic = Diagnostic::error(format!("syntax error: {}", error.message));
        let diagnostic = error.fix.into_iter().fold(diagnostic, |it, fix| it.fix(*fix));
        error.help.into_iter().fold(diagnostic.at(file, text, error.span), Diagnostic::help)
    }

    /// The span may stem from an earlier version of the text, so it is made to fit.
    pub(crate) fn at(mut self, file: Arc<str>, text: Arc<str>, span: Span) -> Diagnostic {
        let start = boundary_before(&text, span.start as usize);
        let end = boundary_before(&text, span.end as usize).max(start);
        self.place = Some(Place { file, text, range: start..end });
        self
    }

    pub(crate) fn help(mut self, text: impl Into<String>) -> Diagnostic {
        self.footers.push(("help", text.into()));
        self
    }

    pub(crate) fn note(mut self, text: impl Into<String>) -> Diagnostic {
        self.footers.push(("note", text.into()));
        self
    }

    pub(crate) fn fix(mut self, correction: Correction) -> Diagnostic {
        self.corrections.push(correction);
        self
    }

    pub(crate) fn with_severity(self, severity: Severity) -> Diagnostic {
        Diagnostic { severity, ..self }
    }

    pub(crate) fn has_place(&self) -> bool {
        self.place.is_some()
    }

    /// The name of its file, and the bytes that it marks.
    pub(crate) fn extent(&self) -> Option<(&str, Range<usize>)> {
        self.place.as_ref().map(|place| (&*place.file, place.range.clone()))
    }

    /// The help and the notes that follow the message.
    pub fn advice(&self) -> impl Iterator<Item = &str> {
        self.footers.iter().map(|(_, text)| &**text)
    }

    pub(crate) fn corrections(&self) -> &[Correction] {
        &self.corrections
    }

    /// Whether it is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The file, the line and the column that it is about. Lines and columns count from one.
    pub fn position(&self) -> Option<(&str, usize, usize)> {
        let place = self.place.as_ref()?;
        let line = 1 + place.text[..place.range.start].matches('\n').count();
        let column = 1 + place.text[place.line_start()..place.range.start].chars().count();
        Some((&place.file, line, column))
    }

    /// The whole text of the file that it is about, as it was read.
    pub fn source_text(&self) -> Option<&str> {
        self.place.as_ref().map(|place| &*place.text)
    }

    /// The first line of the source that it is about: before, in and after what is marked.
    pub fn excerpt(&self) -> Option<[&str; 3]> {
        let place = self.place.as_ref()?;
        let (start, text) = (place.range.start, &*place.text);
        let line_end = text[start..].find(['\r', '\n']).map_or(text.len(), |end| start + end);
        let to = line_end.min(boundary_before(text, start + SHOWN_BYTES));
        let end = place.range.end.min(to);
        Some([&text[place.line_start()..start], &text[start..end], &text[end..to]])
    }

    /// Draws it as `Display` does, with ANSI colours if asked.
    pub fn render(&self, colour: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut group = Group::with_title(level.primary_title(&self.message));
        if let Some((parts, (file, line, _))) = self.excerpt().zip(self.position()) {
            let start = parts[0].len();
            let marked = AnnotationKind::Primary.span(start..start + parts[1].len());
            let snippet = Snippet::source(parts.concat()).line_start(line).path(file);
            group = group.element(snippet.annotation(marked));
        }
        for (heading, text) in &self.footers {
            let level = if *heading == "help" { Level::HELP } else { Level::NOTE };
            group = group.element(level.message(text));
        }
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group])
    }
}

fn boundary_before(text: &str, offset: usize) -> usize {
    (0..=offset.min(text.len())).rfind(|&offset| text.is_char_boundary(offset)).unwrap_or(0)
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
