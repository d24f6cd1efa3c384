//! What the name at an offset stands for, where that is defined, and where else it is named.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::tokens::{Token, TokenClass, clause_around, name_at};
use super::{Analysis, BUNDLED_PREFIX, Place};
use crate::builtins::documentation::{comments, signature};
use crate::compile::PredicateId;
use crate::library::Bundled;
use crate::load::check::{Form, Mention, Role};
use crate::program::FileId;
use crate::syntax::{Lexer, Span};
use crate::term::{Atom, Functor, known};

#[derive(Clone, Copy)]
pub(super) struct Predicate {
    pub functor: Functor,
    pub origin: Origin,
}

#[derive(Clone, Copy)]
pub(super) enum Origin {
    Loaded(PredicateId),
    /// It would load on its first call.
    Bundled(&'static Bundled),
    /// It has no clauses or declaration, though the program may assert it.
    Unknown,
}

/// What tells predicates apart. One that is not loaded has only its name and arity.
pub(super) type Identity = Result<PredicateId, Functor>;

impl Predicate {
    pub fn identity(self) -> Identity {
        match self.origin {
            Origin::Loaded(id) => Ok(id),
            Origin::Bundled(_) | Origin::Unknown => Err(self.functor),
        }
    }
}

impl From<&Mention> for Predicate {
    fn from(mention: &Mention) -> Predicate {
        let origin = mention.target.map_or(Origin::Unknown, Origin::Loaded);
        Predicate { functor: mention.functor, origin }
    }
}

pub(super) enum Meaning {
    /// With every place where it stands in its clause.
    Variable(Vec<Range<usize>>),
    Predicate(Predicate),
    /// A file, or the module in it.
    File(FileId),
    /// The name of a term that is not called.
    Data(Functor),
}

impl Analysis {
    /// Where the predicate, variable or file that is named at an offset is defined. There is no
    /// such place for a builtin that is written in Rust.
    pub fn definition(&self, file: &str, offset: usize) -> Option<Place> {
        match self.meaning(file, offset)?.1 {
            Meaning::Variable(ranges) => {
                Some(Place { file: file.to_owned(), range: ranges.first()?.clone() })
            }
            Meaning::Predicate(predicate) => self.definition_of(predicate),
            Meaning::File(file) => Some(self.place(file, Span::default())),
            Meaning::Data(_) => None,
        }
    }

