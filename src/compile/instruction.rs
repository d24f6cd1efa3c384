//! The machine's instruction set.

use std::cmp::Ordering;
use std::fmt;
use std::num::NonZero;

use super::SwitchTable;
use crate::arith::Operator;
use crate::term::{Atom, Cell, Functor, Heap, Record, Tag, known};

/// The position of an instruction. While a block is being assembled, the number of a label.
pub type Address = u32;

/// The most arguments that a predicate can have.
pub const MAX_ARITY: usize = 1024;

/// Enough for the arguments, the temporary variables and the scratch values of any clause.
pub const REGISTERS: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PredicateId(pub u32);

/// Where a value is kept: a register from zero upwards, or below zero, a cell of the current
/// frame. With one kind of operand, no instruction needs a register form and a frame form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(pub i32);

impl Slot {
    /// A frame ends with two links: the return address and the caller's frame.
    pub const FRAME_LINKS: usize = 2;

    pub const fn register(index: usize) -> Slot {
        Slot(index as i32)
    }

    pub const fn in_frame(index: usize) -> Slot {
        Slot(-((Slot::FRAME_LINKS + 1 + index) as i32))
    }

    pub const fn is_register(self) -> bool {
        self.0 >= 0
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.is_register() {
            true => write!(f, "r{}", self.0),
            false => write!(f, "f{}", Slot::in_frame(0).0 - self.0),
        }
    }
}

/// A slot in half the room.
#[derive(Clone, Copy, Debug)]
pub struct NearSlot(i16);

impl NearSlot {
    pub(super) fn of(slot: Slot) -> Option<NearSlot> {
        slot.0.try_into().ok().map(NearSlot)
    }

    #[inline(always)]
    pub fn slot(self) -> Slot {
        Slot(self.0.into())
    }
}

/// Where a guard looks: at an argument, or at a part of one that is known to be a compound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe {
    pub argument: u8,
    /// Counted from one.
    pub part: Option<NonZero<u8>>,
}

/// The slots that hold terms still needed at some point in a clause.
#[derive(Clone, Debug, Default)]
pub struct Live {
    pub slots: Vec<Slot>,
    pub has_frame: bool,
}

/// A set of the orderings for which a comparison holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comparison(u8);

/// Each comparison, with its name on numbers and its name on terms.
const COMPARISONS: [(Comparison, Atom, Atom); 6] = [
    (Comparison(0b001), known::LESS, known::BEFORE),
    (Comparison(0b010), known::EQUAL, known::IDENTICAL),
    (Comparison(0b100), known::GREATER, known::AFTER),
    (Comparison(0b011), known::AT_MOST, known::NOT_AFTER),
    (Comparison(0b110), known::AT_LEAST, known::NOT_BEFORE),
    (Comparison(0b101), known::UNEQUAL, known::NOT_IDENTICAL),
];

impl Comparison {
    pub const EQUAL: Comparison = Comparison(0b010);
    pub const UNEQUAL: Comparison = Comparison(0b101);

    pub fn of_numbers(name: Atom) -> Option<Comparison> {
        COMPARISONS.iter().find(|row| row.1 == name).map(|row| row.0)
    }

    pub fn of_terms(name: Atom) -> Option<Comparison> {
        COMPARISONS.iter().find(|row| row.2 == name).map(|row| row.0)
    }

    /// The arithmetic predicate that makes this comparison.
    pub fn functor(self) -> Functor {
        let row = COMPARISONS.iter().find(|row| row.0 == self);
        row.map_or(known::IS, |row| row.1).with_arity(2)
    }

    #[inline(always)]
    pub fn holds(self, order: Ordering) -> bool {
        self.0 >> (order as i8 + 1) & 1 == 1
    }

    /// NaN, which has no order, is unequal to everything.
    pub fn holds_partially(self, order: Option<Ordering>) -> bool {
        order.map_or(self == Comparison::UNEQUAL, |order| self.holds(order))
    }

    /// The same test with its operands swapped.
    pub fn mirrored(self) -> Comparison {
        Comparison(self.0 & 0b010 | self.0 >> 2 | (self.0 & 1) << 2)
    }

