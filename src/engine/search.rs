//! The one query that an engine has open, from its text to its end.
//!
//! The engine itself holds this state, so that its owner can keep a query open between calls.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::answer::RawAnswer;
use super::transfer::Importer;
use super::{Answer, Engine, Error, ErrorKind, Term};
use crate::machine::{Abort, Machine, Stop};
use crate::report::{self, Diagnostic};
use crate::syntax;
use crate::term::{Cell, known};
use crate::tools::events;

#[derive(Default)]
enum State {
    /// Parsed, with the goal and its named variables on the heap.
    New {
        goal: Cell,
        variables: Vec<Cell>,
        importer: Importer,
    },
    /// In the middle of a search.
    Paused,
    /// At an answer that has yet to be handed over.
    Found,
    /// At an answer that has been handed over.
    Answered,
    Failed(Error),
    Over,
    /// There is no query.
    #[default]
    Closed,
}

#[derive(Default)]
pub(super) struct Search {
    names: Arc<[String]>,
    /// Which of the variables were bound by the host, and so are left out of the answers.
    is_parameter: Vec<bool>,
    /// Whether a failure now would be that of a query with no answer, for `why_not` to look into.
    is_unanswered: bool,
    state: State,
}

impl Engine {
    /// No variable of a query can have this name.
    pub(crate) const RESULT: &str = "result";

