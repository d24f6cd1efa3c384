//! Lays a grid over a table, and drops the rest: labels, margins, gutters, rules and stray lines.
//!
//! A margin looks just like an empty row of the grid, and so may a rule. So the grid must cover
//! all that is neither empty nor a label, and there must be just one way for it to do so. Rows and
//! columns are treated alike.

use itertools::{Itertools, iproduct};

use crate::puzzle::formats::text::cells::is_blank;
use crate::puzzle::formats::text::square::{self, Record};
use crate::puzzle::{ReadOptions, Size};

/// The cells of a row or of a column.
type Strip<'a> = Vec<&'a str>;
/// The rows, or the columns, that a grid could be made of.
type Placing = Vec<usize>;

/// The ways for a grid of one size to lie on a table.
struct Fit {
    side: usize,
    is_labelled: bool,
    down: Vec<Placing>,
    across: Vec<Placing>,
}

/// Gives the lines of data that were dropped, or nothing if the grid could lie in several ways.
pub fn trim(table: &mut Vec<Record>, options: ReadOptions) -> Option<Vec<usize>> {
    restore_trailing_blanks(table);
    let width = square::width(table);
    // A line such as a year or a puzzle's number may stand above or below.
    let is_stray = |record: &&Record| record.cells.len().abs_diff(width) > 2;
    let start = table.iter().take(2).take_while(is_stray).count();
    let end = table.len() - table[start..].iter().rev().take(2).take_while(is_stray).count();
    let is_data = |it: &&Record| !is_empty(&it.cells) && it.cells.concat().parse::<u16>().is_err();
    let strays = table[..start].iter().chain(&table[end..]).filter(is_data);
    let strays = strays.map(|record| record.line).collect();

    if let Some(Fit { down, across, .. }) = best_fit(&table[start..end], width, options) {
        let ([rows], [columns]) = (&down[..], &across[..]) else { return None };
        keep(table, |row| row >= start && rows.contains(&(row - start)));
        for record in table {
            record.cells.resize(width, "".into());
            keep(&mut record.cells, |column| columns.contains(&column));
        }
    } else if end - start == width {
        keep(table, |row| (start..end).contains(&row));
    } else {
        drop_gaps_between_grids(table, width);
        return Some(Vec::new());
    }
    Some(strays)
}

fn keep<T>(items: &mut Vec<T>, is_wanted: impl Fn(usize) -> bool) {
    let mut places = 0..;
    items.retain(|_| places.next().is_some_and(&is_wanted));
}

fn drop_gaps_between_grids(table: &mut Vec<Record>, width: usize) {
    let band = Size::new(width).map_or(1, Size::box_height);
    let blocks = table.split(|record| is_empty(&record.cells)).map(<[_]>::len).collect_vec();
    let are_grids = blocks.iter().sum::<usize>().is_multiple_of(width);
    if are_grids && blocks.iter().all(|height| height.is_multiple_of(band)) {
        table.retain(|record| !is_empty(&record.cells));
    }
}

/// Editors strip trailing tabs, and some programs leave out a record's last empty fields. A row
/// that has just lost a cell looks the same, but then other rows still end in blanks.
fn restore_trailing_blanks(table: &mut [Record]) {
    let side = table.len();
    let lengths = || table.iter().map(|record| record.cells.len());
    if lengths().max() == Some(side)
        && lengths().filter(|&length| length < side).count() > 1
        && table.iter().all(|record| record.cells.last().is_some_and(|it| !it.is_empty()))
        && table.iter().any(|record| record.cells.contains(&"".into()))
    {
        table.iter_mut().for_each(|record| record.cells.resize(side, "".into()));
    }
}

