//! Reading the tracer's commands: a key at a terminal, and else a line.

use crate::io::{Key, Standard};
use crate::machine::{Builtin, Machine};
use crate::term::Outcome;

pub const TABLE: &[Builtin] =
    &[Builtin::new("'$tracer_command'(-Command)", "Asks the user what to do.", tracer_command)];

/// A piped line that is longer than this is meant for the program or the REPL.
const LONGEST_COMMAND: usize = "ancestors".len();

/// Ends the line that the tracer has printed with a question, and reads the reply. Fails if there
/// is none.
fn tracer_command(m: &mut Machine) -> Outcome {
    let command = if m.streams.host().is_interactive() { typed(m)? } else { piped(m)? };
    let Some(command) = command else {
        m.streams.write_output("\n")?;
        return Ok(false);
    };
    let command = m.heap.atom(&command);
    Ok(m.unify(m.arg(0), command))
}

fn typed(m: &mut Machine) -> Outcome<Option<String>> {
    // The rest of a line that the program has read from is no reply to this question.
    m.streams.take_unread();
    // A line that has been given is the reply for which this paused, after it had asked.
    if m.streams.given_lines.is_empty() {
        m.streams.write_output(" ? ")?;
    }
    let key = m.streams.read_key();
    m.check_clocks()?;
    match key? {
        Key::Pressed(key) => {
            let command = String::from_iter(key.is_ascii_graphic().then_some(key));
            m.streams.write_output(&format!("{command}\n"))?;
            Ok(Some(if key.is_whitespace() { command } else { key.to_string() }))
        }
        Key::EndOfInput => Ok(None),
        Key::NeedsEnter => {
            let line = next_line(m)?;
            m.streams.input(Standard::Input.id())?.consume(line.len());
            Ok((!line.is_empty()).then(|| line.trim().to_owned()))
        }
    }
}

/// A line that is no command stays unread.
fn piped(m: &mut Machine) -> Outcome<Option<String>> {
    let line = next_line(m)?;
    let command = line.trim();
    if line.is_empty() || command.len() > LONGEST_COMMAND || command.contains(['.', '(', ',']) {
        return Ok(None);
    }
    m.streams.input(Standard::Input.id())?.consume(line.len());
    m.streams.write_output(&format!("{}\n", format!(" ? {command}").trim_end()))?;
    Ok(Some(command.to_owned()))
}

/// Looks at the next line of standard input, which is empty at the end.
fn next_line(m: &mut Machine) -> Outcome<String> {
    let input = Standard::Input.id();
    if m.streams.input(input)?.unread().is_empty() {
        let prompt = std::mem::take(&mut m.streams.prompt);
        let filled = m.streams.fill(input);
        m.streams.prompt = prompt;
        m.check_clocks()?;
        filled?;
    }
    let unread = m.streams.input(input)?.unread();
    Ok(unread.split_inclusive('\n').next().unwrap_or("").to_owned())
}