    /// Every place in the program's own files that names the same predicate or variable as the
    /// one at an offset: heads, calls, closures and declarations.
    pub fn references(&self, file: &str, offset: usize) -> Vec<Place> {
        match self.meaning(file, offset) {
            Some((_, Meaning::Variable(ranges))) => {
                ranges.into_iter().map(|range| Place { file: file.to_owned(), range }).collect()
            }
            Some((_, Meaning::Predicate(predicate))) => {
                self.mentions_of(predicate).map(|it| self.place_of(it)).unique().collect()
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn mentions_of(&self, predicate: Predicate) -> impl Iterator<Item = &Mention> {
        let indices = self.mentioned.get(&predicate.identity()).into_iter().flatten();
        indices.map(|&index| &self.survey.mentions[index])
    }

    /// The name at an offset, and what it stands for.
    pub(super) fn meaning(&self, file: &str, offset: usize) -> Option<(Range<usize>, Meaning)> {
        let (text, tokens) = (self.text(file)?, self.plain_tokens(file));
        let index = name_at(&tokens, offset)?;
        let range = tokens[index].range.clone();
        let (name, span) = (&text[range.clone()], Span::new(range.clone()));
        let clause =
            self.clauses_in(file).find(|it| it.whole().span().range().contains(&range.start));
        let meaning = if name == "_" {
            Meaning::Variable(vec![range.clone()])
        } else if tokens[index].class == TokenClass::Variable {
            let ranges = clause_around(text, &tokens, index).iter().map(|it| it.range.clone());
            Meaning::Variable(ranges.filter(|range| &text[range.clone()] == name).collect())
        } else if let Some(mention) = self.mentions_in(file).find(|mention| mention.name == span) {
            Meaning::Predicate(mention.into())
        } else if let Some(clause) = clause {
            let around = |part: Span| part.start <= span.start && span.end <= part.end;
            let functor =
                clause.whole().subterms().filter(|it| around(it.span())).last()?.functor()?;
            let may_be_file = matches!(clause.form(), Form::Directive(_)) && functor.arity == 0
                || text[range.end..].starts_with(':');
            let file = self.file_called(self.machine.heap.atoms.text(functor.name));
            file.filter(|_| may_be_file).map_or(Meaning::Data(functor), Meaning::File)
        } else {
            // The clause is bundled or half written, so only its tokens can tell the arity.
            let arity = count_arguments(text, &tokens[index..]);
            let visible = self.visible(self.module_at(file, offset)).into_iter();
            let namesakes = visible.filter(|predicate| self.name(predicate.functor) == name);
            let gap =
                |it: &Predicate| ((it.functor.arity as usize).abs_diff(arity), it.functor.arity);
            Meaning::Predicate(namesakes.min_by_key(gap)?)
        };
        Some((range, meaning))
    }

    pub(super) fn name(&self, functor: Functor) -> &str {
        self.machine.heap.atoms.text(functor.name)
    }

    /// The program's own file of a name wins over a bundled one.
    fn file_called(&self, name: &str) -> Option<FileId> {
        let stem = |path| std::path::Path::new(path).file_stem();
        let files = (0..self.names.len()).filter(|&file| stem(&*self.names[file]) == stem(name));
        files
            .min_by_key(|&file| self.machine.program.files[file].is_embedded)
            .map(|it| it as FileId)
    }

    /// The module that a clause at an offset goes into.
    pub(super) fn module_at(&self, file: &str, offset: usize) -> Atom {
        let before =
            self.clauses_in(file).take_while(|it| it.whole().span().start as usize <= offset);
        let declared = || self.machine.program.files[self.file_id(file)? as usize].module;
        before.last().map(|clause| clause.module).or_else(declared).unwrap_or(known::USER)
    }

    /// The predicates that a clause in a module can call.
    pub(super) fn visible(&self, module: Atom) -> Vec<Predicate> {
        let program = &self.machine.program;
        let loaded = program.predicate_ids().filter_map(|id| {
            let functor = program.predicate(id).functor;
            Some(Predicate { functor, origin: Origin::Loaded(program.resolve(module, functor)?) })
        });
        let bundled = self.autoloadable.iter();
        let bundled =
            bundled.map(|&(functor, it)| Predicate { functor, origin: Origin::Bundled(it) });
        let asserted = self.survey.mentions.iter().filter(|it| it.role == Role::Asserted);
        let mut seen = FxHashSet::default();
        let all = loaded.chain(asserted.map(Predicate::from)).chain(bundled);
        all.filter(|it| !self.name(it.functor).starts_with('$') && seen.insert(it.functor))
            .collect()
    }

    /// The name in its first clause, or else where it is declared or asserted.
    pub(super) fn definition_of(&self, predicate: Predicate) -> Option<Place> {
        let program = &self.machine.program;
        let first = |role| self.mentions_of(predicate).find(|mention| mention.role == role);
        let location = match predicate.origin {
            Origin::Loaded(id) if program.predicate(id).clause_count() > 0 => {
                program.clause(program.clause_ids(id).next()?).location()?
            }
            Origin::Loaded(id) if program.predicate(id).is_library => return None,
            Origin::Bundled(file) => return self.described_in(file, predicate.functor),
            _ => return Some(self.place_of(first(Role::Reference).or(first(Role::Asserted))?)),
        };
        let (file, clause) = (location.file, location.span);
        let head = self.mentions_of(predicate).find(|mention| {
            mention.role == Role::Head && self.survey.clauses[mention.clause].file == file
        });
        let start = || Lexer::new(self.text_of(file), clause.start as usize).next_token().span;
        Some(self.place(file, head.map_or_else(start, |head| head.name)))
    }

    /// The mode line of a predicate in a file that is not loaded.
    fn described_in(&self, file: &Bundled, functor: Functor) -> Option<Place> {
        let wanted = (self.name(functor), functor.arity as usize);
        let (modes, _) = comments(file.text).into_iter().find(|it| signature(it.0) == wanted)?;
        let start = file.text.find(modes)?;
        let range = start..start + modes.len();
        Some(Place { file: format!("{BUNDLED_PREFIX}{}", file.path), range })
    }
}

/// How many arguments follow the first of the tokens, as far as they have been typed.
fn count_arguments(text: &str, tokens: &[Token]) -> usize {
    if !text[tokens[0].range.end..].starts_with('(') {
        return 0;
    }
    let (mut depth, mut count) = (0, 1);
    for token in &tokens[1..] {
        match &text[token.range.clone()] {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" if depth > 1 => depth -= 1,
            ")" | "]" | "}" | "." => break,
            "," if depth == 1 => count += 1,
            _ => {}
        }
    }
    count
}
