//! Renaming a variable or a predicate, where that cannot change what the program means.

use std::ops::Range;

use itertools::Itertools;

use super::names::{Meaning, Origin, Predicate};
use super::tokens::{clause_around, name_at};
use super::{Analysis, BUNDLED_PREFIX, Edit, Place};
use crate::builtins::documentation::signature;
use crate::report::predicate_name;
use crate::syntax::chars;
use crate::term::known;

/// Why something cannot be renamed, in a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
pub struct Refusal(String);

impl std::error::Error for Refusal {}

fn require(holds: bool, reason: impl FnOnce() -> String) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal(reason())) }
}

impl Analysis {
    /// The name at an offset, if it can be renamed.
    pub fn renameable(&self, file: &str, offset: usize) -> Result<Range<usize>, Refusal> {
        require(!file.starts_with(BUNDLED_PREFIX), || "a bundled file cannot be changed".into())?;
        match self.meaning(file, offset) {
            Some((range, Meaning::Variable(_))) => Ok(range),
            Some((range, Meaning::Predicate(it))) => self.check_renameable(it).map(|()| range),
            _ => Err(Refusal("only a variable or a predicate can be renamed".into())),
        }
    }

    /// The edits that give the variable or predicate at an offset a new name, in every file of the
    /// program and in its `%!` lines.
    pub fn rename(&self, file: &str, offset: usize, name: &str) -> Result<Vec<Edit>, Refusal> {
        self.renameable(file, offset)?;
        let mut places = self.references(file, offset);
        match self.meaning(file, offset) {
            Some((_, Meaning::Predicate(predicate))) => {
                self.check_predicate_name(predicate, name)?;
                places.extend(self.mode_lines(predicate));
            }
            _ => self.check_variable_name(file, offset, name)?,
        }
        Ok(places.into_iter().map(|place| Edit { place, text: name.to_owned() }).collect())
    }

    fn check_renameable(&self, predicate: Predicate) -> Result<(), Refusal> {
        let (m, name) = (&self.machine, self.name(predicate.functor));
        let title = predicate_name(m, known::USER, predicate.functor);
        let is_own = |place: Place| !place.file.starts_with(BUNDLED_PREFIX);
        require(self.definition_of(predicate).is_some_and(is_own), || {
            format!("{title} is not defined in the program's own files")
        })?;
        require(!m.syntax.operators.is_operator(predicate.functor.name), || {
            format!("{name} is an operator, so its clauses would no longer read")
        })?;
        // The survey has no mentions for a clause that could not be read.
        let unread = self.files().find(|file| {
            let text = self.text(file).unwrap_or_default();
            let read = self.clauses_in(file).map(|it| it.whole().span().range()).collect_vec();
            let tokens = self.plain_tokens(file).into_iter().map(|token| token.range);
            let mut namesakes = tokens.filter(|range| &text[range.clone()] == name);
            namesakes.any(|range| {
                let next = read.partition_point(|clause| clause.end <= range.start);
                !read.get(next).is_some_and(|clause| clause.contains(&range.start))
            })
        });
        unread.map_or(Ok(()), |file| {
            Err(Refusal(format!("{name} is in a clause of {file} that does not load as it stands")))
        })
    }

    fn check_predicate_name(&self, predicate: Predicate, name: &str) -> Result<(), Refusal> {
        let m = &self.machine;
        require(name.starts_with(chars::starts_name) && chars::is_plain_atom(name), || {
            "a predicate's name is a word that starts with a lower-case letter".into()
        })?;
        let mut operators = m.syntax.operators.iter().map(|(name, _)| m.heap.atoms.text(name));
        require(!operators.contains(&name), || format!("{name} is an operator"))?;
        let modules = self.mentions_of(predicate).map(|mention| mention.module).unique();
        let arity = predicate.functor.arity;
        let is_taken = modules.flat_map(|module| self.visible(module)).any(|other| {
            other.identity() != predicate.identity()
                && (self.name(other.functor), other.functor.arity) == (name, arity)
                // A program may have a predicate of a name that it has never had from the library.
                && !matches!(other.origin, Origin::Bundled(_))
        });
        require(!is_taken, || format!("there is already a predicate {name}/{arity}"))
    }

    fn check_variable_name(&self, file: &str, offset: usize, name: &str) -> Result<(), Refusal> {
        require(chars::is_variable_name(name), || {
            "a variable's name is a word that starts with a capital or `_`".into()
        })?;
        let (text, tokens) = (self.text(file).unwrap_or_default(), self.plain_tokens(file));
        let Some(index) = name_at(&tokens, offset) else {
            return Ok(());
        };
        let old = &text[tokens[index].range.clone()];
        let names = clause_around(text, &tokens, index).iter().map(|it| &text[it.range.clone()]);
        let counts = names.counts();
        match name {
            _ if name == old => Ok(()),
            "_" => require(counts[old] == 1, || "each `_` would be a different variable".into()),
            _ => require(!counts.contains_key(name), || format!("the clause already has {name}")),
        }
    }

    /// The places of a predicate's name in the `%!` lines of the file that defines it.
    fn mode_lines(&self, predicate: Predicate) -> Vec<Place> {
        let file = self.definition_of(predicate).map(|place| place.file).unwrap_or_default();
        let (text, name) = (self.text(&file).unwrap_or_default(), self.name(predicate.functor));
        let lines = self.plain_tokens(&file).into_iter().filter_map(|token| {
            let modes = text[token.range.clone()].strip_prefix("%!")?.trim_start();
            let start = token.range.end - modes.len();
            let is_its = signature(modes.trim_end()) == (name, predicate.functor.arity as usize);
            (is_its && modes.starts_with(name)).then_some(start..start + name.len())
        });
        lines.map(|range| Place { file: file.clone(), range }).collect()
    }
}
