//! The formats in which `solve` and `generate` write grids.

use crate::puzzle::{Board, FPuzzles, Grid, Puzzle};

/// How puzzles and their solutions are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// A board for people to read
    Grid,
    /// One line a puzzle
    Line,
    /// Prolog facts that list X/Y/Value
    Triples,
    /// One JSON object a line
    Json,
    /// A header, and then one record a puzzle
    Csv,
    /// A compressed f-puzzles string
    Fpuzzles,
    /// An f-puzzles object
    FpuzzlesJson,
    /// A link to the f-puzzles editor
    FpuzzlesLink,
    /// A link to SudokuPad
    Sudokupad,
}

impl Format {
    /// One of a series of puzzles, numbered from 1. The error says why it has no such form.
    pub fn puzzle(self, puzzle: &Puzzle, number: u64, colour: bool) -> Result<String, String> {
        let name = format!("puzzle_{number}");
        let first_only = |text| if number == 1 { text } else { "" };
        Ok(match self {
            Format::Grid => {
                // Every value is a given, so there is nothing for signs or colours to tell apart.
                let board = Board::new(&puzzle.grid).drawing(&puzzle.drawing);
                let picture = match puzzle.is_classic() {
                    true => board.colour(colour).to_string(),
                    false => puzzle.to_illustrated_fact(&name, &board),
                };
                format!("{}{picture}", if number == 1 { "" } else { "\n" })
            }
            Format::Line => puzzle.to_line() + "\n",
            Format::Triples => format!("{name}({}).\n", puzzle.to_list()),
            Format::Json => {
                let clues = puzzle.clues_to_json().map(|clues| format!(",\"clues\":{clues}"));
                let (grid, clues) = (puzzle.grid.to_json(), clues.unwrap_or_default());
                format!("{{\"name\":\"{name}\",\"puzzle\":{grid}{clues}}}\n")
            }
            Format::Csv => {
                let record = csv_record(&[name, puzzle.to_line()]);
                format!("{}{record}", first_only("name,puzzle\n"))
            }
            _ => self.f_puzzles(puzzle, None)? + "\n",
        })
    }

    /// Says why a puzzle cannot be written in this format, if it cannot.
    pub fn admits(self, puzzle: &Puzzle) -> Result<(), String> {
        match self {
            Format::Grid | Format::Line | Format::Triples | Format::Json | Format::Csv => Ok(()),
            _ => FPuzzles::of(puzzle, None).map(drop),
        }
    }

    pub(super) fn f_puzzles(
        self,
        puzzle: &Puzzle,
        solution: Option<&Grid>,
    ) -> Result<String, String> {
        let object = FPuzzles::of(puzzle, solution)?;
        Ok(match self {
            Format::FpuzzlesJson => object.to_json(),
            Format::FpuzzlesLink => object.to_link(),
            Format::Sudokupad => object.to_sudokupad_link(),
            _ => object.to_compressed(),
        })
    }
}

/// One CSV record, with its line ending.
pub fn csv_record(fields: &[String]) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    // Writing to memory cannot fail.
    _ = writer.write_record(fields);
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// A name from a file, made safe for a spreadsheet, which would run `=…` as a formula.
pub fn csv_text(name: &str) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{name}") } else { name.to_owned() }
}
