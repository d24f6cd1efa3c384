//! Runs the `gridlog` command with its standard streams piped.

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// The exit status, the standard output and the standard error.
pub type Ending = (i32, String, String);

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridlog"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn start(folder: &Path, arguments: &[&str]) -> Child {
    command(arguments).current_dir(folder).spawn().unwrap()
}

pub fn run_in(folder: &Path, arguments: &[&str], input: &str) -> Ending {
    let mut child = start(folder, arguments);
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let ended = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (ended.status.code().unwrap(), text(ended.stdout), text(ended.stderr))
}

/// Runs in the project's own folder.
pub fn run(arguments: &[&str], input: &str) -> Ending {
    run_in(Path::new(env!("CARGO_MANIFEST_DIR")), arguments, input)
}
