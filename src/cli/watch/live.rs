//! The live view. It has a thread of its own, so keys work whatever the program is doing, and it
//! sets the program's pace by making it wait to hand over each scene.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use gridlog::Interrupter;
use gridlog::toplevel::replay::{LiveView, Pace, Scene};

use super::view;
use crate::screen::{self, Key, Screen};
use crate::setup;

/// Steps a second.
const SPEEDS: [u32; 8] = [1, 2, 5, 10, 25, 60, 200, 1000];
const USUAL_SPEED: usize = 2;

/// Scenes that come faster than this are not all drawn.
const SHORTEST_FRAME: Duration = Duration::from_millis(16);

/// What the program's thread and the board's thread tell each other.
#[derive(Default)]
struct Signals {
    is_hurrying: AtomicBool,
    is_closing: AtomicBool,
    has_quit: AtomicBool,
    /// On the run to the end the program does not wait, but leaves its latest scene here.
    latest: Mutex<Option<Scene>>,
}

impl Signals {
    fn swap_latest(&self, scene: Option<Scene>) -> Option<Scene> {
        std::mem::replace(&mut *self.latest.lock().ok()?, scene)
    }
}

/// Tells whether the user has asked to quit.
pub struct Quit(Arc<Signals>);

impl Quit {
    /// Whether that has happened since this was last called.
    pub fn take(&self) -> bool {
        self.0.has_quit.swap(false, Ordering::Relaxed)
    }
}

pub struct Live {
    /// The way to the board's thread while the screen is open. It returns the speed.
    link: Option<(SyncSender<Scene>, JoinHandle<usize>)>,
    signals: Arc<Signals>,
    interrupter: Interrupter,
    /// An index into `SPEEDS`, which carries over from one answer or goal to the next.
    speed: usize,
    /// Whether the terminal has refused to be taken over.
    is_broken: bool,
}

impl Live {
    pub fn new(interrupter: Interrupter) -> Live {
        Live {
            link: None,
            signals: Arc::default(),
            interrupter,
            speed: USUAL_SPEED,
            is_broken: false,
        }
    }

    pub fn quit(&self) -> Quit {
        Quit(self.signals.clone())
    }

    fn is_hurrying(&self) -> bool {
        self.is_broken || self.signals.is_hurrying.load(Ordering::Relaxed)
    }

    fn send(&mut self, scene: Scene) {
        self.signals.swap_latest(None);
        match &self.link {
            // The thread has gone if the user has quit, and then the program is about to stop.
            Some((scenes, _)) => _ = scenes.send(scene),
            None if self.is_broken => {}
            None => {
                if let Err(error) = self.open(scene) {
                    self.is_broken = true;
                    setup::complain(&format!("warning: cannot show the board: {error}"));
                }
            }
        }
    }

    fn open(&mut self, scene: Scene) -> io::Result<()> {
        let (sender, scenes) = mpsc::sync_channel(0);
        let display = Display {
            screen: Screen::open()?,
            scenes,
            signals: self.signals.clone(),
            interrupter: self.interrupter.clone(),
            speed: self.speed,
            is_paused: false,
            scene,
            arrived: Instant::now(),
            is_step_wanted: false,
        };
        self.signals.has_quit.store(false, Ordering::Relaxed);
        self.link = Some((sender, thread::Builder::new().spawn(|| display.run())?));
        Ok(())
    }

    fn join(&mut self) {
        if let Some((_sender, thread)) = self.link.take()
            && let Ok(speed) = thread.join()
        {
            self.speed = speed;
        }
        self.signals.is_closing.store(false, Ordering::Relaxed);
        self.signals.is_hurrying.store(false, Ordering::Relaxed);
    }
}

impl LiveView for Live {
    /// Waits until it is time for the next scene, and at the last, until the user leaves it.
    fn show(&mut self, scene: Scene) -> Pace {
        let is_last = scene.is_last;
        match self.is_hurrying() && !is_last {
            true => _ = self.signals.swap_latest(Some(scene)),
            false => self.send(scene),
        }
        if is_last {
            self.join();
        }
        match self.signals.has_quit.load(Ordering::Relaxed) {
            true if self.link.is_some() => Pace::Quit,
            _ if self.is_hurrying() => Pace::Hurry,
            _ => Pace::EveryStep,
        }
    }

