//! The REPL on a terminal: a prompt, answers one at a time, and a status line for long queries.

use std::io;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::style::Stylize;
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use gridlog::{Engine, Error, ErrorKind, Query};
use rustyline::error::ReadlineError;

use super::editor::Editor;
use super::{Flow, answers, is_blank, survive, take_query, without_prompt};
use crate::setup;
use crate::watch::Audience;

const GREETING: &str = concat!(
    "gridlog ",
    env!("CARGO_PKG_VERSION"),
    ". Try `sudoku(9, s1, S).` or `help.`, and leave with `halt.`"
);

const WHY_NOT_OFFER: &str = "% Type `why_not.` to see why.";

const STATUS_DELAY: Duration = Duration::from_secs(1);
const STATUS_PERIOD: Duration = Duration::from_millis(200);

pub fn run(engine: &mut Engine, audience: &Audience, is_quiet: bool) -> Flow {
    let mut editor = match Editor::new() {
        Ok(editor) => editor,
        Err(error) => return give_up(&error),
    };
    // A directive may have left its line unfinished. The query is only a way to the console.
    end_line(&mut engine.query("true"));
    if !is_quiet {
        setup::complain(GREETING);
    }
    loop {
        setup::print("\n");
        let prompt = if engine.is_debugging() { "[debug] ?- " } else { "?- " };
        let mut typed = match editor.read(prompt, engine.predicate_names()) {
            Ok(typed) => typed,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Flow::Continue(()),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => continue,
            Err(error) => return give_up(&error),
        };
        while let Some(query) = take_query(&mut typed) {
            ask(engine, audience, &query)?;
        }
        if !is_blank(&typed) {
            ask(engine, audience, without_prompt(&typed))?;
        }
    }
}

fn give_up(error: &ReadlineError) -> Flow {
    Flow::Break(setup::give_up(&format!("cannot read from the terminal: {error}")))
}

fn ask(engine: &mut Engine, audience: &Audience, text: &str) -> Flow {
    let outcome = converse(engine.query(text), audience, text);
    audience.wind_up(engine);
    end_line(&mut engine.query("true"));
    // The rest of a line that this query has read from is not meant for the next one.
    engine.take_unread_input();
    match (outcome, audience.take_quit()) {
        (Ok(()), _) => {}
        (Err(error), true) if *error.kind() == ErrorKind::Interrupted => note("% Stopped."),
        (Err(error), _) => {
            if *error.kind() == ErrorKind::Interrupted {
                // This wipes out the `^C` that the terminal has echoed.
                setup::print("\r\x1b[K");
            }
            return survive(&error);
        }
    }
    Flow::Continue(())
}

/// Shows answers for as long as the user asks for more.
fn converse(mut query: Query, audience: &Audience, asked: &str) -> Result<(), Error> {
    let (mut has_answered, mut needs_labelling) = (false, false);
    loop {
        search(&mut query, audience);
        let answer = query.next().transpose()?;
        end_line(&mut query);
        let Some(answer) = answer else {
            _ = query.print("false.\n");
            if !has_answered && is_worth_explaining(asked) {
                note(WHY_NOT_OFFER);
            }
            break;
        };
        let description = query.describe();
        let text = answers::with_boards(&answer, &description);
        has_answered = true;
        needs_labelling = description.needs_labelling;
        _ = query.print(&text);
        if !query.may_have_more() {
            _ = query.print(&format!("{}\n", answers::full_stop(&text)));
            break;
        }
        let wants_more = query.print(" ").and_then(|()| wants_more()).unwrap_or(false);
        _ = query.print(if wants_more { ";\n" } else { ".\n" });
        if !wants_more {
            break;
        }
    }
    if needs_labelling {
        note(answers::LABELLING_NOTE);
    }
    Ok(())
}

/// A query that ends in `fail` was meant to, and `why_not` has said all that it can.
fn is_worth_explaining(query: &str) -> bool {
    let mut words = query.split(|c: char| !c.is_alphanumeric() && c != '_');
    let last = words.clone().rfind(|word| !word.is_empty());
    !matches!(last, Some("fail" | "false")) && words.next() != Some("why_not")
}

fn end_line(query: &mut Query) {
    if query.is_mid_line() {
        _ = query.print("\n");
    }
}

/// A remark of the REPL's own, which is no part of the answer.
fn note(text: &str) {
    match setup::has_colour(&io::stderr()) {
        true => setup::complain(&text.dim().to_string()),
        false => setup::complain(text),
    }
}

/// Runs to the next answer, and after a second, says how it is going.
fn search(query: &mut Query, audience: &Audience) {
    let (mut started, before) = (Instant::now(), query.statistics().inferences);
    while !query.advance(STATUS_PERIOD) {
        if audience.is_on_screen() {
            started = Instant::now();
        } else if started.elapsed() >= STATUS_DELAY {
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
