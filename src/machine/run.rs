//! The run loop. Everything rare is a call that returns the address to go on at.

use std::convert::Infallible;
use std::num::NonZero;

use super::choice::Alternative;
use super::processor::{Cursor, Processor};
use super::{Machine, Visit};
use crate::arith::Operator;
use crate::compile::Instruction::*;
use crate::compile::{Address, NearSlot, PredicateId, Probe, Slot};
use crate::program::Code;
use crate::term::{Cell, keep_branch, seldom};

/// What follows an instruction.
pub(super) enum Step {
    Next,
    Go(Cursor),
    /// Go to the start of a predicate or of a clause, where no frame is in use.
    Enter(Cursor),
    /// Go to where one may be.
    Resume(Cursor),
    Fail,
    Stop,
}

impl Step {
    #[inline(always)]
    fn next_if(holds: bool) -> Step {
        if holds { Step::Next } else { Step::Fail }
    }
}

impl Machine {
    /// Runs instructions from `start` until one says to stop.
    pub(super) fn execute(&mut self, start: Address) -> Option<Infallible> {
        let mut here = Processor::<true>::new(self).cursor(start);
        loop {
            here = Processor::<true>::new(self).run(here)?;
            // In WebAssembly, a second loop would nearly halve the speed.
            if !cfg!(target_family = "wasm") {
                here = Processor::<false>::new(self).run(here)?;
            }
        }
    }

    /// Starts a call. Its one check covers woken goals, collection, interrupts and limits.
    #[inline(always)]
    pub(super) fn begin_call(&mut self) -> bool {
        self.cut_barrier = self.choices.len();
        self.fuel -= 1;
        self.fuel >= 0 && self.heap.woken.is_empty()
    }

    #[inline(always)]
    pub(super) fn enter(&mut self, id: PredicateId) -> Address {
        if self.begin_call() { self.program.entry(id) } else { self.attend(Some(id), Code::FAIL) }
    }
}

