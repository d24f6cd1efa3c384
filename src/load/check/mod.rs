//! Reads a program without running anything, and surveys it for `gridlog check` and the editors.

mod mentions;
mod written;

use rustc_hash::FxHashSet;

pub use mentions::{Mention, Role};
pub use written::{Form, Part, Written};

use super::files::{self, Request, Text};
use super::{Imports, loader, modules};
use crate::compile::{PredicateId, body};
use crate::machine::{Extension, Machine};
use crate::program::MetaArgument;
use crate::syntax::Parsed;
use crate::term::{Cell, Functor, known};

/// A program as it was written, and what its names refer to.
pub struct Survey {
    pub clauses: Vec<Written>,
    pub mentions: Vec<Mention>,
    /// What the program asserts, expands or asks of a student, which needs no clauses in its text.
    promised: FxHashSet<Functor>,
}

/// The clauses read so far, while a check is under way. Nothing is collected until it is over.
#[derive(Default)]
struct Reading(Option<Vec<Written>>);

impl Extension for Reading {}

/// Loads the texts as one program. Only the loader's own complaints are reported. After an
/// interrupt, or once the time is up, the survey is empty.
pub fn survey(m: &mut Machine, texts: impl IntoIterator<Item = Text>) -> Survey {
    m.extensions.get::<Reading>().0 = Some(Vec::new());
    let earlier_files = m.program.files.len();
    for text in texts {
        if m.deadline()().is_err() {
            break;
        }
        let loaded = text.on_disk.as_ref().and_then(|(path, _)| files::loaded(m, path));
        match loaded.filter(|&file| file as usize >= earlier_files) {
            None => read(m, text),
            // An earlier text has loaded it, and its mistakes are not to be reported twice.
            Some(file) => {
                if let Some(module) = m.program.files[file as usize].module {
                    modules::import(m, module, known::USER, &Imports::All);
                }
            }
        }
    }
    let clauses = m.extensions.get::<Reading>().0.take();
    let clauses = clauses.filter(|_| m.deadline()().is_ok()).unwrap_or_default();
    let mentions = mentions::find(m, &clauses);
    let asserted = mentions.iter().filter(|mention| mention.role == Role::Asserted);
    let asserted = asserted.map(|mention| mention.functor);
    let promised = asserted.chain(expanded(&clauses, &mentions)).collect();
    Survey { clauses, mentions, promised }
}

/// The functors that the expansion hooks have as data, and so may define or replace.
fn expanded(clauses: &[Written], mentions: &[Mention]) -> Vec<Functor> {
    let mut functors = Vec::new();
    for mentions in mentions.chunk_by(|one, next| one.clause == next.clause) {
        let clause = &clauses[mentions[0].clause];
        if let Some(("term_expansion" | "goal_expansion", _)) =
            clause.head().and_then(Part::signature)
        {
            let calls = mentions.iter().filter(|mention| mention.role == Role::Call);
            let calls: FxHashSet<usize> = calls.map(|call| call.part).collect();
            let data = clause.whole().subterms().filter(|part| !calls.contains(&part.index));
            functors.extend(data.filter_map(Part::functor));
        }
    }
    functors
}

fn read(m: &mut Machine, text: Text) {
    let (module, imports) = (known::USER, Imports::All);
    let request = Request { module, is_forced: true, imports, runs_goals: false };
    // It fails only where loads are nested too deep, and this one is the outermost.
    if files::begin_text(m, text, request).is_ok() {
        super::finish_now(m, 0);
    }
}

/// Keeps what has just been taken from the load at `depth`, if that is being checked.
pub(super) fn keep(m: &mut Machine, depth: usize, parsed: &Parsed) {
    let load = &loader(m).loads[depth - 1];
    let (file, module) = (load.file, load.module);
    let source = &m.program.files[file as usize];
    if !source.is_embedded
        && let Reading(Some(clauses)) = m.extensions.get()
    {
        clauses.push(Written::new(&m.heap, parsed, file, source.text.clone(), module));
    }
}

impl Survey {
    /// The term that holds a mention.
    pub fn part(&self, mention: &Mention) -> Part<'_> {
        self.clauses[mention.clause].part(mention.part)
    }

    pub fn is_undefined(&self, mention: &Mention) -> bool {
        mention.role == Role::Call
            && mention.target.is_none()
            && !self.promised.contains(&mention.functor)
    }
}

/// How a predicate runs one of its arguments.
#[derive(Clone, Copy)]
enum GoalArgument {
    /// As a goal, with so many more arguments.
    Lacks(usize),
    Grammar,
}

fn goal_argument(m: &Machine, id: PredicateId, index: usize) -> Option<GoalArgument> {
    let predicate = m.program.predicate(id);
    match (m.heap.atoms.text(predicate.functor.name), predicate.arity()) {
        ("call", arity) => (index == 0).then(|| GoalArgument::Lacks(arity - 1)),
        ("initialization", _) => (index == 0).then_some(GoalArgument::Lacks(0)),
        (_, 2) if body::is_connective(predicate.functor.name) => Some(GoalArgument::Lacks(0)),
        _ => match *predicate.meta.as_ref()?.get(index)? {
            MetaArgument::Goal(missing) => Some(GoalArgument::Lacks(missing.into())),
            MetaArgument::Qualified(known::CARET) => Some(GoalArgument::Lacks(0)),
            MetaArgument::Qualified(known::DOUBLE_SLASH) => Some(GoalArgument::Grammar),
            _ => None,
        },
    }
}

/// The goals among the arguments of a call, each with how many arguments it lacks.
pub fn inner_goals(m: &Machine, id: PredicateId, args: &[Cell]) -> Vec<(Cell, usize)> {
    let goals = args.iter().enumerate().filter_map(|(at, &arg)| match goal_argument(m, id, at)? {
        GoalArgument::Lacks(missing) => Some((arg, missing)),
        GoalArgument::Grammar => is_nonterminal(m, arg).then_some((arg, 2)),
    });
    goals.collect()
}

/// Whether a grammar body is one call of a rule, and not terminals or a control construct.
fn is_nonterminal(m: &Machine, body: Cell) -> bool {
    m.heap.functor(m.heap.deref(body)).is_some_and(|functor| {
        let name = m.heap.atoms.text(functor.name);
        name.starts_with(char::is_alphabetic) && name != "call"
    })
}
