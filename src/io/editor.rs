//! Running the user's text editor.

use std::io;
use std::path::Path;
use std::process::Command;

/// Runs `editor`, which is a command line as in `$EDITOR`, and waits for it.
pub fn run(editor: &str, path: &Path, line: usize) -> io::Result<()> {
    // No editor can take an absolute path for an option.
    let path = std::path::absolute(path)?;
    let status = command(editor).args(arguments(editor, &path.to_string_lossy(), line)).status()?;
    match status.success() {
        true => Ok(()),
        false => Err(io::Error::other(format!("`{editor}` ended with {status}"))),
    }
}

/// The shell reads the editor's own words, and never the file's name.
fn command(editor: &str) -> Command {
    let mut command = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
    match cfg!(windows) {
        true => command.arg("/C").args(editor.split_whitespace()),
        false => command.args(["-c", &format!("{editor} \"$@\""), editor]),
    };
    command
}

/// Most editors take `+LINE`, as vi does.
fn arguments(editor: &str, path: &str, line: usize) -> Vec<String> {
    let program = editor.split_whitespace().next().map(Path::new).and_then(Path::file_stem);
    match program.and_then(|name| name.to_str()) {
        Some("code" | "codium") => vec!["--wait".into(), "--goto".into(), format!("{path}:{line}")],
        Some("subl" | "zed") => vec!["--wait".into(), format!("{path}:{line}")],
        Some("notepad") => vec![path.into()],
        _ => vec![format!("+{line}"), path.into()],
    }
}
