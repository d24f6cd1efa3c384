//! The shapes that one puzzle takes in nested data: triples, placed cells, rows, cells or strings.

use std::borrow::Cow;

use itertools::Itertools;

use super::tree::Node;
use super::{clues, keys};
use crate::puzzle::entry::Entry;
use crate::puzzle::formats::text::cells;
use crate::puzzle::formats::text::square::{self, Record};
use crate::puzzle::formats::triples::{self, Triple};
use crate::puzzle::formats::{listed, read_embedded};
use crate::puzzle::{ReadError, ReadOptions, Size};

/// The items as the rows or the cells of one puzzle, if they are that.
pub fn as_whole(items: &[&Node], options: ReadOptions) -> Option<Vec<Entry>> {
    let whole = as_triples(items.iter().copied(), options, false)
        .or_else(|| as_placed_cells(items, options))
        .or_else(|| as_rows(items, options))
        .or_else(|| as_cells(items, options));
    let Some(mut entry) = whole else { return as_strings(items, options) };
    // A cell that is a record may say more than its value, such as which cage it is in.
    let cells = items.iter().flat_map(|item| item.items.iter().chain([*item]));
    let members = cells.filter(|it| it.member(&keys::VALUES).is_some()).flat_map(|it| &it.items);
    let known = [&keys::VALUES[..], &keys::ROWS, &keys::COLUMNS, &["given"]].concat();
    let others = members.filter(|it| !keys::is_among(&it.key, &known));
    if let Ok(puzzle) = &mut entry {
        for other in others.unique_by(|it| &it.key) {
            puzzle.add_note(&other.unused());
        }
    }
    Some(vec![entry])
}

pub fn is_blank(cell: &str) -> bool {
    cells::is_blank(cells::plain(cell))
}

/// Whether a string has the runs of blanks that a packed puzzle has.
pub fn has_blanks(text: &str) -> bool {
    ["..", ". .", "000", "0 0", "---", "__"].iter().any(|run| text.contains(run))
}

/// The value in the record of a cell, which is blank if a player entered it.
fn given(cell: &Node) -> Option<&str> {
    let value = cell.member(&keys::VALUES)?;
    Some(if cell.member(&["given"]) == Some("false") { "" } else { value })
}

/// The text of a cell: `3`, `null`, `"."`, the candidates `[2, 7]`, or `{"value": 3}`.
fn cell(node: &Node) -> Option<Cow<'_, str>> {
    if let Some(text) = node.scalar().or(given(node)).map(cells::plain) {
        let is_marks = text.len() <= 9 && text.as_bytes().is_sorted_by(|a, b| a < b);
        let is_number = || !node.is_string && text.parse::<f64>().is_ok();
        return (text.len() <= 2 || is_marks || is_number()).then_some(text.into());
    }
    let marks = node.items.iter().map(|it| it.scalar().filter(|_| it.key.is_empty())?.parse().ok());
    let marks: Vec<u8> = marks.collect::<Option<_>>()?;
    (marks.is_sorted_by(|a, b| a < b) && !marks.contains(&0)).then(|| marks.iter().join(",").into())
}

/// `[0, 0, 3, 0, …]`
fn as_cells(items: &[&Node], options: ReadOptions) -> Option<Entry> {
    let texts: Vec<_> = items.iter().map(|it| cell(it)).collect::<Option<_>>()?;
    let cells = texts.iter().map(AsRef::as_ref).collect_vec();
    let line = items.first()?.line;
    let is_attempt = cells.iter().any(|it| is_blank(it)) || cells.len() > Size::MAX * Size::MAX;
    let entry = square::of_run(&cells, true, line, options).map_err(|error| {
        ReadError::at(line, error.cause.replacen(&format!("line {line}"), "the puzzle", 1))
    });
    (entry.is_ok() || is_attempt && cells.len() > Size::MAX).then_some(entry)
}

