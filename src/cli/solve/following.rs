//! `--watch` and `--html`, which follow the search for a puzzle.

use std::path::PathBuf;
use std::process::ExitCode;

use gridlog::Engine;
use gridlog::puzzle::Puzzle;
use gridlog::toplevel::{Solver, Stop};

use super::Arguments;
use crate::setup;
use crate::watch::{self, Quit};

#[derive(Default)]
pub struct Following {
    /// It is there if the searches are watched.
    quit: Option<Quit>,
    page: Option<PathBuf>,
    /// Only the first puzzle gets a page.
    has_begun: bool,
    /// Whether the user has asked to end the whole run.
    pub is_cancelled: bool,
    exit_status: u8,
}

impl Following {
    /// Nothing, unless the arguments ask for it.
    pub fn new(arguments: &Arguments, engine: &mut Engine) -> Result<Option<Following>, ExitCode> {
        if arguments.watch && !watch::has_screen() {
            return Err(setup::give_up(
                "--watch needs a terminal; --html FILE writes a page instead",
            ));
        }
        if !arguments.watch && arguments.html.is_none() {
            return Ok(None);
        }
        if let Some(path) = &arguments.html {
            setup::try_file(path)?;
        }
        // Ctrl-C should still leave a page, of the search so far.
        setup::catch_interrupts(engine);
        Ok(Some(Following {
            quit: arguments.watch.then(|| watch::attach(engine)),
            page: arguments.html.clone(),
            ..Following::default()
        }))
    }

    pub fn begin(&mut self, solver: &mut Solver, title: &str, puzzle: &Puzzle) {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        match is_first || self.quit.is_some() {
            true => solver.follow(title, puzzle, is_first && self.page.is_some()),
            false => solver.begin(puzzle),
        }
    }

    /// Shows a solution, or why there is none.
    pub fn conclude(&mut self, solver: &mut Solver, stop: Option<&Stop>) {
        if stop.is_some_and(Stop::is_interrupt) {
            (self.is_cancelled, self.exit_status) = (true, setup::INTERRUPTED);
        }
        if let Some((recording, path)) = solver.conclude(stop).zip(self.page.as_ref())
            && let Err(cause) = setup::write_file(path, &recording.to_page())
        {
            setup::complain(&format!("error: {cause}"));
            self.exit_status = self.exit_status.max(setup::ERROR);
        }
        self.is_cancelled |= self.quit.as_ref().is_some_and(Quit::take);
    }

    /// Returns the least status for the command to exit with.
    pub fn finish(&self) -> u8 {
        if let Some(path) = self.page.as_ref().filter(|_| !self.has_begun) {
            let path = path.display();
            setup::complain(&format!("{path} was not written, as there was no search to show"));
        }
        self.exit_status
    }
}
