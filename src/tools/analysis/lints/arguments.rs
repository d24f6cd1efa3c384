//! Goals that stand where a value belongs, as they may in a language of functions.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Finding, Program, conjuncts, quote};
use crate::builtins::documentation::{comments, signature};
use crate::compile::PredicateId;
use crate::load::check::{Form, Part};
use crate::machine::Machine;
use crate::program::Definition;
use crate::report::{Diagnostic, predicate_name};
use crate::term::{Functor, known};

/// An argument is followed through this many predicates.
const DEEPEST: usize = 4;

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
        let is_control = |part: Part| matches!(part.signature(), Some((":-" | "," | ";", 2)));
        let is_negation = |part: Part| part.unpack::<1>("\\+").is_some();
        // As in `holds(\+ P) :- \+ holds(P)`. A fact has no way to give a negation a meaning.
        let interprets = |head: Part| match head.clause.form() {
            Form::Fact(_) => head.subterms().any(is_control),
            _ => head.subterms().any(|part| is_control(part) || is_negation(part)),
        };
        let mut unified = program.calls_of("=").flat_map(Part::subterms);
        let has_goals_as_data = program.heads.values().flatten().copied().any(interprets)
            || unified.any(|part| is_control(part) || is_negation(part))
            || ["meta_predicate", "call", "clause", "=.."]
                .iter()
                .any(|it| program.calls_of(it).next().is_some());
        Arguments { program, has_goals_as_data, takes: FxHashMap::default() }
    }

    /// The first argument of a call or a fact that was meant to be run, but is passed as it stands.
    pub fn goal_as_value(&mut self, m: &mut Machine, call: Part) -> Option<Finding> {
        let id = self.program.target(call)?;
        call.arguments().enumerate().find_map(|(index, argument)| {
            let functor = argument.functor().filter(|it| it.arity > 0 && *it != Functor::LIST)?;
            if self.program.mention(argument).is_some() {
                return None;
            }
            let warning = if functor == known::NOT_PROVABLE.with_arity(1) {
                let is_data = self.has_goals_as_data || !m.program.predicate(id).is_program();
                (!is_data || !self.takes(m, id, index, functor, 0)).then(|| {
                    Diagnostic::warning("`\\+` negates a goal, and here it stands for a value")
                        .help("to say that two values differ, add a goal such as dif(X, Y)")
                })?
            } else {
                let predicate = self.namesake(m, argument)?;
                (!self.takes(m, id, index, functor, 0)).then(|| {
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

    /// Whether a call could succeed with such a term for an argument.
    fn takes(
        &mut self,
        m: &mut Machine,
        id: PredicateId,
        index: usize,
        functor: Functor,
        depth: usize,
    ) -> bool {
        let key = (id, index, functor);
        if let Some(&takes) = self.takes.get(&key) {
            return takes;
        }
        let (program, predicate) = (self.program, m.program.predicate(id));
        let is_closed = predicate.definition == Definition::Static && !predicate.is_multifile;
        let takes = match program.heads.get(&id) {
            None => !wants_list(m, id, index) && (!is_closed || may_match(m, id, index, functor)),
            Some(_) if !is_closed || depth == DEEPEST => true,
            Some(heads) => {
                self.takes.insert(key, true);
                heads.iter().any(|head| match head.arguments().nth(index) {
                    Some(it) if it.variable().is_some() => !self.refuses(m, it, functor, depth),
                    pattern => pattern.is_none_or(|it| it.functor() == Some(functor)),
                })
            }
        };
        self.takes.insert(key, takes);
        takes
    }

    /// Whether a rule is sure to hand a variable of its head to a goal that cannot take the term.
    fn refuses(&mut self, m: &mut Machine, variable: Part, functor: Functor, depth: usize) -> bool {
        let Form::Rule { body, .. } = variable.clause.form() else {
            return false;
        };
        let is_it = |part: Part| part.variable() == variable.variable();
        conjuncts(body).any(|goal| match (goal.signature(), self.program.target(goal)) {
            (Some(("is" | "<" | ">" | "=<" | ">=" | "=:=" | "=\\=", 2)), _) => {
                !m.arithmetic.is_function(functor) && goal.subterms().any(is_it)
            }
            (_, Some(id)) => (goal.arguments().positions(is_it))
                .any(|index| !self.takes(m, id, index, functor, depth + 1)),
            _ => false,
        })
    }
}

/// Whether some head of a bundled predicate has room for a term with a functor.
fn may_match(m: &mut Machine, id: PredicateId, index: usize, functor: Functor) -> bool {
    let heap = &mut m.heap;
    let matches = |clause| {
        let top = heap.top();
        let [head, _] = m.program.clause(clause).load(heap);
        let pattern = heap.arg(head, index);
        let matches = pattern.is_var() || heap.functor(pattern) == Some(functor);
        heap.truncate(top);
        matches
    };
    m.program.clause_ids(id).any(matches)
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
