//! Drops from a table what is no part of a grid: rules, stray lines, labels, margins and gutters.
//!
//! A margin looks just like an empty row of the grid, and so may a rule. They are told apart by
//! laying the grid over the table, which must be possible in just one way.

use itertools::{Itertools, iproduct};

use super::Row;
use super::table::Table;
use crate::puzzle::Size;
use crate::puzzle::formats::common::cut::Cut;
use crate::puzzle::formats::common::square::Record;

pub(super) fn trim(table: &mut Table, rows: &[Row]) {
    if table.cut != Cut::Keypads {
        drop_rules(table, rows);
    }
    table.records.retain(|record| !record.cells.is_empty());
    if let Cut::Fields(_) = table.cut {
        restore_trailing_blanks(table);
    }
    drop_strays(table);
    drop_labels(table);
    if let Cut::Fields(_) | Cut::Walls = table.cut {
        drop_margins(table);
        drop_labels(table);
    }
}

/// Each way to choose `side` of `room` places that covers the `used` ones. The chosen places
/// follow each other, or else leave one out after every `band`.
fn placings(used: &[usize], room: usize, side: usize, band: usize) -> Vec<Vec<usize>> {
    let starts = used.first().map_or(0..0, |first| (first + 1).saturating_sub(side)..first + 1);
    iproduct!(starts, [0, 1])
        .map(|(start, gap)| (0..side).map(|it| start + it + it / band * gap).collect_vec())
        .dedup()
        .filter(|places| places[side - 1] < room && used.iter().all(|it| places.contains(it)))
        .collect()
}

fn keep<T>(items: &mut Vec<T>, is_wanted: impl Fn(&usize) -> bool) {
    let mut places = 0..;
    items.retain(|_| places.next().as_ref().is_some_and(&is_wanted));
}

/// A line such as `---------` is a row only if the other rows use its character for blanks.
fn drop_rules(table: &mut Table, rows: &[Row]) {
    let sure = rows.iter().positions(|row| row.rule_fill().is_none()).collect_vec();
    if sure.len() == rows.len() || sure.is_empty() && rows.len() == table.width() {
        return;
    }
    let may_be_a_row = |&place: &usize| {
        let Some(fill) = rows[place].rule_fill() else { return true };
        let width = |place: usize| table.records[place].cells.len();
        sure.iter().any(|&it| rows[it].text().contains(fill))
            && sure.iter().any(|&it| width(it) == width(place))
    };
    let left = (0..rows.len()).filter(may_be_a_row).collect_vec();
    keep(&mut table.records, |place| left.contains(place));
    let used = left.iter().positions(|place| sure.contains(place)).collect_vec();
    // Rules that look just like empty rows are known by their places between the bands.
    let Ok(size) = Size::new(table.width()) else { return };
    let mut fits = placings(&used, left.len(), size.side(), size.box_height());
    fits.retain(|places| places[size.side() - 1] - places[0] >= size.side());
    if let [places] = &fits[..] {
        keep(&mut table.records, |place| places.contains(place));
    }
}