/// The likeliest grid in a table, unless the table is just that grid.
fn best_fit(table: &[Record], width: usize, options: ReadOptions) -> Option<Fit> {
    let mut rows: Vec<Strip> =
        table.iter().map(|it| it.cells.iter().map(|it| &**it).collect()).collect();
    let is_rule = |row: &Strip| matches!(row.iter().all_equal_value(), Ok(&("-" | "_" | "*")));
    let even = || rows.iter().filter(|row| row.len() == width);
    let columns = (0..width).map(|column| even().map(|row| row[column]).collect()).collect_vec();
    let rules = rows.iter().positions(is_rule).collect_vec();
    rules.iter().for_each(|&rule| rows[rule].clear());

    let fits = (Size::MIN..=width.min(rows.len()).min(Size::MAX)).filter_map(|side| {
        let size = square::size(side, options).ok()?;
        let (has_header, mut down) = placings(&rows, side, size.box_height())?;
        let (has_labels, across) = placings(&columns, side, size.box_width())?;
        // Rules that look just like empty rows are known by their places between the bands.
        down.retain(|it| {
            it[side - 1] - it[0] >= side || rules.iter().all(|rule| it.contains(rule))
        });
        let is_even = |&row: &usize| rows[row].len() == width || is_empty(&rows[row]);
        let fits = !down.is_empty() && down.iter().flatten().all(is_even);
        fits.then_some(Fit { side, is_labelled: has_header || has_labels, down, across })
    });
    // Where blanks are empty fields, a 9×9 with an empty row and column must not pass for an 8×8.
    let writes_blanks = rows.iter().flatten().any(|cell| !cell.is_empty() && is_blank(cell));
    let fit = fits.min_by_key(|it| (!it.is_labelled, it.side < 9 && !writes_blanks, it.side))?;
    // A square sheet is just a sparse grid, unless its cells are those of a smaller one.
    let is_square = width == rows.len() && Size::new(width).is_ok();
    let is_smaller = || fit.side < width && (writes_blanks || has_values(&rows, fit.side));
    (!is_square || fit.is_labelled || is_smaller()).then_some(fit)
}

/// Whether the cells hold nearly every value of a grid of this `side`, and no larger one.
fn has_values(rows: &[Strip], side: usize) -> bool {
    let values = rows.iter().flatten().filter(|cell| !cell.is_empty()).unique();
    let is_large = |cell: &&str| cell.parse().is_ok_and(|value: usize| value > side);
    values.count() + 2 >= side && !rows.iter().flatten().any(is_large)
}

/// Whether the strips have labels at an end, and each way to choose `side` of the others. The
/// chosen ones follow each other, or else leave one out after every `band`.
fn placings(strips: &[Strip], side: usize, band: usize) -> Option<(bool, Vec<Placing>)> {
    let used = strips.iter().positions(|strip| !is_empty(strip)).collect_vec();
    let (&first, &last) = used.first().zip(used.last()).filter(|_| used.len() <= side + 2)?;
    let are_bullets = strips.len() == side + 1 && strips[first].iter().all(|cell| *cell == "-");
    let start = if are_bullets || is_labels(&strips[first], side) { first + 1 } else { 0 };
    let has_footer = is_labels(&strips[last], side) && used.len() > side;
    let end = if has_footer { last } else { strips.len() };
    // What looks like labels may be the grid's own first or last values.
    [start..end, start..strips.len(), 0..strips.len()].into_iter().find_map(|room| {
        let needed = used.iter().filter(|it| room.contains(it));
        let placings = iproduct!(room.clone().take(Size::MAX), [0, 1])
            .filter(|(start, gap)| start + side + (side - 1) / band * gap <= room.end)
            .map(|(start, gap)| (0..side).map(|it| start + it + it / band * gap).collect_vec())
            .filter(|places| needed.clone().all(|it| places.contains(it)))
            .collect_vec();
        (!placings.is_empty()).then_some((room.len() < strips.len(), placings))
    })
}

fn is_empty(cells: &[impl AsRef<str>]) -> bool {
    cells.iter().all(|cell| cell.as_ref().is_empty())
}

fn is_labels(strip: &Strip, side: usize) -> bool {
    let labels = strip.iter().filter(|cell| !cell.is_empty()).collect_vec();
    (side..=side + 1).contains(&labels.len()) && counts_up(&labels[labels.len() - side..])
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
