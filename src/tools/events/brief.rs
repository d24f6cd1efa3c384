//! Writing a goal so that it fits on a line, with its variables by name.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::machine::{Builtin, Machine};
use crate::syntax::{self, Fixity, WriteOptions};
use crate::term::{Cell, Fault, Heap, Outcome, known};

#[rustfmt::skip]
pub const TABLE: &[Builtin] = &[
    Builtin::new("'$brief'(+Terms, +Names, +Width, -Texts)", "Writes terms briefly.", brief),
    Builtin::new("'$abridge'(+Term, -Short, -IsWhole)", "Bounds a term's size.", abridge),
];

/// How many items of each list are kept, and how many levels of nesting.
#[derive(Clone, Copy)]
struct Detail(usize, usize);

/// Tried in turn, until the text fits.
const DETAILS: &[Detail] = &[
    Detail(200, 40),
    Detail(12, 12),
    Detail(8, 8),
    Detail(6, 7),
    Detail(4, 6),
    Detail(3, 6),
    Detail(2, 5),
    Detail(1, 5),
    Detail(0, 4),
    Detail(0, 2),
    Detail(0, 1),
];

/// The most compounds in a shortened term. It bounds the work on terms that share or are cyclic.
const MOST_COMPOUNDS: usize = 2000;

/// The items left out of a list are counted up to this many, so that a line takes bounded time.
const MOST_COUNTED: usize = 1000;

/// From this priority up, an operator joins goals or makes a test, and gets spaces around it.
const GOAL_PRIORITY: u32 = 700;

const GAP: &str = "...";

/// Copies the top of a term. The copy shares the term's variables.
struct Shortener<'a> {
    heap: &'a mut Heap,
    items: usize,
    compounds_left: usize,
    is_whole: bool,
    /// The copy cannot be written in fewer columns than this.
    least_width: usize,
    /// The variables that stand for what is left out, with their texts. With `None`, an atom does.
    gaps: Option<Vec<(Cell, String)>>,
}

impl Shortener<'_> {
    fn new(heap: &mut Heap, items: usize, gaps: Option<Vec<(Cell, String)>>) -> Shortener<'_> {
        Shortener {
            heap,
            items,
            compounds_left: MOST_COMPOUNDS,
            is_whole: true,
            least_width: 0,
            gaps,
        }
    }

    /// Recurses no deeper than `depth`.
    fn shorten(&mut self, term: Cell, depth: usize) -> Cell {
        let term = self.heap.deref(term);
        let Some(functor) = self.heap.functor(term).filter(|_| term.is_compound()) else {
            self.least_width += usize::from(term != Cell::NIL);
            return term;
        };
        if depth == 0 || self.compounds_left == 0 {
            return self.gap(GAP.to_owned());
        }
        self.compounds_left -= 1;
        if self.heap.uncons(term).is_some() {
            return self.shorten_list(term, depth);
        }
        if functor.name != known::NUMBERED_VAR {
            self.least_width += self.heap.atoms.text(functor.name).chars().count();
        }
        let args = (0..functor.arity as usize)
            .map(|index| self.shorten(self.heap.arg(term, index), depth - 1));
        let args: Vec<Cell> = args.collect();
        self.heap.compound(functor.name, &args)
    }

    fn shorten_list(&mut self, mut list: Cell, depth: usize) -> Cell {
        let mut kept = Vec::new();
        while let Some((item, rest)) = self.heap.uncons(list) {
            let is_last = self.heap.uncons(rest).is_none();
            if kept.len() >= self.items && (!is_last || self.items == 0) {
                let (text, tail) = self.remainder(list, kept.is_empty());
                kept.push(self.gap(text));
                list = tail;
                break;
            }
            kept.push(self.shorten(item, depth - 1));
            list = rest;
        }
        // The brackets, and a comma and a space between the items.
        self.least_width += 2 * kept.len();
        let tail = self.shorten(list, depth - 1);
        self.heap.list_with_tail(&kept, tail)
    }

    /// What to write for the rest of a list, and the tail after it.
    fn remainder(&mut self, mut list: Cell, is_all: bool) -> (String, Cell) {
        for count in 0..if self.gaps.is_some() { MOST_COUNTED } else { 0 } {
            match self.heap.uncons(list) {
                Some((item, _)) if self.heap.atom_text(item) == Some(GAP) => break,
                Some((_, rest)) => list = rest,
                None if is_all => return (format!("{GAP}{count}"), list),
                None => return (format!("{GAP}{count} more"), list),
            }
        }
        (GAP.to_owned(), Cell::NIL)
    }

    fn gap(&mut self, text: String) -> Cell {
        self.is_whole = false;
        self.least_width += text.len();
        let Some(gaps) = &mut self.gaps else {
            return self.heap.atom(GAP);
        };
        let stand_in = self.heap.new_var();
        gaps.push((stand_in, text));
        stand_in
    }
}

fn abridge(m: &mut Machine) -> Outcome {
    let [term, short, is_whole] = m.args();
    let Detail(items, depth) = DETAILS[0];
    let mut shortener = Shortener::new(&mut m.heap, items, None);
    let (copy, was_whole) = (shortener.shorten(term, depth), shortener.is_whole);
    Ok(m.unify(short, copy) && m.unify(is_whole, was_whole.into()))
}

