//! A query, as a lazy iterator of answers.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::answer::Witness;
use super::transfer::Importer;
use super::{Answer, Description, Error, ErrorKind, Statistics, Term};
use crate::machine::{Machine, Stop};
use crate::report::Diagnostic;
use crate::syntax;
use crate::term::Cell;
use crate::tools::events;

enum State {
    /// Parsed, with the goal and its named variables on the heap.
    New {
        goal: Cell,
        variables: Vec<Cell>,
        importer: Importer,
    },
    /// In the middle of a search.
    Paused,
    /// At an answer, which `next` has yet to hand over.
    Found,
    /// At an answer that has been handed over.
    Answered,
    Failed(Error),
    Over,
}

/// A query that finds its answers as they are asked for. It may be dropped at any point.
///
/// An error ends it. What its program has asserted or printed stays.
///
/// ```
/// let mut engine = gridlog::Engine::new();
/// let mut squares = engine.query("between(From, inf, N), Square is N * N").bind("From", 3);
/// assert_eq!(squares.next().unwrap()?["Square"].as_int(), Some(9));
/// assert_eq!(squares.next().unwrap()?["Square"].as_int(), Some(16));
/// # Ok::<(), gridlog::Error>(())
/// ```
#[must_use = "a query does nothing until an answer is asked for"]
pub struct Query<'engine> {
    machine: &'engine mut Machine,
    names: Arc<[String]>,
    /// Which of the variables were bound by the host, and so are left out of the answers.
    is_parameter: Vec<bool>,
    has_answered: bool,
    state: State,
}

impl Query<'_> {
    pub(super) fn parse<'engine>(machine: &'engine mut Machine, text: &str) -> Query<'engine> {
        machine.limits.interrupt.store(false, Ordering::Relaxed);
        let (names, state) = match syntax::read_whole(text, &mut machine.heap, &machine.syntax) {
            Ok(parsed) => {
                let named =
                    parsed.variables.into_iter().map(|variable| (variable.name, variable.cell));
                let (names, variables): (Vec<_>, _) = named.unzip();
                (names, State::New { goal: parsed.term, variables, importer: Importer::default() })
            }
            Err(error) => {
                let diagnostic = Diagnostic::of_syntax(error, "query".into(), text.into());
                (Vec::new(), State::Failed(Error::new(ErrorKind::BadQuery, diagnostic)))
            }
        };
        let names: Arc<[String]> = names.into();
        events::note_query(machine, text, &names);
        Query { machine, is_parameter: vec![false; names.len()], names, has_answered: false, state }
    }

    pub(super) fn of_goal(machine: &mut Machine, goal: Cell) -> Query<'_> {
        let mut query = Query::parse(machine, "true");
        query.state = State::New { goal, variables: Vec::new(), importer: Importer::default() };
        query
    }

    /// Gives one of the query's variables a value, before the first answer is asked for.
    /// The value is never read as text, so it cannot change what the query means.
    pub fn bind(mut self, name: &str, value: impl Into<Term>) -> Self {
        let position = self.names.iter().position(|own| own == name);
        match (&mut self.state, position.filter(|&position| !self.is_parameter[position])) {
            (State::New { variables, importer, .. }, Some(position)) => {
                let value = importer.import(&mut self.machine.heap, &value.into());
                self.machine.unify(variables[position], value);
                variables[position] = Cell::NIL;
                self.is_parameter[position] = true;
            }
            (State::Failed(_), _) => {}
            _ => {
                let diagnostic =
                    Diagnostic::error(format!("the query has no variable {name} left to bind"));
                self.state = State::Failed(Error::new(ErrorKind::BadQuery, diagnostic));
            }
        }
        self
    }

    /// Searches for the next answer for about this long at most. Returns whether the search has
    /// ended, so that `next` returns at once. This lets one thread do other work meanwhile.
    pub fn advance(&mut self, time: Duration) -> bool {
        let now = self.machine.streams.host().elapsed();
        self.search(now.checked_add(time));
        !matches!(self.state, State::Paused)
    }

    /// Whether there is an answer. This spares the work of building it.
    pub fn succeeds(mut self) -> Result<bool, Error> {
        self.search(None);
        match &self.state {
            State::Failed(error) => Err(error.clone()),
            state => Ok(matches!(state, State::Found)),
        }
    }

    /// Whether a further answer is possible. After the last answer it is often, but not always,
    /// known that none is.
    pub fn may_have_more(&self) -> bool {
        match self.state {
            State::Answered => self.machine.has_alternatives(),
            State::Over => false,
            _ => true,
        }
    }

    /// The work that the engine has done so far.
    pub fn statistics(&mut self) -> Statistics {
        super::statistics(self.machine)
    }

    /// What the program has printed so far: see [`Engine::take_output`](crate::Engine::take_output).
    pub fn take_output(&mut self) -> String {
        self.machine.streams.host().take_output()
    }

    /// The same for what it has printed to `user_error`.
    pub fn take_error_output(&mut self) -> String {
        self.machine.streams.host().take_errors()
    }

    fn witness(&self) -> Witness {
        Witness::read(self.machine, &self.names, &self.is_parameter)
    }

    fn search(&mut self, pause_at: Option<Duration>) {
        let m = &mut *self.machine;
        match &self.state {
            State::New { goal, variables, .. } => {
                let (variables, residuals) = (m.heap.list(variables), m.heap.new_var());
                let goal = events::prepare_goal(m, *goal);
                let goal = m.heap.term("$query", &[goal, variables, residuals]);
                let witness = m.heap.cons(variables, residuals);
                m.start(goal, witness);
            }
            State::Answered => {
                self.has_answered = true;
                m.begin_limits();
            }
            State::Paused => {}
            State::Found | State::Failed(_) | State::Over => return,
        }
        m.limits.pause_at = pause_at;
        self.state = match m.run() {
            Stop::Success => State::Found,
            Stop::Paused => State::Paused,
            Stop::Failure if self.has_answered => State::Over,
            Stop::Failure => {
                events::note_failure(m);
                State::Over
            }
            Stop::Aborted(reason) => {
                m.streams.reset();
                State::Failed(Error::of_abort(m, reason))
            }
            Stop::Exception(ball) => {
                let ball = m.heap.load(&ball);
                State::Failed(Error::of_ball(m, ball))
            }
        };
        // A broken output stream is the program's to meet, when it next writes.
        _ = m.streams.flush_all();
    }
}

