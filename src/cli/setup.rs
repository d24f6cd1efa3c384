//! What the commands share: making an engine, colour, and printing that notices lost output.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use gridlog::{Access, Diagnostic, Engine, Error, ErrorKind, Limits, Severity};

/// The exit status for a goal that failed, or for a fault that a command has found.
pub const FAILURE: u8 = 1;

/// The exit status for an error.
pub const ERROR: u8 = 2;

/// The exit status by which shells know that Ctrl-C ended a program.
pub const INTERRUPTED: u8 = 130;

/// Whether standard error could not be written to, which only the exit status can tell.
static HAS_LOST_MESSAGES: AtomicBool = AtomicBool::new(false);

/// The options of every command that runs a user's program.
#[derive(Clone, clap::Args)]
pub struct EngineOptions {
    /// The most memory that a program may use, such as 200M or 4G
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = parse_size)]
    pub memory_limit: usize,

    /// Keep programs away from files and the environment
    #[arg(long)]
    pub sandbox: bool,

    /// Leave the bundled sudoku rules and puzzles out, unless a file imports them
    #[arg(long)]
    pub bare: bool,
}

impl EngineOptions {
    pub fn limits(&self) -> Limits {
        Limits { memory: self.memory_limit, ..Limits::default() }
    }

    /// Without `console`, programs read no input, and their output is kept in the engine.
    pub fn engine(&self, console: bool) -> Engine {
        let (files, environment) = (!self.sandbox, !self.sandbox);
        let mut engine = Engine::with_access(Access { console, files, environment });
        if self.bare {
            engine = engine.bare();
        }
        engine.set_limits(self.limits());
        if console {
            engine.print_diagnostics(has_colour(&io::stderr()));
        }
        engine
    }
}

/// Loads a rule file and shows its diagnostics. Rules with an error in them are not run.
pub fn load_rules(engine: &mut Engine, path: &Path) -> Result<(), ExitCode> {
    let diagnostics = engine.load_file(path).map_err(|error| match error.kind() {
        // Its own status would say that all the puzzles were solved.
        ErrorKind::Halted(_) => give_up(&format!("{} calls halt as it loads", path.display())),
        _ => exit_for(&error),
    })?;
    forward_output(&engine.take_all_output());
    diagnostics.iter().for_each(show);
    match diagnostics.iter().any(|it| it.severity() == Severity::Error) {
        true => Err(ExitCode::from(ERROR)),
        false => Ok(()),
    }
}

/// A wrong name should not waste a long search.
pub fn try_file(path: &Path) -> Result<(), ExitCode> {
    let tried = match path.symlink_metadata() {
        Ok(_) => File::options().append(true).open(path).map(drop),
        Err(_) => File::create_new(path).and_then(|_| fs::remove_file(path)),
    };
    tried.map_err(|error| give_up(&unwritable(path, &error)))
}

fn unwritable(path: &Path, error: &io::Error) -> String {
    format!("cannot write {}: {error}", path.display())
}

pub fn write_file(path: &Path, text: &str) -> Result<(), String> {
    fs::write(path, text).map_err(|error| unwritable(path, &error))
}

/// Bytes, or with a letter, so many KiB, MiB or GiB.
pub fn parse_bytes(text: &str) -> Result<f64, &'static str> {
    let unit = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let number: Option<f64> = text[..text.len() - unit.len()].parse().ok();
    let shift = match unit.trim().to_lowercase().trim_end_matches(['i', 'b']) {
        "" => Some(0),
        "k" => Some(10),
        "m" => Some(20),
        "g" => Some(30),
        _ => None,
    };
    let (number, shift) = number.zip(shift).ok_or("write a size such as 200M or 4G")?;
    Ok(number * f64::from(1 << shift))
}

/// The size of a limit on memory.
pub fn parse_size(text: &str) -> Result<usize, String> {
    match parse_bytes(text)? {
        bytes if bytes < f64::from(4 << 20) => Err("the least is 4M".to_owned()),
        bytes if bytes > 8.0 * f64::from(1 << 30) => Err("the most is 8G".to_owned()),
        bytes => Ok(bytes as usize),
    }
}

pub fn has_colour(stream: &impl IsTerminal) -> bool {
    let is_declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    stream.is_terminal() && !is_declined && !is_dumb && has_escape_sequences()
}

/// The console of Windows has to be asked to take them, which this does the first time.
pub fn has_escape_sequences() -> bool {
    #[cfg(windows)]
    return crossterm::ansi_support::supports_ansi();
    #[cfg(not(windows))]
    true
}

/// Prints to standard output. False if nobody is reading it any more. Any other fault, such as a
/// full disk, ends the process, so that lost output never passes for success.
pub fn print(text: &str) -> bool {
    let mut output = io::stdout().lock();
    match output.write_all(text.as_bytes()).and_then(|()| output.flush()) {
        Ok(()) => true,
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => false,
        Err(error) => {
            complain(&format!("error: cannot write the output: {error}"));
            std::process::exit(ERROR.into());
        }
    }
}

/// Prints a line to standard error.
pub fn complain(message: &str) {
    print_messages(&format!("{message}\n"));
}

/// Prints to standard error. That nobody reads it any more is no reason to hold back the answers.
pub fn print_messages(text: &str) {
    if let Err(error) = io::stderr().write_all(text.as_bytes())
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        HAS_LOST_MESSAGES.store(true, Ordering::Relaxed);
    }
}

/// Keeps a command that has lost messages from ending in success.
pub fn final_status(status: ExitCode) -> ExitCode {
    match status == ExitCode::SUCCESS && HAS_LOST_MESSAGES.load(Ordering::Relaxed) {
        true => ExitCode::from(ERROR),
        false => status,
    }
}

/// Passes on what the rules have printed, which must not get among the results.
pub fn forward_output(printed: &str) {
    if !printed.is_empty() {
        complain(printed.trim_end());
    }
}

/// Shows why a command cannot go on, and returns the status to exit with.
pub fn give_up(cause: &str) -> ExitCode {
    complain(&format!("error: {cause}"));
    ExitCode::from(ERROR)
}

pub fn show(diagnostic: &Diagnostic) {
    complain(&diagnostic.render(has_colour(&io::stderr())));
}

/// Shows an error that ends a command, and returns the status to exit with.
pub fn exit_for(error: &Error) -> ExitCode {
    let status = match *error.kind() {
        ErrorKind::Halted(status) => return ExitCode::from(status as u8),
        ErrorKind::Output(io::ErrorKind::BrokenPipe) => return ExitCode::SUCCESS,
        ErrorKind::Interrupted => INTERRUPTED,
        _ => ERROR,
    };
    show(error.diagnostic());
    ExitCode::from(status)
}

/// Makes Ctrl-C interrupt the engine's query in place of ending the process.
pub fn catch_interrupts(engine: &Engine) {
    // If the handler is refused, Ctrl-C simply keeps its usual meaning.
    _ = signal_hook::flag::register(signal_hook::consts::SIGINT, engine.interrupter().flag());
}
