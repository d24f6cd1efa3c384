//! Throwing, and the choice points that `catch/3` and `setup_call_cleanup/3` leave.
//!
//! Both are written in Prolog around a builtin that returns twice. The first time, it binds its
//! argument to the level of a new choice point. When that choice point is resumed, it returns
//! again with the argument bound to the reason.

use super::choice::Alternative;
use super::{Machine, Stop};
use crate::compile::{Address, PredicateId};
use crate::program::Location;
use crate::term::{Cell, Fault, Record};

/// How many calls of the chain that led to an exception are remembered.
const BACKTRACE_DEPTH: usize = 64;

/// A clause that was running when an exception was thrown, and the goal that it had reached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Caller {
    pub predicate: PredicateId,
    pub location: Option<Location>,
}

impl Machine {
    /// Leaves the choice point of a `catch/3`, for the builtin whose argument is `state`.
    pub fn push_catch(&mut self, state: Cell) -> bool {
        let level = Cell::size(self.choices.len());
        self.push_choice(Alternative::Catch { bags: self.bags.depth() }, 1);
        self.unify(state, level)
    }

    /// Leaves a choice point whose removal runs the running builtin's second argument.
    pub fn push_cleanup(&mut self, state: Cell) -> bool {
        let level = Cell::size(self.choices.len());
        self.push_choice(Alternative::Cleanup { bags: self.bags.depth() }, 2);
        self.cleanup_ceiling = self.choices.len();
        self.unify(state, level)
    }

    /// The second return, with the registers restored and the choice point gone.
    pub(super) fn return_again(&mut self, reason: Cell) -> Address {
        self.heap.unify(self.stack.at(0), reason);
        self.leave()
    }

    /// Throws on a ball that a `catch/3` did not want, or that stopped at a cleanup goal on its
    /// way to the choice point at `target`. The backtrace stays that of the first throw.
    pub fn pass_on(&mut self, ball: Cell, target: Option<usize>) -> Fault {
        self.keep_unwinding();
        self.passing_on = Some(target.unwrap_or_else(|| self.active_catch()));
        Fault::ball(ball)
    }

    #[cold]
    pub(super) fn raise_at(&mut self, here: Address, fault: Fault) -> Address {
        self.call_site = here;
        self.raise(fault)
    }

    #[cold]
    pub(super) fn raise_in_builtin(&mut self, fault: Fault) -> Address {
        let functor = self.callee();
        let is_internal = self.heap.atoms.is_internal(functor.name);
        self.raise(if is_internal { fault } else { fault.raised_by(functor) })
    }

    #[cold]
    pub(super) fn raise(&mut self, mut fault: Fault) -> Address {
        if fault.is_overdue() {
            fault = self.check_clocks().err().unwrap_or(fault);
        }
        let target = self.passing_on.take().unwrap_or_else(|| {
            self.note_backtrace();
            self.active_catch()
        });
        if self.stop.is_some() {
            return crate::program::Code::STOP;
        }
        let ball = fault.into_ball(&mut self.heap);
        let ball = self.snapshot(ball);
        self.unwind(ball, target)
    }

    /// The level of the newest `catch/3` or box whose goal is still running, or else of the query.
    fn active_catch(&self) -> usize {
        let mut frames =
            self.stack.chain(self.stack.frame, self.continuation).map(|link| link.0).peekable();
        let is_running = |choice: &super::Choice| {
            let frame = choice.frame as usize;
            matches!(choice.alternative, Alternative::Catch { .. } | Alternative::Box { .. }) && {
                while frames.next_if(|&newer| newer > frame).is_some() {}
                frames.peek() == Some(&frame)
            }
        };
        self.choices.iter().rposition(is_running).unwrap_or(0)
    }

    /// Goes back to the choice point at `target`, or to a cleanup goal on the way there.
    fn unwind(&mut self, ball: Record, target: usize) -> Address {
        let is_cleanup =
            |level: &usize| matches!(self.choices[*level].alternative, Alternative::Cleanup { .. });
        let ceiling = self.cleanup_ceiling.min(self.choices.len());
        let level = (target..ceiling).rfind(is_cleanup).unwrap_or(target);
        self.choices.truncate(level + 1);
        self.note_newest_choice();
        let alternative = self.restore();
        let (Alternative::Catch { bags }
        | Alternative::Cleanup { bags }
        | Alternative::Box { bags }) = alternative
        else {
            self.end_overtime();
            return self.halt_with(Stop::Exception(ball));
        };
        self.pop_choice();
        self.bags.truncate(bags);
        self.plan_collection();
        let ball = match alternative {
            // Posting its constraints is work that an alarm could end, before the cleanup has run.
            Alternative::Cleanup { .. } => self.heap.load(&ball),
            _ => self.revive(&ball),
        };
        if let Alternative::Box { .. } = alternative {
            // The box throws the ball on, so ending it here would recurse as deep as the boxes go.
            self.stack.set_register(1, ball);
            return crate::program::Code::THROW_BOX;
        }
        let reason = self.heap.term("thrown", &[ball, Cell::size(target)]);
        self.return_again(reason)
    }

    pub(super) fn note_backtrace(&mut self) {
        let chain = self.stack.chain(self.stack.frame, self.continuation);
        self.cycle = self.limits.found_cycle.take();
        self.backtrace.clear();
        self.backtrace.extend([self.call_site, self.user_site]);
        self.backtrace
            .extend(chain.take(BACKTRACE_DEPTH).map(|(_, continuation)| continuation - 1));
    }

    /// The user's clauses that were running at the latest throw, innermost first.
    /// One that had made its last call is missing, unless that call went wrong.
    pub fn callers(&self) -> Vec<Caller> {
        let caller = |&address: &Address| self.caller(address);
        let [call_site, user_site, chain @ ..] = &self.backtrace[..] else {
            return Vec::new();
        };
        let innermost = caller(call_site).or_else(|| caller(user_site));
        let mut chain = chain.iter().filter_map(caller).peekable();
        chain.next_if(|first| innermost.is_some_and(|inner| inner.predicate == first.predicate));
        innermost.into_iter().chain(chain).collect()
    }

    pub(super) fn caller(&self, address: Address) -> Option<Caller> {
        let (predicate, location) = self.program.code.origin(address)?;
        let module = self.program.predicate(predicate).module;
        (!self.program.is_embedded(module)).then_some(Caller { predicate, location })
    }

    /// Notes that the running builtin was called by the user's code, for a goal of its own.
    #[inline]
    pub fn note_user_site(&mut self) {
        self.user_site = self.call_site;
    }

    /// Forgets the user's latest call into the library, which is over.
    pub fn forget_user_site(&mut self) {
        self.user_site = crate::program::Code::FAIL;
    }
}
