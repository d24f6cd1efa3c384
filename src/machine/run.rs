//! The run loop. Everything rare is a call that returns the address to go on at.

use super::choice::Alternative;
use super::{Machine, Visit};
use crate::arith::Operator;
use crate::compile::Instruction::*;
use crate::compile::{Address, PredicateId, Slot};
use crate::program::Cursor;
use crate::term::Cell;

/// What follows an instruction.
pub(super) enum Step {
    Next,
    Go(Cursor),
    Fail,
    Stop,
}

impl Step {
    #[inline(always)]
    pub fn go(address: Address) -> Step {
        Step::Go(Cursor::at(address))
    }

    #[inline(always)]
    pub fn destination(self) -> Option<Cursor> {
        match self {
            Step::Go(there) => Some(there),
            _ => None,
        }
    }

    #[inline(always)]
    fn next_if(holds: bool) -> Step {
        if holds { Step::Next } else { Step::Fail }
    }

    #[inline(always)]
    pub fn next_or(holds: bool, otherwise: Address) -> Step {
        if holds {
            return Step::Next;
        }
        // A branch can be predicted, where a conditional move would stall the next fetch.
        std::hint::black_box(());
        Step::go(otherwise)
    }

    /// The way out of a guard, which goes straight on if its outcome is open.
    #[inline(always)]
    fn guarded(outcome: Option<bool>, holds: Address, fails: Address) -> Step {
        match outcome.map(|outcome| Step::next_or(outcome, fails)) {
            Some(Step::Next) => Step::go(holds),
            other => other.unwrap_or(Step::Next),
        }
    }
}

impl Machine {
    /// Runs instructions from `start` until one says to stop.
    pub(super) fn execute(&mut self, start: Address) {
        let mut here = Cursor::at(start);
        loop {
            here = match self.step(here) {
                Step::Next => here.next(),
                Step::Go(there) => there,
                Step::Fail => Cursor::at(self.backtrack()),
                Step::Stop => return,
            };
        }
    }

