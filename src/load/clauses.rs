//! Storing clauses, with the warnings that a clause read from a file may earn.

use super::{
    Wrapping, complain, current, declarations, ensure_module, files, grammar, loader, matching,
    mistakes, singletons,
};
use crate::compile::{PredicateId, body};
use crate::machine::Machine;
use crate::program::{ClauseId, Definition, Detail, End, FileId, Location, Source};
use crate::report::{Diagnostic, Severity, has_enough_warnings, predicate_name};
use crate::syntax::{Correction, Parsed};
use crate::term::{Atom, Cell, Fault, Functor, Outcome, known};

/// A clause taken apart.
pub struct Parts {
    pub module: Atom,
    pub functor: Functor,
    pub head: Cell,
    pub body: Cell,
}

impl Parts {
    /// Splits `Head :- Body` or a fact. The body is left as it is.
    #[inline]
    pub fn of(m: &mut Machine, context: Atom, clause: Cell) -> Outcome<Parts> {
        let (context, clause) = m.strip_module(clause, context);
        let [head, body] = m.heap.unpack(clause, known::NECK).unwrap_or([clause, true.into()]);
        let (module, head) = m.strip_module(head, context);
        let functor = m.heap.functor(head).ok_or_else(|| Fault::expected("callable", head))?;
        if functor == known::COLON.with_arity(2) {
            return Err(Fault::expected("module", m.heap.arg(head, 0)));
        }
        let is_foreign = module != context && body != true.into() && !body.is_var();
        let body = if is_foreign { m.qualified(context, body) } else { body };
        ensure_module(m, module);
        Ok(Parts { module, functor, head, body })
    }

    /// The term to store, with its body checked.
    #[inline]
    pub fn to_term(&self, m: &mut Machine) -> Outcome<Cell> {
        if self.body == true.into() && self.functor != known::NECK.with_arity(2) {
            return Ok(self.head);
        }
        let body = body::prepare(&mut m.heap, self.body)?;
        Ok(m.heap.compound(known::NECK, &[self.head, body]))
    }
}

/// The clauses, as they are now, whose heads may unify with `head`.
pub fn candidates(m: &mut Machine, predicate: PredicateId, head: Cell) -> Vec<ClauseId> {
    let args: Vec<Cell> = m.heap.args(head).iter().map(|&arg| m.heap.deref(arg)).collect();
    let search = m.program.search(predicate, m.heap.cells(), &args);
    let next = |after| m.program.next_match(search, m.heap.cells(), &args, after);
    let matches = std::iter::successors(next(None), |&found| next(Some(found)));
    matches.map(|found| found.clause).collect()
}

/// Whether a clause's head would unify with a goal, constraints aside.
pub fn head_matches(m: &mut Machine, clause: ClauseId, goal: Cell) -> bool {
    let top = m.heap.top();
    let [head, _] = m.program.clause(clause).load(&mut m.heap);
    let matches = m.heap.supposing(goal, head, |_| ()).is_some();
    m.heap.truncate(top);
    matches
}

/// Erases every clause of a predicate, and leaves it undefined.
pub fn abolish(m: &mut Machine, predicate: PredicateId) {
    for clause in m.program.clause_ids(predicate).collect::<Vec<_>>() {
        m.program.erase(clause);
    }
    m.tidy(predicate);
    m.program.predicate_mut(predicate).file = None;
    m.program.set_definition(predicate, Definition::None);
}

