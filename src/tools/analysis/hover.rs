//! Describing a predicate: its mode lines and the comment that stands with them.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::names::{Meaning, Origin, Predicate};
use super::{Analysis, BUNDLED_PREFIX};
use crate::builtins::documentation::{comments, signature};
use crate::load::check::{Form, Role};
use crate::program::Definition;
use crate::report::predicate_name;
use crate::syntax::on_one_line;
use crate::term::known;

/// A head that is longer than this does not serve as a mode line.
const LONGEST_HEAD: usize = 100;

pub(super) const FUNCTION: &str = "A function that is/2 evaluates.";

/// What to show of the name under the pointer. All of it is plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hover {
    /// The name that it is about.
    pub range: Range<usize>,
    /// Such as `append/3`.
    pub title: String,
    /// The `%!` mode lines, or else the first head. There may be none.
    pub modes: Vec<String>,
    /// The description, which may be empty.
    pub text: String,
    /// The name of the file that defines it, unless it is written in Rust.
    pub file: Option<String>,
}

/// The `%!` comments of the files that have been looked at, by the name and arity in each.
pub(super) type Comments<'a> =
    FxHashMap<String, FxHashMap<(&'a str, usize), Vec<(&'a str, String)>>>;

impl Analysis {
    /// Describes the predicate, arithmetic function or file that is named at an offset.
    pub fn hover(&self, file: &str, offset: usize) -> Option<Hover> {
        let (range, meaning) = self.meaning(file, offset)?;
        let hover = match meaning {
            Meaning::Predicate(predicate) => self.describe(predicate, &mut Comments::default())?,
            Meaning::Data(functor) if self.machine.arithmetic.is_function(functor) => {
                // `a-1` is far more often a pair, and `e` a mere name.
                let is_word = self.name(functor).starts_with(char::is_alphabetic);
                let title = predicate_name(&self.machine, known::USER, functor);
                (is_word && self.name(functor) != "e").then(|| Hover {
                    title,
                    text: FUNCTION.to_owned(),
                    ..Hover::default()
                })?
            }
            Meaning::File(file) => {
                let title = self.names[file as usize].to_string();
                let opening = self.text_of(file).lines().map_while(|line| line.strip_prefix('%'));
                let text = opening.map(str::trim).take_while(|line| !line.is_empty()).join(" ");
                Hover { file: Some(title.clone()), title, text, ..Hover::default() }
            }
            Meaning::Data(_) | Meaning::Variable(_) => return None,
        };
        Some(Hover { range, ..hover })
    }

    pub(super) fn describe<'a>(
        &'a self,
        predicate: Predicate,
        known: &mut Comments<'a>,
    ) -> Option<Hover> {
        let (m, functor) = (&self.machine, predicate.functor);
        let mut hover =
            Hover { title: predicate_name(m, known::USER, functor), ..Hover::default() };
        if let Origin::Loaded(id) = predicate.origin
            && let Definition::Builtin(row) = m.program.predicate(id).definition
        {
            let builtin = m.builtins()[row as usize];
            let (modes, text) = (vec![builtin.modes.to_owned()], builtin.summary.to_owned());
            return Some(Hover { modes, text, ..hover });
        }
        let (file, place) = match predicate.origin {
            Origin::Bundled(file) => (format!("{BUNDLED_PREFIX}{}", file.path), None),
            _ => self.definition_of(predicate).map(|place| (place.file, Some(place.range)))?,
        };
        let text = self.text(&file)?;
        let comments = known.entry(file.clone()).or_insert_with(|| {
            comments(text).into_iter().into_group_map_by(|it| signature(it.0)).into_iter().collect()
        });
        if let Some(comments) = comments.get(&(self.name(functor), functor.arity as usize)) {
            hover.modes = comments.iter().map(|(modes, _)| (*modes).to_owned()).collect();
            hover.text = comments.iter().map(|(_, text)| text).dedup().join("\n");
        } else if let Some(place) = place {
            hover.modes.extend(self.first_head(predicate));
            hover.text = comment_above(text, place.start);
        }
        Some(Hover { file: Some(file), ..hover })
    }

    fn first_head(&self, predicate: Predicate) -> Option<String> {
        let head = self.survey.part(self.mentions_of(predicate).find(|it| it.role == Role::Head)?);
        let suffix = if matches!(head.clause.form(), Form::Grammar { .. }) { "//" } else { "" };
        (head.source().len() <= LONGEST_HEAD).then(|| on_one_line(head.source()) + suffix)
    }
}

/// The lines of comment directly above the line that an offset is on.
fn comment_above(text: &str, offset: usize) -> String {
    let before = &text[..text[..offset].rfind('\n').map_or(0, |newline| newline + 1)];
    let lines = before.lines().rev().map_while(|line| line.trim_start().strip_prefix('%'));
    let lines = lines.map(|line| line.trim_start_matches(['%', '!']).trim()).collect_vec();
    lines.into_iter().rev().join(" ").trim().to_owned()
}
