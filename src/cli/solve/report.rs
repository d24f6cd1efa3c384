//! Words the result for each puzzle in the chosen format, and adds the results up.

use std::time::Duration;

use gridlog::puzzle::{Board, Grid};
use gridlog::toplevel::Work;
use serde_json::Value;

use super::Arguments;
use crate::input::Entry;
use crate::output::{self, Format, counted};
use crate::setup;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Solved,
    /// It is solved, but was to have only one solution.
    Ambiguous,
    NoSolution,
    Timeout,
    /// The rules gave an answer that is no solution.
    Wrong,
    /// The puzzle could not be read, or the rules raised an error.
    Invalid,
}

impl Status {
    pub fn has_solution(self) -> bool {
        matches!(self, Status::Solved | Status::Ambiguous)
    }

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

/// One unit of output: a solution, a count of solutions, or the lack of either.
pub struct Record<'a> {
    pub entry: &'a Entry,
    pub status: Status,
    pub solution: Option<&'a Grid>,
    /// The number of solutions found so far.
    pub count: u64,
    pub cause: Option<&'a str>,
    pub work: Work,
}

pub struct Report<'a> {
    arguments: &'a Arguments,
    colour: bool,
}

impl Report<'_> {
    pub fn new(arguments: &Arguments) -> Report<'_> {
        let colour = setup::has_colour(&std::io::stdout());
        Report { arguments, colour }
    }

    pub fn header(&self) -> String {
        let Arguments { format, stats, .. } = self.arguments;
        let result = if self.arguments.only_counts() { "solutions" } else { "solution" };
        let work = if *stats { ",seconds,inferences,guesses" } else { "" };
        match format {
            Format::Csv => format!("name,puzzle,{result},status{work}\n"),
            _ => String::new(),
        }
    }

    pub fn write(&self, record: &Record, text: &mut String) {
        *text += &match self.arguments.format {
            Format::Line => self.line(record),
            Format::Grid => self.grid(record),
            Format::Triples => self.triples(record),
            Format::Json => self.json(record),
            Format::Csv => return text.push_str(&self.csv(record)),
            format => match (&record.entry.puzzle, record.solution) {
                // A puzzle that has no such form has been refused before its search.
                (Ok(puzzle), solution @ Some(_)) => {
                    output::f_puzzles(puzzle, solution, format).unwrap_or_default()
                }
                _ => self.line(record),
            },
        };
        text.push('\n');
    }

    /// The number of solutions, if that is what was asked for and the search got to its end.
    fn count(&self, record: &Record) -> Option<u64> {
        let is_complete = matches!(record.status, Status::Solved | Status::NoSolution);
        (self.arguments.only_counts() && is_complete).then_some(record.count)
    }

    fn guesses(&self, work: Work) -> Option<u64> {
        (work.guesses > 0 || super::solver::reports_guesses(&self.arguments.rules))
            .then_some(work.guesses)
    }

    fn line(&self, record: &Record) -> String {
        match (record.solution, self.count(record)) {
            (Some(solution), _) => solution.to_line(),
            (None, Some(count)) => count.to_string(),
            (None, None) => record.status.word().to_owned(),
        }
    }

    /// What stands in the place of a grid, for people to read.
    fn phrase(&self, record: &Record) -> String {
        let solutions = |count| if count == 1 { "solution" } else { "solutions" };
        match self.count(record) {
            Some(count) if count == self.arguments.limit() => {
                format!("at least {count} {}", solutions(count))
            }
            Some(count) => format!("{count} {}", solutions(count)),
            None => record.status.word().to_owned(),
        }
    }

    fn grid(&self, record: &Record) -> String {
        let puzzle = record.entry.puzzle.as_ref().ok();
        let name = puzzle.and_then(|it| it.name.as_deref()).map(output::printable);
        let (Some(solution), Some(puzzle)) = (record.solution, puzzle) else {
            let name = name.map(|name| name + ": ").unwrap_or_default();
            return name + &self.phrase(record);
        };
        let is_first = record.entry.number == 1 && record.count == 1;
        let gap = if is_first { "" } else { "\n" };
        let heading = name.filter(|_| record.count == 1).map(|name| format!("# {name}\n"));
        let board = Board::of(puzzle, solution).colour(self.colour).to_string();
        format!("{gap}{}{}", heading.unwrap_or_default(), board.trim_end())
    }

    fn triples(&self, record: &Record) -> String {
        let name = format!("solution_{}", record.entry.number);
        match record.solution {
            Some(solution) => format!("{name}({}).", solution.to_triples()),
            None => format!("% {name}: {}", self.phrase(record)),
        }
    }

    fn json(&self, record: &Record) -> String {
        let quoted = |text: &str| Value::from(text).to_string();
        let puzzle = record.entry.puzzle.as_ref().ok();
        let work = Some(record.work).filter(|_| self.arguments.stats);
        let members = [
            ("name", puzzle.and_then(|it| it.name.as_deref()).map(quoted)),
            ("status", Some(quoted(record.status.word()))),
            ("error", record.cause.map(quoted)),
            ("puzzle", puzzle.map(|it| it.grid.to_json())),
            ("clues", puzzle.and_then(|it| it.clues_to_json())),
            ("solution", record.solution.map(Grid::to_json)),
            ("count", self.count(record).map(|count| count.to_string())),
            ("seconds", work.map(|work| seconds(work.time))),
            ("inferences", work.map(|work| work.inferences.to_string())),
            ("guesses", work.map(|work| Value::from(self.guesses(work)).to_string())),
        ];
        let present =
            members.into_iter().filter_map(|(key, value)| Some(format!("\"{key}\":{}", value?)));
        format!("{{{}}}", present.collect::<Vec<_>>().join(","))
    }

    fn csv(&self, record: &Record) -> String {
        let puzzle = record.entry.puzzle.as_ref().ok();
        let name = puzzle.and_then(|it| it.name.as_deref()).map(output::csv_text);
        let result = record.solution.map(Grid::to_line);
        let mut fields = vec![
            name.or_else(|| Some(record.entry.number.to_string())),
            puzzle.map(|it| it.to_line()),
            result.or_else(|| self.count(record).map(|count| count.to_string())),
            Some(record.status.word().to_owned()),
        ];
        if self.arguments.stats {
            fields.push(Some(seconds(record.work.time)));
            fields.push(Some(record.work.inferences.to_string()));
            fields.push(self.guesses(record.work).map(|count| count.to_string()));
        }
        let fields = fields.into_iter().map(Option::unwrap_or_default);
        output::csv_record(&fields.collect::<Vec<_>>())
    }

    /// The lines that `--stats` ends with.
    pub fn summary(&self, totals: &Totals, elapsed: Duration) -> String {
        let Totals { solved, ambiguous, unsolved, timeouts, wrong, invalid, work } = *totals;
        let kinds = [
            (solved, "solved"),
            (ambiguous, "with several solutions"),
            (unsolved, "with no solution"),
            (timeouts, "timed out"),
            (wrong, "answered wrongly"),
            (invalid, "invalid"),
        ];
        let puzzles: u64 = kinds.iter().map(|kind| kind.0).sum();
        let kinds = kinds.iter().filter(|kind| kind.0 > 0);
        let kinds: Vec<String> = kinds.map(|&(count, kind)| counted(count, kind, kind)).collect();
        let each = work.time.div_f64(puzzles.max(1) as f64);
        let guesses = match self.guesses(work) {
            Some(count) => count.to_string(),
            None => "not reported by these rules".to_owned(),
        };
        format!(
            "puzzles:    {}\n\
             time:       {elapsed:.1?} in all, {each:.1?} a puzzle\n\
             inferences: {}\n\
             guesses:    {guesses}",
            kinds.join(", "),
            work.inferences,
        )
    }
}

