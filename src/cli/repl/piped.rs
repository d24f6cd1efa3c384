//! Answers queries that are piped in, as plain terms and with no prompts.

use std::process::ExitCode;

use gridlog::{Engine, Error, ErrorKind, Query};

use super::{Flow, answers, is_blank, survive, take_query, without_prompt};
use crate::setup;
use crate::watch::Audience;

pub fn run(engine: &mut Engine, audience: &Audience, max_answers: u64) -> Flow {
    let ask = |engine: &mut Engine, query: &str| {
        let outcome = answer(engine.query(query), max_answers);
        audience.wind_up(engine);
        match outcome {
            Ok(flow) => flow,
            Err(error) if *error.kind() == ErrorKind::Interrupted => {
                Flow::Break(setup::exit_for(&error))
            }
            Err(error) => survive(&error),
        }
    };
    let mut typed = String::new();
    while let Some(line) = next_line(engine) {
        // A transcript may ask for more answers, which come anyway.
        if line.trim() == ";" && is_blank(&typed) {
            continue;
        }
        typed.push_str(&line);
        while line.contains('.')
            && let Some(query) = take_query(&mut typed)
        {
            ask(engine, &query)?;
        }
    }
    if is_blank(&typed) {
        return Flow::Continue(());
    }
    ask(engine, without_prompt(&typed))
}

/// What a program has fetched but not read comes first, as it may hold the next query.
fn next_line(engine: &mut Engine) -> Option<String> {
    let unread = engine.take_unread_input();
    let line = if unread.is_empty() { engine.read_line().ok()? } else { unread };
    (!line.is_empty()).then_some(line)
}

fn answer(mut query: Query, max_answers: u64) -> Result<Flow, Error> {
    for count in 1..=max_answers {
        let description = query.next().transpose()?.map(|_| query.describe());
        let text = description.as_ref().map_or("false".to_owned(), answers::as_terms);
        let start = if query.is_mid_line() { "\n" } else { "" };
        let end = if query.may_have_more() && count < max_answers {
            " ;"
        } else {
            answers::full_stop(&text)
        };
        if query.print(&format!("{start}{text}{end}\n")).is_err() {
            return Ok(Flow::Break(ExitCode::SUCCESS));
        }
        if !query.may_have_more() {
            if description.is_some_and(|last| last.needs_labelling) {
                setup::complain(answers::LABELLING_NOTE);
            }
            return Ok(Flow::Continue(()));
        }
    }
    setup::complain(&format!("stopped after {max_answers} answers; --max-answers allows more"));
    Ok(Flow::Continue(()))
}
