//! The whole terminal, taken over for a live board and always given back.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::style::Stylize;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::terminal::{DisableLineWrap, EnableLineWrap};
use crossterm::{execute, queue};
use gridlog::toplevel::Window;
use itertools::Itertools;
use signal_hook::consts::SIGTERM;
use signal_hook::flag;

use crate::setup;

/// How soon a wait for a key notices a signal.
const SIGNAL_DELAY: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Pressed(KeyCode),
    /// The window has changed its size.
    Resized,
    /// Ctrl-C or Ctrl-D.
    Interrupt,
}

/// A signal's handler cannot be taken away again, so one is set up for the life of the process.
static TERMINATION: LazyLock<Termination> = LazyLock::new(|| {
    let (is_immediate, is_requested) = (Arc::<AtomicBool>::default(), Arc::<AtomicBool>::default());
    // If the handlers are refused, the signal simply keeps its usual meaning.
    _ = flag::register_conditional_default(SIGTERM, is_immediate.clone());
    _ = flag::register(SIGTERM, is_requested.clone());
    Termination { is_immediate, is_requested }
});

struct Termination {
    /// Whether SIGTERM may end the process at once, as it may while no screen is open.
    is_immediate: Arc<AtomicBool>,
    is_requested: Arc<AtomicBool>,
}

/// Raw mode and the alternate screen, which last until it is dropped.
pub struct Screen(());

impl Screen {
    pub fn open() -> io::Result<Screen> {
        terminal::enable_raw_mode()?;
        TERMINATION.is_immediate.store(false, Ordering::SeqCst);
        let screen = Screen(());
        execute!(io::stdout(), EnterAlternateScreen, Hide, DisableLineWrap)?;
        Ok(screen)
    }

    /// Replaces what is shown, in one write so that nothing flickers. What does not fit is cut.
    pub fn draw(&mut self, frame: &str) -> io::Result<()> {
        let mut bytes = Vec::new();
        let lines = frame.lines().chain(std::iter::repeat("")).take(window().lines);
        for (row, line) in (0..).zip(lines) {
            queue!(bytes, MoveTo(0, row), Clear(ClearType::CurrentLine))?;
            bytes.extend(line.as_bytes());
        }
        let mut output = io::stdout().lock();
        output.write_all(&bytes)?;
        output.flush()
    }

    /// The next key, or nothing once `timeout` has run out. A signal to end is an error.
    pub fn key(&mut self, timeout: Option<Duration>) -> io::Result<Option<Key>> {
        let deadline = timeout.map(|timeout| Instant::now() + timeout);
        loop {
            if TERMINATION.is_requested.load(Ordering::SeqCst) {
                return Err(io::Error::new(io::ErrorKind::Interrupted, "ended by a signal"));
            }
            let left = deadline.map(|it| it.saturating_duration_since(Instant::now()));
            if event::poll(left.unwrap_or(SIGNAL_DELAY).min(SIGNAL_DELAY))? {
                match event::read()? {
                    Event::Key(key) if key.kind != KeyEventKind::Release => {
                        return Ok(Some(pressed(key)));
                    }
                    Event::Resize(..) => return Ok(Some(Key::Resized)),
                    _ => {}
                }
            } else if left.is_some_and(|left| left <= SIGNAL_DELAY) {
                return Ok(None);
            }
        }
    }
}

pub fn window() -> Window {
    let known = terminal::size().ok().filter(|&size| size != (0, 0));
    let (columns, lines) = known.unwrap_or((80, 24));
    Window {
        columns: columns.into(),
        lines: lines.into(),
        colour: setup::has_colour(&io::stdout()),
    }
}

/// As many keys as fit, each with what it does. The last are kept, which say how to get out.
pub fn key_line(keys: &[(&str, &str)], columns: usize) -> String {
    let width = |&(key, action): &(&str, &str)| key.chars().count() + action.len() + 3;
    let fits = |keys: &&[(&str, &str)]| keys.iter().map(width).sum::<usize>() <= columns + 2;
    let mut tails = (0..keys.len()).map(|skipped| &keys[skipped..]);
    let show = |&(key, action): &(&str, &str)| match setup::has_colour(&io::stdout()) {
        true => format!("{} {}", key.bold(), action.dim()),
        false => format!("{key} {action}"),
    };
    tails.find(fits).unwrap_or_default().iter().map(show).join("  ")
}

fn pressed(key: KeyEvent) -> Key {
    match key.code {
        KeyCode::Char('c' | 'd') if key.modifiers == KeyModifiers::CONTROL => Key::Interrupt,
        KeyCode::Char('j') if key.modifiers == KeyModifiers::CONTROL => {
            Key::Pressed(KeyCode::Enter)
        }
        code => Key::Pressed(code),
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // If the terminal has gone, there is nothing left to restore.
        _ = execute!(io::stdout(), Show, EnableLineWrap, LeaveAlternateScreen);
        _ = terminal::disable_raw_mode();
        TERMINATION.is_immediate.store(true, Ordering::SeqCst);
        if TERMINATION.is_requested.load(Ordering::SeqCst) {
            _ = signal_hook::low_level::raise(SIGTERM);
        }
    }
}
