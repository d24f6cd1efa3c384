//! Answers queries that are piped in, as plain terms and with no prompts.

use gridlog::toplevel::{Reply, Toplevel, Typed, full_stop};
use gridlog::{Error, ErrorKind};

use super::{Flow, report_error};
use crate::setup;

pub fn run(toplevel: &mut Toplevel, max_answers: u64) -> Flow {
    let mut typed = Typed::default();
    loop {
        let line = match toplevel.read_line() {
            Ok(line) => line,
            Err(error) => {
                return Flow::Break(setup::give_up(&format!("cannot read the input: {error}")));
            }
        };
        if line.is_empty() {
            let last = typed.take_rest();
            return last.iter().try_for_each(|query| ask(toplevel, query, max_answers));
        }
        // A transcript may ask for more answers, which come anyway.
        if line.trim() == ";" && typed.is_complete() {
            continue;
        }
        typed.push(&line);
        while line.contains('.')
            && let Some(query) = typed.take_query()
        {
            ask(toplevel, &query, max_answers)?;
        }
    }
}

fn ask(toplevel: &mut Toplevel, query: &str, max_answers: u64) -> Flow {
    toplevel.ask(query);
    let outcome = print_answers(toplevel, max_answers).and(toplevel.stop());
    match outcome {
        Ok(()) => Flow::Continue(()),
        Err(error) if *error.kind() == ErrorKind::Interrupted => {
            Flow::Break(setup::exit_for(&error))
        }
        Err(error) => report_error(&error),
    }
}

fn print_answers(toplevel: &mut Toplevel, max_answers: u64) -> Result<(), Error> {
    for count in 1..=max_answers {
        let reply = toplevel.next_reply(None)?;
        toplevel.end_line()?;
        let Reply::Answer(solution) = reply else {
            return toplevel.print("false.\n");
        };
        let text = solution.to_string();
        let goes_on = solution.may_have_more() && count < max_answers;
        toplevel.print(&format!("{text}{}\n", if goes_on { " ;" } else { full_stop(&text) }))?;
        if !solution.may_have_more() {
            solution.notes().iter().for_each(|note| setup::complain(&note.to_string()));
            return Ok(());
        }
    }
    setup::complain(&format!("stopped after {max_answers} answers; --max-answers allows more"));
    Ok(())
}
