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
pub struct BatchOutput {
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
    /// The batch whose text is printed next.
    turn: usize,
    waiting: BTreeMap<usize, BatchOutput>,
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

    /// Hands in the last of a batch's text. Batches are numbered from 0, in input order.
    pub fn finish(&self, batch_number: usize, output: BatchOutput) -> io::Result<()> {
        let mut state = self.wait_until(|turn| batch_number < turn + LEAD);
        state.waiting.insert(batch_number, output);
        let State { turn, waiting } = &mut *state;
        while let Some(output) = waiting.remove(turn) {
            self.print(&output)?;
            *turn += 1;
        }
        self.turn_passed.notify_all();
        Ok(())
    }

    /// Prints part of a batch's text, once everything before it is out.
    pub fn print_part(&self, batch_number: usize, output: BatchOutput) -> io::Result<()> {
        let _state = self.wait_until(|turn| turn == batch_number);
        self.print(&output)
    }

    pub fn is_turn_of(&self, batch_number: usize) -> bool {
        self.wait_until(|_| true).turn == batch_number
    }

    fn wait_until(&self, is_ready: impl Fn(usize) -> bool) -> MutexGuard<'_, State> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let state = self.turn_passed.wait_while(state, |it| !is_ready(it.turn));
        state.unwrap_or_else(PoisonError::into_inner)
    }

    fn print(&self, output: &BatchOutput) -> io::Result<()> {
        let print = || {
            setup::print_messages(&output.messages);
            io::stdout().write_all(output.answers.as_bytes())
        };
        match self.shares_terminal || !output.messages.is_empty() {
            true => self.progress.suspend(print),
            false => print(),
        }
    }
}
