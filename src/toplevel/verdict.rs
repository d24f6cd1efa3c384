//! How the search for a puzzle has ended, and the sum of many such.

use std::time::Duration;

use crate::puzzle::{Grid, Puzzle};
use crate::report::counted;
use crate::{Error, ErrorKind};

/// Why the rules gave no answer: no next solution, no move of a game, or no new puzzle.
#[derive(Clone, Debug, derive_more::Display)]
pub enum Stop {
    /// There is none, or no more.
    #[display("the rules failed")]
    NoMore,
    /// There is none at all, because the givens break a rule in this way.
    Clash(String),
    /// The puzzle's time ran out.
    #[display("the time limit was exceeded")]
    Timeout,
    /// The rules gave an answer that will not do, for this reason.
    BadAnswer(String),
    /// The rules raised an exception, or were interrupted.
    #[display("{}", _0.diagnostic().message())]
    Error(Error),
}

impl Stop {
    /// Whether the user has stopped it.
    pub fn is_interrupt(&self) -> bool {
        matches!(self, Stop::Error(error) if *error.kind() == ErrorKind::Interrupted)
    }
}

impl std::error::Error for Stop {}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        if *error.kind() == ErrorKind::TimeLimit { Stop::Timeout } else { Stop::Error(error) }
    }
}

/// The work that a puzzle took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    /// Wall-clock time.
    pub time: Duration,
    /// Calls of predicates.
    pub inferences: u64,
    /// Labelling decisions, and guesses that the rules reported.
    pub guesses: u64,
}

/// What has come of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It has as many solutions as were asked for, or fewer but some.
    Solved,
    /// It is solved, but was to have only one solution.
    Ambiguous,
    /// It has none.
    NoSolution,
    /// Its time ran out.
    Timeout,
    /// The rules gave an answer that is no solution.
    Wrong,
    /// The puzzle could not be read, or the rules raised an error.
    Invalid,
}

impl Status {
    /// Whether there is a grid to show.
    pub fn has_solution(self) -> bool {
        matches!(self, Status::Solved | Status::Ambiguous)
    }

    /// What it is called in the answers.
    pub fn word(self) -> &'static str {
        match self {
            Status::Solved => "solved",
            Status::Ambiguous => "several solutions",
            Status::NoSolution => "no solution",
            Status::Timeout => "timeout",
            Status::Wrong | Status::Invalid => "invalid",
        }
    }
}

/// A puzzle's status, with its cause if there is more to say.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// What has come of it.
    pub status: Status,
    /// Why, in words.
    pub cause: Option<String>,
}

impl Verdict {
    /// Of a puzzle that is solved.
    pub const SOLVED: Verdict = Verdict { status: Status::Solved, cause: None };

    /// Of a puzzle that is not fit for a search.
    pub fn invalid(cause: String) -> Verdict {
        Verdict { status: Status::Invalid, cause: Some(cause) }
    }

    /// Of a puzzle whose search has stopped after `count` solutions.
    pub fn of(stop: &Stop, count: u64) -> Verdict {
        let (status, cause) = match stop {
            Stop::NoMore if count > 0 => (Status::Solved, None),
            Stop::NoMore => (Status::NoSolution, None),
            Stop::Clash(cause) => (Status::NoSolution, Some(cause.clone())),
            Stop::Timeout if count > 0 => {
                (Status::Timeout, Some(format!("timeout after {}", counted(count, "solution"))))
            }
            Stop::Timeout => (Status::Timeout, None),
            Stop::BadAnswer(cause) => {
                (Status::Wrong, Some(format!("the rules' answer is wrong: {cause}")))
            }
            Stop::Error(error) => (Status::Invalid, Some(error.to_string())),
        };
        Verdict { status, cause }
    }

    /// Of a puzzle with two solutions. It tells a setter where to put another clue.
    pub fn ambiguous(puzzle: &Puzzle, one: &Grid, other: &Grid) -> Verdict {
        let cause = match one.values().zip(other.values()).find(|(own, its)| own != its) {
            Some(((cell, own), (_, its))) => {
                let [own, its] = [own, its].map(|value| puzzle.alphabet.spell(value));
                format!("more than one solution: {cell} may be {own} or {its}")
            }
            None => "the rules give the same solution twice".to_owned(),
        };
        Verdict { status: Status::Ambiguous, cause: Some(cause) }
    }

    /// What to tell the user, unless all is well.
    pub fn message(&self) -> Option<String> {
        match (self.status, &self.cause) {
            (Status::NoSolution, Some(cause)) => Some(format!("no solution: {cause}")),
            (Status::Solved, None) => None,
            (status, cause) => Some(cause.as_deref().unwrap_or(status.word()).to_owned()),
        }
    }
}

/// How many puzzles have had each status, and the work that they took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    counts: [u64; Status::Invalid as usize + 1],
    /// The sum of their work.
    pub work: Work,
}

impl Totals {
    /// Those of one puzzle.
    pub fn of(status: Status, work: Work) -> Totals {
        Totals { counts: std::array::from_fn(|index| (index == status as usize).into()), work }
    }

    /// Adds others in.
    pub fn add(&mut self, other: Totals) {
        self.counts.iter_mut().zip(other.counts).for_each(|(own, more)| *own += more);
        self.work.time += other.work.time;
        self.work.inferences += other.work.inferences;
        self.work.guesses += other.work.guesses;
    }

    /// How many have this status.
    pub fn count(&self, status: Status) -> u64 {
        self.counts[status as usize]
    }

    /// How many there are in all.
    pub fn puzzles(&self) -> u64 {
        self.counts.iter().sum()
    }
}