/// Stores a clause of the file being loaded.
pub(super) fn store(m: &mut Machine, term: Cell, parsed: Option<&Parsed>) -> Outcome<()> {
    let (file, span, context) = (current(m).file, current(m).current, current(m).module);
    let parsed = parsed.filter(|_| !m.program.files[file as usize].is_library);
    if let Some(mistake) = parsed.and_then(|parsed| mistakes::find(m, parsed)) {
        let is_error = mistake.severity() == Severity::Error;
        complain(m, mistake);
        if is_error {
            return Ok(());
        }
    }
    let clause = match m.heap.unpack(term, known::GRAMMAR_NECK) {
        Some([head, body]) => grammar::translate_rule(&mut m.heap, head, body)?,
        None => matching::translate_rule(&mut m.heap, term)?,
    };
    let mut parts = Parts::of(m, context, clause)?;
    if let Some(&Wrapping { name, .. }) = loader(m).wrapped.get(&(parts.module, parts.functor)) {
        let args = m.heap.args(parts.head).to_vec();
        (parts.head, parts.functor.name) = (m.heap.compound(name, &args), name);
    }
    let stored = parts.to_term(m)?;
    let id = declarations::claim(m, parts.module, parts.functor, Definition::Static)?;
    note_definition(m, id, file);
    if let Some(parsed) = parsed {
        singletons::warn(m, parsed, &parts);
    }
    let detail = parsed.and_then(|parsed| detail(m, stored, term, parsed));
    let record = m.heap.record(stored);
    if !m.program.files[file as usize].is_embedded {
        m.reserve(record.bytes())?;
    }
    if m.syntax.is_library && record.has_internal_name(&m.heap.atoms) {
        m.program.predicate_mut(id).is_private = true;
    }
    let source = Source { location: Location { file, span }, detail };
    m.program.add_clause(id, record, Some(source), End::Back);
    if let Some(parsed) = parsed {
        let depth = super::depth(m);
        super::check::keep(m, depth, parsed);
    }
    Ok(())
}

/// Tracks which file defines a predicate, and warns if its clauses are not where they should be.
fn note_definition(m: &mut Machine, id: PredicateId, file: FileId) {
    if current(m).latest.replace(id) == Some(id) {
        return;
    }
    let is_first = current(m).defined.insert(id);
    let owner = files::outermost(m, file);
    let predicate = m.program.predicate(id);
    let (module, functor, earlier) = (predicate.module, predicate.functor, predicate.file);
    if predicate.is_multifile || predicate.definition == Definition::Dynamic {
        m.program.predicate_mut(id).file.get_or_insert(owner);
        return;
    }
    let is_scattered = !is_first && !predicate.is_discontiguous;
    m.program.predicate_mut(id).file = Some(owner);
    if let Some(earlier) = earlier.filter(|&earlier| earlier != owner) {
        m.program.erase_all(id);
        let (name, earlier) =
            (predicate_name(m, module, functor), &m.program.files[earlier as usize].name);
        let warning =
            Diagnostic::warning(format!("this replaces the clauses of {name} from {earlier}"));
        complain(m, warning.help(format!("to keep both, put `:- multifile {name}.` in each file")));
    } else if is_scattered && loader(m).style().warns_of_discontiguous && !has_enough_warnings(m) {
        let name = predicate_name(m, known::USER, functor);
        let warning = Diagnostic::warning(format!("the clauses of {name} are not together"));
        let help = format!("check the name and the arity, or declare `:- discontiguous {name}.`");
        // A directive at the top of the file says nothing of a unit's predicates.
        let is_outermost = module == m.program.files[file as usize].module.unwrap_or(known::USER);
        let is_offered = is_outermost && !m.syntax.operators.is_operator(functor.name);
        let fix = is_offered
            .then(|| Correction::directive(&current(m).text, &format!("discontiguous {name}")));
        complain(m, fix.into_iter().fold(warning.help(help), Diagnostic::fix));
    }
}

/// The names of a clause's variables and the places of its goals, if it has any.
fn detail(m: &Machine, stored: Cell, written: Cell, parsed: &Parsed) -> Option<Box<Detail>> {
    let is_rule = |term| m.heap.functor(term) == Some(known::NECK.with_arity(2));
    if parsed.variables.is_empty() && !is_rule(stored) {
        return None;
    }
    let goals_of = |rule: Cell| match is_rule(rule) {
        true => body::goals(&m.heap, m.heap.arg_addresses(rule).start + 1),
        false => Vec::new(),
    };
    // Preparing a body copies it, but keeps its goals in their order.
    let (stored_goals, written_goals) = (goals_of(stored), goals_of(written));
    let goals =
        if stored_goals.len() == written_goals.len() { written_goals } else { stored_goals };
    let names: rustc_hash::FxHashMap<Cell, &str> =
        parsed.variables.iter().map(|var| (m.heap.deref(var.cell), &*var.name)).collect();
    let variables = m.heap.variables(stored).into_iter();
    Some(Box::new(Detail {
        goals: goals
            .into_iter()
            .map(|goal| parsed.layout.span_at(goal).unwrap_or(parsed.span))
            .collect(),
        names: variables.map(|var| (*names.get(&var).unwrap_or(&"_")).into()).collect(),
        is_grammar_rule: m.heap.functor(written) == Some(known::GRAMMAR_NECK.with_arity(2)),
    }))
}
