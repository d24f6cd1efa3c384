//! Where a program is when its grid changes: the line, the goals that remain and the bindings.

use itertools::Itertools;

use crate::machine::Machine;
use crate::puzzle::Size;
use crate::report::Excerpt;
use crate::term::{Cell, Heap};
use crate::tools::events::{self, Frame, Kind, brief};

const WIDTH: usize = 70;
const MOST_GOALS: usize = 8;
const MOST_BINDINGS: usize = 12;
/// A longer list goes by the name of the variable that holds it.
const SHORT_LIST: usize = 3;
/// Of a longer list, only the start is written.
const LONG_LIST: usize = 12;

#[derive(Clone, Default)]
pub struct Origin {
    pub place: Option<Excerpt>,
    /// This and the rest are empty for a step that nobody was going to read.
    pub goal: String,
    pub goals: Vec<String>,
    pub bindings: Vec<String>,
}

/// The bundled rules report through a predicate of `dialect.pl`, which nobody wants to look at.
fn is_dialect(heap: &Heap, frame: Frame) -> bool {
    frame.kind(heap) == Kind::Program && heap.atoms.text(frame.module(heap)) == "dialect"
}

impl Origin {
    /// `cells` are those of the grid, which get their names. Without them, no text is written.
    pub(super) fn of(m: &mut Machine, frame: Frame, cells: Option<&[Cell]>) -> Origin {
        let heap = &m.heap;
        let frame = frame.parent(heap).filter(|&parent| is_dialect(heap, parent)).unwrap_or(frame);
        let own_clause = |frame: Frame| frame.clause(heap).filter(|_| !is_dialect(heap, frame));
        let location = own_clause(frame).and_then(|it| it.place(m)).or_else(|| frame.place(m));
        let place = location.map(|location| Excerpt::at(&m.program, location));
        let Some(cells) = cells else {
            return Origin { place, ..Origin::default() };
        };

        let mut frames = std::iter::successors(Some(frame), |frame| frame.parent(heap));
        let owner = frames.find_map(|frame| Some((frame, own_clause(frame)?)));
        let variables = owner.iter().flat_map(|(_, clause)| clause.names(m));
        let variables = variables.map(|(name, value)| (name.to_owned(), value)).collect_vec();
        let bound = variables.iter().filter(|it| !it.1.is_var()).take(MOST_BINDINGS).collect_vec();

        let top = m.heap.top();
        // Labelling goes on after each of its decisions.
        let labelling = frame.parent(&m.heap).filter(|_| frame.kind(&m.heap) == Kind::Decision);
        let decision = labelling.map(|_| frame.goal(&m.heap));
        let later = labelling.unwrap_or(frame).remaining_goals(m, MOST_GOALS).goals;
        let remaining = decision.into_iter().chain(later.into_iter().map(|it| it.0));
        let subject = owner.map_or(frame, |(owner, _)| owner);
        let mut names = Names { named: variables.clone(), cells };
        let goals = [subject.goal(&m.heap)].into_iter().chain(remaining);
        let mut terms = goals.map(|goal| names.abbreviate(&mut m.heap, goal, 2)).collect_vec();
        let goal_count = terms.len();
        terms.extend(bound.iter().map(|it| names.shorten(&mut m.heap, it.1)));
        let mut goals = names.write(m, &terms);
        m.heap.truncate(top);

        let values = goals.split_off(goal_count);
        let bindings = bound.iter().zip(values).map(|(it, value)| format!("{} = {value}", it.0));
        let mut goal = goals.remove(0);
        // A goal of the library is given as it is written: `Value = Digit` says more than `3 = 3`.
        if let Some(place) = place.as_ref().filter(|_| subject != frame) {
            goal = format!("{goal} › {}", place.on_one_line());
        }
        Origin { place, goal, goals, bindings: bindings.collect() }
    }
}

/// A constraint, in terms of the cells.
pub(super) fn constraint_text(m: &mut Machine, constraint: Cell, cells: &[Cell]) -> String {
    Names { named: Vec::new(), cells }.write(m, &[constraint]).concat()
}

/// A goal of the running query, much as it was typed.
pub fn title(m: &mut Machine, goal: Cell) -> String {
    let names = events::query_names(m);
    let pair = |pair| {
        let name = m.heap.atom_text(m.heap.arg(pair, 0))?;
        Some((name.to_owned(), m.heap.arg(pair, 1)))
    };
    let named = m.heap.list_items(names).into_iter().flatten().filter_map(pair).collect();
    let mut names = Names { named, cells: &[] };
    let goal = names.abbreviate(&mut m.heap, goal, 4);
    names.write(m, &[goal]).concat()
}

/// What terms are called. A variable that is only a cell is called by its position.
struct Names<'a> {
    named: Vec<(String, Cell)>,
    cells: &'a [Cell],
}

impl Names<'_> {
    fn name_of(&self, term: Cell) -> Option<String> {
        self.named.iter().find(|it| it.1 == term).map(|it| it.0.clone())
    }

    /// A new variable that is written as `text`.
    fn stand_in(&mut self, heap: &mut Heap, text: String) -> Cell {
        let variable = heap.new_var();
        self.named.push((text, variable));
        variable
    }

    /// Cuts a long list short, which spares writing a whole grid only to find that it cannot fit.
    fn shorten(&mut self, heap: &mut Heap, term: Cell) -> Cell {
        match (heap.skip_list(term), heap.uncons(term)) {
            ((length, Cell::NIL), Some((first, _))) if length > LONG_LIST => {
                let rest = self.stand_in(heap, format!("...{} more", length - 1));
                heap.list(&[first, rest])
            }
            _ => term,
        }
    }

    /// Puts the name of each long list in its place, down to a depth.
    fn abbreviate(&mut self, heap: &mut Heap, term: Cell, depth: usize) -> Cell {
        let term = heap.deref(term);
        let tail = (0..SHORT_LIST).try_fold(term, |list, _| Some(heap.uncons(list)?.1));
        if tail.is_some_and(|tail| tail != Cell::NIL) {
            return match self.name_of(term) {
                Some(name) => self.stand_in(heap, name),
                None => self.shorten(heap, term),
            };
        }
        let is_open = depth > 0 && term.is_compound() && heap.uncons(term).is_none();
        let Some(functor) = heap.functor(term).filter(|_| is_open) else {
            return term;
        };
        let arguments = heap.args(term).to_vec().into_iter();
        let arguments = arguments.map(|it| self.abbreviate(heap, it, depth - 1)).collect_vec();
        heap.compound(functor.name, &arguments)
    }

    fn write(self, m: &mut Machine, terms: &[Cell]) -> Vec<String> {
        let mut names = brief::name_variables(&mut m.heap, terms, &[]);
        for (variable, name) in &mut names {
            let position = || {
                let index = self.cells.iter().position(|&cell| m.heap.deref(cell) == *variable)?;
                Some(Size::of_square(self.cells.len())?.positions().nth(index)?.to_string())
            };
            if let Some(own) = self.name_of(*variable).or_else(position) {
                *name = own;
            }
        }
        brief::texts(m, terms, names, WIDTH)
    }
}
