//! The operator table.

use rustc_hash::FxHashMap;

use crate::term::{Atom, Atoms, Cell, Fault, Heap, Outcome, Tag, known};

pub const MAX_PRIORITY: u32 = 1200;

/// The highest priority of a term that is written as an argument without brackets.
pub const ARGUMENT_PRIORITY: u32 = 999;

const STANDARD: &[(u32, Specifier, &str)] = &[
    (1200, Specifier::Xfx, ":- --> =>"),
    (1200, Specifier::Fx, ":- ?-"),
    (1150, Specifier::Fx, "dynamic discontiguous initialization"),
    (1150, Specifier::Fx, "meta_predicate module_transparent"),
    (1150, Specifier::Fx, "multifile public table volatile"),
    (1150, Specifier::Fx, "thread_local thread_initialization"),
    (1105, Specifier::Xfy, "|"),
    (1100, Specifier::Xfy, ";"),
    (1050, Specifier::Xfy, "-> *->"),
    (1000, Specifier::Xfy, ","),
    (900, Specifier::Fy, r"\+"),
    (800, Specifier::Xfx, ":="),
    (700, Specifier::Xfx, r"= \= == \== =@= \=@= @< @> @=< @>="),
    (700, Specifier::Xfx, r"is < > =< >= =:= =\= =.. as >:< :<"),
    (600, Specifier::Xfy, ":"),
    (500, Specifier::Yfx, r"+ - /\ \/"),
    (400, Specifier::Yfx, "* / // mod rem div rdiv xor << >>"),
    (200, Specifier::Xfx, "**"),
    (200, Specifier::Xfy, "^"),
    (200, Specifier::Fy, r"- + \"),
    (1, Specifier::Fx, "$"),
];

/// Where an operator stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixity {
    Prefix,
    Infix,
    Postfix,
}

/// An operator's shape. A `y` operand may have the operator's own priority, an `x` only less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case", const_into_str)]
pub enum Specifier {
    Fx,
    Fy,
    Xfx,
    Xfy,
    Yfx,
    Xf,
    Yf,
}

impl Specifier {
    pub fn fixity(self) -> Fixity {
        match self {
            Specifier::Fx | Specifier::Fy => Fixity::Prefix,
            Specifier::Xfx | Specifier::Xfy | Specifier::Yfx => Fixity::Infix,
            Specifier::Xf | Specifier::Yf => Fixity::Postfix,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operator {
    pub priority: u32,
    pub specifier: Specifier,
}

impl Operator {
    /// The highest priority that the left operand may have.
    pub fn left(self) -> u32 {
        self.priority - u32::from(!matches!(self.specifier, Specifier::Yfx | Specifier::Yf))
    }

    /// The highest priority that the right operand may have.
    pub fn right(self) -> u32 {
        self.priority - u32::from(!matches!(self.specifier, Specifier::Xfy | Specifier::Fy))
    }
}

/// For each name, its definition at each fixity.
#[derive(Clone)]
pub struct Operators(FxHashMap<Atom, [Option<Operator>; 3]>);

impl Operators {
    pub(super) fn standard(atoms: &mut Atoms) -> Operators {
        let mut operators = Operators(FxHashMap::default());
        for &(priority, specifier, names) in STANDARD {
            for name in names.split(' ') {
                operators.set(atoms.pinned(name), priority, specifier);
            }
        }
        operators
    }

    pub fn get(&self, name: Atom, fixity: Fixity) -> Option<Operator> {
        self.0.get(&name)?[fixity as usize]
    }

    pub fn is_operator(&self, name: Atom) -> bool {
        self.0.get(&name).is_some_and(|uses| *uses != [None; 3])
    }

    pub fn iter(&self) -> impl Iterator<Item = (Atom, Operator)> {
        self.0.iter().flat_map(|(&name, uses)| uses.iter().flatten().map(move |&each| (name, each)))
    }

    /// Adds the operators in which domains are written, which a program has to import.
    pub fn add_domain_notation(&mut self, atoms: &mut Atoms) {
        self.set(atoms.pinned("in"), 700, Specifier::Xfx);
        self.set(atoms.pinned(".."), 450, Specifier::Xfx);
    }

    fn set(&mut self, name: Atom, priority: u32, specifier: Specifier) {
        let operator = Operator { priority, specifier };
        self.0.entry(name).or_default()[specifier.fixity() as usize] =
            (priority > 0).then_some(operator);
    }

    /// Does the work of `op/3`. A priority of zero removes the definition.
    pub fn define(
        &mut self,
        heap: &mut Heap,
        priority: Cell,
        kind: Cell,
        names: Cell,
    ) -> Outcome<()> {
        let (priority, kind) = (heap.deref(priority), heap.deref(kind));
        if !heap.is_integer(priority) {
            return Err(Fault::expected("integer", priority));
        }
        let priority = (priority.as_int())
            .and_then(|value| u32::try_from(value).ok())
            .filter(|&value| value <= MAX_PRIORITY)
            .ok_or_else(|| Fault::domain("operator_priority", priority))?;
        let specifier = heap.atom_text(kind).ok_or_else(|| Fault::expected("atom", kind))?;
        let specifier = specifier
            .parse::<Specifier>()
            .map_err(|_| Fault::domain("operator_specifier", kind))?;
        for name in operator_names(heap, names)? {
            check_definable(name, priority, specifier)?;
            heap.atoms.pin(name);
            self.set(name, priority, specifier);
        }
        Ok(())
    }
}

/// Operators belong to the whole engine, so a module before a name changes nothing.
fn without_module(heap: &Heap, term: Cell) -> Cell {
    let term = heap.deref(term);
    heap.unpack(term, known::COLON).map_or(term, |[_, name]| name)
}

fn operator_names(heap: &Heap, names: Cell) -> Outcome<Vec<Atom>> {
    let names = without_module(heap, names);
    let items = if names.is(Tag::Atom) && names != Cell::NIL {
        vec![names]
    } else {
        heap.list_items(names)?
    };
    items
        .into_iter()
        .map(|item| without_module(heap, item))
        .map(|name| name.as_atom().ok_or_else(|| Fault::expected("atom", name)))
        .collect()
}

fn check_definable(name: Atom, priority: u32, specifier: Specifier) -> Outcome<()> {
    let above_comma = specifier.fixity() == Fixity::Infix && !(1..=1000).contains(&priority);
    let action = match name {
        known::COMMA => "modify",
        known::BAR if !above_comma => "create",
        known::NIL | known::CURLY => "create",
        _ => return Ok(()),
    };
    Err(Fault::permission(action, "operator", name.into()))
}
