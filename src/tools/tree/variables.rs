//! The variables of one branch of a tree: what they are called, and what has become of them.

use itertools::Itertools;

use crate::fd::{Domain, bound_term};
use crate::machine::Machine;
use crate::syntax::variable_name;
use crate::term::{Cell, Heap, known};
use crate::tools::events::{Scope, brief};

/// About so many characters are spent on a goal or a binding.
const WIDTH: usize = 72;

/// A branch remembers no more variables than this, and forgets the oldest first.
const MOST_KNOWN: usize = 400;

#[derive(Clone)]
struct Known {
    name: String,
    /// Whether a node above has shown it, so that binding it is news.
    is_shown: bool,
    domain: Option<String>,
}

/// The half of the state that holds no cells, and so can be kept between events.
#[derive(Clone, Default)]
pub struct Names {
    known: Vec<Known>,
    /// How many times each name of the source has been given out.
    uses: Vec<(String, usize)>,
}

pub struct Variables {
    pub names: Names,
    /// One for each of the known names.
    pub cells: Vec<Cell>,
}

/// What a node says.
pub struct Texts {
    pub terms: Vec<String>,
    pub bindings: Vec<String>,
}

impl Names {
    pub fn bytes(&self) -> usize {
        64 * (self.known.len() + self.uses.len())
    }

    /// Numbers the names of one clause alike, unless none of them has been used.
    fn spell(&mut self, names: &[&str]) -> Vec<String> {
        let uses = |name: &str| self.uses.iter().find(|it| it.0 == name).map_or(0, |it| it.1);
        let number = names.iter().map(|name| uses(name)).max().unwrap_or(0);
        self.uses.retain(|(name, _)| !names.contains(&&**name));
        self.uses.extend(names.iter().map(|&name| (name.to_owned(), number + 1)));
        let numbered = |name: &&str| match (*name, number) {
            ("_", _) => format!("_{}", number + 1),
            (_, 0) => (*name).to_owned(),
            _ => format!("{name}_{number}"),
        };
        names.iter().map(numbered).collect()
    }
}

impl Variables {
    /// The variables of a goal, by the names in a list of `Name = Variable`, or else by letters.
    pub fn of_query(heap: &Heap, goal: Cell, names: Cell) -> Variables {
        let pairs = heap.list_items(names).unwrap_or_default().into_iter();
        let pairs = pairs.filter_map(|pair| heap.unpack(pair, known::UNIFY)).collect_vec();
        let name = |cell| heap.atom_text(pairs.iter().find(|[_, own]| *own == cell)?[0]);
        let all = heap.variables(goal);
        let mut named =
            all.iter().filter_map(|&cell| Some((name(cell)?.to_owned(), cell))).collect_vec();
        if named.is_empty() {
            named = (0..26).map(variable_name).zip(all).collect();
        }
        let mut variables = Variables { names: Names::default(), cells: Vec::new() };
        variables.add(&named.iter().map(|(name, cell)| (&**name, *cell)).collect_vec());
        variables
    }

    pub fn spellings(&self) -> Vec<String> {
        self.names.known.iter().map(|known| known.name.clone()).collect()
    }

    fn position(&self, heap: &Heap, variable: Cell) -> Option<usize> {
        self.cells.iter().position(|&cell| heap.deref(cell) == variable)
    }

    fn add(&mut self, named: &[(&str, Cell)]) {
        let names = self.names.spell(&named.iter().map(|it| it.0).collect_vec());
        let known = names.into_iter().map(|name| Known { name, is_shown: false, domain: None });
        self.names.known.extend(known);
        self.cells.extend(named.iter().map(|it| it.1));
    }

    /// Names those variables of a clause that matching its head has left unbound and new.
    pub fn enter(&mut self, m: &Machine, scope: Scope) {
        let is_new =
            |&(_, cell): &(_, Cell)| cell.is_var() && self.position(&m.heap, cell).is_none();
        self.add(&scope.names(m).filter(is_new).unique_by(|it| it.1).collect_vec());
    }

    /// Takes over the names that a side search has given, whose bindings are no news out here.
    pub fn adopt(&mut self, inner: Variables) {
        let unshown = |known| Known { is_shown: false, domain: None, ..known };
        self.names.known.extend(inner.names.known.into_iter().map(unshown));
        self.names.uses = inner.names.uses;
        self.cells.extend(inner.cells);
    }

