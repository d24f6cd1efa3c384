//! The host's side of `watch/1` and `record/2`, and of `solve --watch` and `solve --html`.
//!
//! `library/board_tracker.pl` reports each change to a program's grid. A [`Search`] turns those
//! reports into guesses, deductions and backtracks, which go to the live board and to the page.

mod live;
mod messages;
mod search;
mod view;

use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gridlog::puzzle::{Grid, Puzzle};
use gridlog::{Engine, Term};

use crate::replay::{Ending, Recorder};
use crate::setup;
use live::Live;
use search::{Report, Search};
use view::Scene;

/// Who is to see a search.
#[derive(Clone, Default)]
pub struct Media {
    pub screen: bool,
    /// The file to write a page to.
    pub page: Option<PathBuf>,
}

/// How a goal has ended, for now.
#[derive(Clone, Copy)]
pub enum Outcome<'a> {
    Succeeded,
    Failed,
    /// It was cut short, for a reason that is given as a sentence.
    Stopped(&'a str),
}

/// What became of a page.
pub enum Page {
    Written(PathBuf),
    Unwritable(PathBuf, io::Error),
    /// The goal had no grid, so there was nothing to show.
    NoGrid,
}

/// One goal that is being watched or recorded.
struct Show {
    title: String,
    media: Media,
    /// Whether the command has named the puzzle, which then need not be worked out.
    knows_puzzle: bool,
    /// Whether it has run since it was last concluded.
    is_running: bool,
    search: Option<Search>,
    recorder: Option<Recorder>,
    /// The name and the text of each rule file that the search has been in.
    sources: Vec<(String, String)>,
}

struct Stage {
    /// The goals that may yet report, the oldest first.
    shows: Vec<Show>,
    live: Live,
    may_write_files: bool,
}

/// Looks on at one engine's searches.
#[derive(Clone)]
pub struct Audience(Arc<Mutex<Stage>>);

pub fn has_screen() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

impl Audience {
    pub fn of(engine: &mut Engine, may_write_files: bool) -> Audience {
        let audience = Audience(Arc::new(Mutex::new(Stage {
            shows: Vec::new(),
            live: Live::new(engine.interrupter()),
            may_write_files,
        })));
        let listener = audience.clone();
        // Only a built-in predicate of the same name could stand in the way.
        _ = engine.define("$Watch", 2, move |args| {
            let reply = messages::answer(&mut listener.stage(), &args[0]);
            // A new variable spares copying the message back.
            Ok(reply.map(|reply| vec![Term::Var(usize::MAX), reply]))
        });
        audience
    }

    fn stage(&self) -> MutexGuard<'_, Stage> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes the search for this puzzle the only show, which is numbered 0.
    pub fn begin(&self, title: &str, puzzle: &Puzzle, media: Media) {
        let mut stage = self.stage();
        stage.shows.clear();
        let number = stage.open(title, media);
        stage.shows[number].knows_puzzle = true;
        stage.start_search(number, puzzle.clone());
    }

    /// Ends on the outcome of the show that `begin` made.
    pub fn conclude(&self, outcome: Outcome) -> Option<Page> {
        self.stage().conclude(0, outcome)
    }

    /// Gives the terminal back for good.
    pub fn leave_screen(&self) {
        let mut stage = self.stage();
        stage.live.close();
        for show in &mut stage.shows {
            show.media.screen = false;
        }
    }

    pub fn is_on_screen(&self) -> bool {
        self.stage().live.is_open()
    }

    /// Whether the user has asked to quit since this was last called.
    pub fn take_quit(&self) -> bool {
        self.stage().live.take_quit()
    }

    /// Tidies up after a query that was cut short, and so could not do that itself.
    pub fn wind_up(&self, engine: &mut Engine) {
        self.leave_screen();
        let mut stage = self.stage();
        let was_showing = !stage.shows.is_empty();
        while let Some(number) = stage.shows.len().checked_sub(1) {
            let outcome = Outcome::Stopped("The search was stopped here.");
            if let Some(page) = stage.conclude(number, outcome) {
                setup::complain(&format!("% {}", page.describe()));
            }
            stage.shows.pop();
        }
        drop(stage);
        if was_showing {
            _ = engine.query("watch:release_output").succeeds();
        }
    }
}

impl Media {
    /// Tries the page's file, so that a wrong name does not waste a long search.
    pub fn check(&self) -> Result<(), Page> {
        let Some(path) = &self.page else {
            return Ok(());
        };
        let outcome = match path.symlink_metadata() {
            Ok(_) => File::options().append(true).open(path).map(drop),
            Err(_) => File::create_new(path).and_then(|_| fs::remove_file(path)),
        };
        outcome.map_err(|error| Page::Unwritable(path.clone(), error))
    }
}