    fn close(&mut self) {
        self.signals.is_closing.store(true, Ordering::Relaxed);
        self.join();
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        self.close();
    }
}

/// The board's thread.
struct Display {
    screen: Screen,
    scenes: Receiver<Scene>,
    signals: Arc<Signals>,
    interrupter: Interrupter,
    speed: usize,
    is_paused: bool,
    scene: Scene,
    arrived: Instant,
    is_step_wanted: bool,
}

impl Display {
    fn run(mut self) -> usize {
        // A terminal that has gone can never let the program go on.
        if self.animate().unwrap_or(true) {
            self.signals.has_quit.store(true, Ordering::Relaxed);
            if !self.scene.is_last {
                self.interrupter.interrupt();
            }
        }
        self.speed
    }

    /// Returns whether the user has quit.
    fn animate(&mut self) -> io::Result<bool> {
        let (mut is_stale, mut next_frame) = (true, Instant::now());
        let interrupt = self.interrupter.flag();
        while !self.signals.is_closing.load(Ordering::Relaxed) {
            if interrupt.load(Ordering::Relaxed) {
                return Ok(false);
            }
            if let Some(scene) = self.signals.swap_latest(None) {
                (self.scene, is_stale) = (scene, true);
            }
            if is_stale && Instant::now() >= next_frame {
                self.draw()?;
                (is_stale, next_frame) = (false, Instant::now() + SHORTEST_FRAME);
            }
            let wait = self.time_to_next_scene();
            if wait.is_zero() {
                match self.scenes.recv_timeout(SHORTEST_FRAME) {
                    Ok(scene) => {
                        (self.scene, self.arrived) = (scene, Instant::now());
                        (self.is_step_wanted, is_stale) = (false, true);
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
            let Some(key) = self.screen.key(Some(wait.min(SHORTEST_FRAME)))? else {
                continue;
            };
            is_stale = true;
            match key {
                Key::Interrupt | Key::Pressed(KeyCode::Char('q') | KeyCode::Esc) => {
                    return Ok(true);
                }
                Key::Pressed(KeyCode::Enter) if self.scene.is_last => break,
                Key::Pressed(code) => self.press(code),
                Key::Resized => {}
            }
        }
        Ok(false)
    }

    fn is_hurrying(&self) -> bool {
        self.signals.is_hurrying.load(Ordering::Relaxed)
    }

    fn time_to_next_scene(&self) -> Duration {
        let period = Duration::from_secs(1) / SPEEDS[self.speed];
        match () {
            () if self.scene.is_last => Duration::MAX,
            () if self.is_step_wanted || self.is_hurrying() => Duration::ZERO,
            () if self.is_paused => Duration::MAX,
            () => period.saturating_sub(self.arrived.elapsed()),
        }
    }

    fn press(&mut self, code: KeyCode) {
        match code {
            KeyCode::Char(' ') => self.is_paused = !self.is_paused,
            KeyCode::Right => (self.is_paused, self.is_step_wanted) = (true, true),
            KeyCode::Char('+' | '=') | KeyCode::Up => {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1);
            }
            KeyCode::Char('-') | KeyCode::Down => self.speed = self.speed.saturating_sub(1),
            KeyCode::Enter | KeyCode::End => self.is_paused = false,
            _ => return,
        }
        let is_hurrying = matches!(code, KeyCode::Enter | KeyCode::End);
        (self.signals.is_hurrying).store(is_hurrying, Ordering::Relaxed);
    }

    fn draw(&mut self) -> io::Result<()> {
        let space = if self.is_paused { "play" } else { "pause" };
        let searching = [
            ("+ -", "speed"),
            ("→", "step"),
            ("Space", space),
            ("Enter", "to the end"),
            ("q", "quit"),
        ];
        let (pace, keys): (_, &[_]) = if self.scene.is_last {
            (String::new(), &[("Enter", "go on"), ("q", "quit")])
        } else if self.is_paused {
            ("(paused)".to_owned(), &searching)
        } else if self.is_hurrying() {
            ("(full speed)".to_owned(), &searching)
        } else {
            (format!("({}/s)", SPEEDS[self.speed]), &searching)
        };
        let frame = view::render(&self.scene, screen::window(), &pace, keys);
        self.screen.draw(&frame)
    }
}