/// Editors strip trailing tabs, and some programs leave out a record's last empty fields. A row
/// that has just lost a cell looks the same, but then other rows still end in blanks.
fn restore_trailing_blanks(table: &mut Table) {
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

/// Drops a line such as a year or a puzzle's number from above or below a whole grid.
fn drop_strays(table: &mut Table) {
    let (width, records) = (table.width(), &mut table.records);
    let is_stray = |record: &&Record| record.cells.len().abs_diff(width) > 2;
    let above = records.iter().take_while(is_stray).count();
    let below = records.iter().rev().take_while(is_stray).count();
    let body = above..records.len() - below;
    let is_labelled = body.len() + 1 == width && has_labels(&records[body.clone()], 0);
    if above <= 2 && below <= 2 && (is_labelled || [width, width + 1].contains(&body.len())) {
        let left_out = records[..above].iter().chain(&records[body.end..]);
        let is_data =
            |record: &&Record| !is_empty(record) && record.cells.concat().parse::<u16>().is_err();
        table.strays = left_out.filter(is_data).map(|record| record.line).collect();
        keep(records, |row| body.contains(row));
    }
}

/// Drops the numbers or letters that name the columns and the rows, if a square is left.
fn drop_labels(table: &mut Table) {
    let (width, height, records) = (table.width(), table.records.len(), &mut table.records);
    let is_header = |record: &Record, side: usize| {
        let labels = record.cells.iter().filter(|it| !it.is_empty()).collect_vec();
        (side..=side + 1).contains(&labels.len()) && counts_up(&labels[labels.len() - side..])
    };
    // The number of label rows above and below, and of label columns left and right.
    let layouts = [(1, 1), (1, 0), (0, 1), (0, 0)];
    for ((above, below), (left, right)) in iproduct!(layouts, layouts) {
        let side = height.saturating_sub(above + below);
        let body = above..above + side;
        let fits = side + left + right == width
            && Size::new(side).is_ok()
            && (above == 0 || is_header(&records[0], side))
            && (below == 0 || is_header(&records[height - 1], side))
            && (left == 0 || has_labels(&records[body.clone()], 0))
            && (right == 0 || has_labels(&records[body.clone()], width - 1));
        if fits {
            let is_label = |column| column < left || right == 1 && column == width - 1;
            records.iter_mut().for_each(|it| keep(&mut it.cells, |&column| !is_label(column)));
            return keep(records, |row| body.contains(row));
        }
    }
}

/// Whether a column numbers the rows, or is the bullets of a list.
fn has_labels(records: &[Record], column: usize) -> bool {
    let labels: Option<Vec<_>> = records.iter().map(|it| it.cells.get(column)).collect();
    labels.is_some_and(|it| counts_up(&it) || column == 0 && it.iter().all(|label| *label == "-"))
}

/// Whether labels run as `1 2 3`, `0 1 2`, `A B C` or `r1 r2 r3` do. Some lists of letters skip I.
pub fn counts_up(labels: &[impl AsRef<str>]) -> bool {
    let labels = || labels.iter().map(AsRef::as_ref);
    let number = |label: &str| {
        let digits = label.trim_start_matches(['r', 'R', 'c', 'C', 'V']).trim_end_matches('.');
        digits.parse().or_else(|_| usize::from_str_radix(label, 36)).ok()
    };
    let is_run = |first| labels().zip(first..).all(|(label, it)| number(label) == Some(it));
    let letters = labels().join("").to_ascii_uppercase();
    let skips_i = letters.len() == labels().count() && "ABCDEFGHJKLMNOPQ".starts_with(&letters);
    is_run(0) || is_run(1) || is_run(10) || skips_i
}

/// Drops the empty rows and columns around a grid, between its boxes, or between grids.
fn drop_margins(table: &mut Table) {
    let (width, height) = (table.width(), table.records.len());
    let rows = table.records.iter().positions(|record| !is_empty(record)).collect_vec();
    if rows.is_empty() || rows.iter().any(|&row| table.records[row].cells.len() != width) {
        return;
    }
    let is_used =
        |&column: &usize| rows.iter().any(|&it| !table.records[it].cells[column].is_empty());
    let columns = (0..width).filter(is_used).collect_vec();
    // A 9×9 may well have an empty first row and column, and must not pass for an 8×8.
    let least = if width.min(height) >= 9 { 9 } else { Size::MIN };
    let mut fits = (least..=width.min(height)).chain(Size::MIN..least).map(|side| {
        // A grid that still has its labels may have a prime side, and so no boxes.
        let (high, wide) =
            Size::new(side).map_or((side, side), |it| (it.box_height(), it.box_width()));
        (side, placings(&rows, height, side, high), placings(&columns, width, side, wide))
    });
    match fits.find(|(_, down, across)| !down.is_empty() && !across.is_empty()) {
        // A square sheet is just a sparse grid, unless its values are those of a smaller one.
        Some((side, ..)) if width == height && table.is_whole() && !has_values(table, side) => {}
        Some((_, down, across)) if down.len() == 1 && across.len() == 1 => {
            keep(&mut table.records, |row| down[0].contains(row));
            for record in &mut table.records {
                // An empty line may be shorter than the rest.
                record.cells.resize(width, String::new());
                keep(&mut record.cells, |column| across[0].contains(column));
            }
        }
        None if Size::new(width).is_ok() && rows.len().is_multiple_of(width) => {
            let band = Size::new(width).map_or(1, Size::box_height);
            if table.records.split(is_empty).all(|block| block.len().is_multiple_of(band)) {
                table.records.retain(|record| !is_empty(record));
            }
        }
        _ => {}
    }
}

fn is_empty(record: &Record) -> bool {
    record.cells.iter().all(String::is_empty)
}

/// Whether the cells hold every value of a grid of this `side`, and no other.
fn has_values(table: &Table, side: usize) -> bool {
    let values = || table.cells().filter(|cell| !cell.is_empty()).unique();
    let is_small = |cell: &String| cell.parse().is_ok_and(|value: usize| value <= side);
    values().count() >= side && values().all(is_small)
}
