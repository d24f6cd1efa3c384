//! The run loop. Everything rare is a call that returns the address to go on at.

use super::Machine;
use super::choice::Alternative;
use crate::arith::Operator;
use crate::compile::Instruction::*;
use crate::compile::{Address, Key, Place, PredicateId, Slot, SwitchTable};
use crate::term::{Cell, Tag};

/// What follows an instruction.
pub(super) enum Step {
    Go(Address),
    Fail,
    Stop,
}

impl Step {
    #[inline(always)]
    pub fn go_if(holds: bool, next: Address) -> Step {
        if holds { Step::Go(next) } else { Step::Fail }
    }
}

impl Machine {
    /// Runs instructions from `start` until one says to stop.
    pub(super) fn execute(&mut self, start: Address) {
        let mut next = start;
        loop {
            next = match self.step(next) {
                Step::Go(address) => address,
                Step::Fail => self.backtrack(),
                Step::Stop => return,
            };
        }
    }

    #[inline(always)]
    fn step(&mut self, here: Address) -> Step {
        let mut next = here + 1;
        match *self.program.code.at(here) {
            Move { from, to } => self.stack.set(to, self.stack.get(from)),
            Moves { from, to } => {
                self.stack.set(to[0].slot(), self.stack.get(from[0].slot()));
                self.stack.set(to[1].slot(), self.stack.get(from[1].slot()));
            }
            NewVar { to } => self.stack.set(to, self.heap.new_var()),
            NewVarTwice { to, also } => {
                let var = self.heap.new_var();
                self.stack.set(to, var);
                self.stack.set(also, var);
            }
            PutConstant { constant, to } => self.stack.set(to, constant),
            PutFloat { value, to } => self.stack.set(to, self.heap.float(value)),
            PutRecord { ref record, to } => {
                self.stack.set(to, self.heap.load(record));
                self.note_growth();
            }
            PutPair { head, tail, to } => {
                let pair = self.heap.cons(self.stack.get(head), self.stack.get(tail));
                self.stack.set(to, pair);
            }
            PutList { to } => {
                let list;
                (list, next) = self.build_list(next);
                self.stack.set(to, list);
            }
            PutStruct { header, to } => {
                let term;
                (term, next) = self.build_struct(header, next);
                self.stack.set(to, term);
            }

            Unify { left, right } => {
                return Step::go_if(
                    self.heap.unify(self.stack.get(left), self.stack.get(right)),
                    next,
                );
            }
            GetConstant { constant, from } => {
                return Step::go_if(self.unify_constant(self.stack.get(from), constant), next);
            }
            GetList { from } => return self.get_list(self.value(from), next),
            GetStruct { header, from } => return self.get_struct(self.value(from), header, next),
            SplitList { from, head, tail } => {
                return Step::go_if(self.split_list(from, head, tail), next);
            }
            MatchHead { from, head, tail } => {
                return Step::go_if(self.match_head(from, head, tail), next);
            }
            // The instruction that opens a compound reads these itself, and steps over them.
            ArgVar { .. } | ArgValue { .. } | ArgConstant { .. } => {}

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
            Fail => return Step::Fail,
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
                argument,
                list,
                ref table,
            } => {
                let term = self.value(Slot::register(argument.into()));
                next = if term.is(Tag::List) {
                    list
                } else {
                    self.switch(argument, term, table)
                };
            }
            DeepSwitch {
                argument,
                ref table,
            } => {
                next = self.switch_slowly(
                    Place {
                        argument,
                        deep: true,
                    },
                    table,
                )
            }
            Guard {
                test,
                left,
                right,
                target,
            } => {
                if self
                    .value(left)
                    .compare_ints(self.value(right))
                    .is_some_and(|order| test.holds(order))
                {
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
                    .compare_ints(Cell::int(right.into()))
                    .is_some_and(|order| test.holds(order))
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
            Qualify {
                module,
                meta,
                target,
            } => {
                self.qualify_arguments(module, meta);
                next = target;
            }
            ResumeClause => next = self.resume_clause(),
            ResumeCall => next = self.resume_call(),
            Stop => return Step::Stop,
        }
        Step::Go(next)
    }

    #[inline(always)]
    fn switch(&self, argument: u8, term: Cell, table: &SwitchTable) -> Address {
        if term.is_var() {
            table.unbound
        } else if term.is(Tag::Struct) {
            table.target(Key::of_cell(self.heap.get(term.address())))
        } else if term.is(Tag::Boxed) {
            self.switch_slowly(
                Place {
                    argument,
                    deep: false,
                },
                table,
            )
        } else {
            table.target(Key::of_cell(term))
        }
    }

    #[inline(never)]
    fn switch_slowly(&self, place: Place, table: &SwitchTable) -> Address {
        let key = place.key(self.heap.cells(), self.arg(place.argument.into()));
        key.map_or(table.unbound, |key| table.target(key))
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
}
