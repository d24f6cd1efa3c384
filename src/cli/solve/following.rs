//! `--watch` and `--html`: an audience that follows the search for each puzzle.

use std::process::ExitCode;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};

use gridlog::puzzle::Puzzle;
use gridlog::{Engine, ErrorKind};

use super::Arguments;
use super::solver::Stop;
use crate::setup;
use crate::watch::{self, Audience, Media, Outcome, Page};

pub struct Following {
    audience: Audience,
    /// Who is to see the next puzzle. Only the first gets a page.
    media: Mutex<Media>,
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
        let media = Media { screen: arguments.watch, page: arguments.html.clone() };
        if let Err(page) = media.check() {
            return Err(setup::give_up(&page.describe()));
        }
        // Ctrl-C should still leave a page, of the search so far.
        setup::catch_interrupts(engine);
        Ok(Some(Following {
            audience: Audience::of(engine, !arguments.engine.sandbox),
            media: Mutex::new(media),
            is_dismissed: AtomicBool::new(false),
            exit_status: AtomicU8::new(0),
        }))
    }

    pub fn wants_more(&self) -> bool {
        (self.media.lock()).is_ok_and(|media| media.screen || media.page.is_some())
    }

    /// Whether the user has asked to end the whole run.
    pub fn is_dismissed(&self) -> bool {
        self.is_dismissed.load(Ordering::Relaxed)
    }

    pub fn begin(&self, title: &str, puzzle: &Puzzle) {
        if let Ok(mut media) = self.media.lock() {
            self.audience.begin(title, puzzle, media.clone());
            media.page = None;
        }
    }

    pub fn stop(&self, stop: &Stop) {
        let is_interrupt = matches!(stop, Stop::Error(it) if *it.kind() == ErrorKind::Interrupted);
        if is_interrupt {
            self.audience.leave_screen();
            self.is_dismissed.store(true, Ordering::Relaxed);
            self.exit_status.store(setup::INTERRUPTED, Ordering::Relaxed);
        }
        self.conclude(match stop {
            Stop::NoMore => Outcome::Failed,
            Stop::Timeout => Outcome::Stopped("The time ran out here."),
            Stop::BadAnswer(_) => Outcome::Stopped("The rules' answer is not a grid."),
            Stop::Error(_) if is_interrupt => Outcome::Stopped("The search was stopped here."),
            Stop::Error(_) => Outcome::Stopped("The rules have raised an exception."),
        });
    }

    pub fn conclude(&self, outcome: Outcome) {
        if let Some(page @ Page::Unwritable(..)) = self.audience.conclude(outcome) {
            setup::complain(&format!("error: {}", page.describe()));
            self.exit_status.fetch_max(setup::ERROR, Ordering::Relaxed);
        }
        (self.is_dismissed).fetch_or(self.audience.take_quit(), Ordering::Relaxed);
    }

    /// Returns the least status for the command to exit with.
    pub fn finish(&self) -> u8 {
        if let Some(path) = self.media.lock().ok().and_then(|media| media.page.clone()) {
            let path = path.display();
            setup::complain(&format!("{path} was not written, as there was no search to show"));
        }
        self.exit_status.load(Ordering::Relaxed)
    }
}
