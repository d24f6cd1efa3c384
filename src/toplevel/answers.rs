//! Words the result for each puzzle of a batch, in any of the formats.

use std::time::Duration;

use itertools::Itertools;
use serde_json::Value;

use super::format::{Format, csv_record, csv_text};
use super::{Status, Totals, Verdict, Work};
use crate::puzzle::{Board, Grid, Puzzle};
use crate::report::{grouped, printable};

/// One unit of output: a solution, a count of solutions, or the lack of either.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    /// The puzzle's place in its batch, from 1.
    pub number: u64,
    /// The puzzle, if it could be read.
    pub puzzle: Option<&'a Puzzle>,
    /// What has come of it. Its cause is written only where there is no solution.
    pub verdict: &'a Verdict,
    /// The solution to write.
    pub solution: Option<&'a Grid>,
    /// The number of solutions found so far.
    pub count: u64,
    /// The work so far.
    pub work: Work,
}

impl Record<'_> {
    fn name(&self) -> Option<&str> {
        self.puzzle?.name.as_deref()
    }

    fn status(&self) -> &'static str {
        self.verdict.status.word()
    }
}

/// How the answers for a batch of puzzles are written, as by `gridlog solve`.
#[derive(Clone, Copy, Debug)]
pub struct Answers {
    /// The format.
    pub format: Format,
    /// The count at which a search stops, if solutions are counted and not written.
    pub count_limit: Option<u64>,
    /// Whether JSON and CSV have the work too.
    pub has_work: bool,
    /// Whether a count of no guesses means that none were made, and not just that none were seen.
    pub knows_guesses: bool,
    /// Whether boards have ANSI colours.
    pub colour: bool,
}

impl Answers {
    /// What comes before the first record.
    pub fn header(&self) -> String {
        let result = if self.count_limit.is_some() { "solutions" } else { "solution" };
        let work = if self.has_work { ",seconds,inferences,guesses" } else { "" };
        match self.format {
            Format::Csv => format!("name,puzzle,{result},status{work}\n"),
            _ => String::new(),
        }
    }

    /// Adds a record to `text`, with its line ending.
    pub fn write(&self, record: &Record, text: &mut String) {
        *text += &match (self.format, record.puzzle, record.solution) {
            (Format::Grid, ..) => self.grid(record),
            (Format::Triples, ..) => self.triples(record),
            (Format::Json, ..) => self.json(record),
            (Format::Csv, ..) => return text.push_str(&self.csv(record)),
            (Format::Line, ..) | (_, None, _) | (_, _, None) => self.line(record),
            // A puzzle that the format does not admit has been refused before its search.
            (format, Some(puzzle), solution) => {
                format.f_puzzles(puzzle, solution).unwrap_or_default()
            }
        };
        text.push('\n');
    }

    /// The number of solutions, if that is what was asked for and the search got to its end.
    fn count(&self, record: &Record) -> Option<u64> {
        let is_complete = matches!(record.verdict.status, Status::Solved | Status::NoSolution);
        (self.count_limit.is_some() && is_complete).then_some(record.count)
    }

    fn guesses(&self, work: Work) -> Option<u64> {
        (work.guesses > 0 || self.knows_guesses).then_some(work.guesses)
    }

    fn line(&self, record: &Record) -> String {
        match (record.solution, self.count(record)) {
            (Some(solution), _) => solution.to_line(),
            (None, Some(count)) => count.to_string(),
            (None, None) => record.status().to_owned(),
        }
    }

    /// What stands in the place of a grid, for people to read.
    fn phrase(&self, record: &Record) -> String {
        let solutions = |count| if count == 1 { "solution" } else { "solutions" };
        match self.count(record) {
            Some(count) if Some(count) == self.count_limit => {
                format!("at least {count} {}", solutions(count))
            }
            Some(count) => format!("{count} {}", solutions(count)),
            None => record.status().to_owned(),
        }
    }

    fn grid(&self, record: &Record) -> String {
        let name = record.name().map(printable);
        let (Some(solution), Some(puzzle)) = (record.solution, record.puzzle) else {
            let name = name.map(|name| name + ": ").unwrap_or_default();
            return name + &self.phrase(record);
        };
        let is_first = record.number == 1 && record.count == 1;
        let gap = if is_first { "" } else { "\n" };
        let heading = name.filter(|_| record.count == 1).map(|name| format!("# {name}\n"));
        let board = Board::of(puzzle, solution).colour(self.colour).to_string();
        format!("{gap}{}{}", heading.unwrap_or_default(), board.trim_end())
    }

    fn triples(&self, record: &Record) -> String {
        let name = format!("solution_{}", record.number);
        match record.solution {
            Some(solution) => format!("{name}({}).", solution.to_triples()),
            None => format!("% {name}: {}", self.phrase(record)),
        }
    }

    fn json(&self, record: &Record) -> String {
        let quoted = |text: &str| Value::from(text).to_string();
        let work = Some(record.work).filter(|_| self.has_work);
        let members = [
            ("name", record.name().map(quoted)),
            ("status", Some(quoted(record.status()))),
            (
                "error",
                record.verdict.cause.as_deref().filter(|_| record.solution.is_none()).map(quoted),
            ),
            ("puzzle", record.puzzle.map(|it| it.grid.to_json())),
            ("clues", record.puzzle.and_then(|it| it.clues_to_json())),
            ("solution", record.solution.map(Grid::to_json)),
            ("count", self.count(record).map(|count| count.to_string())),
            ("seconds", work.map(|work| seconds(work.time))),
            ("inferences", work.map(|work| work.inferences.to_string())),
            ("guesses", work.map(|work| Value::from(self.guesses(work)).to_string())),
        ];
        let mut present =
            members.into_iter().filter_map(|(key, value)| Some(format!("\"{key}\":{}", value?)));
        format!("{{{}}}", present.join(","))
    }

    fn csv(&self, record: &Record) -> String {
        let name = record.name().map(csv_text);
        let result = record.solution.map(Grid::to_line);
        let mut fields = vec![
            name.or_else(|| Some(record.number.to_string())),
            record.puzzle.map(|it| it.to_line()),
            result.or_else(|| self.count(record).map(|count| count.to_string())),
            Some(record.status().to_owned()),
        ];
        if self.has_work {
            fields.push(Some(seconds(record.work.time)));
            fields.push(Some(record.work.inferences.to_string()));
            fields.push(self.guesses(record.work).map(|count| count.to_string()));
        }
        let fields = fields.into_iter().map(Option::unwrap_or_default);
        csv_record(&fields.collect::<Vec<_>>())
    }

    /// The totals, and the work in `elapsed` time, on four lines.
    pub fn summary(&self, totals: &Totals, elapsed: Duration) -> String {
        let kinds = [
            (Status::Solved, "solved"),
            (Status::Ambiguous, "with several solutions"),
            (Status::NoSolution, "with no solution"),
            (Status::Timeout, "timed out"),
            (Status::Wrong, "answered wrongly"),
            (Status::Invalid, "invalid"),
        ];
        let kinds = kinds.into_iter().filter(|kind| totals.count(kind.0) > 0);
        let mut kinds =
            kinds.map(|(status, words)| format!("{} {words}", grouped(totals.count(status))));
        let work = totals.work;
        let each = work.time.div_f64(totals.puzzles().max(1) as f64);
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
