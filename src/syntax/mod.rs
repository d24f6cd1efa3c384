//! Prolog text: reading it into terms, and writing terms as it.
//!
//! The reader and the writer keep their own stacks, so no text or term is too deep for them.

pub mod chars;
mod correction;
mod errors;
mod escape;
mod lexer;
mod number;
mod operators;
mod reader;
#[cfg(test)]
mod tests;
mod writer;

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::term::{Atoms, Cell, Fault, Heap};

pub use correction::Correction;
pub use errors::LACKS;
pub use lexer::{ClauseScanner, Kind as TokenKind, Lexer, clause_end};
pub use number::{parse_number, write_number};
pub use operators::{Fixity, Operators, Specifier};
pub use reader::{read_clause, read_whole};
pub use writer::{MAX_WRITTEN_BYTES, WriteOptions, variable_name, write_term, write_term_within};

/// A stretch of source text, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(range: Range<usize>) -> Span {
        Span { start: range.start as u32, end: range.end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The empty span at its end.
    pub fn after(self) -> Span {
        Span { start: self.end, end: self.end }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }
}

/// What quoted text reads as, by the name that it has as the value of a flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case", const_into_str)]
pub enum Quotes {
    Codes,
    Chars,
    Atom,
    String,
}

impl Quotes {
    /// Builds `text` in this form.
    pub fn build(self, heap: &mut Heap, text: &str) -> Cell {
        match self {
            Quotes::Atom => heap.atom(text),
            Quotes::String => heap.string(text),
            Quotes::Codes => heap.spell(text, |_, c| Cell::int(c as i64)),
            Quotes::Chars => heap.spell(text, Heap::character),
        }
    }
}

/// The part of the syntax that a program can change.
#[derive(Clone)]
pub struct Syntax {
    pub operators: Operators,
    pub double_quotes: Quotes,
    pub back_quotes: Quotes,
    /// The table of `char_conversion/2`, and whether the flag of that name has it in force.
    pub conversions: FxHashMap<char, char>,
    pub converts: bool,
    /// Whether the text is the library's, which alone can spell internal names.
    pub is_library: bool,
}

impl Syntax {
    /// The standard operators and flags.
    pub fn new(atoms: &mut Atoms) -> Syntax {
        Syntax {
            operators: Operators::standard(atoms),
            double_quotes: Quotes::String,
            back_quotes: Quotes::Codes,
            conversions: FxHashMap::default(),
            converts: false,
            is_library: false,
        }
    }

    /// Applies the character conversions that are in force to what lies outside quotes.
    pub fn convert<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if !self.converts {
            return text.into();
        }
        let mut lexer = lexer::Lexer::new(text, 0);
        let mut converted = String::new();
        let mut done = 0;
        while done < text.len() {
            let token = lexer.next_token();
            let Range { start, end } = token.span.range();
            let kept = if token.is_quoted() { start } else { end };
            let replacement = |c| self.conversions.get(&c).copied().unwrap_or(c);
            converted.extend(text[done..kept].chars().map(replacement));
            converted.push_str(&text[kept..end]);
            done = end;
        }
        converted.into()
    }
}

/// A term that has been read, and what the text said about it.
#[derive(Debug)]
pub struct Parsed {
    pub term: Cell,
    /// The term's text, without the full stop.
    pub span: Span,
    /// The named variables, in order of first appearance.
    pub variables: Vec<Variable>,
    pub layout: Layout,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub cell: Cell,
    pub occurrences: u32,
    /// Where it first appears.
    pub span: Span,
}

/// Where in the text each part of a parsed term came from.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The heap address that the first span belongs to.
    base: usize,
    spans: Vec<Span>,
}

impl Layout {
    /// The span of the subterm in the argument cell at this heap address.
    pub fn span_at(&self, address: usize) -> Option<Span> {
        let span = *self.spans.get(address.checked_sub(self.base)?)?;
        (span != Span::default()).then_some(span)
    }

    fn note(&mut self, address: usize, span: Span) {
        let index = address - self.base;
        if self.spans.len() <= index {
            self.spans.resize(index + 1, Span::default());
        }
        self.spans[index] = span;
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub span: Span,
    /// The argument of the `syntax_error/1` term, such as `operator_expected`.
    pub code: &'static str,
    pub message: String,
    pub help: Option<String>,
    pub fix: Option<Box<Correction>>,
}

impl SyntaxError {
    fn new(span: Span, code: &'static str, message: impl Into<String>) -> SyntaxError {
        SyntaxError { span, code, message: message.into(), help: None, fix: None }
    }

    fn fix(self, correction: impl Into<Option<Correction>>) -> SyntaxError {
        SyntaxError { fix: correction.into().map(Box::new), ..self }
    }

    fn help(mut self, help: impl Into<String>) -> SyntaxError {
        self.help = Some(help.into());
        self
    }
}

impl From<SyntaxError> for Fault {
    fn from(error: SyntaxError) -> Fault {
        Fault::syntax(error.code).because(error.message)
    }
}

/// Prolog text without its comments, and with one space wherever it had any layout.
pub fn on_one_line(text: &str) -> String {
    let (mut lexer, mut line, mut done) = (lexer::Lexer::new(text, 0), String::new(), 0);
    loop {
        let token = lexer.next_token();
        let Range { start, end } = token.span.range();
        if token.kind == lexer::Kind::EndOfText {
            return line;
        }
        line.extend((start > done && done > 0).then_some(' '));
        line.extend(text[start..end].lines());
        done = end;
    }
}

/// A text that is longer than `most` characters is cut there, and ends in three dots.
pub fn clipped(mut text: String, most: usize) -> String {
    if let Some((cut, _)) = text.char_indices().nth(most) {
        text.replace_range(cut.., "...");
    }
    text
}