/// `[[0, 0, 3, …], [0, 4, 0, …], …]`
fn as_rows(rows: &[&Node], options: ReadOptions) -> Option<Entry> {
    let is_list =
        |row: &&Node| !row.items.is_empty() && row.items.iter().map(|it| &it.key).all_equal();
    let is_wide = |row: &&Node| row.items.len() >= Size::MIN;
    if rows.len() < 3 || !rows.iter().any(is_wide) || !rows.iter().all(is_list) {
        return None;
    }
    let items = || rows.iter().flat_map(|row| &row.items);
    let text = |item| cell(item).unwrap_or_else(|| item.scalar().unwrap_or("a list").into());
    let texts = rows.iter().map(|row| row.items.iter().map(text).collect_vec()).collect_vec();
    let table = rows.iter().zip(&texts).map(|(row, texts)| Record {
        line: row.line,
        cells: texts.iter().map(AsRef::as_ref).collect(),
    });
    let table = table.collect_vec();
    let (height, width) = (table.len(), square::width(&table));
    let is_puzzle = |row: &Record| square::of_run(&row.cells, true, row.line, options).is_ok();
    let are_placed = height != width && rows[0].items[0].member(&keys::ROWS).is_some();
    let are_puzzles =
        are_placed || (height != width || options.size.is_some()) && table.iter().any(is_puzzle);
    let are_rows = width >= Size::MIN && (width <= Size::MAX || width == height) && !are_puzzles;
    let are_cells = || items().filter_map(cell).count() * 2 >= items().count();
    (are_rows && are_cells()).then(|| square::of_rows(&table, true, options))
}

/// `["..3..56.2", ".4..9...5", …]`
fn as_strings(rows: &[&Node], options: ReadOptions) -> Option<Vec<Entry>> {
    let is_row = |row: &&Node| row.is_string && row.text.len() < 80 && !row.text.contains('\n');
    if rows.len() < Size::MIN || !rows.iter().all(is_row) {
        return None;
    }
    let text = rows.iter().map(|row| &row.text).join("\n");
    let entries = read_embedded(&text, rows[0].line, options);
    let is_attempt = has_blanks(&text) && rows.iter().all(|row| row.text.len() >= Size::MIN);
    (entries.iter().any(Result::is_ok) || is_attempt && !entries.is_empty()).then_some(entries)
}

/// In `3/1/[2,7]`, what stands before the bracket has become the key.
pub fn triple(node: &Node) -> Option<Triple> {
    match node.key.as_str() {
        "" if node.text.contains('/') => Triple::parse(node.text.trim()),
        key if key.ends_with('/') => Triple::parse(&clues::source(node)?),
        _ => None,
    }
}

/// `[3/1/3, 6/1/5, …]`, among which may stand clues such as `cage(…)`.
pub fn as_triples<'a>(
    items: impl IntoIterator<Item = &'a Node>,
    options: ReadOptions,
    allows_clues: bool,
) -> Option<Entry> {
    let mut items = items.into_iter().peekable();
    let line = items.peek()?.line;
    let (triples, others): (Vec<_>, Vec<_>) =
        items.map(|it| triple(it).ok_or(it)).partition_result();
    if allows_clues
        && let Some(clues) = clues::all_of(others.iter().copied())
        && listed::shows_a_puzzle(&triples, &clues)
    {
        return Some(listed::puzzle(triples, clues, line, options));
    }
    match others.first() {
        _ if triples.len() <= others.iter().filter(|it| it.key.is_empty()).count() => None,
        Some(other) => {
            let text = other.scalar().unwrap_or(&other.key);
            Some(Err(triples::is_not_one(text, other.line)))
        }
        None => Some(triples::puzzle(&triples, line, options)),
    }
}

/// `[{"row": 1, "column": 3, "value": 3}, …]`
fn as_placed_cells(items: &[&Node], options: ReadOptions) -> Option<Entry> {
    let placed = |item: &&Node| {
        let number = |keys: &[&str]| cells::plain(item.member(keys)?).parse().ok();
        let value = if is_blank(given(item)?) { 0 } else { number(&keys::VALUES)? };
        Some([number(&keys::ROWS)?, number(&keys::COLUMNS)?, value])
    };
    let givens: Vec<_> = items.iter().map(placed).collect::<Option<_>>()?;
    Some(triples::placed(&givens, items.first()?.line, options))
}
