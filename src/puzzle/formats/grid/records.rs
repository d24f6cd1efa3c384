//! Makes a table of a block of lines, without the rules and the stray lines.

use std::sync::Arc;

use itertools::Itertools;

use super::is_row;
use crate::puzzle::Size;
use crate::puzzle::formats::text::cells::is_blank;
use crate::puzzle::formats::text::row::{WALLS, divides};
use crate::puzzle::formats::text::square::{self, Record};
use crate::puzzle::formats::text::{Line, Notation, Role, counts_up};

pub fn of_rows<'a>(block: &'a [Arc<Line>], notation: Notation) -> Vec<Record<'a>> {
    let rows = block.iter().filter(|line| is_row(line)).collect_vec();
    let cut = |line: &'a Line| Record { line: line.number, cells: notation.cells(line.plain()) };
    let mut table = rows.iter().map(|line| cut(line)).collect_vec();
    let width = square::width(&table);
    // A line such as `---------` can be a row only if the others use its character for blanks.
    let is_in_use =
        |fill| rows.iter().any(|it| it.role() == Role::Row && it.plain().contains(fill));
    let mut roles = rows.iter().map(|line| line.role());
    table.retain(|Record { cells, .. }| match roles.next() {
        Some(Role::RuleOrRow(fill)) => {
            cells.len() == width && cells.iter().all(|it| is_blank(it)) && is_in_use(fill)
        }
        _ => true,
    });
    restore_trailing_blanks(&mut table);
    drop_strays(&mut table);
    table
}

/// Joins the lines between each two rules into one row of candidate lists, as in `1,2;3;4,7`.
pub fn keypads(block: &[Arc<Line>]) -> Vec<(usize, String)> {
    let join = |band: &[Arc<Line>]| {
        let mut cells = Vec::new();
        for line in band {
            for (index, part) in walled_parts(line).enumerate() {
                cells.resize(cells.len().max(index + 1), Vec::new());
                let marks = part.split(|c| divides(c) || c == '.');
                cells[index].extend(marks.filter(|it| !it.is_empty()));
            }
        }
        (band[0].number, cells.iter().map(|marks| marks.join(",")).join(";"))
    };
    block
        .split(|line| line.role() != Role::Row)
        .filter(|band| are_keypads(band))
        .map(join)
        .collect()
}

/// Unlike the cells of a table, keypads are no taller than a box and have room for several marks.
fn are_keypads(band: &[Arc<Line>]) -> bool {
    let has_room = |part: &str| part.len() >= " 1 2 ".len() || part.trim().len() >= "1.3".len();
    band.len() > 1
        && walled_parts(&band[0]).count() >= band.len().pow(2)
        && band.iter().flat_map(|line| walled_parts(line)).any(has_room)
}

/// Row numbers stand outside the frame, on just one line of each keypad.
fn walled_parts(line: &Line) -> impl Iterator<Item = &str> {
    line.plain().trim_end().split(|c| WALLS.contains(c)).skip(1).filter(|part| !part.is_empty())
}

/// Editors strip trailing tabs, and some programs leave out a record's last empty fields. A row
/// that has just lost a cell looks the same, but then other rows still end in blanks.
fn restore_trailing_blanks(table: &mut [Record]) {
    let lengths = || table.iter().map(|record| record.cells.len());
    let are_stripped = lengths().max() == Some(table.len())
        && lengths().filter(|&length| length < table.len()).count() > 1
        && table.iter().all(|record| record.cells.last().is_some_and(|it| !it.is_empty()))
        && table.iter().any(|record| record.cells.contains(&""));
    let width = if are_stripped { table.len() } else { square::width(table) };
    for Record { cells, .. } in table {
        if are_stripped || cells.len() >= Size::MIN && cells.iter().all(|it| it.is_empty()) {
            cells.resize(width, "");
        }
    }
}

/// A line such as a year, or labels without a corner, may stand above or below the grids.
fn drop_strays(table: &mut Vec<Record>) {
    let (height, width) = (table.len(), square::width(table));
    let is_stray = |&index: &usize| {
        let (cells, is_outermost) = (&table[index].cells, index == 0 || index + 1 == height);
        match cells.len().abs_diff(width) {
            0 => false,
            1 | 2 => is_outermost && height > width || counts_up(cells.iter().copied()),
            _ => is_outermost || index == 1 || index >= width,
        }
    };
    let start = (0..height).take_while(is_stray).count();
    let end = (start + 2..height).find(is_stray).unwrap_or(height);
    table.truncate(end);
    table.drain(..start);
}
