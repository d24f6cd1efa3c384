//! A slice of work on a query or on the tests, with what it brings added to the news.

use std::time::Duration;

use gridlog::toplevel::{Reply, TestRun, Toplevel};
use serde_json::{Value, json};

use crate::asked::Asked;
use crate::disk::Disk;
use crate::events;

/// Where a job stands after a slice.
#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Working,
    NeedsInput,
    /// At an answer, after which there may be more.
    Paused,
    Over,
}

pub fn advance_query(
    toplevel: &mut Toplevel,
    asked: &Asked,
    time: Duration,
    disk: &Disk,
    news: &mut Vec<Value>,
) -> State {
    let reply = toplevel.next_reply(Some(time));
    // A diagnosis keeps its suspects before it prints its report, and the page wants them after.
    match reply {
        Ok(Reply::Working) => gather_progress(toplevel, news),
        _ => gather(toplevel, disk, news),
    }
    let (event, state) = match reply {
        Ok(Reply::Working) => (None, State::Working),
        Ok(Reply::NeedsInput) => (None, State::NeedsInput),
        Ok(Reply::Answer(solution)) => {
            let state = if solution.may_have_more() { State::Paused } else { State::Over };
            (Some(events::answer(&solution, asked)), state)
        }
        Ok(Reply::Inspected(finding)) => (events::finding(&finding), State::Over),
        Ok(_) => (Some(json!({ "kind": "false" })), State::Over),
        Err(error) => (Some(events::ending(&error)), State::Over),
    };
    news.extend(event);
    state
}

/// Takes what the program has printed, and what the engine has to say.
pub fn gather(toplevel: &mut Toplevel, disk: &Disk, news: &mut Vec<Value>) {
    gather_progress(toplevel, news);
    news.extend(events::suspects(&toplevel.take_suspects(), disk));
}

fn gather_progress(toplevel: &mut Toplevel, news: &mut Vec<Value>) {
    news.extend(events::output(&toplevel.take_output()));
    news.extend(toplevel.take_diagnostics().iter().map(events::message));
    news.extend(toplevel.take_recording().as_ref().map(events::replay));
}

/// Returns whether all the tests have run.
pub fn advance_tests(run: &mut TestRun, time: Duration, news: &mut Vec<Value>) -> bool {
    if !run.advance(time) {
        return false;
    }
    let Some(outcome) = run.next() else { return true };
    news.push(outcome.as_ref().map_or_else(events::ending, events::test));
    false
}

pub fn advance_diagnosis(
    run: &mut TestRun,
    time: Duration,
    disk: &Disk,
    news: &mut Vec<Value>,
) -> bool {
    if !run.advance_diagnosis(time) {
        return false;
    }
    match run.diagnosis() {
        Ok(diagnosis) => {
            news.extend(events::output(&diagnosis.text));
            news.extend(events::suspects(&diagnosis.suspects, disk));
        }
        Err(error) => news.push(events::ending(&error)),
    }
    true
}
