//! What the machine looks at every so many calls: interrupts, clocks, counts and memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use itertools::Itertools;

use super::runaway::{Cause, Cycle, Overtime};
use super::{Choice, Machine, Stop};
use crate::compile::{Address, PredicateId};
use crate::io::Host;
use crate::term::{Cell, Fault, Outcome, Record, Undo, known};

/// How many calls are made between two looks.
const SLICE: u64 = 1000;

/// So many bytes are granted between two counts of the memory in use.
const CREDIT: usize = 1 << 14;

/// Heap addresses are kept in 32 bits, with room to spare for a step past the limit.
const MOST_MEMORY: u64 = 8 << 30;

/// So much memory is taken without asking the system first.
const LEAST_GRANTED: usize = 4 << 20;

/// What is asked for beyond the need, so that running out can still be reported.
const SPARE: usize = 48 << 20;

/// An end to a run that no program can catch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Abort {
    Halt(i32),
    Interrupt,
    Time,
    Inferences,
    Memory,
    /// The console cannot be written to.
    Output,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Trigger {
    /// On the host's `elapsed` clock.
    Time(Duration),
    Inferences(u64),
}

/// A limit that a program has set for itself, and the ball to throw when it is reached.
pub struct Alarm {
    pub trigger: Option<Trigger>,
    pub ball: Record,
    /// How many choice points there were when it was set.
    pub level: usize,
}

pub struct Limits {
    /// For each query, from its start.
    pub time: Option<Duration>,
    pub inferences: Option<u64>,
    pub interrupt: Arc<AtomicBool>,
    /// When to stop with `Stop::Paused`, on the host's `elapsed` clock.
    pub pause_at: Option<Duration>,
    pub alarms: Vec<Alarm>,
    /// Collects at every call, to test the collector.
    pub gc_stress: bool,
    /// Starts observing a run that is about to be stopped: see `runaway`.
    pub watch_runaway: Option<fn(&mut Machine)>,
    pub(super) overtime: Option<Overtime>,
    pub(super) found_cycle: Option<Cycle>,
    pub(super) unwinding_until: u64,
    memory: usize,
    /// What a run that is being stopped may use beyond its limit.
    pub(super) extra_memory: usize,
    /// The system has shown that it has room for this much to be in use.
    granted: std::cell::Cell<usize>,
    /// It has refused room for any more than this.
    ceiling: std::cell::Cell<usize>,
    /// Bytes that can still be reserved without adding up all that is in use.
    credit: std::cell::Cell<usize>,
    deadline: Option<Duration>,
    last_inference: Option<u64>,
    /// What the count of inferences will be when the fuel is used up.
    inferences_ahead: u64,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            time: None,
            inferences: None,
            interrupt: Arc::default(),
            pause_at: None,
            alarms: Vec::new(),
            gc_stress: false,
            watch_runaway: None,
            overtime: None,
            found_cycle: None,
            unwinding_until: 0,
            memory: 1 << 30,
            extra_memory: 0,
            granted: LEAST_GRANTED.into(),
            ceiling: usize::MAX.into(),
            credit: 0.into(),
            deadline: None,
            last_inference: None,
            inferences_ahead: 0,
        }
    }
}

impl Limits {
    /// The most memory that may be in use.
    pub fn memory(&self) -> usize {
        self.memory.min(self.ceiling.get()).saturating_add(self.extra_memory)
    }

    /// Whether the system has run out before the limit was reached.
    pub fn is_refused_memory(&self) -> bool {
        self.ceiling.get() < self.memory
    }

    /// Lowers the limit if the system has no room for `wanted` bytes to be in use. A vector that
    /// cannot grow aborts the process, so the room for each to double is tried out beforehand.
    fn ask_system_for(&self, wanted: usize) {
        if wanted <= self.granted.get() || wanted > self.memory() || self.extra_memory > 0 {
            return;
        }
        let next = wanted.saturating_add(wanted / 8);
        let mut trial = Vec::<u8>::new();
        match trial.try_reserve_exact(next.saturating_add(next / 4 + SPARE)) {
            Ok(()) => self.granted.set(next),
            Err(_) => self.ceiling.set(wanted - 1),
        }
        std::hint::black_box(trial);
    }

    /// Refuses an integer of so many bytes if there is no room to work it out.
    pub(super) fn afford_integer(&self, bytes: usize) -> Outcome<()> {
        const WORKING_COPIES: usize = 8;
        self.ask_system_for(bytes.saturating_mul(WORKING_COPIES));
        if bytes > self.memory() / 32 {
            return Err(
                Fault::resource("memory").because("the result would be too large an integer")
            );
        }
        Ok(())
    }