impl<const FRAMED: bool> Processor<'_, FRAMED> {
    /// Returns where the other kind of processor is to go on, unless the run is over.
    #[inline(always)]
    fn run(&mut self, mut here: Cursor) -> Option<Cursor> {
        loop {
            let step = match self.step(here) {
                Step::Fail => self.backtrack(),
                step => step,
            };
            here = match step {
                Step::Next => here.next(),
                Step::Enter(there) if FRAMED => return Some(there),
                Step::Resume(there) if !FRAMED => return Some(there),
                Step::Go(there) | Step::Enter(there) | Step::Resume(there) => there,
                Step::Fail | Step::Stop => return None,
            };
        }
    }

    #[inline(always)]
    fn step(&mut self, here: Cursor) -> Step {
        match *self.fetch(here) {
            Move { from, to } => self.put(to, self.get(from)),
            TwoMoves { ref from, ref to } => self.move_each(from, to),
            ThreeMoves { ref from, ref to } => self.move_each(from, to),
            NewVar { to } => {
                let var = self.heap_mut().new_var();
                self.put(to, var)
            }
            NewVarTwice { to, also } => {
                let var = self.heap_mut().new_var();
                self.set(to, var);
                self.put(also, var)
            }
            PutConstant { constant, to } => self.put(to, constant),
            PutFloat { value, to } => {
                let float = self.heap_mut().float(value);
                self.put(to, float)
            }
            PutRecord { .. } => self.go_from(here, Machine::put_record),
            PutPair { head, tail, to } => {
                let (head, tail) = (self.get(head), self.get(tail));
                let pair = self.heap_mut().cons(head, tail);
                self.put(to, pair)
            }
            PutList { size, to } => {
                let (list, after) = self.build(None, size, here.next());
                self.set(to, list);
                Step::Go(after)
            }
            PutStruct { header, size, to } => {
                let (term, after) = self.build(Some(header), size, here.next());
                self.set(to, term);
                Step::Go(after)
            }

            Unify { left, right } => Step::next_if(self.unify(self.get(left), self.get(right))),
            GetConstant { constant, from } => {
                let term = self.get(from);
                Step::next_if(self.heap_mut().unify_constant(term, constant))
            }
            GetList { size, from } => self.get_list(self.value(from), size, here.next()),
            GetStruct { header, size, from } => {
                self.get_struct(self.value(from), header, size, here.next())
            }
            SplitList { from, head, tail } => Step::next_if(self.split_list(from, head, tail)),
            MatchHead { from, head, tail } => Step::next_if(self.match_head(from, head, tail)),
            // The instruction that opens a compound reads these itself, and steps over them.
            ArgVar { .. } | ArgValue { .. } | ArgConstant { .. } | ArgCompound { .. } => Step::Next,

            Evaluate { from, to } => self.go_from(here, |m, here| m.evaluate_into(here, from, to)),
            Apply { function, from, to } => {
                self.go_from(here, |m, here| m.apply(here, function, from, to))
            }
            Add { left, right, to } => {
                self.operate(here, Operator::Add, left, self.input(right), to)
            }
            Subtract { left, right, to } => {
                self.operate(here, Operator::Subtract, left, self.input(right), to)
            }
            Multiply { left, right, to } => {
                self.operate(here, Operator::Multiply, left, self.input(right), to)
            }
            AddInt { left, right, to } => {
                self.operate(here, Operator::Add, left, Cell::int(right.into()), to)
            }
            Operate { operator, left, right, to } => {
                self.operate(here, operator, left, self.input(right), to)
            }
            OperateInt { operator, left, right, to } => {
                self.operate(here, operator, left, Cell::int(right.into()), to)
            }
            Compare { test, left, right, otherwise } => {
                self.compare(here, test, left, self.input(right), otherwise)
            }
            CompareInt { test, left, right, otherwise } => {
                self.compare(here, test, left, Cell::int(right.into()), otherwise)
            }
            CompareTerms { test, left, right, otherwise } => {
                let holds = self.compare_terms(test, left, right);
                self.next_or(holds, otherwise)
            }
            CheckType { test, from, otherwise } => {
                self.next_or(test.holds(self.heap(), self.value(from)), otherwise)
            }
            Inline { builtin, fresh, ref args } => match self.inline(builtin, fresh, args) {
                Some(true) if self.heap().woken.is_empty() => Step::Go(here.skip(2)),
                Some(holds) => Step::next_if(holds),
                None => self.go_from(here, Machine::call_from_clause),
            },

            Allocate { slots } => {
                self.with(|m| m.stack.push_frame(slots as usize, m.continuation));
                Step::Resume(here.next())
            }
            Call { .. } | Try { .. } | Else { .. } if !FRAMED => Step::Resume(here),
            Call { predicate, .. } => self.call(here, predicate, true),
            Execute { predicate, pop } => {
                self.leave_frame(pop);
                self.call(here, predicate, false)
            }
            Proceed { pop } => {
                self.leave_frame(pop);
                if self.heap().woken.is_empty() {
                    return Step::Resume(self.cursor(self.machine().continuation));
                }
                self.go_from(here, |m, here| m.attend(None, here))
            }
            Jump { target } | Case { target, .. } => self.jump(target),
            Fail => Step::Fail,
            Wake { .. } if self.heap().woken.is_empty() => Step::Next,
            Wake { .. } => self.go_from(here, Machine::wake_in_clause),
            SaveBarrier { to } => self.put(to, Cell::size(self.machine().cut_barrier)),
            NeckCut { .. } => self.cut(here, self.machine().cut_barrier),
            Cut { level, inside, .. } => {
                self.cut(here, self.get(level).address() + usize::from(inside))
            }
            SoftCut { level } => {
                let level = self.get(level).address();
                self.then(|m| m.soft_cut(level))
            }
            Try { level, alternative } => {
                self.set(level, Cell::size(self.machine().level()));
                self.then(|m| m.push_choice_for(Alternative::Code(alternative), 0, alternative + 1))
            }
            Else { .. } => self.then(Machine::pop_choice),

            Switch { .. } => Step::Go(self.follow_switch(here)),
            InnerSwitch { argument, ref cases } => {
                let first = self.probe(Probe { argument, part: NonZero::new(1) });
                Step::Go(self.switch(here, first, cases))
            }
            Guard { test, left, right, holds, fails } => {
                let order = self.probe(left).compare_ints(self.probe(right));
                self.guarded(order.map(|order| test.holds(order)), holds, fails)
            }
            GuardInt { test, left, right, holds, fails } => {
                let order = self.probe(left).compare_ints(Cell::int(right.into()));
                self.guarded(order.map(|order| test.holds(order)), holds, fails)
            }
            GuardTerms { test, left, right, holds, fails } => {
                self.guarded(self.foresee(test, left, right), holds, fails)
            }
            GuardType { test, from, holds, fails } => {
                let term = self.probe(from);
                self.guarded((!term.is_var()).then(|| test.holds(self.heap(), term)), holds, fails)
            }
            IfUnbound { argument, target } => {
                let term = self.value(Slot::register(argument.into()));
                self.next_or(!self.heap().binds_freely(term), target)
            }
            TryClause { clause, arity } => {
                let alternative = Alternative::Code(self.address(here) + 1);
                self.with(|m| m.push_choice(alternative, arity as usize));
                self.jump(clause)
            }
            // Only backtracking leads to these, and it runs them itself.
            RetryClause { .. } | LastClause { .. } => Step::Fail,
            Scan { predicate } => self.go(|m| m.start_scan(predicate, Visit::Call)),

            Prepare { predicate } => self.go(|m| m.prepare(predicate)),
            Builtin { builtin, predicate } => {
                self.go(|m| m.run_builtin(m.builtins[builtin as usize].function, predicate))
            }
            Forward { target, module, meta, from_user } => {
                self.with(|m| m.forward(module, meta, from_user));
                Step::Enter(self.entry(target))
            }
            Qualify { module, meta, target } => {
                self.with(|m| m.qualify_arguments(module, meta));
                self.jump(target)
            }
            ResumeClause => self.go(Machine::resume_clause),
            ResumeCall => self.go(Machine::resume_call),
            ExitBox => self.go(|m| m.end_box(|ends| ends.exit)),
            ThrowBox => self.go(|m| m.end_box(|ends| ends.exception)),
            Stop => Step::Stop,
        }
    }

    /// Fails, and returns where to go on.
    #[inline(always)]
    fn backtrack(&mut self) -> Step {
        let alternative = self.with(Machine::backtrack);
        match *self.fetch(self.cursor(alternative)) {
            RetryClause { clause } => {
                self.with(|m| m.retry_at(alternative + 1));
                Step::Enter(self.cursor(clause))
            }
            LastClause { clause } => {
                self.with(Machine::take_last_alternative);
                Step::Enter(self.cursor(clause))
            }
            _ => Step::Resume(self.cursor(alternative)),
        }
    }

    /// Has the machine do some work, and goes on at the address that it returns.
    #[inline(always)]
    pub(super) fn go(&mut self, work: impl FnOnce(&mut Machine) -> Address) -> Step {
        let address = self.with(work);
        Step::Resume(self.cursor(address))
    }

    /// The same for the slow case of an instruction, whose address the work is given.
    #[inline(always)]
    pub(super) fn go_from(
        &mut self,
        here: Cursor,
        work: impl FnOnce(&mut Machine, Address) -> Address,
    ) -> Step {
        seldom();
        let here = self.address(here);
        self.go(|m| work(m, here))
    }

    #[inline(always)]
    pub(super) fn jump(&self, address: Address) -> Step {
        Step::Go(self.cursor(address))
    }

    #[inline(always)]
    pub(super) fn next_or(&self, holds: bool, otherwise: Address) -> Step {
        if holds {
            return Step::Next;
        }
        keep_branch();
        if otherwise == Code::FAIL { Step::Fail } else { self.jump(otherwise) }
    }

    /// The way out of a guard, which goes straight on if its outcome is open.
    #[inline(always)]
    fn guarded(&self, outcome: Option<bool>, holds: Address, fails: Address) -> Step {
        match outcome {
            Some(true) => self.jump(holds),
            Some(false) => self.next_or(false, fails),
            None => Step::Next,
        }
    }

    /// Has the machine do some work, and goes on to the next instruction.
    #[inline(always)]
    fn then(&mut self, work: impl FnOnce(&mut Machine)) -> Step {
        self.with(work);
        Step::Next
    }

    #[inline(always)]
    pub(super) fn put(&mut self, slot: Slot, term: Cell) -> Step {
        self.set(slot, term);
        Step::Next
    }

    #[inline(always)]
    fn move_each<const N: usize>(&mut self, from: &[NearSlot; N], to: &[NearSlot; N]) -> Step {
        for at in 0..N {
            self.set(to[at].slot(), self.get(from[at].slot()));
        }
        Step::Next
    }

    #[inline(always)]
    fn leave_frame(&mut self, has_frame: bool) {
        if FRAMED && has_frame {
            self.with(|m| m.continuation = m.stack.pop_frame());
        }
    }

    /// Most predicates begin with a switch, and taking it here saves a turn of the loop.
    #[inline(always)]
    fn call(&mut self, here: Cursor, predicate: PredicateId, returns: bool) -> Step {
        if !self.begin_call(self.address(here), returns) {
            return self.go(|m| m.attend(Some(predicate), m.call_site));
        }
        Step::Enter(self.follow_switch(self.entry(predicate)))
    }

    /// Woken goals run before a cut, and the cleanup goals that it schedules run after it.
    #[inline(always)]
    fn cut(&mut self, here: Cursor, level: usize) -> Step {
        if self.heap().woken.is_empty() {
            if level >= self.machine().level() {
                return Step::Next;
            }
            self.with(|m| m.cut(level));
            if self.heap().woken.is_empty() {
                return Step::Next;
            }
        }
        self.go_from(here, Machine::wake_in_clause)
    }
}
