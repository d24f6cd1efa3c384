//! The run loop. Everything rare is a call that returns the address to go on at.

use super::Machine;
use super::choice::Alternative;
use crate::arith::Operator;
use crate::compile::Instruction::*;
use crate::compile::{Address, Key, PredicateId, Slot};
use crate::program::Code;
use crate::term::{Cell, Tag};

impl Machine {
    /// Runs instructions from `start` until one says to stop.
    pub(super) fn execute(&mut self, start: Address) {
        let mut next = start;
        // The next argument of the open compound, and whether it is being written or read.
        let mut cursor = 0;
        let mut writing = false;

        loop {
            let here = next;
            next += 1;
            macro_rules! require {
                ($condition:expr) => {
                    if !$condition {
                        next = Code::FAIL;
                    }
                };
            }

            match *self.program.code.at(here) {
                Move { from, to } => self.stack.set(to, self.stack.get(from)),
                NewVar { to } => self.stack.set(to, self.heap.new_var()),
                PutConstant { constant, to } => self.stack.set(to, constant),
                PutRecord { ref record, to } => {
                    self.stack.set(to, self.heap.load(record));
                    self.note_growth();
                }
                PutPair { head, tail, to } => {
                    let pair = self.heap.cons(self.stack.get(head), self.stack.get(tail));
                    self.stack.set(to, pair);
                }
                PutList { to } => {
                    (cursor, writing) = (self.heap.allocate(2), true);
                    self.stack.set(to, Cell::pointer(Tag::List, cursor));
                }
                PutStruct { header, to } => {
                    let term = self.open_struct(header);
                    (cursor, writing) = (term.address() + 1, true);
                    self.stack.set(to, term);
                }

                Unify { left, right } => {
                    require!(self.heap.unify(self.stack.get(left), self.stack.get(right)));
                }
                GetConstant { constant, from } => {
                    require!(self.unify_constant(self.stack.get(from), constant));
                }
                GetList { from } => {
                    let term = self.value(from);
                    if term.is(Tag::List) {
                        (cursor, writing) = (term.address(), false);
                    } else if term.is_var() {
                        (cursor, writing) = (self.heap.allocate(2), true);
                        self.heap.bind(term, Cell::pointer(Tag::List, cursor));
                    } else {
                        next = Code::FAIL;
                    }
                }
                GetStruct { header, from } => {
                    let term = self.value(from);
                    if term.is(Tag::Struct) {
                        (cursor, writing) = (term.address() + 1, false);
                        require!(self.heap.get(term.address()) == header);
                    } else if term.is_var() {
                        let built = self.open_struct(header);
                        (cursor, writing) = (built.address() + 1, true);
                        self.heap.bind(term, built);
                    } else {
                        next = Code::FAIL;
                    }
                }
                SplitList { from, head, tail } => require!(self.split_list(from, head, tail)),
                MatchHead { from, head, tail } => require!(self.match_head(from, head, tail)),
                ArgVar { to } => {
                    self.take_argument(cursor, writing, to);
                    cursor += 1;
                }
                ArgVars { first, second } => {
                    self.take_argument(cursor, writing, first);
                    self.take_argument(cursor + 1, writing, second);
                    cursor += 2;
                }
                ArgValue { from } => {
                    if writing {
                        self.heap.set(cursor, self.stack.get(from));
                    } else {
                        require!(self.heap.unify(self.heap.get(cursor), self.stack.get(from)));
                    }
                    cursor += 1;
                }
                ArgConstant { constant } => {
                    if writing {
                        self.heap.set(cursor, constant);
                    } else {
                        require!(self.unify_constant(self.heap.get(cursor), constant));
                    }
                    cursor += 1;
                }
                ArgVoid => {
                    if writing {
                        self.heap.set(cursor, Cell::var(cursor));
                    }
                    cursor += 1;
                }

                Evaluate { from, to } => next = self.evaluate_into(here, from, to),
                Apply { function, from, to } => next = self.apply(here, function, from, to),
                Add { left, right, to } => {
                    next = self.operate(here, Operator::Add, left, self.value(right), to);
                }
                AddInt { left, right, to } => {
                    next = self.operate(here, Operator::Add, left, Cell::int(right.into()), to);
                }
                Operate {
                    operator,
                    left,
                    right,
                    to,
                } => {
                    next = self.operate(here, operator, left, self.value(right), to);
                }
                OperateInt {
                    operator,
                    left,
                    right,
                    to,
                } => {
                    next = self.operate(here, operator, left, Cell::int(right.into()), to);
                }
                Compare {
                    test,
                    left,
                    right,
                    otherwise,
                } => {
                    next = self.compare(here, test, left, self.value(right), otherwise);
                }
                CompareInt {
                    test,
                    left,
                    right,
                    otherwise,
                } => {
                    next = self.compare(here, test, left, Cell::int(right.into()), otherwise);
                }
                CompareTerms {
                    test,
                    left,
                    right,
                    otherwise,
                } => {
                    if !self.compare_terms(test, left, right) {
                        next = otherwise;
                    }
                }
                CheckType {
                    test,
                    from,
                    otherwise,
                } => {
                    if !test.holds(&self.heap, self.value(from)) {
                        next = otherwise;
                    }
                }

                Allocate { slots } => self.stack.push_frame(slots as usize, self.continuation),
                Call { predicate, .. } => {
                    self.continuation = next;
                    self.call_site = here;
                    next = self.enter(predicate);
                }
                Execute { predicate, pop } => {
                    if pop {
                        self.continuation = self.stack.pop_frame();
                    }
                    self.call_site = here;
                    next = self.enter(predicate);
                }
                Proceed { pop } => {
                    if pop {
                        self.continuation = self.stack.pop_frame();
                    }
                    next = if self.heap.woken.is_empty() {
                        self.continuation
                    } else {
                        self.attend(None)
                    };
                }
                Jump { target } => next = target,
                Fail => next = self.backtrack(),
                Wake { .. } => {
                    if !self.heap.woken.is_empty() {
                        next = self.wake_in_clause(here);
                    }
                }
                SaveBarrier { to } => self.stack.set(to, Cell::size(self.cut_barrier)),
                NeckCut { .. } => next = self.cut_in_clause(here, self.cut_barrier),
                Cut { level, inside, .. } => {
                    let level = self.stack.get(level).address() + usize::from(inside);
                    next = self.cut_in_clause(here, level);
                }
                SoftCut { level } => self.soft_cut(self.stack.get(level).address()),
                Try { level, alternative } => {
                    self.stack.set(level, Cell::size(self.choices.len()));
                    self.push_choice_for(Alternative::Code(alternative), 0, alternative + 1);
                }
                Else { .. } => self.pop_choice(),

                Switch {
                    place,
                    list,
                    ref table,
                } => {
                    let argument = self.heap.deref(self.stack.at(place.argument.into()));
                    next = if argument.is(Tag::List) && !place.deep {
                        list
                    } else {
                        let key: Option<Key> = place.key(self.heap.cells(), argument);
                        key.map_or(table.unbound, |key| table.target(key))
                    };
                }
                Guard {
                    test,
                    left,
                    right,
                    target,
                } => {
                    let ints = self.value(left).as_int().zip(self.value(right).as_int());
                    if ints.is_some_and(|(left, right)| test.holds(left.cmp(&right))) {
                        next = target;
                    }
                }
                GuardInt {
                    test,
                    left,
                    right,
                    target,
                } => {
                    if self
                        .value(left)
                        .as_int()
                        .is_some_and(|left| test.holds(left.cmp(&right.into())))
                    {
                        next = target;
                    }
                }
                GuardType {
                    test,
                    expected,
                    from,
                    target,
                } => {
                    let term = self.value(from);
                    if !term.is_var() && test.holds(&self.heap, term) == expected {
                        next = target;
                    }
                }
                TryClause { clause, arity } => {
                    self.push_choice(Alternative::Code(next), arity as usize);
                    next = clause;
                }
                RetryClause { clause } => {
                    self.cut_barrier = self.choices.len() - 1;
                    self.choices[self.cut_barrier].alternative = Alternative::Code(next);
                    next = clause;
                }
                LastClause { clause } => {
                    self.pop_choice();
                    self.cut_barrier = self.choices.len();
                    next = clause;
                }
                Scan { predicate } => next = self.start_scan(predicate, super::Visit::Call),

                Prepare { predicate } => next = self.prepare(predicate),
                Builtin { builtin, predicate } => {
                    next = self.run_builtin(self.builtins[builtin as usize].function, predicate);
                }
                Forward {
                    target,
                    module,
                    meta,
                    from_user,
                } => {
                    if from_user {
                        self.user_site = self.call_site;
                    }
                    if meta != 0 {
                        self.qualify_arguments(module, meta);
                    }
                    next = self.program.entry(target);
                }
                ResumeClause => next = self.resume_clause(),
                ResumeCall => next = self.resume_call(),
                Stop => return,
            }
        }
    }

