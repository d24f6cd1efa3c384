//! Shows the positions that the rules report while they work, at a pace that the eye can follow.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use gridlog::counted;
use gridlog::puzzle::Puzzle;
use gridlog::toplevel::game::{Guesses, Report, Scene, State};

use crate::screen::{Key, Screen};

/// Each frame is shown for a little less time than the last, so that no search drags.
const SPEED_UP: f32 = 0.985;
/// Frames that come faster than this are not all drawn.
const SHORTEST_FRAME: Duration = Duration::from_millis(16);

pub struct Animation<'a> {
    screen: &'a mut Screen,
    puzzle: Puzzle,
    state: State,
    pause: Duration,
    last_drawn: Option<Instant>,
    pub guesses: Guesses,
    /// A key that cut the animation short, and is still to be acted on.
    pub unused_key: Option<Key>,
    /// Whether keys can cancel the work, rather than just hurry it.
    may_stop: bool,
}

impl<'a> Animation<'a> {
    /// For a cascade, which is over in a moment.
    pub fn brief(screen: &'a mut Screen, puzzle: &Puzzle, state: &State) -> Animation<'a> {
        Animation {
            screen,
            puzzle: puzzle.clone(),
            state: state.clone(),
            pause: Duration::from_millis(35),
            last_drawn: None,
            guesses: Guesses::default(),
            unused_key: None,
            may_stop: false,
        }
    }

    /// For a search, which may take long.
    pub fn lengthy(screen: &'a mut Screen, puzzle: &Puzzle, state: &State) -> Animation<'a> {
        Animation {
            pause: Duration::from_millis(90),
            may_stop: true,
            ..Animation::brief(screen, puzzle, state)
        }
    }

    pub fn show(&mut self, report: Option<Report>) -> ControlFlow<()> {
        let mut pause = Duration::ZERO;
        if let Some(report) = report {
            self.guesses.follow(&report);
            self.state.grid = report.grid;
            self.pause = self.pause.mul_f32(SPEED_UP);
            pause = self.pause;
            if self.last_drawn.is_none_or(|time| time.elapsed() >= SHORTEST_FRAME) {
                self.draw();
            }
        }
        if self.unused_key.is_some() {
            return ControlFlow::Continue(());
        }
        match self.screen.key(Some(pause)) {
            Ok(None | Some(Key::Resized)) => return ControlFlow::Continue(()),
            Ok(key) if !self.may_stop => self.unused_key = key,
            Ok(Some(Key::Pressed(KeyCode::Esc | KeyCode::Char('q')) | Key::Interrupt)) | Err(_) => {
                return ControlFlow::Break(());
            }
            Ok(Some(Key::Pressed(_))) => {}
        }
        self.pause = Duration::ZERO;
        ControlFlow::Continue(())
    }

    fn draw(&mut self) {
        let (made, depth) = (counted(self.guesses.count, "guess"), self.guesses.depth());
        let (message, keys): (_, &[_]) = match self.may_stop {
            true => (
                format!("Searching: {made} so far, depth {depth}."),
                &[("Enter", "skip to the end"), ("Esc", "stop")],
            ),
            false => (String::new(), &[]),
        };
        let scene = Scene {
            puzzle: &self.puzzle,
            state: &self.state,
            cursor: None,
            styles: &self.guesses.styles(),
            hint: None,
            message: &message,
        };
        // A terminal that has gone is noticed at the next wait for a key.
        _ = super::draw(self.screen, &scene, keys);
        self.last_drawn = Some(Instant::now());
    }
}