    #[inline(always)]
    fn step(&mut self, here: Cursor) -> Step {
        match *self.program.code.under(here) {
            Move { from, to } => self.put(to, self.stack.get(from)),
            TwoMoves { ref from, ref to } => {
                self.stack.move_each(from, to);
                Step::Next
            }
            ThreeMoves { ref from, ref to } => {
                self.stack.move_each(from, to);
                Step::Next
            }
            NewVar { to } => {
                let var = self.heap.new_var();
                self.put(to, var)
            }
            NewVarTwice { to, also } => {
                let var = self.heap.new_var();
                self.stack.set(to, var);
                self.put(also, var)
            }
            PutConstant { constant, to } => self.put(to, constant),
            PutFloat { value, to } => {
                let float = self.heap.float(value);
                self.put(to, float)
            }
            PutRecord { ref record, to } => {
                let term = self.heap.load(record);
                self.note_growth();
                self.put(to, term)
            }
            PutPair { head, tail, to } => {
                let pair = self.heap.cons(self.stack.get(head), self.stack.get(tail));
                self.put(to, pair)
            }
            PutList { to } => {
                let (list, after) = self.build_list(here.next());
                self.stack.set(to, list);
                Step::Go(after)
            }
            PutStruct { header, to } => {
                let (term, after) = self.build_struct(header, here.next());
                self.stack.set(to, term);
                Step::Go(after)
            }

            Unify { left, right } => {
                Step::next_if(self.heap.unify(self.stack.get(left), self.stack.get(right)))
            }
            GetConstant { constant, from } => {
                Step::next_if(self.heap.unify_constant(self.stack.get(from), constant))
            }
            GetList { from } => self.get_list(self.value(from), here.next()),
            GetStruct { header, from } => self.get_struct(self.value(from), header, here.next()),
            SplitList { from, head, tail } => Step::next_if(self.split_list(from, head, tail)),
            MatchHead { from, head, tail } => Step::next_if(self.match_head(from, head, tail)),
            // The instruction that opens a compound reads these itself, and steps over them.
            ArgVar { .. } | ArgValue { .. } | ArgConstant { .. } | ArgList | ArgStruct { .. } => {
                Step::Next
            }

            Evaluate { from, to } => Step::go(self.evaluate_into(here.address(), from, to)),
            Apply { function, from, to } => {
                Step::go(self.apply(here.address(), function, from, to))
            }
            Add { left, right, to } => {
                self.operate(here, Operator::Add, left, self.value(right), to)
            }
            AddInt { left, right, to } => {
                self.operate(here, Operator::Add, left, Cell::int(right.into()), to)
            }
            Operate { operator, left, right, to } => {
                self.operate(here, operator, left, self.value(right), to)
            }
            OperateInt { operator, left, right, to } => {
                self.operate(here, operator, left, Cell::int(right.into()), to)
            }
            Compare { test, left, right, otherwise } => {
                self.compare(here, test, left, self.value(right), otherwise)
            }
            CompareInt { test, left, right, otherwise } => {
                self.compare(here, test, left, Cell::int(right.into()), otherwise)
            }
            CompareTerms { test, left, right, otherwise } => {
                Step::next_or(self.compare_terms(test, left, right), otherwise)
            }
            CheckType { test, from, otherwise } => {
                Step::next_or(test.holds(&self.heap, self.value(from)), otherwise)
            }

            Allocate { slots } => {
                self.stack.push_frame(slots as usize, self.continuation);
                Step::Next
            }
            Call { predicate, .. } => {
                self.continuation = here.next().address();
                self.call(here, predicate)
            }
            Execute { predicate, pop } => {
                if pop {
                    self.continuation = self.stack.pop_frame();
                }
                self.call(here, predicate)
            }
            Proceed { pop } => {
                if pop {
                    self.continuation = self.stack.pop_frame();
                }
                let is_quiet = self.heap.woken.is_empty();
                Step::go(if is_quiet { self.continuation } else { self.attend(None) })
            }
            Jump { target } => Step::go(target),
            Fail => Step::Fail,
            Wake { .. } if self.heap.woken.is_empty() => Step::Next,
            Wake { .. } => Step::go(self.wake_in_clause(here.address())),
            SaveBarrier { to } => self.put(to, Cell::size(self.cut_barrier)),
            NeckCut { .. } => self.cut_in_clause(here, self.cut_barrier),
            Cut { level, inside, .. } => {
                self.cut_in_clause(here, self.stack.get(level).address() + usize::from(inside))
            }
            SoftCut { level } => {
                self.soft_cut(self.stack.get(level).address());
                Step::Next
            }
            Try { level, alternative } => {
                self.stack.set(level, Cell::size(self.choices.len()));
                self.push_choice_for(Alternative::Code(alternative), 0, alternative + 1);
                Step::Next
            }
            Else { .. } => {
                self.pop_choice();
                Step::Next
            }

            Switch { .. } => self.follow_switch(here),
            DeepSwitch { argument, ref table } => Step::go(self.switch_deeply(argument, table)),
            Guard { test, left, right, holds, fails } => {
                let order = self.probe(left).compare_ints(self.probe(right));
                Step::guarded(order.map(|order| test.holds(order)), holds, fails)
            }
            GuardInt { test, left, right, holds, fails } => {
                let order = self.probe(left).compare_ints(Cell::int(right.into()));
                Step::guarded(order.map(|order| test.holds(order)), holds, fails)
            }
            GuardType { test, from, holds, fails } => {
                let term = self.probe(from);
                Step::guarded((!term.is_var()).then(|| test.holds(&self.heap, term)), holds, fails)
            }
            IfUnbound { argument, target } => {
                Step::next_or(!self.heap.binds_freely(self.arg(argument.into())), target)
            }
            TryClause { clause, arity } => {
                self.push_choice(Alternative::Code(here.next().address()), arity as usize);
                Step::go(clause)
            }
            RetryClause { clause } => {
                self.cut_barrier = self.choices.len() - 1;
                self.choices[self.cut_barrier].alternative =
                    Alternative::Code(here.next().address());
                Step::go(clause)
            }
            LastClause { clause } => {
                self.pop_choice();
                self.cut_barrier = self.choices.len();
                Step::go(clause)
            }
            Scan { predicate } => Step::go(self.start_scan(predicate, Visit::Call)),

            Prepare { predicate } => Step::go(self.prepare(predicate)),
            Builtin { builtin, predicate } => {
                Step::go(self.run_builtin(self.builtins[builtin as usize].function, predicate))
            }
            Forward { target, module, meta, from_user } => {
                if from_user {
                    self.user_site = self.call_site;
                }
                if meta != 0 {
                    self.qualify_arguments(module, meta);
                }
                Step::go(self.program.entry(target))
            }
            Qualify { module, meta, target } => {
                self.qualify_arguments(module, meta);
                Step::go(target)
            }
            ResumeClause => Step::go(self.resume_clause()),
            ResumeCall => Step::go(self.resume_call()),
            ExitBox => Step::go(self.end_box(|ends| ends.exit)),
            ThrowBox => Step::go(self.end_box(|ends| ends.exception)),
            Stop => Step::Stop,
        }
    }

    /// The dereferenced term in a slot.
    #[inline(always)]
    pub(super) fn value(&self, slot: Slot) -> Cell {
        self.heap.deref(self.stack.get(slot))
    }

    #[inline(always)]
    fn put(&mut self, slot: Slot, term: Cell) -> Step {
        self.stack.set(slot, term);
        Step::Next
    }

    /// Most predicates begin with a switch, and taking it here saves a turn of the loop.
    #[inline(always)]
    fn call(&mut self, here: Cursor, predicate: PredicateId) -> Step {
        self.call_site = here.address();
        let entry = self.enter(predicate);
        self.follow_switch(Cursor::at(entry))
    }

    /// Starts a call. Its one check covers woken goals, collection, interrupts and limits.
    #[inline(always)]
    pub(super) fn enter(&mut self, predicate: PredicateId) -> Address {
        self.cut_barrier = self.choices.len();
        self.fuel -= 1;
        if self.fuel < 0 || !self.heap.woken.is_empty() {
            return self.attend(Some(predicate));
        }
        self.program.entry(predicate)
    }

    /// Woken goals run before a cut, and the cleanup goals that it schedules run after it.
    #[inline(always)]
    fn cut_in_clause(&mut self, here: Cursor, level: usize) -> Step {
        if self.heap.woken.is_empty() {
            self.cut(level);
            if self.heap.woken.is_empty() {
                return Step::Next;
            }
        }
        Step::go(self.wake_in_clause(here.address()))
    }
}