    /// The dereferenced term in a slot.
    #[inline(always)]
    pub(super) fn value(&self, slot: Slot) -> Cell {
        self.heap.deref(self.stack.get(slot))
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
    fn cut_in_clause(&mut self, here: Address, level: usize) -> Address {
        if self.heap.woken.is_empty() {
            self.cut(level);
            if self.heap.woken.is_empty() {
                return here + 1;
            }
        }
        self.wake_in_clause(here)
    }

    #[inline(always)]
    fn open_struct(&mut self, header: Cell) -> Cell {
        let address = self.heap.allocate(1 + header.functor().arity as usize);
        self.heap.set(address, header);
        Cell::pointer(Tag::Struct, address)
    }

    #[inline(always)]
    fn take_argument(&mut self, address: usize, writing: bool, to: Slot) {
        if writing {
            self.heap.set(address, Cell::var(address));
            self.stack.set(to, Cell::var(address));
        } else {
            self.stack.set(to, self.heap.get(address));
        }
    }

    #[inline(always)]
    pub(super) fn unify_constant(&mut self, term: Cell, constant: Cell) -> bool {
        let term = self.heap.deref(term);
        if term.is_var() {
            self.heap.bind(term, constant);
            return true;
        }
        term == constant
    }

    #[inline(always)]
    fn split_list(&mut self, from: Slot, head: Slot, tail: Slot) -> bool {
        let term = self.value(from);
        let (address, writing) = if term.is(Tag::List) {
            (term.address(), false)
        } else if term.is_var() {
            let address = self.heap.allocate(2);
            self.heap.bind(term, Cell::pointer(Tag::List, address));
            (address, true)
        } else {
            return false;
        };
        self.take_argument(address, writing, head);
        self.take_argument(address + 1, writing, tail);
        true
    }

    #[inline(always)]
    fn match_head(&mut self, from: Slot, head: Slot, tail: Slot) -> bool {
        let (term, head) = (self.value(from), self.stack.get(head));
        if term.is_var() {
            let address = self.heap.allocate(2);
            self.heap.set(address, head);
            self.take_argument(address + 1, true, tail);
            self.heap.bind(term, Cell::pointer(Tag::List, address));
            true
        } else if term.is(Tag::List) {
            self.take_argument(term.address() + 1, false, tail);
            self.heap.unify(self.heap.get(term.address()), head)
        } else {
            false
        }
    }
}
