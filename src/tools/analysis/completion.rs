//! The names that could go where one is being typed.

use std::ops::Range;

use itertools::Itertools;

use super::Analysis;
use super::hover::{Comments, FUNCTION};
use super::names::{Origin, Predicate};
use super::tokens::{Token, TokenClass, clause_around, highlight};
use crate::library::Bundled;
use crate::syntax::chars;
use crate::term::{Atom, known};

/// What may replace the word that is being typed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completions {
    /// The part of the word before the cursor, which may be empty.
    pub range: Range<usize>,
    /// The names that start with it, the program's own first. A name comes once for each arity.
    pub items: Vec<Completion>,
}

/// A name to offer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// The text to insert.
    pub name: String,
    /// What it names.
    pub kind: CompletionKind,
    /// The number of arguments, for a predicate or a function.
    pub arity: Option<usize>,
    /// The mode line, or else `name/arity`. It is empty for what has no arity.
    pub detail: String,
    /// The description, which may be empty.
    pub text: String,
}

/// What a [`Completion`] names, in the order in which they are offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum CompletionKind {
    /// A variable of the clause.
    Variable,
    /// A predicate of the program.
    Predicate,
    /// Another name that the program uses.
    Atom,
    /// A predicate of the system, its library or the bundled rules.
    Builtin,
    /// An arithmetic function.
    Function,
    /// A library, inside `library(...)`.
    Library,
}

impl Completion {
    fn plain(name: &str, kind: CompletionKind) -> Completion {
        let (detail, text) = Default::default();
        Completion { name: name.to_owned(), kind, arity: None, detail, text }
    }
}

impl Analysis {
    /// What could be meant by the word that ends at an offset. Nothing is, in a comment or quotes.
    pub fn completions(&self, file: &str, offset: usize) -> Completions {
        let complete = |text| {
            self.complete(text, &self.plain_tokens(file), offset, self.module_at(file, offset))
        };
        self.text(file).and_then(complete).unwrap_or_default()
    }

    /// The same for a query about the program.
    pub fn query_completions(&self, query: &str, offset: usize) -> Completions {
        self.complete(query, &highlight(query), offset, known::USER).unwrap_or_default()
    }

    fn complete(
        &self,
        text: &str,
        tokens: &[Token],
        end: usize,
        module: Atom,
    ) -> Option<Completions> {
        let before = text.get(..end)?.trim_end_matches(chars::is_alphanumeric);
        let (start, prefix) = (before.len(), &text[before.len()..end]);
        let index = tokens.partition_point(|token| token.range.end <= start);
        let previous = tokens.get(index.wrapping_sub(1)).filter(|token| token.range.end == start);
        let is_in_text = tokens.get(index).is_some_and(|token| token.range.start < start)
            || previous
                .is_some_and(|it| matches!(it.class, TokenClass::Comment | TokenClass::Invalid));
        if is_in_text {
            return None;
        }
        let mut items = if before.ends_with("library(") {
            libraries().collect()
        } else {
            let others = clause_around(text, tokens, index)
                .iter()
                .filter(|token| token.class == TokenClass::Variable && token.range.start != start);
            let names = others.map(|token| &text[token.range.clone()]).filter(|&name| name != "_");
            let variables =
                names.unique().map(|it| Completion::plain(it, CompletionKind::Variable));
            variables.chain(self.names_from(prefix, module)).collect_vec()
        };
        items.retain(|item| item.name.starts_with(prefix));
        items.sort_by(|a, b| (a.kind, &a.name, a.arity).cmp(&(b.kind, &b.name, b.arity)));
        Some(Completions { range: start..end, items })
    }

    /// The predicates, functions and atoms whose names are words that start with a prefix.
    fn names_from(&self, prefix: &str, module: Atom) -> Vec<Completion> {
        let fits = |name: &str| {
            name.starts_with(prefix)
                && name.starts_with(chars::starts_name)
                && chars::is_plain_atom(name)
        };
        let mut comments = Comments::default();
        let predicates = self.visible(module).into_iter().filter(|it| fits(self.name(it.functor)));
        let mut items = predicates.map(|it| self.offer(it, &mut comments)).collect_vec();

        let functions = self.machine.arithmetic.functors().filter(|&it| fits(self.name(it)));
        items.extend(functions.map(|functor| Completion {
            arity: Some(functor.arity as usize),
            detail: format!("{}/{}", self.name(functor), functor.arity),
            text: FUNCTION.to_owned(),
            ..Completion::plain(self.name(functor), CompletionKind::Function)
        }));

        let parts = self.survey.clauses.iter().flat_map(|clause| clause.whole().subterms());
        let atoms = parts.filter_map(|part| Some(part.signature()?.0));
        // The word that is being typed may itself have been read as an atom.
        let atoms = atoms.filter(|&name| name != prefix && fits(name)).unique();
        let offered: rustc_hash::FxHashSet<_> = items.iter().map(|it| it.name.clone()).collect();
        let atoms = atoms.filter(|&name| !offered.contains(name));
        items.extend(atoms.map(|name| Completion::plain(name, CompletionKind::Atom)));
        items
    }

    fn offer<'a>(&'a self, predicate: Predicate, comments: &mut Comments<'a>) -> Completion {
        let program = &self.machine.program;
        let is_own = match predicate.origin {
            Origin::Loaded(id) => !program.is_embedded(program.predicate(id).module),
            Origin::Bundled(_) => false,
            Origin::Unknown => true,
        };
        let kind = if is_own { CompletionKind::Predicate } else { CompletionKind::Builtin };
        let hover = self.describe(predicate, comments).unwrap_or_default();
        Completion {
            arity: Some(predicate.functor.arity as usize),
            detail: hover.modes.into_iter().next().unwrap_or(hover.title),
            text: hover.text,
            ..Completion::plain(self.name(predicate.functor), kind)
        }
    }
}

fn libraries() -> impl Iterator<Item = Completion> {
    let files = Bundled::all().filter(|it| it.is_library() && !it.is_boot() && !it.is_internal());
    files.map(|file| {
        Completion::plain(&file.module().replace("dcg_", "dcg/"), CompletionKind::Library)
    })
}
