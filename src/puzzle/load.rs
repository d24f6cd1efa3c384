//! Lends the reader to Prolog programs, for `load_puzzles/1`.

use std::collections::HashSet;
use std::fs::File;
use std::path::Path;

use itertools::Itertools;

use super::{Cell, Position, Puzzle, ReadOptions, Reader};
use crate::{Engine, Term};

/// Defines the predicate through which `puzzle_files.pl` reads files.
pub fn allow_puzzle_files(engine: &mut Engine) {
    // Only a built-in predicate of the same name could stand in the way.
    _ = engine.define("$Puzzles", 2, |args| {
        let entries = args[0].as_str().map(|path| entries(Path::new(path)));
        Ok(entries.map(|entries| vec![args[0].clone(), entries.into()]))
    });
}

/// A `puzzle(Name, Givens)` for each puzzle, and a `problem(Text)` for each fault or assumption.
fn entries(path: &Path) -> Vec<Term> {
    let problem =
        |text: String| Term::compound("problem", [format!("{}: {text}", path.display()).into()]);
    let file = match File::open(path) {
        Ok(file) => file,
        Err(error) => return vec![problem(error.to_string())],
    };
    let read = Reader::new(file, ReadOptions::default()).collect_vec();
    let stem = identifier(&path.file_stem().unwrap_or_default().to_string_lossy(), "puzzle");
    let mut taken = HashSet::new();
    let mut entries = Vec::new();
    for (entry, number) in read.iter().zip(1..) {
        let puzzle = match entry {
            Ok(puzzle) => puzzle,
            Err(error) => {
                entries.push(problem(error.to_string()));
                continue;
            }
        };
        let mut name = match &puzzle.name {
            Some(name) => identifier(name, &stem),
            None if read.len() == 1 => stem.clone(),
            None => format!("{stem}_{number}"),
        };
        while !taken.insert(name.clone()) {
            name = format!("{name}_{number}");
        }
        entries.extend(puzzle.note.clone().map(problem));
        entries.push(Term::compound("puzzle", [Term::atom(&name), givens(puzzle)]));
    }
    entries
}

/// An atom that needs no quotes: `Grid 01` becomes `grid_01`, and `7` becomes `prefix_7`.
fn identifier(name: &str, prefix: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric() && c != '_');
    let mut name = words.filter(|word| !word.is_empty()).join("_");
    if !name.starts_with(char::is_lowercase) {
        name = name.to_lowercase();
    }
    match name.chars().next() {
        Some(first) if first.is_lowercase() => name,
        Some(_) => format!("{prefix}_{name}"),
        None => prefix.to_owned(),
    }
}

/// The rules tell a puzzle's size by its largest number, so the far corner is always listed.
fn givens(puzzle: &Puzzle) -> Term {
    let side = puzzle.grid.size().side() as u8;
    let (column, row) = (side, side);
    let is_blank = puzzle.grid[Position { column, row }] == Cell::Empty;
    let corner = Term::compound("/", [column.into(), row.into()]);
    // A low number would stand for a variable among the arguments.
    let corner = is_blank.then(|| Term::compound("/", [corner, Term::Var(usize::MAX)]));
    let listed = Term::from(&puzzle.grid);
    let listed = listed.as_list().unwrap_or_default().iter().cloned();
    listed.chain(corner).collect()
}
