//! Answers, as terms and as text.

use std::borrow::Cow;
use std::ops::Index;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Term;
use super::transfer::Exporter;
use crate::machine::Machine;
use crate::syntax::{WriteOptions, variable_name, write_term_within};
use crate::term::{Cell, Heap, Outcome, known};

/// A constrained variable's values are listed if there are no more than this.
const MOST_VALUES: usize = 256;

/// A value whose text would not fit in memory is written to this depth.
const BRIEF_DEPTH: usize = 5;

/// One answer to a query. Index it by a variable's name, or use [`get`](Answer::get).
///
/// ```
/// let mut engine = gridlog::Engine::new();
/// engine.load_text("imports", ":- use_module(library(clpfd)).")?;
/// let answer = engine.query("X in 1..3, X #\\= 2").next().unwrap()?;
/// assert_eq!(answer.candidates(&answer["X"]), Some(&[1, 3][..]));
/// assert_eq!(answer.constraints().len(), 1);
/// # Ok::<(), gridlog::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Answer {
    names: Arc<[String]>,
    /// `None` for the variables that the host bound.
    values: Vec<Option<Term>>,
    constraints: Vec<Term>,
    domains: FxHashMap<usize, Vec<i64>>,
}

impl Answer {
    /// The value of one of the query's variables, other than those given by `bind`.
    pub fn get(&self, name: &str) -> Option<&Term> {
        self.iter().find(|binding| binding.0 == name).map(|binding| binding.1)
    }

    /// The names and values of the query's variables, in order of first appearance.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Term)> {
        self.names
            .iter()
            .zip(&self.values)
            .filter_map(|(name, value)| Some((&**name, value.as_ref()?)))
    }

    /// The goals that must still hold for the variables in the answer, such as `_G0 in 1..3`.
    pub fn constraints(&self) -> &[Term] {
        &self.constraints
    }

    /// The values left for a finite-domain variable in the answer, if there are at most 256.
    pub fn candidates(&self, variable: &Term) -> Option<&[i64]> {
        let Term::Var(number) = variable else {
            return None;
        };
        self.domains.get(number).map(|values| &values[..])
    }
}

/// Panics if the query has no such variable.
impl Index<&str> for Answer {
    type Output = Term;

    fn index(&self, name: &str) -> &Term {
        self.get(name).unwrap_or_else(|| panic!("the answer has no variable {name}"))
    }
}

/// An answer as text, with the engine's operators and the query's variable names.
#[derive(Clone, Debug)]
pub(crate) struct Description {
    /// Each variable that is bound, and its value. Names that start with `_` are left out.
    pub bindings: Vec<(String, String)>,
    /// The goals that must still hold.
    pub constraints: Vec<String>,
    /// Whether finite-domain variables are still open, so that labelling is missing.
    pub needs_labelling: bool,
}

/// The current answer as it lies on the heap.
pub(crate) struct RawAnswer {
    names: Arc<[String]>,
    /// If there are constraints, these are copies, which the goals are about.
    values: Vec<Option<Cell>>,
    goals: Vec<Cell>,
    /// Each variable of the copies, with the constrained variable that it stands for.
    originals: Vec<(Cell, Cell)>,
}

impl RawAnswer {
    pub fn read(m: &Machine, names: &Arc<[String]>, is_parameter: &[bool]) -> RawAnswer {
        let heap = &m.heap;
        let (variables, residuals) = heap.uncons(m.witness()).unwrap_or((Cell::NIL, Cell::NIL));
        let [shown, goals] = heap.unpack(residuals, known::MINUS).unwrap_or([variables, Cell::NIL]);
        let originals = match shown == variables {
            true => Vec::new(),
            false => heap.variables(shown).into_iter().zip(heap.variables(variables)).collect(),
        };
        let values = heap.list_items(shown).unwrap_or_default().into_iter().zip(is_parameter);
        let goals = heap.list_items(goals).unwrap_or_default().into_iter();
        RawAnswer {
            names: names.clone(),
            values: values.map(|(value, &is_parameter)| (!is_parameter).then_some(value)).collect(),
            goals: goals.map(|goal| m.strip_module(goal, known::USER).1).collect(),
            originals,
        }
    }

