//! A variant as one Prolog list: `[size(9), anti_knight, cage(7, [1/1, 2/1]), 3/1/5]`.

use itertools::Itertools;

use super::Reader;
use super::found::{excerpt, unused};
use super::text::{Line, Role};
use super::triples::{self, Triple};
use crate::Term;
use crate::puzzle::entry::Entry;
use crate::puzzle::{Clue, Puzzle, ReadError, ReadOptions, Size};

/// The entry in a line that is such a list and nothing else.
pub fn read(line: &Line, reader: &mut Reader) -> Option<usize> {
    let text = line.text.trim();
    if !text.starts_with('[') || !text.ends_with(']') || !text.contains(char::is_lowercase) {
        return None;
    }
    let list = Term::read(text)?;
    let (mut triples, mut clues) = (Vec::new(), Vec::new());
    for item in list.as_list()? {
        match Clue::new(item.clone()) {
            Some(clue) => clues.push(clue),
            None => triples.push(Triple::parse(&item.to_string())?),
        }
    }
    if shows_a_puzzle(&triples, &clues) {
        let entry = puzzle(triples, clues, line.number, line.options);
        return Some(reader.found.push_titled(entry, 1));
    }
    // Clues beside a grid are none of its own. One plain word is a heading, such as `[puzzle]`.
    if line.role() == Role::Prose && !clues.is_empty() && text.contains(['_', ',', '(']) {
        reader.found.remark(unused(&excerpt(text), line.number));
        return Some(1);
    }
    None
}

/// Any list of atoms or of compounds could be clues, so something must tie it to a grid.
pub fn shows_a_puzzle(triples: &[Triple], clues: &[Clue]) -> bool {
    let is_on_a_grid = |clue: &Clue| side_in(clue).is_some() || clue.places().next().is_some();
    !clues.is_empty() && (!triples.is_empty() || clues.iter().any(is_on_a_grid))
}

/// `size(Side)` gives the side, and so does a map of regions.
fn side_in(clue: &Clue) -> Option<i64> {
    match clue.parts() {
        ("regions", [map]) => Some(map.as_list()?.len() as i64),
        _ => clue.size(),
    }
}

pub fn stated_size(clues: &[Clue]) -> Option<Size> {
    Size::any(clues.iter().find_map(side_in)?.try_into().ok()?).ok()
}

pub fn puzzle(
    mut triples: Vec<Triple>,
    mut clues: Vec<Clue>,
    line: usize,
    mut options: ReadOptions,
) -> Entry {
    if let Some(side) = clues.iter().find_map(side_in) {
        let size = Size::any(side.try_into().unwrap_or(0));
        options.size = Some(size.map_err(|error| ReadError::at(line, error.to_string()))?);
    }
    clues.retain(|clue| clue.size().is_none());
    let mut note = None;
    if options.size.is_none() {
        // The cells that the clues name show how far the grid reaches, as blanks would.
        let count = triples.len();
        let places = clues.iter().flat_map(Clue::places).unique();
        triples.extend(places.map(|(column, row)| Triple::placed(row, column, 0)));
        let (size, is_sure) =
            triples::infer_size(&triples).map_err(|it| ReadError::at(line, it))?;
        triples.truncate(count);
        options.size = Some(size);
        let doubt = || format!("{size} was assumed, as the list has no size(N) (see --size)");
        note = (!is_sure).then(doubt);
    }
    Ok(Puzzle { clues, note, ..triples::puzzle(&triples, line, options)? })
}
