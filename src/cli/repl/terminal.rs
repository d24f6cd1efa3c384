//! The REPL on a terminal: a prompt, answers one at a time, and a status line for long queries.

use std::io;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::style::Stylize;
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use gridlog::toplevel::{Note, Reply, Toplevel, Typed, full_stop};
use gridlog::{Error, ErrorKind};
use rustyline::error::ReadlineError;

use super::editor::Editor;
use super::{Flow, report_error};
use crate::watch::Quit;
use crate::{screen, setup};

const GREETING: &str = concat!(
    "gridlog ",
    env!("CARGO_PKG_VERSION"),
    ". Try `sudoku(9, s1, S).` or `help.`, and leave with `halt.`"
);

const STATUS_DELAY: Duration = Duration::from_secs(1);
const STATUS_PERIOD: Duration = Duration::from_millis(200);

pub fn run(toplevel: &mut Toplevel, quit: &Quit, is_quiet: bool) -> Flow {
    let mut editor = match Editor::new() {
        Ok(editor) => editor,
        Err(error) => return give_up(&error),
    };
    // A directive may have left its line unfinished.
    toplevel.end_line().map_or_else(|error| report_error(&error), Flow::Continue)?;
    if !is_quiet {
        setup::complain(GREETING);
    }
    loop {
        setup::print("\n");
        let mut typed = Typed::default();
        match editor.read(toplevel.prompt(), toplevel.engine().predicate_names()) {
            Ok(text) => typed.push(&text),
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Flow::Continue(()),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => continue,
            Err(error) => return give_up(&error),
        }
        while let Some(query) = typed.take_query().or_else(|| typed.take_rest()) {
            ask(toplevel, quit, &query)?;
        }
    }
}

fn give_up(error: &ReadlineError) -> Flow {
    Flow::Break(setup::give_up(&format!("cannot read from the terminal: {error}")))
}

fn ask(toplevel: &mut Toplevel, quit: &Quit, query: &str) -> Flow {
    toplevel.ask(query);
    let outcome = show_answers(toplevel).and(toplevel.stop());
    let outcome = outcome.and(toplevel.end_line());
    // The rest of a line that this query has read from is not meant for the next one.
    toplevel.discard_input();
    match (outcome, quit.take()) {
        (Ok(()), _) => {}
        (Err(error), true) if *error.kind() == ErrorKind::Interrupted => note("% Stopped."),
        // With a terminal for a console, this was a file, which is no reason to leave.
        (Err(error), _) if matches!(error.kind(), ErrorKind::Output(_)) => {
            setup::show(error.diagnostic());
        }
        (Err(error), _) => {
            if *error.kind() == ErrorKind::Interrupted {
                // This wipes out the `^C` that the terminal has echoed.
                setup::print("\r\x1b[K");
            }
            return report_error(&error);
        }
    }
    Flow::Continue(())
}

/// Shows answers for as long as the user asks for more.
fn show_answers(toplevel: &mut Toplevel) -> Result<(), Error> {
    let mut notes: Vec<Note> = Vec::new();
    loop {
        let reply = search(toplevel)?;
        toplevel.end_line()?;
        let Reply::Answer(solution) = reply else {
            toplevel.print("false.\n")?;
            if let Reply::False(offer) = reply {
                notes.extend(offer);
            }
            break;
        };
        let text = solution.with_boards(screen::window());
        notes = solution.notes();
        toplevel.print(&text)?;
        if !solution.may_have_more() {
            toplevel.print(&format!("{}\n", full_stop(&text)))?;
            break;
        }
        toplevel.print(" ")?;
        let wants_more = wants_more().unwrap_or(false);
        toplevel.print(if wants_more { ";\n" } else { ".\n" })?;
        if !wants_more {
            break;
        }
    }
    notes.iter().for_each(|each| note(&each.to_string()));
    Ok(())
}

/// A remark of the REPL's own, which is no part of the answer.
fn note(text: &str) {
    match setup::has_colour(&io::stderr()) {
        true => setup::complain(&text.dim().to_string()),
        false => setup::complain(text),
    }
}

/// Runs to the next answer, and after a second, says how it is going.
fn search(toplevel: &mut Toplevel) -> Result<Reply, Error> {
    let (started, before) = (Instant::now(), toplevel.statistics().inferences);
    loop {
        let reply = toplevel.next_reply(Some(STATUS_PERIOD));
        if !matches!(reply, Ok(Reply::Working | Reply::NeedsInput)) {
            toplevel.show_status("");
            return reply;
        }
        if started.elapsed() >= STATUS_DELAY {
            let statistics = toplevel.statistics();
            toplevel.show_status(&format!(
                "working: {} s, {:.1} million inferences, {} MiB (Ctrl-C stops)",
                started.elapsed().as_secs(),
                (statistics.inferences - before) as f64 / 1e6,
                statistics.memory >> 20,
            ));
        }
    }
}

/// Waits for one key: `;`, space or Tab for another answer, and Enter or `.` for none.
fn wants_more() -> io::Result<bool> {
    enable_raw_mode()?;
    let choice = std::iter::repeat_with(event::read).find_map(|event| match event {
        Ok(Event::Key(key)) if key.kind == KeyEventKind::Press => match key.code {
            _ if key.modifiers.contains(KeyModifiers::CONTROL) => Some(false),
            KeyCode::Char(';' | ' ' | 'n' | 'r') | KeyCode::Tab => Some(true),
            KeyCode::Char('.' | 'a' | 'c' | 'q') | KeyCode::Enter | KeyCode::Esc => Some(false),
            _ => None,
        },
        Ok(_) => None,
        Err(_) => Some(false),
    });
    disable_raw_mode()?;
    Ok(choice == Some(true))
}
