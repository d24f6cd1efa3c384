//! Shows the positions that the rules report while they work, at a pace that the eye can follow.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use gridlog::puzzle::{Cell, Position, Puzzle, Style};
use gridlog::toplevel::game::{Report, State};

use super::view::Scene;
use crate::output::counted;
use crate::screen::{self, Key, Screen};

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
    /// The guesses that stand, and the last one that was taken back.
    guesses: Vec<(Position, u8)>,
    undone: Option<Position>,
    guess_count: u64,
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
            guesses: Vec::new(),
            undone: None,
            guess_count: 0,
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

    pub fn guess_count(&self) -> u64 {
        self.guess_count
    }

    pub fn show(&mut self, report: Option<Report>) -> ControlFlow<()> {
        let mut pause = Duration::ZERO;
        if let Some(report) = report {
            self.take_in(report);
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

    fn take_in(&mut self, Report { grid, guess }: Report) {
        let stands = |&(position, value): &(Position, u8)| grid[position] == Cell::Value(value);
        let standing = self.guesses.iter().take_while(|it| stands(it)).count();
        if standing < self.guesses.len() {
            self.undone = self.guesses.last().map(|&(position, _)| position);
        }
        self.guesses.truncate(standing);
        self.guesses.extend(guess.filter(|&(position, _)| grid.size().contains(position)));
        self.guess_count += u64::from(guess.is_some());
        self.undone.take_if(|position| grid[*position].value().is_some());
        self.state.grid = grid;
    }

    fn draw(&mut self) {
        let guesses = self.guesses.iter().map(|&(position, _)| (position, Style::Guess));
        let undone = self.undone.map(|position| (position, Style::Undone));
        let (made, depth) = (counted(self.guess_count, "guess", "guesses"), self.guesses.len());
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
            styles: &guesses.chain(undone).collect::<Vec<_>>(),
            hint: None,
            message: &message,
            keys,
        };
        // A terminal that has gone is noticed at the next wait for a key.
        _ = self.screen.draw(&scene.render(screen::size()));
        self.last_drawn = Some(Instant::now());
    }
}
