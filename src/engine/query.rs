//! A query, as a lazy iterator of answers.

use std::time::Duration;

use super::{Answer, Engine, Error, Statistics, Term};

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
    pub(crate) engine: &'engine mut Engine,
}

impl Query<'_> {
    /// Gives one of the query's variables a value, before the first answer is asked for.
    /// The value is never read as text, so it cannot change what the query means.
    pub fn bind(self, name: &str, value: impl Into<Term>) -> Self {
        self.engine.bind(name, &value.into());
        self
    }

    /// Searches for the next answer for about this long at most. Returns whether the search has
    /// ended, so that `next` returns at once. This lets one thread do other work meanwhile.
    pub fn advance(&mut self, time: Duration) -> bool {
        self.engine.advance(Some(time))
    }

    /// Whether [`advance`](Query::advance) has stopped for input that the host does not have yet.
    pub fn needs_input(&self) -> bool {
        self.engine.needs_input()
    }

    /// Whether there is an answer. This spares the work of building it.
    pub fn succeeds(self) -> Result<bool, Error> {
        self.engine.succeeds()
    }

    /// Whether a further answer is possible. After the last answer it is often, but not always,
    /// known that none is.
    pub fn may_have_more(&self) -> bool {
        self.engine.may_have_more()
    }

    /// The work that the engine has done so far.
    pub fn statistics(&mut self) -> Statistics {
        self.engine.statistics()
    }

    /// What the program has printed so far: see [`Engine::take_output`].
    pub fn take_output(&mut self) -> String {
        self.engine.take_output()
    }

    /// The same for what it has printed to `user_error`.
    pub fn take_error_output(&mut self) -> String {
        self.engine.take_error_output()
    }
}

impl Iterator for Query<'_> {
    type Item = Result<Answer, Error>;

    fn next(&mut self) -> Option<Result<Answer, Error>> {
        self.engine.next_answer().transpose()
    }
}

impl Drop for Query<'_> {
    fn drop(&mut self) {
        self.engine.discard_query();
    }
}