impl Page {
    pub fn describe(&self) -> String {
        match self {
            Page::Written(path) => format!("Wrote {}.", path.display()),
            Page::Unwritable(path, error) => format!("cannot write {}: {error}", path.display()),
            Page::NoGrid => "The goal had no grid to show: no X/Y/Value list or rows that \
                             cover a whole board, and no call of show_grid/2."
                .to_owned(),
        }
    }
}

impl Stage {
    fn open(&mut self, title: &str, media: Media) -> usize {
        self.shows.push(Show {
            title: title.to_owned(),
            media,
            knows_puzzle: false,
            is_running: true,
            search: None,
            recorder: None,
            sources: Vec::new(),
        });
        self.shows.len() - 1
    }

    /// A goal that goes on to another puzzle starts its show afresh.
    fn meet_grid(&mut self, number: usize, givens: Grid) -> Option<()> {
        let show = self.shows.get(number)?;
        let is_known = (show.search.as_ref()).is_some_and(|it| it.puzzle().grid == givens);
        if !show.knows_puzzle && !is_known {
            self.start_search(number, Puzzle::new(givens));
        }
        Some(())
    }

    fn start_search(&mut self, number: usize, puzzle: Puzzle) {
        let show = &mut self.shows[number];
        show.recorder = show.media.page.is_some().then(|| {
            let mut recorder = Recorder::new(&show.title, &puzzle.grid, puzzle.alphabet);
            for (name, text) in &show.sources {
                recorder.add_source(name, text);
            }
            recorder
        });
        let search = show.search.insert(Search::new(puzzle));
        if show.media.screen {
            self.live.show(Scene::start(search, &show.title));
        }
    }

    fn add_source(&mut self, number: usize, name: &str, text: &str) -> Option<()> {
        let show = self.shows.get_mut(number)?;
        if let Some(recorder) = &mut show.recorder {
            recorder.add_source(name, text);
            show.sources.push((name.to_owned(), text.to_owned()));
        }
        Some(())
    }

    /// Passes on what a report amounts to, and returns the new height of the stack of boards.
    fn step(&mut self, number: usize, report: Report) -> Option<usize> {
        let show = self.shows.get_mut(number)?;
        let search = show.search.as_mut()?;
        show.is_running = true;
        search.take_in(report, &mut |search, moment| {
            if show.media.screen {
                self.live.show(Scene::of(search, &moment));
            }
            if let Some(recorder) = &mut show.recorder {
                recorder.record(moment);
            }
        });
        Some(search.height())
    }

    fn wants_goals(&self, number: usize) -> bool {
        self.shows.get(number).is_some_and(|show| {
            show.media.screen && !self.live.is_hurrying()
                || show.recorder.as_ref().is_some_and(|it| !it.is_full())
        })
    }

    /// Shows the last board until the user has seen enough, and writes the page if there is one.
    fn conclude(&mut self, number: usize, outcome: Outcome) -> Option<Page> {
        if let Outcome::Failed = outcome {
            self.step(number, Report::back_to_the_start());
        }
        let show = self.shows.get_mut(number)?;
        if !std::mem::take(&mut show.is_running) {
            return None;
        }
        let path = show.media.page.take();
        let Some(search) = &mut show.search else {
            let was_wanted = std::mem::take(&mut show.media.screen) || path.is_some();
            let has_run_out = !matches!(outcome, Outcome::Stopped(_));
            return (was_wanted && has_run_out).then_some(Page::NoGrid);
        };
        let reason = match outcome {
            Outcome::Succeeded if search.grid().is_full() => None,
            Outcome::Succeeded => Some("The goal has succeeded, with cells still open."),
            Outcome::Failed if search.has_answered => Some("There are no more solutions."),
            Outcome::Failed => Some("There is no solution."),
            Outcome::Stopped(reason) => Some(reason),
        };
        search.has_answered |= matches!(outcome, Outcome::Succeeded);
        if show.media.screen && (self.live.is_open() || !matches!(outcome, Outcome::Stopped(_))) {
            (self.live).end_on(Scene::end(search, reason.unwrap_or("Solved.")));
        }
        let ending = reason.map_or(Ending::Solved(search.grid()), Ending::Stopped);
        let (path, page) = (path?, show.recorder.take()?.finish(ending));
        Some(match fs::write(&path, page) {
            Ok(()) => Page::Written(path),
            Err(error) => Page::Unwritable(path, error),
        })
    }
}
