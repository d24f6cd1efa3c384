//! Goals that stand where a value belongs, as they may in a language of functions.

use rustc_hash::FxHashMap;

use super::{Finding, Program, quote};
use crate::builtins::documentation::{comments, signature};
use crate::compile::PredicateId;
use crate::load::check::Part;
use crate::machine::Machine;
use crate::program::Definition;
use crate::report::{Diagnostic, predicate_name};
use crate::term::{Functor, known};

pub(super) struct Arguments<'a> {
    program: &'a Program<'a>,
    /// Whether the program builds goals or formulas, in which `\+` is fair data.
    has_goals_as_data: bool,
    /// Whether an argument of a predicate can be a term with a functor.
    takes: FxHashMap<(PredicateId, usize, Functor), bool>,
}

pub(super) fn no_value(predicate: &str) -> String {
    format!("{predicate} is a predicate, and has no value: call it first, as a goal of its own")
}

impl<'a> Arguments<'a> {
    pub fn new(program: &'a Program<'a>) -> Arguments<'a> {
        let is_control =
            |part: Part| matches!(part.signature(), Some(("\\+", 1) | (":-" | ",", 2)));
        let patterns = program.heads.values().flatten().copied().chain(program.calls_of("="));
        let has_goals_as_data = patterns.flat_map(Part::subterms).any(is_control)
            || ["meta_predicate", "call", "clause", "=.."]
                .iter()
                .any(|it| program.calls_of(it).next().is_some());
        Arguments { program, has_goals_as_data, takes: FxHashMap::default() }
    }

    /// The first argument of a call that was meant to be run, but will be passed as it stands.
    pub fn goal_as_value(&mut self, m: &mut Machine, call: Part) -> Option<Finding> {
        let id = self.program.target(call)?;
        call.arguments().enumerate().find_map(|(index, argument)| {
            let functor = argument.functor().filter(|it| it.arity > 0 && *it != Functor::LIST)?;
            if self.program.mention(argument).is_some() {
                return None;
            }
            let warning = if functor == known::NOT_PROVABLE.with_arity(1) {
                let is_data = self.has_goals_as_data || !m.program.predicate(id).is_program();
                (!is_data || !self.takes(m, id, index, functor)).then(|| {
                    Diagnostic::warning("`\\+` negates a goal, and here it stands for a value")
                        .help("to say that two values differ, add a goal such as dif(X, Y)")
                })?
            } else {
                let predicate = self.namesake(m, argument)?;
                (!self.takes(m, id, index, functor)).then(|| {
                    let message =
                        format!("{} is passed as it stands, and not run", quote(argument));
                    Diagnostic::warning(message).help(no_value(&predicate))
                })?
            };
            Some((warning, argument.location()))
        })
    }

    /// The predicate that a term would call, perhaps with one more argument for a result.
    pub fn namesake(&self, m: &mut Machine, term: Part) -> Option<String> {
        let Functor { name, arity } = term.functor()?;
        let is_word = m.heap.atoms.text(name).starts_with(char::is_alphabetic);
        let functors = [1, 0].map(|added| name.with_arity(arity as usize + added));
        let is_predicate = |&functor: &Functor| {
            m.program.resolve(term.clause.module, functor).is_some()
                || crate::library::autoloadable(m).get(&functor).is_some_and(|it| it.is_library())
        };
        let functor = functors.into_iter().filter(|_| is_word && arity > 0).find(is_predicate)?;
        Some(predicate_name(m, known::USER, functor))
    }

    fn takes(&mut self, m: &mut Machine, id: PredicateId, index: usize, functor: Functor) -> bool {
        let work_out = || !wants_list(m, id, index) && may_match(m, id, index, functor);
        *self.takes.entry((id, index, functor)).or_insert_with(work_out)
    }
}

/// Whether some clause's head has room for a term with a functor, or may come to.
fn may_match(m: &mut Machine, id: PredicateId, index: usize, functor: Functor) -> bool {
    let (predicate, heap) = (m.program.predicate(id), &mut m.heap);
    let matches = |clause| {
        let top = heap.top();
        let [head, _] = m.program.clause(clause).load(heap);
        let pattern = heap.arg(head, index);
        let matches = pattern.is_var() || heap.functor(pattern) == Some(functor);
        heap.truncate(top);
        matches
    };
    let is_closed = predicate.definition == Definition::Static && !predicate.is_multifile;
    !is_closed || m.program.clause_ids(id).any(matches)
}

/// Whether the mode line of a library's predicate says that an argument is a list.
fn wants_list(m: &Machine, id: PredicateId, index: usize) -> bool {
    let predicate = m.program.predicate(id);
    let wanted = (m.heap.atoms.text(predicate.functor.name), predicate.arity());
    let modes = match (predicate.definition, predicate.file) {
        (Definition::Builtin(row), _) => Some(m.builtins()[row as usize].modes),
        (_, Some(file)) if predicate.is_library => {
            let lines = comments(&m.program.files[file as usize].text).into_iter().map(|it| it.0);
            lines.into_iter().find(|modes| signature(modes) == wanted)
        }
        _ => None,
    };
    let argument = modes.and_then(|modes| modes.split_once('(')?.1.split(',').nth(index));
    let name = argument.and_then(|argument| argument.trim_start().get(1..)).unwrap_or_default();
    ["List", "Numbers", "Set"].iter().any(|kind| name.starts_with(kind))
}
