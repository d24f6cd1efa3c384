//! Reads plain text a line at a time: puzzles on one line, grids, tables, and prose around them.

use std::collections::VecDeque;

use super::classify::{self, Kind};
use super::cut::{Gap, Row};
use super::dataset::Dataset;
use super::lines::{Line, Lines};
use super::{Entry, Puzzle, ReadError, ReadOptions, excerpt, one_line, rows, tree, unmarked};
use crate::puzzle::{Grid, Size};

/// The rows held back at most. A missing row is noticed only when the rows after it are counted.
const BACKLOG: usize = 3600;

/// The sections of a SadMan file that hold a player's progress.
const PROGRESS_SECTIONS: [&str; 4] = ["[state]", "[pencilmarks]", "[colours]", "[colors]"];

pub struct Text {
    options: ReadOptions,
    /// Rows that have not been made into grids yet.
    rows: Vec<Row>,
    /// What has been seen since the last row.
    gap: Gap,
    title: Option<String>,
    /// The last prose, which is a header if a record follows.
    header: Option<String>,
    dataset: Option<Dataset>,
    /// The last puzzle, in case its solution follows.
    previous: Option<Grid>,
    among_lines: bool,
    has_prose: bool,
    /// Prose that stands where a puzzle should, if another follows straight away.
    intruders: Vec<Line>,
    last_puzzle_line: Option<usize>,
}

/// Reads the puzzles in a text that was found inside another format.
pub fn read_embedded(text: &str, options: ReadOptions) -> Vec<Entry> {
    let mut lines = Lines::new(Box::new(text.as_bytes()));
    let (mut reader, mut entries) = (Text::new(options), VecDeque::new());
    while let Some(line) = lines.next().and_then(Result::ok) {
        reader.read_puzzle_text(line, &mut lines, &mut entries);
    }
    reader.flush(0, &mut entries);
    entries.into()
}

impl Text {
    pub fn new(options: ReadOptions) -> Text {
        Text {
            options,
            rows: Vec::new(),
            gap: Gap::None,
            title: None,
            header: None,
            dataset: None,
            previous: None,
            among_lines: false,
            has_prose: false,
            intruders: Vec::new(),
            last_puzzle_line: None,
        }
    }

    /// Reads one line or record. Returns false at the end of the input.
    pub fn advance(&mut self, lines: &mut Lines, ready: &mut VecDeque<Entry>) -> bool {
        match lines.next() {
            Some(Ok(line)) => match self.read_record(&line, lines) {
                Some(entries) => {
                    self.flush(0, ready);
                    ready.extend(entries);
                }
                None => self.read_puzzle_text(line, lines, ready),
            },
            Some(Err(error)) => {
                self.flush(0, ready);
                ready.push_back(Err(error));
            }
            None => {
                self.flush(0, ready);
                return false;
            }
        }
        true
    }

    fn read_record(&mut self, line: &Line, lines: &mut Lines) -> Option<Vec<Entry>> {
        if let Some(dataset) = (self.header.as_ref())
            .and_then(|header| Dataset::recognise(header, line, lines, self.options))
        {
            self.dataset = Some(dataset);
            self.header = None;
        }
        self.dataset.as_ref()?.read(line, lines, self.options)
    }

    /// Reads a line that is no record of a data set, or the whole grid that it begins.
    fn read_puzzle_text(&mut self, line: Line, lines: &mut Lines, ready: &mut VecDeque<Entry>) {
        let is_inside_grid = !self.rows.is_empty() && self.gap < Gap::Space;
        if !is_inside_grid && let Some(entry) = unmarked::read(&line, lines, self.options) {
            self.flush(0, ready);
            let title = self.title.take();
            self.emit(entry, title, ready);
        } else {
            self.read_line(line, ready);
        }
    }

    fn read_line(&mut self, line: Line, ready: &mut VecDeque<Entry>) {
        let number = line.number;
        let options = self.options;
        let is_classic =
            options.symbols.is_none() && options.size.is_none_or(|it| it == Size::CLASSIC);
        if let Some(grid) = one_line::read_classic(&line.text).filter(|_| is_classic) {
            return self.add_line_puzzle(number, Ok(Puzzle::new(grid)), ready);
        }
        let text = classify::normalise(line.text);
        match classify::kind(&text) {
            Kind::Blank | Kind::Comment => self.widen_gap(Gap::Space, ready),
            Kind::Rule if self.gap == Gap::Rule => self.widen_gap(Gap::Space, ready),
            Kind::Rule => self.widen_gap(Gap::Rule, ready),
            Kind::RuleOrRow(fill) => self.add_row(number, text, Some(fill), ready),
            kind @ (Kind::Row | Kind::Prose) => match one_line::read(&text, options) {
                Some(Ok(puzzle)) if kind == Kind::Row && puzzle.grid.cells().len() <= Size::MAX => {
                    self.add_row(number, text, None, ready);
                }
                Some(reading) => {
                    let stretch = one_line::stretches(&text).first().and_then(|it| text.find(it));
                    let label = text[..stretch.unwrap_or(0)].trim_matches(is_punctuation);
                    if !label.is_empty() {
                        self.title = Some(label.to_owned());
                    }
                    self.add_line_puzzle(number, reading, ready);
                }
                None if kind == Kind::Row => self.add_row(number, text, None, ready),
                None => self.add_prose(Line { number, text }, ready),
            },
        }
    }