    /// Fails once an interrupt or a time limit is due.
    pub(super) fn check_deadline(&self, host: &dyn Host) -> Outcome<()> {
        let alarms = self.alarms.iter().filter_map(|alarm| match alarm.trigger? {
            Trigger::Time(time) => Some(time),
            Trigger::Inferences(_) => None,
        });
        let is_late = alarms.chain(self.deadline).min().is_some_and(|time| host.elapsed() >= time);
        if is_late || self.interrupt.load(Ordering::Relaxed) {
            Err(Fault::overdue())
        } else {
            Ok(())
        }
    }

    pub fn set_memory(&mut self, bytes: usize) {
        self.credit.set(0);
        self.memory = (bytes as u64).min(MOST_MEMORY) as usize;
    }
}

impl Machine {
    /// How many calls this machine has made.
    pub fn inferences(&self) -> u64 {
        self.limits.inferences_ahead.wrapping_add_signed(-i64::from(self.fuel))
    }

    /// Counts calls that were made elsewhere on this machine's behalf.
    pub fn count_inferences(&mut self, calls: u64) {
        self.limits.inferences_ahead += calls;
        self.look_soon();
    }

    fn refuel(&mut self, calls: u64) {
        self.limits.inferences_ahead = self.inferences() + calls;
        self.fuel = calls as i32;
    }

    /// Makes the next call look at the limits.
    pub fn look_soon(&mut self) {
        // Fuel below zero is the count of `count_retry`, which must not start again.
        if self.fuel > 0 {
            self.refuel(0);
        }
    }

    /// A builtin that keeps retrying and failing makes no call, at which the limits would be seen.
    #[inline]
    pub(super) fn count_retry(&mut self) -> Outcome<()> {
        self.fuel -= 1;
        if self.fuel > -(SLICE as i32) {
            return Ok(());
        }
        self.refuel(0);
        self.check_clocks()
    }

    /// Gives the query its full allowance of time and inferences from now on.
    pub fn begin_limits(&mut self) {
        let host = self.streams.host();
        self.limits.deadline = self.limits.time.and_then(|time| host.elapsed().checked_add(time));
        self.limits.last_inference =
            self.limits.inferences.map(|limit| limit.saturating_add(self.inferences()));
        self.limits.ceiling.set(usize::MAX);
        self.look_soon();
    }

    /// Ends the run. The running builtin must return the fault.
    pub fn abort(&mut self, reason: Abort) -> Fault {
        self.stop = Some(Stop::Aborted(reason));
        Fault::ball(Cell::NIL)
    }

    /// Does what a call of `callee`, or a return, has been stopped for. Returns where to go on.
    #[cold]
    #[inline(never)]
    pub(super) fn attend(&mut self, callee: Option<PredicateId>, at: Address) -> Address {
        if !self.heap.woken.is_empty()
            && let Some(next) = self.wake_for(callee, at)
        {
            return next;
        }
        let is_due = self.fuel < 0;
        if is_due && let Err(fault) = self.look(callee) {
            return self.raise(fault);
        }
        let next = callee.map_or(self.continuation, |callee| self.program.entry(callee));
        if is_due && self.limits.pause_at.is_some_and(|time| self.streams.host().elapsed() >= time)
        {
            self.resume = next;
            return self.halt_with(Stop::Paused);
        }
        next
    }

    fn look(&mut self, callee: Option<PredicateId>) -> Outcome<()> {
        let alarms = self.limits.alarms.iter().filter_map(|alarm| match alarm.trigger? {
            Trigger::Inferences(count) => Some(count),
            Trigger::Time(_) => None,
        });
        let until_next = alarms.chain(self.limits.last_inference).min().unwrap_or(u64::MAX);
        let slice = if self.limits.gc_stress { 0 } else { SLICE };
        self.refuel(until_next.saturating_sub(self.inferences()).min(slice));
        if self.is_running_away() {
            return self.check_overtime();
        }
        if let Err(fault) = self.check_clocks() {
            return self.put_off_abort(fault);
        }
        if self.is_unwinding() {
            return self.check_unwinding();
        }
        if std::mem::take(&mut self.limits.unwinding_until) != 0 {
            self.request_collection();
        }
        self.check_memory(callee)
    }