    /// Opens a query of the user's.
    pub(crate) fn open_query(&mut self, text: &str) {
        self.discard_query();
        let m = &mut *self.machine;
        let (names, state) = match syntax::read_whole(text, &mut m.heap, &m.syntax) {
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
        self.open(text, names.into(), state);
    }

    /// Opens a call of one of gridlog's own predicates, which a user's query may not reach.
    /// Its arguments are `inputs`, and then a variable for each of `outputs`.
    pub(crate) fn open_call(
        &mut self,
        module: &str,
        name: &'static str,
        inputs: &[Term],
        outputs: &[&str],
    ) {
        self.discard_query();
        let m = &mut *self.machine;
        let mut importer = Importer::default();
        let mut args: Vec<Cell> =
            inputs.iter().map(|input| importer.import(&mut m.heap, input)).collect();
        args.extend(outputs.iter().map(|_| m.heap.new_var()));
        let goal = if args.is_empty() { m.heap.atom(name) } else { m.heap.term(name, &args) };
        let module = m.heap.atoms.intern(module);
        let goal = m.qualified(module, goal);
        let variables = m.heap.list(&args[inputs.len()..]);
        let witness = m.heap.cons(variables, Cell::NIL);
        m.start(goal, witness);
        self.open("", outputs.iter().map(|&name| name.to_owned()).collect(), State::Paused);
    }

    /// Makes the query that has just been opened the argument of one of gridlog's own predicates.
    pub(crate) fn pass_query_to(&mut self, module: &str, name: &'static str) {
        if let State::New { goal, .. } = &mut self.search.state {
            let m = &mut *self.machine;
            let (module, call) = (m.heap.atoms.intern(module), m.heap.term(name, &[*goal]));
            *goal = m.qualified(module, call);
        }
    }

    /// The same as `name(Input, Query, Result)`. Answers then have a value for [`Engine::RESULT`].
    pub(crate) fn pass_query_with(&mut self, module: &str, name: &'static str, input: &Term) {
        let Search { names, is_parameter, is_unanswered, state } = &mut self.search;
        if let State::New { goal, variables, importer } = state {
            let m = &mut *self.machine;
            let (input, result) = (importer.import(&mut m.heap, input), m.heap.new_var());
            let (module, call) =
                (m.heap.atoms.intern(module), m.heap.term(name, &[input, *goal, result]));
            *goal = m.qualified(module, call);
            *names = names.iter().cloned().chain([Engine::RESULT.to_owned()]).collect();
            *is_unanswered = false;
            variables.push(result);
            is_parameter.push(false);
        }
    }

    fn open(&mut self, text: &str, names: Arc<[String]>, state: State) {
        self.machine.limits.interrupt.store(false, Ordering::Relaxed);
        events::note_query(&mut self.machine, text, &names);
        let is_unanswered = matches!(state, State::New { .. });
        self.search =
            Search { is_parameter: vec![false; names.len()], names, is_unanswered, state };
    }

    pub(super) fn bind(&mut self, name: &str, value: &Term) {
        let Search { names, is_parameter, state, .. } = &mut self.search;
        let position = names.iter().position(|own| own == name);
        match (&mut *state, position.filter(|&position| !is_parameter[position])) {
            (State::New { variables, importer, .. }, Some(position)) => {
                let value = importer.import(&mut self.machine.heap, value);
                self.machine.unify(variables[position], value);
                variables[position] = Cell::NIL;
                is_parameter[position] = true;
            }
            (State::Failed(_), _) => {}
            _ => {
                let diagnostic =
                    Diagnostic::error(format!("the query has no variable {name} left to bind"));
                *state = State::Failed(Error::new(ErrorKind::BadQuery, diagnostic));
            }
        }
    }

    /// Searches for the next answer, for about `time` at most. False if the search has paused.
    pub(crate) fn advance(&mut self, time: Option<Duration>) -> bool {
        let m = &mut *self.machine;
        match &self.search.state {
            State::New { goal, variables, .. } => {
                let (variables, residuals) = (m.heap.list(variables), m.heap.new_var());
                let goal = events::prepare_goal(m, *goal);
                let goal = m.heap.term("$query", &[goal, variables, residuals]);
                let witness = m.heap.cons(variables, residuals);
                m.start(goal, witness);
            }
            State::Answered => {
                self.search.is_unanswered = false;
                m.begin_limits();
            }
            // The time that a person takes to reply is not the program's.
            State::Paused if m.streams.is_waiting => m.begin_limits(),
            State::Paused => {}
            State::Found | State::Failed(_) | State::Over | State::Closed => return true,
        }
        m.limits.pause_at = time.and_then(|time| m.streams.host().elapsed().checked_add(time));
        self.search.state = run(m);
        if matches!(self.search.state, State::Over) && self.search.is_unanswered {
            events::note_failure(m);
        }
        !matches!(self.search.state, State::Paused)
    }

    /// Whether the search has paused for input that the host does not have yet.
    pub(crate) fn needs_input(&self) -> bool {
        matches!(self.search.state, State::Paused) && self.machine.streams.is_waiting
    }

    /// Searches on to the next answer, and tells whether there is one.
    pub(crate) fn find_answer(&mut self) -> Result<bool, Error> {
        if !self.advance(None) {
            let message = "the program waits for input that the host does not have yet";
            self.discard_query();
            return Err(Error::new(ErrorKind::NoInput, Diagnostic::error(message)));
        }
        match std::mem::replace(&mut self.search.state, State::Over) {
            State::Found => {
                self.search.state = State::Answered;
                Ok(true)
            }
            State::Failed(error) => Err(error),
            _ => Ok(false),
        }
    }

    /// Searches on to the next answer, and builds it.
    pub(crate) fn next_answer(&mut self) -> Result<Option<Answer>, Error> {
        if !self.find_answer()? {
            return Ok(None);
        }
        let answer = self.raw_answer().answer(&self.machine).map(Some);
        let answer = answer.map_err(|fault| Error::of_fault(&mut self.machine, fault));
        answer.inspect_err(|_| self.discard_query())
    }

    /// The answer that has just been found, as it lies on the heap.
    pub(crate) fn raw_answer(&self) -> RawAnswer {
        RawAnswer::read(&self.machine, &self.search.names, &self.search.is_parameter)
    }

    pub(crate) fn may_have_more(&self) -> bool {
        match self.search.state {
            State::Answered => self.machine.has_alternatives(),
            State::Over | State::Closed => false,
            _ => true,
        }
    }

    /// Searches for one answer, and closes the query.
    pub(crate) fn succeeds(&mut self) -> Result<bool, Error> {
        let outcome = self.find_answer();
        self.close_query().and(outcome)
    }

    /// Runs the query's pending cleanup goals and forgets it. It fails if they lose output.
    pub(crate) fn close_query(&mut self) -> Result<(), Error> {
        let m = &mut *self.machine;
        let has_cleanup = match std::mem::take(&mut self.search.state) {
            State::Closed => return Ok(()),
            State::Paused | State::Found | State::Answered => {
                m.limits.pause_at = None;
                m.begin_limits();
                m.commit()
            }
            _ => false,
        };
        let ending = has_cleanup.then(|| run(m));
        m.finish();
        match ending {
            Some(State::Failed(error)) if error.is_lost_output() => Err(error),
            _ => Ok(()),
        }
    }

    /// Closes the query where there is no caller to return an error to.
    pub(crate) fn discard_query(&mut self) {
        if let Err(error) = self.close_query() {
            report::report(&mut self.machine, error.diagnostic().clone());
        }
    }
}

/// Runs until the machine stops, and sees that all that it has written has arrived.
fn run(m: &mut Machine) -> State {
    m.streams.is_waiting = false;
    let stop = m.run();
    let lost = m.streams.take_write_error().filter(|error| {
        // A program that has finished keeps its own result, though nobody reads its last words.
        error.kind() != std::io::ErrorKind::BrokenPipe
            || matches!(stop, Stop::Aborted(Abort::Output))
    });
    let lost = lost.map(|error| Error::of_output(&error));
    let error = match (stop, lost) {
        (Stop::Success, None) => return State::Found,
        (Stop::Paused, None) => return State::Paused,
        (Stop::Failure, None) => return State::Over,
        (Stop::Success | Stop::Paused | Stop::Failure, Some(lost)) => lost,
        (Stop::Exception(ball), lost) => {
            let ball = m.heap.load(&ball);
            // The constraints on its variables are no part of the message.
            let ball = m.heap.unpack(ball, known::CONSTRAINED).map_or(ball, |[ball, _]| ball);
            Error::of_ball(m, ball).and_lost(lost)
        }
        (Stop::Aborted(reason), lost) => {
            m.streams.reset();
            match (reason, lost) {
                (Abort::Output, Some(lost)) => lost,
                // The program must still end, but not as if all were well.
                (Abort::Halt(status), Some(lost)) => {
                    report::report(m, lost.diagnostic().clone());
                    Error::of_abort(m, Abort::Halt(if status == 0 { 2 } else { status }))
                }
                (_, lost) => Error::of_abort(m, reason).and_lost(lost),
            }
        }
    };
    State::Failed(error)
}