// For the REPL alone.
#[doc(hidden)]
impl Query<'_> {
    /// The latest answer as text, with the engine's operators and the query's variable names.
    pub fn describe(&mut self) -> Description {
        match self.state {
            State::Answered => self.witness().describe(self.machine),
            _ => Description::default(),
        }
    }

    /// Prints to the program's standard output, in order with what the program prints.
    pub fn print(&mut self, text: &str) -> std::io::Result<()> {
        let streams = &mut self.machine.streams;
        let outcome = streams.write_output(text).and_then(|()| streams.flush_all());
        outcome.map_err(|_| std::io::ErrorKind::BrokenPipe.into())
    }

    /// Shows a line on the terminal until the program next prints or reads. `""` takes it away.
    pub fn show_status(&mut self, text: &str) {
        self.machine.streams.show_status(text);
    }

    /// Whether the program's standard output has stopped in the middle of a line.
    pub fn is_mid_line(&self) -> bool {
        self.machine.streams.output_column() > 0
    }
}

impl Iterator for Query<'_> {
    type Item = Result<Answer, Error>;

    fn next(&mut self) -> Option<Result<Answer, Error>> {
        self.search(None);
        match std::mem::replace(&mut self.state, State::Over) {
            State::Found => {
                self.state = State::Answered;
                Some(Ok(self.witness().answer(self.machine)))
            }
            State::Failed(error) => Some(Err(error)),
            _ => None,
        }
    }
}

impl Drop for Query<'_> {
    fn drop(&mut self) {
        let m = &mut *self.machine;
        if matches!(self.state, State::Paused | State::Found | State::Answered) {
            m.limits.pause_at = None;
            m.begin_limits();
            if m.commit() {
                m.run();
                _ = m.streams.flush_all();
            }
        }
        m.finish();
    }
}