    /// Fails with the interrupt, limit or alarm that is due. A slow builtin should call it.
    pub fn check_clocks(&mut self) -> Outcome<()> {
        if self.limits.interrupt.load(Ordering::Relaxed) {
            self.limits.interrupt.store(false, Ordering::Relaxed);
            return Err(self.abort(Abort::Interrupt));
        }
        let inferences = self.inferences();
        let host = self.streams.host();
        let is_reached = |trigger: Option<Trigger>| match trigger {
            Some(Trigger::Time(time)) => host.elapsed() >= time,
            Some(Trigger::Inferences(count)) => inferences > count,
            None => false,
        };
        if is_reached(self.limits.deadline.map(Trigger::Time)) {
            return Err(self.abort(Abort::Time));
        }
        if is_reached(self.limits.last_inference.map(Trigger::Inferences)) {
            return Err(self.abort(Abort::Inferences));
        }
        match self.limits.alarms.iter_mut().find(|alarm| is_reached(alarm.trigger)) {
            Some(alarm) => {
                alarm.trigger = None;
                Err(Fault::ball(self.heap.load(&alarm.ball)))
            }
            None => Ok(()),
        }
    }

    /// Like `check_clocks`, for long work that only borrows the machine.
    pub fn deadline(&self) -> impl Fn() -> Outcome<()> {
        || self.limits.check_deadline(self.streams.clocks())
    }

    /// The bytes of the stacks, which the collector has to go through.
    pub fn stack_bytes(&self) -> usize {
        size_of::<Cell>() * (self.heap.top() + self.stack.top())
            + size_of::<Undo>() * self.heap.trail.entries.len()
            + size_of::<Choice>() * self.choices.len()
    }

    /// Everything that counts towards the memory limit.
    pub fn memory_used(&self) -> usize {
        self.stack_bytes()
            + self.program.bytes()
            + self.heap.atoms.bytes()
            + self.bags.bytes()
            + self.store.bytes()
            + self.streams.bytes()
            + self.extensions.iter().map(|state| state.bytes()).sum::<usize>()
            + self.boxes.bytes()
    }

    /// Refuses to take so many more bytes if they would not fit. A margin is left, so that a
    /// query can still run once the database has filled the rest.
    #[inline]
    pub fn reserve(&self, bytes: usize) -> Outcome<()> {
        match self.limits.credit.get().checked_sub(bytes.max(1)) {
            Some(credit) => self.limits.credit.set(credit),
            None => self.reserve_with_credit(bytes)?,
        }
        Ok(())
    }

    pub(super) fn reserve_with_credit(&self, bytes: usize) -> Outcome<()> {
        // What a runaway left on the stacks is not collected until its error has been passed on.
        let left_over = match self.limits.unwinding_until {
            0 => 0,
            _ => self.stack_bytes(),
        };
        let wanted = (self.memory_used() - left_over).saturating_add(bytes);
        self.limits.ask_system_for(wanted);
        let allowed = self.limits.memory() - self.limits.memory() / 32;
        let left = allowed.checked_sub(wanted).ok_or_else(|| Fault::resource("memory"))?;
        self.limits.credit.set(left.min(CREDIT));
        Ok(())
    }

    fn check_memory(&mut self, callee: Option<PredicateId>) -> Outcome<()> {
        let arity = callee.map_or(0, |callee| self.program.predicate(callee).arity());
        let used = self.memory_used();
        self.limits.ask_system_for(used);
        let limit = self.limits.memory();
        if !self.collect_if_due(arity, used > limit) {
            return Ok(());
        }
        let used = self.memory_used();
        if used - self.stack_bytes() > limit + limit / 4 {
            // Unwinding would not free this, so the program is catching the error and going on.
            return Err(self.abort(Abort::Memory));
        }
        // With little room left, the machine would do nothing but collect.
        if used + self.stack_bytes() / 8 > limit {
            let callee = callee.filter(|&id| {
                let predicate = self.program.predicate(id);
                predicate.clause_count() > 0 && !self.heap.atoms.is_internal(predicate.functor.name)
            });
            let culprit = self.recursing_predicate().or(callee);
            return self.begin_overtime(Cause::Memory(culprit));
        }
        Ok(())
    }

    pub(super) fn recursing_predicate(&mut self) -> Option<PredicateId> {
        self.note_backtrace();
        let callers = self.callers().into_iter().map(|caller| caller.predicate);
        let commonest = callers.clone().counts();
        callers.rev().max_by_key(|predicate| commonest[predicate])
    }

    /// A resource error that names the predicate that was recursing.
    pub(super) fn out_of_memory(&mut self, culprit: Option<PredicateId>) -> Fault {
        let origin = match culprit {
            Some(culprit) => self.heap.indicator(self.program.predicate(culprit).functor),
            None => self.heap.new_var(),
        };
        let (memory, detail) = (self.heap.atom("memory"), self.heap.new_var());
        let formal = self.heap.term("resource_error", &[memory]);
        let context = self.heap.compound(known::CONTEXT, &[origin, detail]);
        Fault::ball(self.heap.compound(known::ERROR, &[formal, context]))
    }
}
