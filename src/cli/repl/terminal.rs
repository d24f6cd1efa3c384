//! The REPL on a terminal: a prompt, answers one at a time, and a status line for long queries.

use std::io;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use gridlog::{Engine, Query};
use rustyline::error::ReadlineError;

use super::editor::Editor;
use super::{Flow, answers, is_blank, survive, take_query, without_prompt};
use crate::setup;

const GREETING: &str = concat!(
    "gridlog ",
    env!("CARGO_PKG_VERSION"),
    ". Try `sudoku(9, s1, S).` or `help.`, and leave with `halt.`"
);

const STATUS_DELAY: Duration = Duration::from_secs(1);
const STATUS_PERIOD: Duration = Duration::from_millis(200);

pub fn run(engine: &mut Engine, is_quiet: bool) -> Flow {
    let mut editor = match Editor::new() {
        Ok(editor) => editor,
        Err(error) => return give_up(&error),
    };
    if !is_quiet {
        setup::complain(GREETING);
    }
    loop {
        setup::print("\n");
        let mut typed = match editor.read(engine.predicate_names()) {
            Ok(typed) => typed,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Flow::Continue(()),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => continue,
            Err(error) => return give_up(&error),
        };
        while let Some(query) = take_query(&mut typed) {
            converse(engine.query(&query))?;
        }
        if !is_blank(&typed) {
            converse(engine.query(without_prompt(&typed)))?;
        }
    }
}

fn give_up(error: &ReadlineError) -> Flow {
    setup::complain(&format!("error: cannot read from the terminal: {error}"));
    Flow::Break(ExitCode::from(setup::ERROR))
}

/// Shows answers for as long as the user asks for more.
fn converse(mut query: Query) -> Flow {
    loop {
        search(&mut query);
        let answer = query.next();
        if query.is_mid_line() {
            _ = query.print("\n");
        }
        let text = match answer {
            None => "false".to_owned(),
            Some(Ok(_)) => answers::as_terms(&query.describe()),
            Some(Err(error)) => return survive(&error),
        };
        _ = query.print(&text);
        if !query.may_have_more() {
            _ = query.print(&format!("{}\n", answers::full_stop(&text)));
            return Flow::Continue(());
        }
        let wants_more = query
            .print(" ")
            .and_then(|()| wants_more())
            .unwrap_or(false);
        _ = query.print(if wants_more { ";\n" } else { ".\n" });
        if !wants_more {
            return Flow::Continue(());
        }
    }
}

/// Runs to the next answer, and after a second, says how it is going.
fn search(query: &mut Query) {
    let (started, before) = (Instant::now(), query.statistics().inferences);
    while !query.advance(STATUS_PERIOD) {
        if started.elapsed() >= STATUS_DELAY {
            let statistics = query.statistics();
            query.show_status(&format!(
                "working: {} s, {:.1} million inferences, {} MiB (Ctrl-C stops)",
                started.elapsed().as_secs(),
                (statistics.inferences - before) as f64 / 1e6,
                statistics.memory >> 20,
            ));
        }
    }
    query.show_status("");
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
