//! Decides where each variable of a clause lives, and tracks which ones hold a value.

use std::collections::BTreeSet;

use super::shape::{Shape, Usage, Variable};
use super::{Live, Slot};

/// A clause with more variables than this keeps them all in its frame.
const MOST_TEMPORARIES: usize = 600;

#[derive(Clone, Copy, PartialEq)]
enum Occupant {
    Nobody,
    /// An argument of the head that has not been read yet.
    Argument,
    Variable(Variable),
}

/// The variables that hold a value on the path being compiled, and are still to be used.
pub type Ready = BTreeSet<Variable>;

pub struct Variables {
    usages: Vec<Usage>,
    homes: Vec<Option<Slot>>,
    /// Who has each argument register.
    occupants: Vec<Occupant>,
    /// The homes of variables past their last occurrence, which an instruction has yet to read.
    in_flight: Vec<Slot>,
    next_temporary: usize,
    first_scratch: usize,
    next_scratch: usize,
    pub ready: Ready,
    pub frame_slots: usize,
}

impl Variables {
    pub fn new(shape: &Shape) -> Variables {
        let crowded = shape.variables.len() > MOST_TEMPORARIES;
        let mut frame_slots = 0;
        let homes = shape.variables.iter().map(|usage| {
            (usage.permanent || crowded).then(|| {
                frame_slots += 1;
                Slot::in_frame(frame_slots - 1)
            })
        });
        let homes = homes.collect();
        let mut occupants = vec![Occupant::Nobody; shape.widest];
        occupants[..shape.head.len()].fill(Occupant::Argument);
        let first_scratch = shape.widest + shape.variables.len().min(MOST_TEMPORARIES);
        Variables {
            usages: shape.variables.clone(),
            homes,
            occupants,
            in_flight: Vec::new(),
            next_temporary: shape.widest,
            first_scratch,
            next_scratch: first_scratch,
            ready: Ready::new(),
            frame_slots,
        }
    }

    pub fn is_ready(&self, variable: Variable) -> bool {
        self.ready.contains(&variable)
    }

    /// Whether this occurrence is both the variable's first and its last.
    pub fn is_void(&self, variable: Variable) -> bool {
        !self.is_ready(variable) && self.usages[variable].occurrences == 1
    }

    /// Counts one occurrence of a variable, which holds a value from here on, and returns its home.
    pub fn occur(&mut self, variable: Variable) -> Slot {
        let home = self.define(variable);
        self.usages[variable].occurrences -= 1;
        if self.usages[variable].occurrences == 0 {
            self.ready.remove(&variable);
            self.in_flight.push(home);
        }
        home
    }

    /// Like `occur`, for a value that the source does not mention.
    pub fn define(&mut self, variable: Variable) -> Slot {
        self.ready.insert(variable);
        if let Some(home) = self.homes[variable] {
            return home;
        }
        // Starting out in the register that it will be passed in saves a move.
        let register = match self.usages[variable].passed_in {
            Some(register) if !self.is_in_flight(register) && self.is_free(register) => register,
            _ => {
                self.next_temporary += 1;
                self.next_temporary - 1
            }
        };
        self.settle(variable, register)
    }

    /// Lets a variable with no home yet stay in the register where its value already is.
    pub fn adopt(&mut self, variable: Variable, register: usize) {
        if self.homes[variable].is_none() {
            self.settle(variable, register);
        }
    }

    fn settle(&mut self, variable: Variable, register: usize) -> Slot {
        if let Some(occupant) = self.occupants.get_mut(register) {
            *occupant = Occupant::Variable(variable);
        }
        *self.homes[variable].insert(Slot::register(register))
    }

    fn is_in_flight(&self, register: usize) -> bool {
        self.in_flight.contains(&Slot::register(register))
    }

    /// Notes that every operand asked for so far has been read, or is read by the next
    /// instruction before it writes.
    pub fn land(&mut self) {
        self.in_flight.clear();
    }

    fn is_free(&self, register: usize) -> bool {
        match self.occupants[register] {
            Occupant::Nobody => true,
            Occupant::Argument => false,
            Occupant::Variable(variable) => self.usages[variable].occurrences == 0,
        }
    }

    /// Notes that the head's argument in this register has been read.
    pub fn release_argument(&mut self, register: usize) {
        self.occupants[register] = Occupant::Nobody;
    }

    /// The variable whose value is in an argument register and is still needed.
    pub fn resident(&self, register: usize) -> Option<Variable> {
        let Occupant::Variable(variable) = self.occupants[register] else {
            return None;
        };
        let is_there = self.homes[variable] == Some(Slot::register(register));
        (is_there && self.is_ready(variable)).then_some(variable)
    }

    /// Points a variable at another slot, and returns the one it had.
    pub fn rehouse(&mut self, variable: Variable, home: Option<Slot>) -> Option<Slot> {
        std::mem::replace(&mut self.homes[variable], home)
    }

    pub fn is_permanent(&self, variable: Variable) -> bool {
        self.homes[variable].is_some_and(|home| !home.is_register())
    }

    /// A register for a value that is needed until scratch is next released.
    pub fn scratch(&mut self) -> Slot {
        self.next_scratch += 1;
        Slot::register(self.next_scratch - 1)
    }

    pub fn scratch_mark(&self) -> usize {
        self.next_scratch
    }

    pub fn release_scratch(&mut self, mark: usize) {
        self.next_scratch = mark.max(self.first_scratch);
    }

    /// Forgets the values in registers, which do not survive a call or backtracking.
    pub fn lose_registers(&mut self) {
        let homes = &self.homes;
        self.ready.retain(|&variable| homes[variable].is_some_and(|home| !home.is_register()));
    }

    /// Goes back to what was ready at the start of a branch.
    pub fn restore(&mut self, ready: &Ready) {
        let still_used = ready.iter().filter(|&&variable| self.usages[variable].occurrences > 0);
        self.ready = still_used.copied().collect();
    }

    pub fn live(&self, has_frame: bool) -> Box<Live> {
        let slots = self.ready.iter().filter_map(|&variable| self.homes[variable]).collect();
        Box::new(Live { slots, has_frame })
    }
}
