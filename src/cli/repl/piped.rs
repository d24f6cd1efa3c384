//! Answers queries that are piped in, as plain terms and with no prompts.

use std::io::{self, BufRead};
use std::process::ExitCode;

use gridlog::{Engine, ErrorKind, Query};

use super::{Flow, answers, is_blank, survive, take_query, without_prompt};
use crate::setup;

pub fn run(engine: &mut Engine, max_answers: u64) -> Flow {
    let mut typed = String::new();
    while let Some(line) = read_line() {
        // A transcript may ask for more answers, which come anyway.
        if line.trim() == ";" && is_blank(&typed) {
            continue;
        }
        typed.push_str(&line);
        while line.contains('.')
            && let Some(query) = take_query(&mut typed)
        {
            answer(engine.query(&query), max_answers)?;
        }
    }
    if is_blank(&typed) {
        return Flow::Continue(());
    }
    answer(engine.query(without_prompt(&typed)), max_answers)
}

/// Takes no more than a line, since the program may read the next ones itself.
fn read_line() -> Option<String> {
    let mut line = Vec::new();
    let length = io::stdin().lock().read_until(b'\n', &mut line).ok()?;
    (length > 0).then(|| {
        String::from_utf8_lossy(&line)
            .trim_start_matches('\u{feff}')
            .to_owned()
    })
}

fn answer(mut query: Query, max_answers: u64) -> Flow {
    for count in 1..=max_answers {
        let text = match query.next() {
            None => "false".to_owned(),
            Some(Ok(_)) => answers::as_terms(&query.describe()),
            Some(Err(error)) if *error.kind() == ErrorKind::Interrupted => {
                return Flow::Break(setup::exit_for(&error));
            }
            Some(Err(error)) => return survive(&error),
        };
        let start = if query.is_mid_line() { "\n" } else { "" };
        let end = if query.may_have_more() && count < max_answers {
            " ;"
        } else {
            answers::full_stop(&text)
        };
        if query.print(&format!("{start}{text}{end}\n")).is_err() {
            return Flow::Break(ExitCode::SUCCESS);
        }
        if !query.may_have_more() {
            return Flow::Continue(());
        }
    }
    setup::complain(&format!(
        "stopped after {max_answers} answers; --max-answers allows more"
    ));
    Flow::Continue(())
}