    fn widen_gap(&mut self, gap: Gap, ready: &mut VecDeque<Entry>) {
        let ends_paragraph = self.gap < Gap::Space && gap >= Gap::Space;
        self.gap = self.gap.max(gap);
        if ends_paragraph
            && !self.rows.is_empty()
            && let Some(puzzle) = rows::whole_grid(&self.rows, self.options)
        {
            let title = self.rows.drain(..).next().and_then(|row| row.title);
            self.among_lines = false;
            self.emit(Ok(puzzle), title, ready);
        }
    }

    fn add_prose(&mut self, line: Line, ready: &mut VecDeque<Entry>) {
        self.widen_gap(Gap::Prose, ready);
        let text = line.text.trim_matches(is_punctuation);
        let is_heading = line.text.contains(':') || is_numbered_heading(text);
        let above = self.intruders.last().map(|it| it.number).or(self.last_puzzle_line);
        let follows_puzzle = above == Some(line.number - 1) && self.intruders.len() < Size::MIN;
        let is_section = PROGRESS_SECTIONS.contains(&line.text.trim().to_lowercase().as_str());
        self.title = Some(if is_section { line.text.trim() } else { text }.to_owned());
        self.header = Some(line.text.clone());
        if follows_puzzle && !self.has_prose && !is_heading {
            self.intruders.push(line);
        } else {
            self.has_prose = true;
        }
    }

    fn add_row(
        &mut self,
        line: usize,
        text: String,
        rule_fill: Option<char>,
        ready: &mut VecDeque<Entry>,
    ) {
        if rule_fill.is_none() {
            self.header = None;
        }
        self.rows.push(Row {
            line,
            text,
            rule_fill,
            gap: std::mem::take(&mut self.gap),
            title: self.title.take(),
        });
        if self.rows.len() >= BACKLOG {
            self.flush(rows::TALLEST_GRID, ready);
        }
    }

    fn add_line_puzzle(
        &mut self,
        line: usize,
        reading: Result<Puzzle, one_line::Fault>,
        ready: &mut VecDeque<Entry>,
    ) {
        self.flush(0, ready);
        self.among_lines = true;
        let is_enclosed = self.intruders.last().is_some_and(|it| it.number + 1 == line);
        for intruder in self.intruders.drain(..).filter(|_| is_enclosed) {
            let (number, shown) = (intruder.number, excerpt(intruder.text.trim()));
            let cause = format!("line {number} is not a puzzle: {shown} (a comment starts with #)");
            ready.push_back(Err(ReadError::at(number, cause)));
            self.title = None;
        }
        let entry = match reading {
            Ok(puzzle) => Ok(Puzzle { line, ..puzzle }),
            Err(fault) => Err(ReadError::at(line, fault.describe(&format!("line {line}")))),
        };
        self.header.take_if(|_| entry.is_ok());
        let title = self.title.take();
        self.emit(entry, title, ready);
        self.last_puzzle_line = Some(line);
    }

    /// Makes grids of the rows held back, until no more than `keep` of them are left.
    fn flush(&mut self, keep: usize, ready: &mut VecDeque<Entry>) {
        let mut held = std::mem::take(&mut self.rows);
        let mut start = 0;
        while held.len() - start > keep {
            let rest = &held[start..];
            let rest = match keep {
                0 => rest,
                _ => rows::leading_grids(rest, self.options),
            };
            let taken = rows::take(rest, self.among_lines, self.options);
            let mut title = held[start].title.take();
            if !taken.entries.is_empty() {
                self.among_lines = taken.rows == 1;
            }
            for entry in taken.entries {
                self.emit(entry, title.take(), ready);
            }
            start += taken.rows;
        }
        held.drain(..start);
        self.rows = held;
    }

    /// Passes a puzzle on, unless it is the last one's solution or a player's progress in it.
    ///
    /// A line needs a title to count as a solution, so that answers line up with their input.
    fn emit(&mut self, entry: Entry, title: Option<String>, ready: &mut VecDeque<Entry>) {
        if let Some(previous) = &self.previous {
            let lower = title.as_ref().map(|title| title.to_lowercase());
            let may_be_solution =
                lower.as_deref().map_or(!self.among_lines, tree::names_a_solution);
            let solves_previous = |Puzzle { grid, .. }: &Puzzle| {
                grid.is_full() && !previous.is_full() && grid.extends(previous)
            };
            if may_be_solution && entry.as_ref().is_ok_and(solves_previous)
                || lower.is_some_and(|title| PROGRESS_SECTIONS.contains(&title.as_str()))
            {
                return;
            }
        }
        self.previous = entry.as_ref().ok().map(|puzzle| puzzle.grid.clone());
        let name = title.filter(|title| (1..=40).contains(&title.len()));
        ready.push_back(entry.map(|puzzle| Puzzle { name, ..puzzle }));
    }
}

fn is_punctuation(character: char) -> bool {
    !character.is_alphanumeric()
}

/// A line such as `Puzzle 12`.
fn is_numbered_heading(text: &str) -> bool {
    let words: Vec<&str> = text.split_whitespace().collect();
    matches!(words[..], [_, number] if number.trim_start_matches('#').parse::<u32>().is_ok())
}
