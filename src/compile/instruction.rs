//! The machine's instruction set.

use std::fmt;
use std::num::NonZero;

use super::{Comparison, InlineBuiltin, Key, TypeTest};
use crate::arith::Operator;
use crate::term::{Atom, Cell, Record};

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

/// How a switch finds its way.
#[derive(Clone, Copy, Debug)]
pub struct Cases {
    pub list: Address,
    pub unbound: Address,
    /// The search for any other term skips as many instructions as this leaves of its hash.
    pub mask: u32,
}

/// The slots that hold terms still needed at some point in a clause.
#[derive(Clone, Debug, Default)]
pub struct Live {
    pub slots: Vec<Slot>,
    pub has_frame: bool,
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
    /// Builds a compound of `size` cells in all, from the `Arg` instructions that follow.
    PutList { size: u16, to: Slot },
    PutStruct { header: Cell, size: u16, to: Slot },

    // Unification.
    Unify { left: Slot, right: Slot },
    GetConstant { constant: Cell, from: Slot },
    /// Matches a compound against the `Arg` instructions that follow, or builds one for a variable.
    GetList { size: u16, from: Slot },
    GetStruct { header: Cell, size: u16, from: Slot },
    /// `GetList` with two new variables.
    SplitList { from: Slot, head: Slot, tail: Slot },
    /// `GetList` with a known head and a new variable.
    MatchHead { from: Slot, head: Slot, tail: Slot },
    ArgVar { to: Slot },
    /// An argument that is a compound itself, which gets a `Get` of its own after the other
    /// arguments. Matching puts it in a slot for that. In building, it lies `onward` from here.
    ArgCompound { onward: Cell, to: Slot },
    ArgValue { from: Slot },
    ArgConstant { constant: Cell },

    // Arithmetic and tests.
    Evaluate { from: Slot, to: Slot },
    Apply { function: Atom, from: Slot, to: Slot },
    Add { left: Slot, right: Slot, to: Slot },
    Subtract { left: Slot, right: Slot, to: Slot },
    Multiply { left: Slot, right: Slot, to: Slot },
    AddInt { left: Slot, right: i32, to: Slot },
    Operate { operator: Operator, left: Slot, right: Slot, to: Slot },
    OperateInt { operator: Operator, left: Slot, right: i32, to: Slot },
    Compare { test: Comparison, left: Slot, right: Slot, otherwise: Address },
    CompareInt { test: Comparison, left: Slot, right: i32, otherwise: Address },
    CompareTerms { test: Comparison, left: Slot, right: Slot, otherwise: Address },
    CheckType { test: TypeTest, from: Slot, otherwise: Address },
    /// Runs a builtin with no call. An argument with its bit in `fresh` is a variable that has
    /// no value yet, and its slot takes the result. A `Wake` always follows.
    Inline { builtin: InlineBuiltin, fresh: u8, args: [Slot; 3] },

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
    /// Goes by the key of an argument, to the target of a `Case` that follows or else of a `Jump`.
    Switch { argument: u8, cases: Cases },
    /// The same for the first part of an argument that is known to be a compound.
    InnerSwitch { argument: u8, cases: Cases },
    Case { key: Key, target: Address },
    /// Jumps one way or the other if both are immediate integers.
    Guard { test: Comparison, left: Probe, right: Probe, holds: Address, fails: Address },
    GuardInt { test: Comparison, left: Probe, right: i32, holds: Address, fails: Address },
    /// Jumps one way or the other if the tops of the terms settle their comparison.
    GuardTerms { test: Comparison, left: Probe, right: Probe, holds: Address, fails: Address },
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

    pub fn can_bind(&self) -> bool {
        use Instruction::*;
        matches!(self, Unify { .. } | GetConstant { .. } | GetList { .. } | GetStruct { .. })
            || matches!(self, SplitList { .. } | MatchHead { .. } | Inline { .. } | Call { .. })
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
            | Case { target, .. }
            | Qualify { target, .. }
            | Jump { target } => resolve(target),
            Guard { holds, fails, .. }
            | GuardInt { holds, fails, .. }
            | GuardTerms { holds, fails, .. }
            | GuardType { holds, fails, .. } => {
                [holds, fails].into_iter().for_each(resolve);
            }
            Switch { cases, .. } | InnerSwitch { cases, .. } => {
                [&mut cases.list, &mut cases.unbound].into_iter().for_each(resolve);
            }
            _ => {}
        }
    }
}