fn seconds(time: Duration) -> String {
    format!("{:.6}", time.as_secs_f64())
}

#[derive(Clone, Copy, Default)]
pub struct Totals {
    solved: u64,
    ambiguous: u64,
    unsolved: u64,
    timeouts: u64,
    wrong: u64,
    invalid: u64,
    work: Work,
}

impl Totals {
    pub fn of(status: Status, work: Work) -> Totals {
        let is = |wanted| u64::from(status == wanted);
        Totals {
            solved: is(Status::Solved),
            ambiguous: is(Status::Ambiguous),
            unsolved: is(Status::NoSolution),
            timeouts: is(Status::Timeout),
            wrong: is(Status::Wrong),
            invalid: is(Status::Invalid),
            work,
        }
    }

    pub fn add(&mut self, other: Totals) {
        self.solved += other.solved;
        self.ambiguous += other.ambiguous;
        self.unsolved += other.unsolved;
        self.timeouts += other.timeouts;
        self.wrong += other.wrong;
        self.invalid += other.invalid;
        self.work.time += other.work.time;
        self.work.inferences += other.work.inferences;
        self.work.guesses += other.work.guesses;
    }

    pub fn exit_status(&self) -> u8 {
        if self.invalid > 0 {
            setup::ERROR
        } else if self.ambiguous + self.unsolved + self.timeouts + self.wrong > 0 {
            setup::FAILURE
        } else {
            0
        }
    }
}