    pub fn excludes(self, other: Comparison) -> bool {
        self.0 & other.0 == 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeTest {
    Var,
    NonVar,
    Atom,
    Number,
    Integer,
    Float,
    Atomic,
    Compound,
    Callable,
}

impl TypeTest {
    pub fn named(name: &str) -> Option<TypeTest> {
        Some(match name {
            "var" => TypeTest::Var,
            "nonvar" => TypeTest::NonVar,
            "atom" => TypeTest::Atom,
            "number" => TypeTest::Number,
            "integer" => TypeTest::Integer,
            "float" => TypeTest::Float,
            "atomic" => TypeTest::Atomic,
            "compound" => TypeTest::Compound,
            "callable" => TypeTest::Callable,
            _ => return None,
        })
    }

    /// Tests a dereferenced term.
    #[inline(always)]
    pub fn holds(self, heap: &Heap, term: Cell) -> bool {
        if term.is(Tag::Boxed) {
            return self.holds_for_box(heap, term);
        }
        let tags: u8 = match self {
            TypeTest::Var => tag_set(&[Tag::Var, Tag::Attributed]),
            TypeTest::NonVar => !tag_set(&[Tag::Var, Tag::Attributed]),
            TypeTest::Atom => tag_set(&[Tag::Atom]),
            TypeTest::Number | TypeTest::Integer => tag_set(&[Tag::Int]),
            TypeTest::Float => 0,
            TypeTest::Atomic => tag_set(&[Tag::Atom, Tag::Int]),
            TypeTest::Compound => tag_set(&[Tag::Struct, Tag::List]),
            TypeTest::Callable => tag_set(&[Tag::Atom, Tag::Struct, Tag::List]),
        };
        tags >> term.tag() as u8 & 1 == 1
    }

    #[inline(never)]
    fn holds_for_box(self, heap: &Heap, term: Cell) -> bool {
        match self {
            TypeTest::Number => heap.is_number(term),
            TypeTest::Integer => heap.is_integer(term),
            TypeTest::Float => heap.as_float(term).is_some(),
            _ => matches!(self, TypeTest::NonVar | TypeTest::Atomic),
        }
    }
}

#[inline(always)]
fn tag_set(tags: &[Tag]) -> u8 {
    tags.iter().fold(0, |set, &tag| set | 1 << tag as u8)
}

/// One step of the machine, in sixteen bytes. A test that does not hold jumps to `otherwise`.
#[derive(Debug)]
#[rustfmt::skip]
pub enum Instruction {
    // Values.
    Move { from: Slot, to: Slot },
    /// Several moves, one after the other.
    TwoMoves { from: [NearSlot; 2], to: [NearSlot; 2] },
    ThreeMoves { from: [NearSlot; 3], to: [NearSlot; 3] },
    NewVar { to: Slot },
    NewVarTwice { to: Slot, also: Slot },
    PutFloat { value: f64, to: Slot },
    PutConstant { constant: Cell, to: Slot },
    /// Copies a term that is boxed, or too large to build piece by piece.
    PutRecord { record: Box<Record>, to: Slot },
    PutPair { head: Slot, tail: Slot, to: Slot },
    /// Builds a compound from the `Arg` instructions that follow, one for each argument.
    PutList { to: Slot },
    PutStruct { header: Cell, to: Slot },

    // Unification.
    Unify { left: Slot, right: Slot },
    GetConstant { constant: Cell, from: Slot },
    /// Matches a compound against the `Arg` instructions that follow, or builds one for a variable.
    GetList { from: Slot },
    GetStruct { header: Cell, from: Slot },
    /// `GetList` with two new variables.
    SplitList { from: Slot, head: Slot, tail: Slot },
    /// `GetList` with a known head and a new variable.
    MatchHead { from: Slot, head: Slot, tail: Slot },
    ArgVar { to: Slot },
    ArgValue { from: Slot },
    ArgConstant { constant: Cell },
    /// An argument that is a compound itself, whose own `Arg` instructions come next.
    ArgList,
    ArgStruct { header: Cell },

    // Arithmetic and tests.
    Evaluate { from: Slot, to: Slot },
    Apply { function: Atom, from: Slot, to: Slot },
    Add { left: Slot, right: Slot, to: Slot },
    AddInt { left: Slot, right: i32, to: Slot },
    Operate { operator: Operator, left: Slot, right: Slot, to: Slot },
    OperateInt { operator: Operator, left: Slot, right: i32, to: Slot },
    Compare { test: Comparison, left: Slot, right: Slot, otherwise: Address },
    CompareInt { test: Comparison, left: Slot, right: i32, otherwise: Address },
    CompareTerms { test: Comparison, left: Slot, right: Slot, otherwise: Address },
    CheckType { test: TypeTest, from: Slot, otherwise: Address },

    // Control inside a clause.
    Allocate { slots: u32 },
    Call { predicate: PredicateId, live: Box<Live> },
    /// A last call. With `pop`, the clause's frame goes first.
    Execute { predicate: PredicateId, pop: bool },
    Proceed { pop: bool },
    Jump { target: Address },
    Fail,
    /// Runs the hooks of attributed variables that were bound since the last call.
    Wake { live: Box<Live> },
    /// Saves the level that the clause's cuts go back to.
    SaveBarrier { to: Slot },
    /// A cut that no call precedes.
    NeckCut { live: Box<Live> },
    /// Cuts back to a saved level. With `inside`, the choice point made there stays.
    Cut { level: Slot, inside: bool, live: Box<Live> },
    /// Disarms the choice point made at a level, and leaves the later ones.
    SoftCut { level: Slot },
    /// Saves the current level and makes a choice point, which resumes at an `Else`.
    Try { level: Slot, alternative: Address },
    Else { live: Box<Live> },

    // Choosing a clause.
    Switch { argument: u8, list: Address, table: Box<SwitchTable> },
    /// Looks inside a compound too: see `Place`.
    DeepSwitch { argument: u8, table: Box<SwitchTable> },
    /// Jumps one way or the other if both are immediate integers.
    Guard { test: Comparison, left: Probe, right: Probe, holds: Address, fails: Address },
    GuardInt { test: Comparison, left: Probe, right: i32, holds: Address, fails: Address },
    /// Jumps one way or the other if the term is bound.
    GuardType { test: TypeTest, from: Probe, holds: Address, fails: Address },
    /// Jumps if the argument is a variable with no attributes.
    IfUnbound { argument: u8, target: Address },
    /// Makes a choice point that resumes at the next instruction, and runs a clause.
    TryClause { clause: Address, arity: u32 },
    RetryClause { clause: Address },
    LastClause { clause: Address },
    /// Searches the stored clauses, for a dynamic or a large predicate.
    Scan { predicate: PredicateId },

    // The machine's own entry points.
    /// Finds or compiles the predicate's definition, and goes on there.
    Prepare { predicate: PredicateId },
    Builtin { builtin: u32, predicate: PredicateId },
    /// Goes on in another module, after qualifying with `module` the arguments in `meta`.
    Forward { target: PredicateId, module: Atom, meta: u32, from_user: bool },
    /// Does the same for a call from the predicate's own module.
    Qualify { module: Atom, meta: u32, target: Address },
    /// Takes up the instruction or the call that was put off to run woken goals.
    ResumeClause,
    ResumeCall,
    ExitBox,
    ThrowBox,
    Stop,
}

const _: () = assert!(size_of::<Instruction>() == 16);

impl Instruction {
    /// What is live where execution goes on after this instruction.
    pub fn live(&self) -> Option<&Live> {
        use Instruction::{Call, Cut, Else, NeckCut, Wake};
        match self {
            Call { live, .. }
            | Wake { live }
            | NeckCut { live }
            | Cut { live, .. }
            | Else { live } => Some(live),
            _ => None,
        }
    }

    /// Replaces every jump target by its image under `resolve`.
    pub(super) fn relocate(&mut self, resolve: impl Fn(Address) -> Address) {
        use Instruction::*;
        let resolve = |target: &mut Address| *target = resolve(*target);
        match self {
            Compare { otherwise: target, .. }
            | CompareInt { otherwise: target, .. }
            | CompareTerms { otherwise: target, .. }
            | CheckType { otherwise: target, .. }
            | Try { alternative: target, .. }
            | TryClause { clause: target, .. }
            | RetryClause { clause: target }
            | LastClause { clause: target }
            | IfUnbound { target, .. }
            | Qualify { target, .. }
            | Jump { target } => resolve(target),
            Guard { holds, fails, .. }
            | GuardInt { holds, fails, .. }
            | GuardType { holds, fails, .. } => {
                [holds, fails].into_iter().for_each(resolve);
            }
            Switch { list, table, .. } => table.targets().chain([list]).for_each(resolve),
            DeepSwitch { table, .. } => table.targets().for_each(resolve),
            _ => {}
        }
    }
}