    /// The values of the query's variables, other than those that the host bound.
    pub fn values(&self) -> impl Iterator<Item = Cell> {
        self.values.iter().flatten().copied()
    }

    pub fn answer(self, m: &Machine) -> Outcome<Answer> {
        let mut exporter = Exporter::default();
        let mut export = |term| exporter.export(m, term);
        let values = self.values.iter().map(|value| value.map(&mut export).transpose());
        let values = values.try_collect()?;
        let constraints = self.goals.iter().copied().map(export).try_collect()?;
        let domains = self.originals.iter().filter_map(|&(copy, original)| {
            exporter.variables.get_index_of(&copy).zip(m.store.values(
                &m.heap,
                original,
                MOST_VALUES,
            ))
        });
        Ok(Answer { names: self.names, values, constraints, domains: domains.collect() })
    }

    pub fn describe(self, m: &mut Machine) -> Description {
        let named =
            self.names.iter().zip(&self.values).filter_map(|(name, value)| Some((name, (*value)?)));
        let (visible, hidden): (Vec<_>, Vec<_>) =
            named.partition(|(name, _)| !name.starts_with('_'));
        let mut names: FxHashMap<Cell, String> = FxHashMap::default();
        for &(name, value) in hidden.iter().chain(&visible) {
            if value.is_var() || m.heap.is_cyclic(value) {
                names.insert(value, name.clone());
            }
        }
        let shown =
            visible.iter().map(|binding| binding.1).chain(self.goals.iter().copied()).collect_vec();
        self.name_the_rest(m, &shown, &mut names);

        let mut options = WriteOptions {
            spacing: true,
            priority: 699,
            variable_names: names.into_iter().collect(),
            ..WriteOptions::quoted()
        };
        let mut syntax = Cow::Borrowed(&m.syntax);
        if !self.goals.is_empty() {
            (syntax.to_mut().operators).add_domain_notation(&mut m.heap.atoms);
        }
        let write = |term: Cell, options: &WriteOptions| {
            let mut text = String::new();
            let is_huge = is_too_large_to_write(&m.heap, term, m.limits.memory());
            let brief = is_huge.then(|| WriteOptions { max_depth: BRIEF_DEPTH, ..options.clone() });
            let options = brief.as_ref().unwrap_or(options);
            write_term_within(&mut text, term, &m.heap, &syntax, options, &m.deadline());
            text
        };
        let bindings =
            visible.into_iter().map(|(name, value)| (name.clone(), write(value, &options)));
        let bindings = bindings.filter(|(name, value)| name != value).collect();
        options.priority = 999;
        Description {
            bindings,
            constraints: self.goals.iter().map(|&goal| write(goal, &options)).collect(),
            needs_labelling: self
                .originals
                .iter()
                .any(|&(_, var)| m.heap.constraint_handle(var).is_some()),
        }
    }

    /// A variable that occurs once is `_`, and the others are `_A`, `_B` and so on.
    fn name_the_rest(&self, m: &mut Machine, shown: &[Cell], names: &mut FxHashMap<Cell, String>) {
        let all = m.heap.list(shown);
        let mut fresh = (0..)
            .map(|number| format!("_{}", variable_name(number)))
            .filter(|name| !self.names.contains(name));
        for (var, count) in m.heap.occurrences(all) {
            let name = || if count > 1 { fresh.next().unwrap_or_default() } else { "_".to_owned() };
            names.entry(var).or_insert_with(name);
        }
    }
}

/// Shared subterms are written each time that they occur, so a small term can have a vast text.
fn is_too_large_to_write(heap: &Heap, term: Cell, memory: usize) -> bool {
    const BYTES_PER_PART: usize = 64;
    if heap.is_cyclic(term) {
        return false;
    }
    let mut room = (memory / BYTES_PER_PART).max(2 * heap.top());
    let mut pending = vec![term];
    while let Some(term) = pending.pop().map(|term| heap.deref(term)) {
        let length = heap.as_string(term).map_or(0, str::len);
        let Some(left) = room.checked_sub(heap.args(term).len() + length / size_of::<Cell>())
        else {
            return true;
        };
        room = left;
        pending.extend(heap.args(term).iter().rev());
    }
    false
}
