//! `gridlog solve`, through `rules/clp.pl`, on files of one puzzle a line.

use std::path::{Path, PathBuf};
use std::{fs, io};

use gridlog::puzzle::{ReadOptions, Reader};

use crate::contest::{Bench, Entrant, GRIDLOG, Table, project_files, stem};

/// A shorter file is repeated up to this many bytes, so that starting up is not what is timed.
const LEAST_BYTES: usize = 10_000;

/// The files that were asked for, or else the project's own.
fn chosen(files: &[PathBuf]) -> io::Result<Vec<PathBuf>> {
    if files.is_empty() { project_files("puzzles", "txt") } else { Ok(files.to_vec()) }
}

/// A copy with its puzzles so many times over, and without the comments that Gecode's driver
/// would not skip.
fn repeated(bench: &Bench, file: &Path, times: usize) -> io::Result<PathBuf> {
    let text = fs::read_to_string(file)?;
    let puzzles: String =
        text.lines().filter(|line| !line.starts_with('#')).flat_map(|line| [line, "\n"]).collect();
    let copy = bench.scratch.path().join(format!("puzzles{times}.txt"));
    fs::write(&copy, puzzles.repeat(times * LEAST_BYTES.div_ceil(puzzles.len().max(1))))?;
    Ok(copy)
}

/// Gecode's driver knows no other kind of box.
fn has_square_boxes(file: &Path) -> io::Result<bool> {
    let first = Reader::new(fs::File::open(file)?, ReadOptions::default()).flatten().next();
    let size = first.map(|puzzle| puzzle.grid.size());
    Ok(size.is_some_and(|size| size.box_height() == size.box_width()))
}

fn solve(file: &Path, jobs: &str) -> Option<Entrant> {
    // The file on disk, and not the bundled module, since a student's copy is to be as fast.
    let rules = concat!("--rules=", env!("CARGO_MANIFEST_DIR"), "/rules/clp.pl");
    Some(Entrant::new(
        GRIDLOG,
        &["solve", rules, "--jobs", jobs, "--format", "line", file.to_str()?],
    ))
}

pub fn against_gecode(
    bench: &mut Bench,
    files: &[PathBuf],
    driver: Option<&Path>,
) -> io::Result<()> {
    let mut table = Table::new("puzzles", &["gridlog", "Gecode"]);
    for file in chosen(files)? {
        let copy = repeated(bench, &file, 1)?;
        let driver = if has_square_boxes(&copy)? { driver } else { None };
        let gecode =
            driver.map(|driver| Entrant { input: Some(copy.clone()), ..Entrant::new(driver, &[]) });
        bench.contest(&mut table, &stem(&file), vec![solve(&copy, "1"), gecode])?;
    }
    Ok(())
}

pub fn on_two_threads(bench: &mut Bench, files: &[PathBuf]) -> io::Result<()> {
    let mut table = Table::new("puzzles, four times over", &["--jobs 2", "--jobs 1"]);
    for file in chosen(files)? {
        let copy = repeated(bench, &file, 4)?;
        bench.contest(&mut table, &stem(&file), vec![solve(&copy, "2"), solve(&copy, "1")])?;
    }
    Ok(())
}

pub fn scaling(bench: &mut Bench, files: &[PathBuf]) -> io::Result<()> {
    let mut table = Table::new("scaling", &["once", "ten times over"]);
    table.must_agree = false;
    if let Some(file) = chosen(files)?.first() {
        let entrants =
            vec![solve(&repeated(bench, file, 1)?, "1"), solve(&repeated(bench, file, 10)?, "1")];
        bench.contest(&mut table, &stem(file), entrants)?;
    }
    Ok(())
}
