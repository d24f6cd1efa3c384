//! Spreadsheets, in which a blank, a margin and the gap between two boxes are all empty fields.

use itertools::Itertools;

use super::table::{Record, Table};
use crate::puzzle::Size;

/// Editors strip trailing tabs, and some programs leave out a record's last empty fields. A row
/// that has just lost a cell looks the same, but then other rows still end in blanks.
pub fn restore_trailing_blanks(table: &mut Table) {
    let side = table.records.len();
    let lengths = || table.records.iter().map(|record| record.cells.len());
    let ends_in_value = |record: &Record| record.cells.last().is_some_and(|it| !it.is_empty());
    if lengths().max() == Some(side)
        && lengths().filter(|&length| length < side).count() > 1
        && table.records.iter().all(ends_in_value)
        && table.cells().any(String::is_empty)
    {
        table.records.iter_mut().for_each(|record| record.cells.resize(side, String::new()));
    }
}

/// Drops the empty columns, and any empty rows, that set the boxes apart.
pub fn drop_gutters(table: &mut Table) {
    let (width, height) = (table.width(), table.records.len());
    // A square sheet of a size of its own is just a sparse grid.
    if width == height && table.is_whole() {
        return;
    }
    let sizes = (Size::MIN..width).filter_map(|side| Size::new(side).ok());
    for size in sizes.filter(|size| size.side() + size.box_height() - 1 == width) {
        let has_spacers = height == size.side() + size.box_width() - 1;
        let is_row = |row: usize| !has_spacers || !(row + 1).is_multiple_of(size.box_height() + 1);
        let is_column = |column: usize| !(column + 1).is_multiple_of(size.box_width() + 1);
        let fits = |(row, record): (usize, &Record)| {
            record.cells.len() == width
                && record.filled_columns().all(|column| is_row(row) && is_column(column))
        };
        if (has_spacers || height == size.side()) && table.records.iter().enumerate().all(fits) {
            return table.retain(is_row, is_column);
        }
    }
}

/// Drops the empty rows and columns around a grid.
///
/// An empty line of the grid itself looks the same, so this is done only where just one square
/// covers all that is filled in.
pub fn drop_margins(table: &mut Table) {
    let (width, height) = (table.width(), table.records.len());
    let rows = table.records.iter().positions(|record| !is_empty(record)).minmax().into_option();
    let columns = table.records.iter().flat_map(Record::filled_columns).minmax().into_option();
    let Some(((top, bottom), (left, right))) = rows.zip(columns) else { return };
    let (rows, columns) = (bottom - top + 1, right - left + 1);
    let is_even = table.records[top..=bottom].iter().all(|it| it.cells.len() == width);
    if !is_even || width == height && table.is_whole() && !holds_smaller_grid(table, rows) {
        return;
    }
    // A 9×9 may well have an empty first row and column, and must not pass for an 8×8.
    let side = rows.max(columns).max(if width.min(height) >= 9 { 9 } else { 0 });
    let place = |first: usize, length: usize, room: usize| {
        let starts = (first + length).saturating_sub(side)..=first.min(room.checked_sub(side)?);
        starts.exactly_one().ok().map(|start| start..start + side)
    };
    if let Some((rows, columns)) = place(top, rows, height).zip(place(left, columns, width)) {
        // An empty line above or below the cells may be shorter than the rest.
        table.records.iter_mut().for_each(|record| record.cells.resize(width, String::new()));
        table.retain(|row| rows.contains(&row), |column| columns.contains(&column));
    } else if let Ok(size) = Size::new(width) {
        // Empty rows between bands or between grids.
        let mut blocks = table.records.split(is_empty);
        let are_bands = blocks.all(|block| block.len().is_multiple_of(size.box_height()));
        let filled = table.records.iter().filter(|it| !is_empty(it)).count();
        if columns == width && are_bands && filled.is_multiple_of(width) {
            table.records.retain(|record| !is_empty(record));
        }
    }
}

fn is_empty(record: &Record) -> bool {
    record.filled_columns().next().is_none()
}

/// Whether the values are just those of a grid of `side`, which is smaller than the sheet.
fn holds_smaller_grid(table: &Table, side: usize) -> bool {
    let values = || table.cells().filter(|cell| !cell.is_empty()).unique();
    let is_small = |cell: &String| cell.parse().is_ok_and(|value: usize| value <= side);
    side < table.records.len() && values().count() >= side && values().all(is_small)
}
