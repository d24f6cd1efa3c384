//! Runs what binding an attributed variable has queued: propagation, and goals.

use super::Machine;
use crate::compile::{Address, PredicateId, Slot};
use crate::fd::Fixpoint;
use crate::program::Code;
use crate::term::{Cell, Outcome, known};

enum Woken {
    Done,
    Failed,
    Goals(Cell),
}

impl Machine {
    /// Queues a goal of the system to run before the next call or test.
    pub fn schedule(&mut self, goal: Cell) {
        self.heap.woken.push((Cell::NIL, goal));
    }

    /// Runs the constraint store to its fixpoint. A slow propagation can be interrupted.
    pub fn propagate(&mut self) -> Outcome {
        let outcome = self.propagate_with_pauses();
        if !matches!(outcome, Ok(true)) {
            self.store.abandon();
        }
        outcome
    }

    fn propagate_with_pauses(&mut self) -> Outcome {
        loop {
            match self.store.propagate(&mut self.heap)? {
                Fixpoint::Reached => return Ok(true),
                Fixpoint::Failed => return Ok(false),
                Fixpoint::Paused => {
                    self.check_clocks().and_then(|()| self.reserve_with_credit(0))?
                }
            }
        }
    }

    /// Passes the queued bindings to the store, and gathers the goals that Prolog must run.
    fn drain(&mut self) -> Outcome<Woken> {
        let mut goals = Vec::new();
        while !self.heap.woken.is_empty() {
            let mut is_store_changed = false;
            let mut position = 0;
            while let Some(&(var, value)) = self.heap.woken.get(position) {
                position += 1;
                if var == Cell::NIL {
                    goals.push(value);
                    continue;
                }
                if self.heap.constraint_handle(var).is_some() {
                    is_store_changed = true;
                    let value = self.heap.deref(value);
                    if !self.store.bound(&mut self.heap, var, value)? {
                        return Ok(Woken::Failed);
                    }
                }
                let attributes = self.heap.attributes(var);
                if attributes != Cell::NIL {
                    goals.push(self.heap.term("$unify_hooks", &[attributes, value]));
                }
            }
            self.heap.woken.clear();
            if is_store_changed && !self.propagate()? {
                return Ok(Woken::Failed);
            }
        }
        if goals.is_empty() {
            return Ok(Woken::Done);
        }
        let goals = self.heap.list(&goals);
        Ok(Woken::Goals(self.heap.term("$call_each", &[goals])))
    }

    /// Handles the queue. If there are goals, `suspend` first saves what they are to interrupt.
    /// Returns where to go, or `None` if the interrupted work can simply go on.
    fn wake(&mut self, suspend: impl FnOnce(&mut Machine)) -> Option<Address> {
        let next = match self.drain() {
            Ok(Woken::Done) => return None,
            Ok(Woken::Failed) => Code::FAIL,
            Ok(Woken::Goals(goals)) => {
                suspend(self);
                return Some(self.call_system(goals));
            }
            Err(fault) => self.raise(fault),
        };
        self.store.abandon();
        Some(next)
    }

    /// Wakes goals before a call of `callee`, or before a return.
    pub(super) fn wake_at_call(&mut self, callee: Option<PredicateId>) -> Option<Address> {
        self.wake(|m| {
            if let Some(callee) = callee {
                let mut saved = vec![Cell::int(callee.0.into())];
                saved.extend(m.stack.registers(m.program.predicate(callee).arity()));
                m.suspend(&saved, Code::RESUME_CALL);
            }
        })
    }

    pub(super) fn resume_call(&mut self) -> Address {
        let saved = self.take_suspended();
        self.stack.registers_mut(saved.len() - 1).copy_from_slice(&saved[1..]);
        self.enter(PredicateId(saved[0].address() as u32))
    }

    /// Wakes goals in the middle of a clause. The instruction at `here` then runs again.
    #[cold]
    pub(super) fn wake_in_clause(&mut self, here: Address) -> Address {
        let next = self.wake(|m| {
            let live = m.program.code.live_at(here + 1);
            let registers = live.slots.iter().filter(|slot| slot.is_register());
            let mut saved = vec![Cell::size(m.cut_barrier)];
            saved.extend(registers.map(|&register| m.stack.get(register)));
            if !live.has_frame {
                m.stack.push_frame(0, m.continuation);
            }
            m.continuation = here + 1;
            m.suspend(&saved, Code::RESUME_CLAUSE);
        });
        next.unwrap_or(here)
    }

    pub(super) fn resume_clause(&mut self) -> Address {
        let saved = self.take_suspended();
        let here = self.continuation - 1;
        let live = self.program.code.live_at(self.continuation);
        self.cut_barrier = saved[0].address();
        let registers = live.slots.iter().filter(|slot| slot.is_register());
        for (&register, &value) in registers.zip(&saved[1..]) {
            self.stack.set(register, value);
        }
        if !live.has_frame {
            self.continuation = self.stack.pop_frame();
        }
        here
    }

    /// Keeps some cells in a frame of their own, which returns to `resume`.
    fn suspend(&mut self, saved: &[Cell], resume: Address) {
        self.stack.push_frame(1, self.continuation);
        self.stack.set(Slot::in_frame(0), self.heap.compound(known::CURLY, saved));
        self.continuation = resume;
    }

    fn take_suspended(&mut self) -> Vec<Cell> {
        let saved = self.heap.args(self.stack.get(Slot::in_frame(0))).to_vec();
        self.continuation = self.stack.pop_frame();
        saved
    }
}
