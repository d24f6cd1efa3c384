//! Runs what binding an attributed variable has queued: propagation, and goals.

use super::Machine;
use crate::compile::{Address, PredicateId, Slot};
use crate::fd::{Fixpoint, Store, Watchdog};
use crate::program::Code;
use crate::term::{Cell, Fault, Heap, OccursCheck, Outcome, known};

enum Woken {
    Done,
    Failed,
    Goals(Cell),
    /// Propagation has paused. This goal takes it up, and then runs the goals that have woken.
    Paused(Cell),
}

impl Machine {
    /// Queues a goal of the system to run before the next call or test.
    pub fn schedule(&mut self, goal: Cell) {
        self.heap.woken.push((Cell::NIL, goal));
    }

    /// Lends out the constraint store, with a watchdog that knows the limits.
    #[inline]
    pub fn with_store<T>(
        &mut self,
        work: impl FnOnce(&mut Store, &mut Heap, Watchdog) -> Outcome<T>,
    ) -> Outcome<T> {
        let Machine { store, heap, limits, streams, .. } = self;
        let watchdog = |bytes| match bytes <= limits.memory() {
            true => limits.check_deadline(streams.clocks()),
            false => Err(Fault::resource("memory")),
        };
        work(store, heap, &watchdog)
    }

    /// Runs the constraint store to its fixpoint, or leaves the rest to be done before the next
    /// call. The running builtin must then return without looking at the store.
    pub fn propagate(&mut self) -> Outcome {
        let fixpoint = self.with_store(Store::propagate)?;
        if fixpoint == Fixpoint::Paused {
            self.schedule(true.into());
        }
        Ok(fixpoint != Fixpoint::Failed)
    }

    /// Takes up a paused propagation. `goals` had woken before it, so they will run first.
    pub fn resume_propagation(&mut self, goals: Cell) -> Outcome {
        self.store.resume();
        let goals = self.heap.list_items(goals)?;
        self.heap.woken.splice(..0, goals.into_iter().map(|goal| (Cell::NIL, goal)));
        // With goals in the queue, handling it includes propagation.
        Ok(!self.heap.woken.is_empty() || self.propagate()?)
    }

    /// Goes back to the newest choice point and drops it, without leaving the running builtin.
    /// The builtin's arguments are then those that the choice point saved.
    pub fn take_back(&mut self) {
        self.restore();
        self.pop_choice();
    }

    /// Passes the queued bindings to the store, and gathers the goals that Prolog must run.
    fn drain(&mut self) -> Outcome<Woken> {
        let mut goals = Vec::new();
        let mut fixpoint = Fixpoint::Reached;
        while !self.heap.woken.is_empty() {
            let mut position = 0;
            while let Some(&(var, value)) = self.heap.woken.get(position) {
                position += 1;
                if var == Cell::NIL {
                    goals.push(value);
                    continue;
                }
                if self.heap.occurs_in_value(var, value) {
                    return self.refuse_cycle(var, value);
                }
                if self.heap.constraint_handle(var).is_some() {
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
            fixpoint = self.with_store(Store::propagate)?;
            if fixpoint == Fixpoint::Failed {
                return Ok(Woken::Failed);
            }
        }
        // Such a goal only asked for the queue to be handled.
        goals.retain(|&goal| goal != true.into());
        if fixpoint == Fixpoint::Paused {
            let goals = self.heap.list(&goals);
            return Ok(Woken::Paused(self.heap.term("$fd_propagate", &[goals])));
        }
        if goals.is_empty() {
            return Ok(Woken::Done);
        }
        let goals = self.heap.list(&goals);
        Ok(Woken::Goals(self.heap.term("$call_each", &[goals])))
    }

    #[cold]
    fn refuse_cycle(&mut self, var: Cell, value: Cell) -> Outcome<Woken> {
        if self.heap.occurs_check != OccursCheck::Error {
            return Ok(Woken::Failed);
        }
        // The error shows the two terms as they were before the binding.
        self.heap.set(var.address(), var);
        let (formal, context) =
            (self.heap.term("occurs_check", &[var, value]), self.heap.new_var());
        Err(Fault::ball(self.heap.compound(known::ERROR, &[formal, context])))
    }

    /// Handles the queue. If there are goals, `suspend` first saves what they are to interrupt.
    /// Returns where to go, or `None` if the interrupted work can simply go on.
    fn wake(&mut self, at: Address, suspend: impl FnOnce(&mut Machine)) -> Option<Address> {
        Some(match self.drain() {
            Ok(Woken::Done) => return None,
            Ok(Woken::Failed) => Code::FAIL,
            Ok(Woken::Goals(goals)) => {
                suspend(self);
                self.call_system(goals)
            }
            Ok(Woken::Paused(goal)) => {
                suspend(self);
                self.look_soon();
                match self.load_goal(known::SYSTEM, goal, &[]) {
                    Ok(predicate) => self.enter(predicate),
                    Err(fault) => self.raise(fault),
                }
            }
            Err(fault) => {
                // Bindings wait until `at`. In a user's clause, the latest one gets the blame.
                let binder = (0..at).rfind(|&earlier| self.program.code.at(earlier).can_bind());
                self.call_site = self.caller(at).and(binder).unwrap_or(self.call_site);
                self.raise(fault)
            }
        })
    }

    /// Wakes goals before a call of `callee`, or before a return.
    pub(super) fn wake_for(&mut self, callee: Option<PredicateId>, at: Address) -> Option<Address> {
        self.wake(at, |m| {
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
        self.wake(here, |m| m.suspend_clause(here)).unwrap_or(here)
    }

    /// Makes the next call return to the instruction at `here`, with its live registers restored.
    pub(super) fn suspend_clause(&mut self, here: Address) {
        let live = self.program.code.live_at(here + 1);
        let registers = live.slots.iter().filter(|slot| slot.is_register());
        let mut saved = vec![Cell::size(self.cut_barrier)];
        saved.extend(registers.map(|&register| self.stack.get(register)));
        if !live.has_frame {
            self.stack.push_frame(0, self.continuation);
        }
        self.continuation = here + 1;
        self.suspend(&saved, Code::RESUME_CLAUSE);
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