    /// Writes the terms of a node, and the bindings since the last one.
    pub fn describe(&mut self, m: &mut Machine, terms: &[Cell]) -> Texts {
        let mut all = terms.to_vec();
        for (index, (known, &cell)) in self.names.known.iter().zip(&self.cells).enumerate() {
            let value = m.heap.deref(cell);
            if known.is_shown && (!value.is_var() || self.position(&m.heap, value) != Some(index)) {
                all.push(equation(&mut m.heap, &known.name, value));
            }
        }
        self.forget_bound(&m.heap);
        let names = self.show(&mut m.heap, &all);
        let mut texts = brief::texts(m, &all, names, WIDTH);
        let mut bindings = texts.split_off(terms.len());
        bindings.extend(self.changed_domains(m));
        Texts { terms: texts, bindings }
    }

    /// What an answer leaves to hold of its variables. Only a library's own Prolog can put its
    /// attribute into goals, so the library is named in their place.
    pub fn constraints(&mut self, m: &mut Machine, answer: Cell) -> Vec<String> {
        let variables = m.heap.variables(answer);
        let mut lines = Vec::new();
        for &variable in &variables {
            let Some(index) = self.position(&m.heap, variable) else {
                continue;
            };
            let Known { name, domain, .. } = &self.names.known[index];
            lines.extend(domain.iter().map(|domain| format!("{name} in {domain}")));
            let mut attributes = m.heap.attributes(variable);
            while let &[module, _, rest] = m.heap.args(attributes) {
                let module = m.heap.atom_text(m.heap.deref(module)).unwrap_or_default();
                lines.push(format!("{name} constrained by {module}"));
                attributes = m.heap.deref(rest);
            }
        }
        let membership = m.heap.atoms.intern("in").with_arity(2);
        let goals = m.store.residuals(&mut m.heap, &variables).into_iter();
        let goals = goals.map(|goal| m.heap.arg(goal, 1));
        let relations =
            goals.filter(|&goal| m.heap.functor(goal) != Some(membership)).collect_vec();
        lines.extend(self.describe(m, &relations).terms);
        lines
    }

    fn forget_bound(&mut self, heap: &Heap) {
        let cells = self.cells.iter().map(|&cell| heap.deref(cell));
        let pairs = cells.zip(std::mem::take(&mut self.names.known));
        let mut open = pairs.filter(|it| it.0.is_var()).unique_by(|it| it.0).collect_vec();
        open.drain(..open.len().saturating_sub(MOST_KNOWN));
        (self.cells, self.names.known) = open.into_iter().unzip();
    }

    /// The names of the variables in some terms. One that the source does not name is numbered
    /// if it occurs twice or has a domain.
    fn show(&mut self, heap: &mut Heap, terms: &[Cell]) -> Vec<(Cell, String)> {
        let mut names = Vec::new();
        for (variable, count) in brief::shown_variables(heap, terms) {
            let needs_name = count > 1 || heap.constraint_handle(variable).is_some();
            if needs_name && self.position(heap, variable).is_none() {
                self.add(&[("_", variable)]);
            }
            let known = self.position(heap, variable).map(|index| &mut self.names.known[index]);
            let name = known.map_or("_".to_owned(), |known| {
                known.is_shown = true;
                known.name.clone()
            });
            names.push((variable, name));
        }
        names
    }

    fn changed_domains(&mut self, m: &mut Machine) -> Vec<String> {
        let mut lines = Vec::new();
        for (known, &cell) in self.names.known.iter_mut().zip(&self.cells) {
            if known.is_shown
                && m.heap.constraint_handle(cell).is_some()
                && let Ok(domain) = m.store.domain(&m.heap, cell)
            {
                let text = domain_text(&mut m.heap, &domain);
                if known.domain.as_ref() != Some(&text) {
                    lines.push(format!("{} in {}", known.name, known.domain.insert(text)));
                }
            }
        }
        lines
    }
}

/// A term that is written as `Name = Value`.
pub fn equation(heap: &mut Heap, name: &str, value: Cell) -> Cell {
    let name = heap.atom(name);
    let variable = heap.compound(known::NUMBERED_VAR, &[name]);
    heap.compound(known::UNIFY, &[variable, value])
}

/// The program may not have imported the operators that a domain is written with.
fn domain_text(heap: &mut Heap, domain: &Domain) -> String {
    const MOST_RANGES: usize = 12;
    let mut bound = |bound| {
        let term = bound_term(heap, bound);
        heap.atom_text(term).map_or_else(|| bound.to_string(), str::to_owned)
    };
    let range = |(index, (low, high)): (usize, (i64, i64))| match index {
        MOST_RANGES => "...".to_owned(),
        _ if low == high => bound(low),
        _ => format!("{}..{}", bound(low), bound(high)),
    };
    domain.ranges().take(MOST_RANGES + 1).enumerate().map(range).join("\\/")
}
