//! Puts the output of several threads back in input order, holding little of it in memory.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use indicatif::ProgressBar;

use crate::setup;

/// How many batches may be finished ahead of the one that holds up the output.
const LEAD: usize = 256;

/// Text for standard output and for standard error.
#[derive(Default)]
pub struct Printout {
    pub answers: String,
    pub messages: String,
}

pub struct Queue {
    state: Mutex<State>,
    turn_passed: Condvar,
    progress: ProgressBar,
    /// Whether the answers would run into the progress bar.
    shares_terminal: bool,
}

#[derive(Default)]
struct State {
    /// The ticket whose text is printed next.
    turn: usize,
    waiting: BTreeMap<usize, Printout>,
}

impl Queue {
    pub fn new(progress: ProgressBar) -> Queue {
        Queue {
            state: Mutex::default(),
            turn_passed: Condvar::new(),
            progress,
            shares_terminal: io::stdout().is_terminal(),
        }
    }

    /// Hands in the last of a batch's text. Tickets count from 0, in input order.
    pub fn finish(&self, ticket: usize, printout: Printout) -> io::Result<()> {
        let mut state = self.wait_until(|turn| ticket < turn + LEAD);
        state.waiting.insert(ticket, printout);
        let State { turn, waiting } = &mut *state;
        while let Some(printout) = waiting.remove(turn) {
            self.print(&printout)?;
            *turn += 1;
        }
        self.turn_passed.notify_all();
        Ok(())
    }

    /// Prints part of a batch's text, once everything before it is out.
    pub fn print_part(&self, ticket: usize, printout: Printout) -> io::Result<()> {
        let _state = self.wait_until(|turn| turn == ticket);
        self.print(&printout)
    }

    pub fn is_turn_of(&self, ticket: usize) -> bool {
        self.wait_until(|_| true).turn == ticket
    }

    fn wait_until(&self, is_ready: impl Fn(usize) -> bool) -> MutexGuard<'_, State> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let state = self.turn_passed.wait_while(state, |it| !is_ready(it.turn));
        state.unwrap_or_else(PoisonError::into_inner)
    }

    fn print(&self, printout: &Printout) -> io::Result<()> {
        let print = || {
            setup::print_messages(&printout.messages);
            io::stdout().write_all(printout.answers.as_bytes())
        };
        match self.shares_terminal || !printout.messages.is_empty() {
            true => self.progress.suspend(print),
            false => print(),
        }
    }
}
