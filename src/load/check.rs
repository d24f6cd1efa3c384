//! Finds calls of predicates that nothing defines, without running anything.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{find_predicate, position};
use crate::compile::{PredicateId, body};
use crate::machine::{Extension, Machine};
use crate::program::{ClauseId, Location, MetaArgument};
use crate::report;
use crate::syntax::Span;
use crate::term::{Atom, Cell, Functor, Record, known};

/// A call of an undefined predicate.
struct Finding {
    location: Location,
    module: Atom,
    functor: Functor,
}

#[derive(Default)]
struct Survey {
    findings: Vec<Finding>,
    /// What the program asserts is defined by the time that it is called.
    asserted: FxHashSet<Functor>,
}

/// The directives that were loaded but not run, each qualified by its module.
#[derive(Default)]
struct Directives(Vec<(Record, Location)>);

impl Extension for Directives {
    fn records(&self, visit: &mut dyn FnMut(&Record)) {
        self.0.iter().for_each(|(goal, _)| visit(goal));
    }
}

/// Keeps the directive being loaded for the report, unless it is the library's or one that only the
/// library has.
pub(super) fn note_directive(m: &mut Machine, module: Atom, goal: Cell) {
    if let Some((location, _)) = position(m)
        && !m.program.files[location.file as usize].is_embedded
        && !m.heap.functor(goal).is_some_and(|it| m.heap.atoms.text(it.name).starts_with('$'))
    {
        let goal = m.qualified(module, goal);
        let goal = m.heap.record(goal);
        m.extensions.get::<Directives>().0.push((goal, location));
    }
}

/// Reports each undefined predicate that the user's program calls, at its first call in a file.
pub fn report_undefined_calls(m: &mut Machine) {
    let clauses = m.program.predicate_ids().flat_map(|id| m.program.clause_ids(id));
    let is_users = |&clause: &ClauseId| {
        let source = m.program.clause(clause).source.as_ref();
        source.is_some_and(|source| !m.program.files[source.location.file as usize].is_embedded)
    };
    let mut survey = Survey::default();
    for clause in clauses.filter(is_users).collect_vec() {
        survey.clause(m, clause);
    }
    for (goal, location) in std::mem::take(&mut m.extensions.get::<Directives>().0) {
        let top = m.heap.top();
        let goal = m.heap.load(&goal);
        survey.body(m, known::USER, goal, location, &FxHashMap::default());
        m.heap.truncate(top);
    }
    let findings =
        survey.findings.into_iter().filter(|finding| !survey.asserted.contains(&finding.functor));
    let in_order =
        findings.sorted_by_key(|finding| (finding.location.file, finding.location.span.start));
    for finding in in_order.unique_by(|finding| (finding.location.file, finding.functor)) {
        let message = report::unknown_predicate(m, finding.module, finding.functor);
        let message = report::located(m, message, finding.location);
        report::report(m, message);
    }
}

impl Survey {
    fn clause(&mut self, m: &mut Machine, id: ClauseId) {
        let clause = m.program.clause(id);
        let Some(source) = clause.source.as_ref().filter(|_| clause.is_rule) else {
            return;
        };
        let (whole, module) = (source.location, m.program.predicate(clause.predicate).module);
        let spans = source.detail.as_ref().map(|detail| detail.goals.clone()).unwrap_or_default();
        let top = m.heap.top();
        let rule = m.heap.load(&clause.term);
        let addresses = body::goals(&m.heap, m.heap.arg_addresses(rule).start + 1);
        let goals = addresses.into_iter().map(|address| m.heap.deref(m.heap.get(address)));
        let spans = goals.zip(spans).rev().collect();
        self.body(m, module, m.heap.arg(rule, 1), whole, &spans);
        m.heap.truncate(top);
    }

    /// Checks every goal in a body. One that has no span is placed at the goal around it.
    fn body(
        &mut self,
        m: &mut Machine,
        module: Atom,
        body: Cell,
        whole: Location,
        spans: &FxHashMap<Cell, Span>,
    ) {
        let mut pending = vec![(module, body, 0, whole)];
        while let Some((module, goal, missing, outer)) = pending.pop() {
            let (module, goal) = m.strip_module(goal, module);
            let location = spans.get(&goal).map_or(outer, |&span| Location { span, ..outer });
            let inner = self.goal(m, module, goal, missing, location);
            pending
                .extend(inner.into_iter().map(|(goal, missing)| (module, goal, missing, location)));
        }
    }

    /// Checks a goal that lacks so many arguments, and returns the same for the goals in it.
    fn goal(
        &mut self,
        m: &mut Machine,
        module: Atom,
        goal: Cell,
        missing: usize,
        location: Location,
    ) -> Vec<(Cell, usize)> {
        let Some(written) = m.heap.functor(goal).filter(|functor| functor.name != known::COLON)
        else {
            return Vec::new();
        };
        let functor = written.name.with_arity(written.arity as usize + missing);
        let args = m.heap.args(goal).to_vec();
        let Some(id) = find_predicate(m, module, functor).or_else(|| internal(m, functor)) else {
            self.findings.push(Finding { location, module, functor });
            return Vec::new();
        };
        if let ("assert" | "asserta" | "assertz" | "retractall", [clause, ..]) =
            (m.heap.atoms.text(functor.name), &args[..])
        {
            let (_, clause) = m.strip_module(*clause, module);
            let head = m.heap.unpack(clause, known::NECK).map_or(clause, |[head, _]| head);
            self.asserted.extend(m.heap.functor(head));
        }
        inner_goals(m, id, &args)
    }
}

/// The goals among the arguments of a call, each with how many arguments it lacks.
pub fn inner_goals(m: &Machine, id: PredicateId, args: &[Cell]) -> Vec<(Cell, usize)> {
    let predicate = m.program.predicate(id);
    match (m.heap.atoms.text(predicate.functor.name), args) {
        ("call", [closure, ..]) => return vec![(*closure, predicate.arity() - 1)],
        ("initialization", [goal, ..]) => return vec![(*goal, 0)],
        (_, [_, _]) if body::is_connective(predicate.functor.name) => {
            return args.iter().map(|&arg| (arg, 0)).collect();
        }
        _ => {}
    }
    let modes = predicate.meta.iter().flatten();
    let goals = args.iter().zip(modes).filter_map(|(&arg, mode)| match *mode {
        MetaArgument::Goal(missing) => Some((arg, missing.into())),
        MetaArgument::Qualified(known::CARET) => Some((arg, 0)),
        MetaArgument::Qualified(known::DOUBLE_SLASH) => is_nonterminal(m, arg).then_some((arg, 2)),
        _ => None,
    });
    goals.collect()
}

/// The library's own files can be checked too, though they are then read as a program's.
fn internal(m: &mut Machine, functor: Functor) -> Option<PredicateId> {
    let text = m.heap.atoms.shared_text(functor.name);
    let name = m.heap.atoms.system_name(&text);
    find_predicate(m, known::SYSTEM, Functor { name, ..functor })
}

/// Whether a grammar body is one call of a rule, and not terminals or a control construct.
fn is_nonterminal(m: &Machine, body: Cell) -> bool {
    m.heap.functor(m.heap.deref(body)).is_some_and(|functor| {
        let name = m.heap.atoms.text(functor.name);
        name.starts_with(char::is_alphabetic) && name != "call"
    })
}
