//! Lends the reader to Prolog programs, for `load_puzzles/1`.

use std::collections::HashSet;
use std::path::Path;

use itertools::Itertools;

use super::{Cell, Position, Puzzle, ReadOptions, Reader};
use crate::Term;
use crate::builtins::read_file;
use crate::machine::{Builtin, Effect, Machine};
use crate::term::Outcome;

pub static READ_PUZZLES: Builtin =
    Builtin::new("'$read_puzzles'(+File, -Entries)", "Reads a puzzle file.", read_puzzles)
        .does(Effect::Other);

fn read_puzzles(m: &mut Machine) -> Outcome {
    let (path, bytes) = read_file(m, m.arg(0))?;
    let entries = Term::from(entries(&path, &bytes)).to_cell(&mut m.heap);
    Ok(m.unify(m.arg(1), entries))
}

/// A `puzzle(Name, Givens)` for each puzzle, and a `problem(Text)` for each fault or assumption.
fn entries(path: &Path, bytes: &[u8]) -> Vec<Term> {
    let problem =
        |text: String| Term::compound("problem", [format!("{}: {text}", path.display()).into()]);
    let read = Reader::new(bytes, ReadOptions::default()).collect_vec();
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
        entries.push(Term::compound("puzzle", [Term::atom(&name), givens(puzzle, number)]));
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
fn givens(puzzle: &Puzzle, number: usize) -> Term {
    if !puzzle.is_classic() {
        return super::listed(&puzzle.sized_clues().collect_vec(), &puzzle.grid);
    }
    let side = puzzle.grid.size().side() as u8;
    let (column, row) = (side, side);
    let is_blank = puzzle.grid[Position { column, row }] == Cell::Empty;
    let corner = Term::compound("/", [column.into(), row.into()]);
    // Each puzzle's corner must have a variable of its own.
    let corner = is_blank.then(|| Term::compound("/", [corner, Term::Var(number)]));
    let listed = Term::from(&puzzle.grid);
    let listed = listed.as_list().unwrap_or_default().iter().cloned();
    listed.chain(corner).collect()
}
