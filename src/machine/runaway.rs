//! A run that has to be stopped goes on for a moment under observation, so that its error can
//! show the calls that it was repeating. Frames cannot: last calls leave none.

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::{Abort, Machine, Stop};
use crate::compile::PredicateId;
use crate::program::Location;
use crate::term::{Fault, Outcome};

const OVERTIME_INFERENCES: u64 = 2_000_000;
const OVERTIME_DURATION: Duration = Duration::from_millis(500);
/// The observer gets an eighth of the memory limit on top of it, but no less than this.
const LEAST_OVERTIME_MEMORY: usize = 16 << 20;

/// How many calls an exception may take to pass from one box to the next.
const UNWINDING_INFERENCES: u64 = 10_000;

/// A time limit below this is too tight to be stretched.
const SHORTEST_STRETCHED: Duration = Duration::from_secs(1);

/// What the observer has found out about a recursion.
#[derive(Clone)]
pub struct Cycle {
    pub location: Option<Location>,
    pub note: String,
    pub help: String,
}

#[derive(Clone, Copy)]
pub(super) enum Cause {
    Abort(Abort),
    /// With the predicate to blame.
    Memory(Option<PredicateId>),
}

pub(super) struct Overtime {
    cause: Cause,
    last_inference: u64,
    deadline: Duration,
    cycle: Option<Cycle>,
}

impl Machine {
    pub fn is_running_away(&self) -> bool {
        self.limits.overtime.is_some()
    }

    /// Puts off an abort that `check_clocks` has just asked for, if it may be a loop's.
    pub(super) fn put_off_abort(&mut self, fault: Fault) -> Outcome<()> {
        let is_loose = self.limits.time >= Some(SHORTEST_STRETCHED);
        match self.stop {
            Some(Stop::Aborted(reason))
                if reason == Abort::Interrupt || reason == Abort::Time && is_loose =>
            {
                self.stop = None;
                self.begin_overtime(Cause::Abort(reason))
            }
            _ => Err(fault),
        }
    }

    pub(super) fn begin_overtime(&mut self, cause: Cause) -> Outcome<()> {
        let Some(watch) = self.limits.watch_runaway else {
            return Err(self.fault_for(cause));
        };
        if let Cause::Abort(Abort::Interrupt) = cause {
            // A builtin that would sleep or wait for input must still see it.
            self.limits.interrupt.store(true, Ordering::Relaxed);
        }
        self.limits.overtime = Some(Overtime {
            cause,
            last_inference: self.inferences() + OVERTIME_INFERENCES,
            deadline: self.streams.host().elapsed() + OVERTIME_DURATION,
            cycle: None,
        });
        self.limits.extra_memory = LEAST_OVERTIME_MEMORY.max(self.limits.memory() / 8);
        watch(self);
        Ok(())
    }

    /// Reserves memory for one more answer of a search. A search whose answers do not fit is
    /// likely to have no end, so it is put under observation too.
    pub fn reserve_for_answer(&mut self, bytes: usize) -> Outcome<()> {
        if self.reserve(bytes).is_ok() {
            return Ok(());
        }
        if self.is_running_away() {
            self.stop_runaway();
            return Ok(());
        }
        let culprit = self.recursing_predicate();
        self.begin_overtime(Cause::Memory(culprit))
    }

    /// Sets what the error will say, unless the observer comes to know better.
    pub fn note_cycle(&mut self, cycle: Option<Cycle>) {
        if let Some(overtime) = &mut self.limits.overtime {
            overtime.cycle = cycle;
        }
    }

    /// Ends the overtime at the next call.
    pub fn stop_runaway(&mut self) {
        if let Some(overtime) = &mut self.limits.overtime {
            overtime.last_inference = 0;
            self.look_soon();
        }
    }

    /// Fails with the error that was put off, once its time has come.
    pub(super) fn check_overtime(&mut self) -> Outcome<()> {
        let (inferences, now) = (self.inferences(), self.streams.host().elapsed());
        let is_full = self.memory_used() > self.limits.memory();
        let is_over = |overtime: &Overtime| {
            is_full || inferences > overtime.last_inference || now > overtime.deadline
        };
        if self.limits.overtime.as_ref().is_some_and(is_over)
            && let Some(overtime) = self.end_overtime()
        {
            let fault = self.fault_for(overtime.cause);
            self.limits.found_cycle = overtime.cycle;
            self.limits.unwinding_until = inferences + UNWINDING_INFERENCES;
            return Err(fault);
        }
        Ok(())
    }

    /// Memory stays full while the error for it passes out through the boxes of an observer, and
    /// must not be found full again meanwhile.
    pub(super) fn is_unwinding(&self) -> bool {
        self.inferences() < self.limits.unwinding_until
    }

    /// Cleanup goals run on the way out, and must not be a way to take memory without end.
    pub(super) fn check_unwinding(&mut self) -> Outcome<()> {
        match self.memory_used() > 2 * (self.limits.memory() + LEAST_OVERTIME_MEMORY) {
            true => Err(self.abort(Abort::Memory)),
            false => Ok(()),
        }
    }

    /// Notes that an exception has passed another box or `catch/3`.
    pub(super) fn keep_unwinding(&mut self) {
        if self.is_unwinding() {
            self.limits.unwinding_until = self.inferences() + UNWINDING_INFERENCES;
        }
    }

    pub(super) fn end_overtime(&mut self) -> Option<Overtime> {
        let overtime = self.limits.overtime.take()?;
        self.limits.extra_memory = 0;
        if let Cause::Abort(Abort::Interrupt) = overtime.cause {
            self.limits.interrupt.store(false, Ordering::Relaxed);
        }
        if !self.is_tracing {
            self.program.observe(None);
        }
        Some(overtime)
    }

    fn fault_for(&mut self, cause: Cause) -> Fault {
        match cause {
            Cause::Abort(reason) => self.abort(reason),
            Cause::Memory(culprit) => {
                let culprit = culprit.or_else(|| self.recursing_predicate());
                self.out_of_memory(culprit)
            }
        }
    }
}
