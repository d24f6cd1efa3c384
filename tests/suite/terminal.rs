//! Runs a command on a pseudo-terminal, and reads the screen as a person would see it.

use std::io::{Read, Write};
use std::path::Path;
use std::process::Child;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, thread};

use pty_process::blocking::{Command, Pty};
use rustix::process::{Pid, Signal};
use rustix::termios::{self, LocalModes};

/// Only a test that is going to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(120);
const GLANCE: Duration = Duration::from_millis(10);

pub struct Terminal {
    pty: Arc<Pty>,
    shell: Child,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    has_ended: bool,
}

impl Terminal {
    /// Gives `command` to `sh` in the project's folder, with gridlog on the path and `NO_COLOR`.
    pub fn run(command: &str, columns: u16, lines: u16) -> Terminal {
        let project = Path::new(env!("CARGO_MANIFEST_DIR"));
        Terminal::run_in(project, command, columns, lines)
    }

    pub fn run_in(folder: &Path, command: &str, columns: u16, lines: u16) -> Terminal {
        let binaries = Path::new(env!("CARGO_BIN_EXE_gridlog")).parent().unwrap();
        let path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());
        let (pty, device) = pty_process::blocking::open().unwrap();
        pty.resize(pty_process::Size::new(lines, columns)).unwrap();
        let shell = Command::new("sh")
            .args(["-c", command])
            .current_dir(folder)
            .env("PATH", path)
            .env("TERM", "xterm-256color")
            .env("NO_COLOR", "1")
            .env("GRIDLOG_HISTORY", "")
            .spawn(device)
            .unwrap();

        let [lines, columns] = [lines, columns].map(|count| count.try_into().unwrap());
        let pty = Arc::new(pty);
        let (reader, (sender, output)) = (pty.clone(), mpsc::channel());
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = (&*reader).read(&mut bytes) {
                _ = sender.send(bytes[..length].to_vec());
            }
        });
        Terminal {
            pty,
            shell,
            output,
            emulator: vt100::Parser::new(lines, columns, 0),
            has_ended: false,
        }
    }

    /// Enter is `\r`, Ctrl-C is `\x03`, and the right arrow is `\x1b[C`.
    pub fn press(&mut self, keys: &str) {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
    }

    /// Waits until `text` is on the screen, and returns the screen.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        self.wait_until(text, |terminal| terminal.screen().contains(text));
        self.screen()
    }

    /// Waits until the REPL wants a query.
    #[track_caller]
    pub fn wait_for_prompt(&mut self) {
        self.wait_for_prompt_after("");
    }

    /// Waits until `text` is on the screen and the REPL wants a query, and returns the screen.
    #[track_caller]
    pub fn wait_for_prompt_after(&mut self, text: &str) -> String {
        self.wait_until(&format!("a prompt after {text:?}"), |terminal| {
            let screen = terminal.screen();
            terminal.is_raw() && screen.contains(text) && screen.trim_end().ends_with("?-")
        });
        self.screen()
    }

    /// Types a query that leaves no choice, and returns the screen once it has been answered.
    #[track_caller]
    pub fn ask(&mut self, query: &str) -> String {
        self.press(&format!("{query}\r"));
        self.wait_for_prompt_after(query)
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&Terminal) -> bool) {
        let started = Instant::now();
        while !holds(self) {
            let may_yet = !self.has_ended && started.elapsed() < PATIENCE;
            assert!(may_yet, "expected {what}, but saw:\n{}", self.screen());
            // A pause in the output makes it likely that a whole picture has arrived.
            let busy_since = Instant::now();
            while self.take_output() && busy_since.elapsed() < GLANCE * 10 {}
        }
    }

    fn take_output(&mut self) -> bool {
        let received = self.output.recv_timeout(GLANCE);
        self.has_ended = received == Err(RecvTimeoutError::Disconnected);
        received.map(|bytes| self.emulator.process(&bytes)).is_ok()
    }

    /// Waits for the command to end, checks that it left the terminal in order, and returns its
    /// exit status.
    #[track_caller]
    pub fn finish(&mut self) -> i32 {
        self.wait_until("the command to end", Terminal::has_ended);
        let display = self.display();
        assert!(!display.alternate_screen(), "left on the alternate screen");
        assert!(!display.hide_cursor(), "left with no cursor");
        assert!(!self.is_raw(), "left in raw mode");
        self.shell.wait().unwrap().code().expect("an exit status")
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Whether the program takes each key as it is pressed.
    pub fn is_raw(&self) -> bool {
        let modes = termios::tcgetattr(&*self.pty).unwrap().local_modes;
        !modes.contains(LocalModes::ICANON)
    }

    /// The text on the screen.
    pub fn screen(&self) -> String {
        self.display().contents()
    }

    /// The screen in full, with its cursor and colours.
    pub fn display(&self) -> &vt100::Screen {
        self.emulator.screen()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.shell.try_wait() {
            _ = rustix::process::kill_process_group(Pid::from_child(&self.shell), Signal::KILL);
            _ = self.shell.wait();
        }
    }
}
