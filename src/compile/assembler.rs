//! Collects the instructions of one block of code, and resolves its labels.

use super::instruction::NearSlot;
use super::{Address, Instruction};
use crate::syntax::Span;
use crate::term::Atom;

/// A position in the block, which may be jumped to before it is placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label(pub(super) Address);

impl Label {
    /// Stands for address zero, where the machine keeps a `Fail`.
    pub const FAIL: Label = Label(Address::MAX);
}

/// Says that the instructions from `offset` on come from some text.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub offset: Address,
    pub file: Option<u32>,
    pub span: Span,
}

#[derive(Default)]
pub struct Assembler {
    instructions: Vec<Instruction>,
    offsets: Vec<Address>,
    sites: Vec<Site>,
    /// Instructions before this may be jumped past, so they must not be fused with the next.
    last_label: usize,
}

impl Assembler {
    pub fn size(&self) -> usize {
        self.instructions.len()
    }

    /// Notes that a clause from this file and span comes next.
    pub fn start_clause(&mut self, file: Option<u32>, span: Span) {
        let offset = self.size() as Address;
        self.sites.push(Site { offset, file, span });
    }

    pub(super) fn start_goal(&mut self, span: Span) {
        let file = self.sites.last().and_then(|site| site.file);
        self.start_clause(file, span);
    }

    pub(super) fn label(&mut self) -> Label {
        self.offsets.push(0);
        Label(self.offsets.len() as Address - 1)
    }

    pub(super) fn place(&mut self, label: Label) {
        self.last_label = self.size();
        self.offsets[label.0 as usize] = self.size() as Address;
    }

    pub(super) fn here(&mut self) -> Label {
        let label = self.label();
        self.place(label);
        label
    }

    /// Appends an instruction, fused with the one before where the pair is a common one.
    pub(super) fn push(&mut self, mut instruction: Instruction) {
        while self.size() > self.last_label
            && let Some((replaced, fused)) =
                fuse(&self.instructions[self.last_label..], &instruction)
        {
            self.instructions.truncate(self.size() - replaced);
            instruction = fused;
        }
        self.instructions.push(instruction);
    }

    /// Appends an instruction that is not to be fused with those around it.
    pub(super) fn push_alone(&mut self, instruction: Instruction) {
        self.instructions.push(instruction);
        self.last_label = self.size();
    }

    /// Puts in front of `entry` the code that qualifies the arguments whose bits are set in `meta`.
    pub fn qualifying(&mut self, module: Atom, meta: u32, entry: Label) -> Label {
        let start = self.here();
        self.push(Instruction::Qualify { module, meta, target: entry.0 });
        start
    }

    /// The address of a label once the block stands at `base`.
    pub fn address(&self, label: Label, base: Address) -> Address {
        self.offsets.get(label.0 as usize).map_or(0, |offset| base + offset)
    }

    /// The finished instructions for a block at `base`.
    pub fn finish(mut self, base: Address) -> (Vec<Instruction>, Vec<Site>) {
        let mut instructions = std::mem::take(&mut self.instructions);
        for instruction in &mut instructions {
            instruction.relocate(|label| self.address(Label(label), base));
        }
        (instructions, self.sites)
    }
}

/// One instruction that does the work of `next` and of so many of those before it.
fn fuse(before: &[Instruction], next: &Instruction) -> Option<(usize, Instruction)> {
    use Instruction::*;
    let near = NearSlot::of;
    Some(match (before, next) {
        (&[.., GetList { from, .. }, ArgVar { to: head }], &ArgVar { to: tail }) => {
            (2, SplitList { from, head, tail })
        }
        (&[.., GetList { from, .. }, ArgValue { from: head }], &ArgVar { to: tail }) => {
            (2, MatchHead { from, head, tail })
        }
        (&[.., PutList { to, .. }, ArgValue { from: head }], &ArgValue { from: tail }) => {
            (2, PutPair { head, tail, to })
        }
        (&[.., NewVar { to }], &Move { from, to: also }) if from == to => {
            (1, NewVarTwice { to, also })
        }
        (&[.., Move { from: first, to: first_to }], &Move { from, to }) => {
            let (from, to) = ([near(first)?, near(from)?], [near(first_to)?, near(to)?]);
            (1, TwoMoves { from, to })
        }
        (&[.., TwoMoves { from: [a, b], to: [c, d] }], &Move { from, to }) => {
            (1, ThreeMoves { from: [a, b, near(from)?], to: [c, d, near(to)?] })
        }
        _ => return None,
    })
}
