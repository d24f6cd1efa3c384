//! Lays a grid over a table, and drops the rest: labels, margins, gutters and rules.
//!
//! A margin looks just like an empty row of the grid, and so may a rule. So the grid must cover
//! all that is neither empty nor a label, and there must be just one way for it to do so. Rows and
//! columns are treated alike.

use itertools::{Itertools, iproduct};

use crate::puzzle::formats::text::cells::is_blank;
use crate::puzzle::formats::text::square::{self, Record};
use crate::puzzle::formats::text::{Cells, counts_up};
use crate::puzzle::{ReadOptions, Size};
use Certainty::*;

/// The rows, or the columns, that a grid could be made of.
type Placing = Vec<usize>;

/// The ways for a grid of one size to lie on a table.
struct Fit {
    side: usize,
    suits_values: bool,
    is_labelled: bool,
    down: Vec<Placing>,
    across: Vec<Placing>,
}

#[derive(PartialEq)]
pub enum Certainty {
    Sure,
    /// A 9×9 was preferred to a smaller grid that fits as well.
    Likely,
    Ambiguous,
}

pub fn trim(table: &mut Vec<Record>, options: ReadOptions) -> Certainty {
    let mut rows = table.iter().map(|record| record.cells.clone()).collect_vec();
    let Ok(width) = rows.iter().map(Vec::len).all_equal_value() else { return Sure };
    let is_rule = |row: &Cells| matches!(row.iter().all_equal_value(), Ok(&("-" | "_" | "*")));
    rows.iter_mut().filter(|row| is_rule(row)).for_each(|row| row.fill(""));
    let columns = (0..width).map(|at| rows.iter().map(|row| row[at]).collect()).collect_vec();
    let values = rows.iter().flatten().copied().filter(|cell| !cell.is_empty());
    // Two labels may be 0.
    let writes_blanks = values.clone().filter(|cell| is_blank(cell)).count() > 2;
    let values = values.sorted_unstable().dedup().collect_vec();

    let fit = |side| {
        let size = square::size(side, options).ok()?;
        let (has_header, mut down) = placings(&rows, side, size.box_height())?;
        // Where blanks are written, no row of the grid is empty.
        down.retain(|it| !writes_blanks || it.iter().all(|&row| !is_empty(&table[row].cells)));
        down.first()?;
        let (has_labels, across) = placings(&columns, side, size.box_width())?;
        let is_labelled = has_header || has_labels;
        let suits_values = suits(&values, side, is_labelled || writes_blanks);
        Some(Fit { side, suits_values, is_labelled, down, across })
    };
    // Without evidence against it, a square sheet is just a sparse grid.
    let is_square = width == rows.len() && Size::new(width).is_ok();
    let fits = (Size::MIN..=width.min(rows.len()).min(Size::MAX)).filter_map(fit);
    let fits = fits.filter(|it| !is_square || it.suits_values || it.is_labelled || it.side == 9);
    let fits = fits.max_set_by_key(|it| (it.suits_values, it.is_labelled));
    // Where blanks are empty fields, a 9×9 with an empty row and column must not pass for an 8×8.
    let classic = fits.iter().find(|it| it.side == 9 && !writes_blanks);
    let Some(fit) = classic.or(fits.first()) else {
        let has_margin = is_empty(&columns[0]) || is_empty(&columns[width - 1]);
        let has_gap = writes_blanks && table.iter().any(|it| is_empty(&it.cells));
        let is_doubtful = has_gap || has_margin && rows.len() > width;
        return if is_doubtful { Ambiguous } else { Sure };
    };
    let ([down], [across]) = (&fit.down[..], &fit.across[..]) else { return Ambiguous };
    let cells = |row: usize| across.iter().map(|&column| table[row].cells[column]).collect();
    *table = down.iter().map(|&row| Record { line: table[row].line, cells: cells(row) }).collect();
    if fits[0].side < fit.side { Likely } else { Sure }
}

/// No value is too large. Nearly all occur, unless labels or written blanks outline the grid.
fn suits(values: &[&str], side: usize, is_outlined: bool) -> bool {
    let missing = if side == Size::CLASSIC.side() { 2 } else { 1 };
    let has_enough = is_outlined || values.len() + missing >= side;
    has_enough && !values.iter().any(|cell| cell.parse().is_ok_and(|value: usize| value > side))
}

/// Whether the strips have labels at an end, and each way to choose `side` of the others. The
/// chosen ones follow each other, or else leave one out after every `band`.
fn placings(strips: &[Cells], side: usize, band: usize) -> Option<(bool, Vec<Placing>)> {
    let used = strips.iter().positions(|strip| !is_empty(strip)).collect_vec();
    let (&first, &last) = used.first().zip(used.last()).filter(|_| used.len() <= side + 2)?;
    let start = if is_labels(&strips[first], side) { first + 1 } else { 0 };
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

fn is_empty(cells: &[&str]) -> bool {
    cells.iter().all(|cell| cell.is_empty())
}

fn is_labels(strip: &Cells, side: usize) -> bool {
    let labels = strip.iter().copied().filter(|cell| !cell.is_empty()).collect_vec();
    let are_bullets = labels.iter().all(|&label| label == "-");
    (side..=side + 1).contains(&labels.len())
        && (are_bullets || counts_up(labels[labels.len() - side..].iter().copied()))
}