/// The terms are written together so that a variable has one name in all of them.
fn brief(m: &mut Machine) -> Outcome {
    let [terms, names, width, result] = m.args();
    let (terms, names) = (m.heap.list_items(terms)?, m.heap.list_items(names)?);
    let width = width.as_int().map_or(usize::MAX, |width| width as usize);
    let names = name_variables(&mut m.heap, &terms, &names);
    let written = texts(m, &terms, names, width);
    let written: Vec<Cell> = written.iter().map(|text| m.heap.string(text)).collect();
    let written = m.heap.list(&written);
    Ok(m.unify(result, written))
}

/// Each term in about `width` characters, with its variables called as `names` says.
pub fn texts(
    m: &mut Machine,
    terms: &[Cell],
    names: Vec<(Cell, String)>,
    width: usize,
) -> Vec<String> {
    let top = m.heap.top();
    let mut options =
        WriteOptions { spacing: true, variable_names: names, ..WriteOptions::quoted() };
    let written = terms.iter().map(|&term| write_within(m, term, width, &mut options)).collect();
    m.heap.truncate(top);
    written
}

fn write_within(m: &mut Machine, term: Cell, width: usize, options: &mut WriteOptions) -> String {
    let mut text = String::new();
    for (attempt, &Detail(items, depth)) in (1..).zip(DETAILS) {
        // With its comma an item takes three columns, so more than these cannot fit.
        let items = items.min(width / 3 + 1);
        let mut shortener = Shortener::new(&mut m.heap, items, Some(Vec::new()));
        let short = shortener.shorten(term, depth);
        if shortener.least_width > width && attempt < DETAILS.len() {
            continue;
        }
        let named = options.variable_names.len();
        options.variable_names.extend(shortener.gaps.into_iter().flatten());
        text.clear();
        write_goal(m, &mut text, short, 1200, options);
        options.variable_names.truncate(named);
        if text.chars().count() <= width {
            return text;
        }
    }
    // Only a long atom or number is left to blame.
    crate::syntax::clipped(text, width.max(60))
}

/// Writes a shortened term, which is shallow, the way that goals are written in a program.
fn write_goal(m: &Machine, text: &mut String, goal: Cell, room: u32, options: &mut WriteOptions) {
    let functor = m.heap.functor(goal).filter(|_| goal.is_compound());
    let spaced = functor.and_then(|functor| {
        let fixity = match functor.arity {
            1 if functor.name == known::NOT_PROVABLE => Fixity::Prefix,
            2 => Fixity::Infix,
            _ => return None,
        };
        let operator = m.syntax.operators.get(functor.name, fixity)?;
        (operator.priority >= GOAL_PRIORITY).then_some((functor, operator))
    });
    let Some((functor, operator)) = spaced else {
        options.priority = room;
        let no_time = || Err(Fault::overdue());
        return syntax::write_term_within(text, goal, &m.heap, &m.syntax, options, &no_time);
    };
    let mut own = String::new();
    if functor.arity == 2 {
        write_goal(m, &mut own, m.heap.arg(goal, 0), operator.left(), options);
        own += if functor.name == known::COMMA { "" } else { " " };
    }
    let (last, mut right) = (m.heap.arg(goal, functor.arity as usize - 1), String::new());
    write_goal(m, &mut right, last, operator.right(), options);
    own += &format!("{} {right}", m.heap.atoms.text(functor.name));
    *text += &if operator.priority > room { format!("({own})") } else { own };
}

/// The variables that the texts of some terms can show, in order, and how often each occurs.
pub fn shown_variables(heap: &mut Heap, terms: &[Cell]) -> IndexMap<Cell, usize, FxBuildHasher> {
    let (Detail(items, depth), top) = (DETAILS[0], heap.top());
    let shorten = |&term| Shortener::new(heap, items, None).shorten(term, depth);
    let shown: Vec<Cell> = terms.iter().map(shorten).collect();
    let shown = heap.list(&shown);
    let occurrences = heap.occurrences(shown);
    heap.truncate(top);
    occurrences
}

/// A variable takes the first of its names that no other has taken. One without is `_` if it
/// occurs once, and else `_A`, `_B` and so on.
pub fn name_variables(heap: &mut Heap, terms: &[Cell], names: &[Cell]) -> Vec<(Cell, String)> {
    let occurrences = shown_variables(heap, terms);
    let (mut given, mut taken) = (FxHashMap::default(), FxHashSet::default());
    for &pair in names {
        if let Some([name, variable]) = heap.unpack(pair, known::UNIFY)
            && let Some(name) = heap.atom_text(name)
            && occurrences.contains_key(&variable)
            && !given.contains_key(&variable)
        {
            let numbered = (1..).map(|number| format!("{name}_{number}"));
            let mut spellings = std::iter::once(name.to_owned()).chain(numbered);
            given.extend(
                spellings
                    .find(|spelling| taken.insert(spelling.clone()))
                    .map(|spelling| (variable, spelling)),
            );
        }
    }
    let letters = (0..).map(|number| format!("_{}", syntax::variable_name(number)));
    let mut letters = letters.filter(|name| !taken.contains(name));
    let name = |variable| match given.remove(&variable) {
        Some(name) => (variable, name),
        None if occurrences[&variable] == 1 => (variable, "_".to_owned()),
        None => (variable, letters.next().unwrap_or_default()),
    };
    occurrences.keys().copied().map(name).collect()
}
