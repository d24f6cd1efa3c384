//! What a front end calls. Everything here returns values, and leaves showing them to its caller.
//!
//! A [`Toplevel`] loads programs and answers a person's queries. [`TestRun`] runs unit tests, and
//! [`Solver`], [`Explanation`] and [`game::Game`] put the rule files to work on a puzzle. A
//! [`Project`] holds the texts of an editor.

mod answers;
mod explanation;
mod format;
pub mod game;
mod generator;
pub mod grading;
mod inspect;
mod project;
pub mod replay;
mod solution;
mod solver;
mod step;
mod test_report;
mod test_run;
mod typed;
mod variant;
mod verdict;

use std::io;
use std::path::Path;
use std::time::Duration;

pub use answers::{Answers, Record};
pub use explanation::{ExplainOptions, Explanation};
pub use format::Format;
pub use generator::{GenerateOptions, Generator};
pub use inspect::{Finding, ProofStep, Tool};
pub use project::{Location, Project};
pub use solution::{Binding, Note, Parts, Solution, Window, full_stop};
pub use solver::{SolveOptions, Solver};
pub use step::Step;
pub use test_report::TestReport;
pub use test_run::{Diagnosis, TestRun};
pub use typed::Typed;
pub use variant::{add_default_clue, idle_rule, missing_clues_note, named_puzzle};
pub use verdict::{Status, Stop, Totals, Verdict, Work};

use crate::load::files::Text;
pub use crate::tools::diagnose::{Fix, Suspect};
use crate::tools::events;
pub use crate::tools::test::coverage::UnusedClause;
pub use crate::tools::test::{TestResult, TestStatus};
use crate::{Diagnostic, Engine, Error, Statistics};

/// An engine that works on one load or query at a time, in slices if its caller likes.
///
/// ```
/// use gridlog::toplevel::{Reply, Toplevel};
///
/// let mut toplevel = Toplevel::new(gridlog::Engine::new());
/// toplevel.ask("member(X, [a, b]), Y #> 2");
/// let Reply::Answer(first) = toplevel.next_reply(None)? else { panic!() };
/// assert_eq!(first.to_string(), "X = a,\nY in 3..sup");
/// assert!(first.may_have_more());
/// toplevel.stop()?;
/// # Ok::<(), gridlog::Error>(())
/// ```
pub struct Toplevel {
    engine: Engine,
    task: Task,
}

enum Task {
    Load,
    Inspection,
    /// `why_not` is offered only for a query that has had no answer, and was meant to have one.
    Query {
        offers_why_not: bool,
    },
}

/// How far a load or a query has got.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Reply {
    /// The slice of time is used up. Ask again to go on.
    Working,
    /// The program reads, and the host cannot wait. Ask again once there is input.
    NeedsInput,
    /// The query has an answer.
    Answer(Solution),
    /// The query has no answer, or no more.
    False(Vec<Note>),
    /// The load has ended, with these errors and warnings.
    Loaded(Vec<Diagnostic>),
    /// The tool has ended, with this result.
    Inspected(Finding),
}

impl Toplevel {
    /// A toplevel with nothing under way.
    pub fn new(engine: Engine) -> Toplevel {
        Toplevel { engine, task: Task::Query { offers_why_not: false } }
    }

    /// The engine, for anything else. This stops the load or the query that is under way.
    pub fn engine(&mut self) -> &mut Engine {
        self.engine.discard_query();
        &mut self.engine
    }

    /// Stops what is under way, and gives the engine back.
    pub fn into_engine(mut self) -> Engine {
        self.engine.discard_query();
        self.engine
    }

    /// Starts to load a program, in place of what is under way: see [`Engine::load_text`].
    pub fn load_text(&mut self, name: &str, text: &str) -> Result<(), Error> {
        self.load(Text { name: name.into(), text: text.into(), on_disk: None })
    }

    /// The same for a file: see [`Engine::load_file`].
    pub fn load_file(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        let text = self.engine.read_source(path.as_ref())?;
        self.load(text)
    }

    fn load(&mut self, text: Text) -> Result<(), Error> {
        self.task = Task::Load;
        self.engine.open_load(text)
    }

    /// Starts a query, in place of what is under way. The full stop is optional.
    pub fn ask(&mut self, query: &str) {
        self.task = Task::Query { offers_why_not: is_worth_diagnosing(query) };
        self.engine.open_query(query);
    }

    /// Starts a query that runs to its first answer, as under `record/2`, and needs no file.
    pub fn record(&mut self, query: &str) {
        self.ask(query);
        self.engine.pass_query_to("watch", "keep_recording");
    }

    /// The latest recording of [`record`](Toplevel::record), or of a `watch/1` that
    /// [records](Engine::record_watches), once its goal has answered, failed or been stopped.
    pub fn take_recording(&mut self) -> Option<replay::Recording> {
        replay::take_recording(&mut self.engine.machine)
    }

    /// The suspects of the latest `why_not`, `why_wrong` or `diagnose`, best first.
    pub fn take_suspects(&mut self) -> Vec<Suspect> {
        crate::tools::diagnose::take_suspects(&mut self.engine.machine)
    }

