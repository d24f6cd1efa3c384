//! The formats in which `solve` and `generate` print grids.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::ExitCode;

use gridlog::puzzle::{FPuzzles, Grid, Puzzle};

use crate::setup;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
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
    pub fn is_f_puzzles(self) -> bool {
        !matches!(self, Format::Grid | Format::Line | Format::Triples | Format::Json | Format::Csv)
    }
}

/// A puzzle in one of the forms of f-puzzles.
pub fn f_puzzles(
    puzzle: &Puzzle,
    solution: Option<&Grid>,
    format: Format,
) -> Result<String, String> {
    let object = FPuzzles::of(puzzle, solution)?;
    Ok(match format {
        Format::FpuzzlesJson => object.to_json(),
        Format::FpuzzlesLink => object.to_link(),
        Format::Sudokupad => object.to_sudokupad_link(),
        _ => object.to_compressed(),
    })
}

/// A wrong name should not waste a long search.
pub fn try_file(path: &Path) -> Result<(), ExitCode> {
    let tried = match path.symlink_metadata() {
        Ok(_) => File::options().append(true).open(path).map(drop),
        Err(_) => File::create_new(path).and_then(|_| fs::remove_file(path)),
    };
    tried.map_err(|error| setup::give_up(&unwritable(path, &error)))
}

pub fn unwritable(path: &Path, error: &io::Error) -> String {
    format!("cannot write {}: {error}", path.display())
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

/// A name from a file, made safe to print as a one-line comment.
pub fn printable(name: &str) -> String {
    name.replace(char::is_control, " ")
}

/// A number with its noun, as in "1 guess" or "1,200 guesses".
pub fn counted(count: u64, singular: &str, plural: &str) -> String {
    let noun = if count == 1 { singular } else { plural };
    format!("{} {noun}", indicatif::HumanCount(count))
}
