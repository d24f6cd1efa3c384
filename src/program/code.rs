//! The one array that all instructions live in.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Location;
use crate::compile::{Address, Assembler, Instruction, Label, Live, PredicateId, Site, Slot};

/// The code of one static predicate, or of one clause of a predicate that is scanned.
struct Block {
    room: Address,
    predicate: PredicateId,
    sites: Vec<Site>,
}

pub struct Code {
    instructions: Vec<Instruction>,
    blocks: BTreeMap<Address, Block>,
    /// Blocks that no new call can enter, but that may still be running.
    retired: Vec<Address>,
    /// The starts of free stretches, by their length.
    free: BTreeMap<Address, Vec<Address>>,
}

impl Code {
    pub const FAIL: Address = 0;
    /// Ends the run loop. It is also where a query returns to.
    pub const STOP: Address = 2;
    pub const RESUME_CLAUSE: Address = 4;
    pub const RESUME_CALL: Address = 6;
    pub const EXIT_BOX: Address = 8;
    pub const THROW_BOX: Address = 9;
}

impl Default for Code {
    /// Every return address follows an instruction that says what is live there.
    fn default() -> Code {
        let live = |slots: &[Slot]| Instruction::Else {
            live: Box::new(Live { slots: slots.to_vec(), has_frame: true }),
        };
        Code {
            instructions: vec![
                Instruction::Fail,
                live(&[]),
                Instruction::Stop,
                live(&[Slot::in_frame(0)]),
                Instruction::ResumeClause,
                live(&[Slot::in_frame(0)]),
                Instruction::ResumeCall,
                live(&[Slot::in_frame(0)]),
                Instruction::ExitBox,
                Instruction::ThrowBox,
            ],
            blocks: BTreeMap::new(),
            retired: Vec::new(),
            free: BTreeMap::new(),
        }
    }
}

impl Code {
    #[inline]
    pub fn at(&self, address: Address) -> &Instruction {
        &self.instructions[address as usize]
    }

    /// Where the instructions are, until any are added.
    #[inline(always)]
    pub fn span(&self) -> Range<*const Instruction> {
        self.instructions.as_ptr_range()
    }

    /// What is live in the frame that a return address belongs to.
    pub fn live_at(&self, continuation: Address) -> &Live {
        self.at(continuation - 1).live().expect("a return address follows a call")
    }

    /// Adds a lone instruction, which is never freed.
    pub(super) fn add(&mut self, instruction: Instruction) -> Address {
        self.instructions.push(instruction);
        self.instructions.len() as Address - 1
    }

    pub(super) fn replace(&mut self, address: Address, instruction: Instruction) {
        self.instructions[address as usize] = instruction;
    }

    /// Stores a block, and returns the addresses of its start and of `entry`.
    pub(super) fn install(
        &mut self,
        predicate: PredicateId,
        assembler: Assembler,
        entry: Label,
    ) -> (Address, Address) {
        let (start, room) = self.find_room(assembler.size() as Address);
        let entry = assembler.address(entry, start);
        let (instructions, sites) = assembler.finish(start);
        for (address, instruction) in (start..).zip(instructions) {
            self.replace(address, instruction);
        }
        self.blocks.insert(start, Block { room, predicate, sites });
        (start, entry)
    }

    fn find_room(&mut self, size: Address) -> (Address, Address) {
        let mut fitting = self.free.range_mut(size..=2 * size);
        if let Some(found) = fitting.find_map(|(&room, starts)| Some((starts.pop()?, room))) {
            return found;
        }
        let start = self.instructions.len();
        self.instructions.resize_with(start + size as usize, || Instruction::Fail);
        (start as Address, size)
    }

    pub(super) fn retire(&mut self, start: Address) {
        self.retired.push(start);
    }

    pub fn retired_blocks(&self) -> usize {
        self.retired.len()
    }

    /// Frees the retired blocks that hold none of the addresses in use, given in order.
    pub fn sweep(&mut self, in_use: &[Address]) {
        for start in std::mem::take(&mut self.retired) {
            let room = self.blocks[&start].room;
            let next_in_use = in_use.get(in_use.partition_point(|&address| address < start));
            if next_in_use.is_some_and(|&address| address < start + room) {
                self.retired.push(start);
                continue;
            }
            self.blocks.remove(&start);
            self.instructions[start as usize..][..room as usize].fill_with(|| Instruction::Fail);
            self.free.entry(room).or_default().push(start);
        }
    }

    /// The predicate that an instruction belongs to, and the goal that it was compiled from.
    pub fn origin(&self, address: Address) -> Option<(PredicateId, Option<Location>)> {
        let (start, block) = self.blocks.range(..=address).next_back()?;
        let offset = address - start;
        let site = block.sites[..block.sites.partition_point(|site| site.offset <= offset)].last();
        let location = site.and_then(|site| Some(Location { file: site.file?, span: site.span }));
        (offset < block.room).then_some((block.predicate, location))
    }

    pub(super) fn bytes(&self) -> usize {
        // The factor stands for the liveness maps and sites that go with the instructions.
        2 * size_of_val(&self.instructions[..])
    }
}