    /// Starts a tool on a query, which it runs afresh. It ends in [`Reply::Inspected`], or in
    /// [`Reply::False`] if the query does not have the answer that the tool is to look at.
    pub fn inspect(&mut self, query: &str, tool: Tool) {
        self.task = Task::Inspection;
        self.engine.open_query(query);
        self.engine.pass_query_with("inspect", "inspect", &tool.to_term());
    }

    /// Works until there is something to tell, or for about `time`. An error ends the work.
    pub fn next_reply(&mut self, time: Option<Duration>) -> Result<Reply, Error> {
        if !self.engine.advance(time) {
            return Ok(if self.engine.needs_input() { Reply::NeedsInput } else { Reply::Working });
        }
        match &mut self.task {
            Task::Load => {
                self.finish()?;
                Ok(Reply::Loaded(self.take_diagnostics()))
            }
            Task::Inspection => {
                let answer = self.engine.next_answer()?;
                self.stop()?;
                let finding = answer.and_then(|it| Finding::from_term(&it[Engine::RESULT]));
                Ok(finding.map_or(Reply::False(Vec::new()), Reply::Inspected))
            }
            Task::Query { offers_why_not } => {
                let offer = std::mem::take(offers_why_not).then_some(Note::TryWhyNot);
                self.next_answer(offer)
            }
        }
    }

    fn next_answer(&mut self, offer: Option<Note>) -> Result<Reply, Error> {
        let Some(answer) = self.engine.next_answer()? else {
            return Ok(Reply::False(Vec::from_iter(offer)));
        };
        let description = self.engine.raw_answer().describe(&mut self.engine.machine);
        let may_have_more = self.engine.may_have_more();
        Ok(Reply::Answer(Solution { answer, description, may_have_more }))
    }

    /// Runs the load to its end or the query to one answer, and tells only whether it succeeded.
    pub fn finish(&mut self) -> Result<bool, Error> {
        self.engine.succeeds()
    }

    /// Ends what is under way, and runs its pending cleanup goals.
    pub fn stop(&mut self) -> Result<(), Error> {
        self.engine.close_query()
    }

    /// Adds a line to the programs' standard input, ahead of what the host has.
    pub fn give_line(&mut self, line: &str) {
        let lines = &mut self.engine.machine.streams.given_lines;
        lines.extend(line.split('\n').map(|line| format!("{line}\n")));
    }

    /// Gives the program an end of file, as Ctrl-D does.
    pub fn end_input(&mut self) {
        self.engine.machine.streams.given_lines.push_back(String::new());
    }

    /// Forgets the input that programs have left unread.
    pub fn discard_input(&mut self) {
        self.engine.machine.streams.given_lines.clear();
        self.engine.machine.streams.take_unread();
    }

    /// The next line of the standard input that queries share with programs. Empty at its end.
    pub fn read_line(&mut self) -> io::Result<String> {
        let streams = &mut self.engine.machine.streams;
        match streams.take_unread() {
            unread if unread.is_empty() => streams.host().read_line(),
            unread => Ok(unread),
        }
    }

    /// What to prompt for a query with, which shows whether the tracer is on.
    pub fn prompt(&mut self) -> &'static str {
        if events::is_debugging(&mut self.engine.machine) { "[debug] ?- " } else { "?- " }
    }

    /// Prints to `user_output`, in order with what the program prints.
    pub fn print(&mut self, text: &str) -> Result<(), Error> {
        let m = &mut *self.engine.machine;
        let written = m.streams.write_output(text);
        match m.streams.take_write_error() {
            Some(error) => Err(Error::of_output(&error)),
            None => written.map_err(|fault| Error::of_fault(m, fault)),
        }
    }

    /// Ends the line of output, if the program has stopped in the middle of one.
    pub fn end_line(&mut self) -> Result<(), Error> {
        match self.engine.machine.streams.output_column() {
            0 => Ok(()),
            _ => self.print("\n"),
        }
    }

    /// Shows a line on a terminal until the program next prints or reads. `""` takes it away.
    pub fn show_status(&mut self, text: &str) {
        self.engine.machine.streams.show_status(text);
    }

    /// The work that the engine has done so far.
    pub fn statistics(&mut self) -> Statistics {
        self.engine.statistics()
    }

    /// The diagnostics that have arisen so far: see [`Engine::take_diagnostics`].
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        self.engine.take_diagnostics()
    }

    /// What programs have printed so far: see [`Engine::take_output`].
    pub fn take_output(&mut self) -> String {
        self.engine.take_output()
    }
}

/// A query that ends in `fail` was meant to, and `why_not` has said all that it can.
fn is_worth_diagnosing(query: &str) -> bool {
    let mut words = query.split(|c: char| !c.is_alphanumeric() && c != '_');
    let last = words.clone().rfind(|word| !word.is_empty());
    !matches!(last, Some("fail" | "false")) && words.next() != Some("why_not")
}
