//! The predicates and tests of a file, in order.

use std::ops::Range;

use super::Analysis;
use crate::load::check::{Form, Mention, Role};
use crate::report::predicate_name;
use crate::syntax::{Lexer, on_one_line};
use crate::term::known;

/// A run of clauses for one predicate, or one test.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// Such as `solve/2`, `sentence//0`, or the name of a test.
    pub title: String,
    /// What it holds.
    pub kind: SectionKind,
    /// From the start of its first clause to the full stop of its last.
    pub range: Range<usize>,
    /// The name in its first head.
    pub name: Range<usize>,
    /// How many clauses it has.
    pub clauses: usize,
}

/// What a [`Section`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SectionKind {
    /// Facts and rules.
    Predicate,
    /// Grammar rules.
    Grammar,
    /// A unit test.
    Test,
}

impl Analysis {
    /// The sections of a file, in order.
    pub fn outline(&self, file: &str) -> Vec<Section> {
        let heads = self.mentions_in(file).filter(|mention| mention.role == Role::Head);
        let mut sections: Vec<Section> = Vec::new();
        for next in heads.map(|head| self.section(head)) {
            match sections.last_mut() {
                Some(last) if last.title == next.title && last.kind != SectionKind::Test => {
                    last.range.end = next.range.end;
                    last.clauses += 1;
                }
                _ => sections.push(next),
            }
        }
        sections
    }

    fn section(&self, mention: &Mention) -> Section {
        let (m, head) = (&self.machine, self.survey.part(mention));
        let is_in_unit =
            m.program.modules.get(&mention.module).is_some_and(|it| it.outer.is_some());
        let title = predicate_name(m, known::USER, head.functor().unwrap_or(mention.functor));
        let (kind, title) = match (head.clause.form(), head.arguments().next()) {
            (Form::Grammar { .. }, _) => {
                let (name, arity) = title.rsplit_once('/').unwrap_or_default();
                (SectionKind::Grammar, format!("{name}//{arity}"))
            }
            (_, Some(name)) if is_in_unit && self.name(mention.functor) == "test" => {
                (SectionKind::Test, on_one_line(name.source()))
            }
            _ => (SectionKind::Predicate, title),
        };
        let Range { start, end } = head.clause.whole().span().range();
        let stop = Lexer::new(self.text_of(head.clause.file), end).next_token().span;
        Section {
            title,
            kind,
            range: start..stop.end as usize,
            name: mention.name.range(),
            clauses: 1,
        }
    }
}
