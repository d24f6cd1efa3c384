//! `--watch` and `--html`, which follow the search for a puzzle.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};

use gridlog::Engine;
use gridlog::puzzle::Puzzle;
use gridlog::toplevel::{Solver, Stop};

use super::Arguments;
use crate::setup;
use crate::watch::{self, Quit};

pub struct Following {
    /// It is there if the searches are watched.
    quit: Option<Quit>,
    page: Option<PathBuf>,
    /// Only the first puzzle gets a page.
    has_begun: AtomicBool,
    is_dismissed: AtomicBool,
    exit_status: AtomicU8,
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
            has_begun: AtomicBool::new(false),
            is_dismissed: AtomicBool::new(false),
            exit_status: AtomicU8::new(0),
        }))
    }

    pub fn wants_more(&self) -> bool {
        self.quit.is_some() || !self.has_begun.load(Ordering::Relaxed)
    }

    /// Whether the user has asked to end the whole run.
    pub fn is_dismissed(&self) -> bool {
        self.is_dismissed.load(Ordering::Relaxed)
    }

    pub fn begin(&self, solver: &mut Solver, title: &str, puzzle: &Puzzle) {
        let is_first = !self.has_begun.swap(true, Ordering::Relaxed);
        solver.follow(title, puzzle, is_first && self.page.is_some());
    }

    /// Shows a solution, or why there is none.
    pub fn conclude(&self, solver: &mut Solver, stop: Option<&Stop>) {
        if stop.is_some_and(Stop::is_interrupt) {
            self.is_dismissed.store(true, Ordering::Relaxed);
            self.exit_status.store(setup::INTERRUPTED, Ordering::Relaxed);
        }
        if let Some((recording, path)) = solver.conclude(stop).zip(self.page.as_ref())
            && let Err(cause) = setup::write_file(path, &recording.to_page())
        {
            setup::complain(&format!("error: {cause}"));
            self.exit_status.fetch_max(setup::ERROR, Ordering::Relaxed);
        }
        self.is_dismissed.fetch_or(self.quit.as_ref().is_some_and(Quit::take), Ordering::Relaxed);
    }

    /// Returns the least status for the command to exit with.
    pub fn finish(&self) -> u8 {
        if let Some(path) = self.page.as_ref().filter(|_| !self.has_begun.load(Ordering::Relaxed)) {
            let path = path.display();
            setup::complain(&format!("{path} was not written, as there was no search to show"));
        }
        self.exit_status.load(Ordering::Relaxed)
    }
}
