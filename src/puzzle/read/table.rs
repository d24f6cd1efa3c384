//! Trims what is not part of a grid off its rows: rules, stray lines, labels and margins.

use std::ops::Range;

use itertools::Itertools;

use super::cut::{Cut, Record, Row};
use crate::puzzle::Size;

/// Rows that were all cut in one way.
pub struct Table {
    pub records: Vec<Record>,
}

impl Table {
    pub fn cut(rows: &[Row], cut: Cut) -> Option<Table> {
        let records = cut.records(rows)?;
        let mut table = Table { records };
        table.drop_rules(rows);
        table.records.retain(|record| !record.cells.is_empty());
        if let Cut::Fields(_) = cut {
            table.restore_trailing_blanks();
        }
        table.drop_strays();
        table.drop_labels();
        if matches!(cut, Cut::Fields(_) | Cut::Walls) {
            table.drop_gutters();
            table.drop_margins();
            table.drop_labels();
        }
        Some(table)
    }

    /// The number of cells that most rows have.
    pub fn width(&self) -> usize {
        let counts = self.records.iter().counts_by(|record| record.cells.len());
        let commonest = counts.into_iter().max_by_key(|&(width, n)| (n, width));
        commonest.map_or(0, |(width, _)| width)
    }

    /// Whether the rows are as many as one or more grids need.
    pub fn is_whole(&self) -> bool {
        let (width, height) = (self.width(), self.records.len());
        Size::new(width).is_ok() && height.is_multiple_of(width)
    }

    /// A line such as `---------` is a row only if the other rows use its character for blanks.
    fn drop_rules(&mut self, rows: &[Row]) {
        let (doubtful, sure): (Vec<&Row>, Vec<&Row>) =
            rows.iter().partition(|row| row.rule_fill.is_some());
        let is_empty_grid = sure.is_empty() && doubtful.len() == self.width();
        if doubtful.is_empty() || is_empty_grid {
            return;
        }
        let row_of = |record: &Record| doubtful.iter().find(|row| row.line == record.line);
        let is_sure = |record: &&Record| row_of(record).is_none();
        let widths = self.records.iter().filter(is_sure).map(|it| it.cells.len());
        let widths = widths.collect_vec();
        let is_blank = |fill| sure.iter().any(|row| row.text.contains(fill));
        self.records.retain(|record| match row_of(record) {
            Some(row) => {
                row.rule_fill.is_some_and(is_blank) && widths.contains(&record.cells.len())
            }
            None => true,
        });
        self.drop_rules_between_bands(|record| row_of(record).is_some());
    }

    /// Rules that look just like empty rows are known by their places.
    fn drop_rules_between_bands(&mut self, is_doubtful: impl Fn(&Record) -> bool) {
        let Ok(size) = Size::new(self.width()) else {
            return;
        };
        let (period, bands) = (size.box_height() + 1, size.side() / size.box_height());
        let offset = match self.records.len().checked_sub(size.side() + bands - 1) {
            // Either there are only the inner rules, or the top and the bottom one too.
            Some(0) => 1,
            Some(2) => 0,
            _ => return,
        };
        let is_between = |index: usize| (index + offset).is_multiple_of(period);
        let mut places = self.records.iter().enumerate();
        if places.all(|(index, record)| !is_between(index) || is_doubtful(record)) {
            remove_where(&mut self.records, is_between);
        }
    }

    /// Editors strip trailing tabs, and some programs leave out a record's last empty fields. A
    /// row that has just lost a cell looks the same, but then other rows still end in blanks.
    fn restore_trailing_blanks(&mut self) {
        let side = self.records.len();
        let lengths = self.records.iter().map(|it| it.cells.len()).collect_vec();
        let ends_in_value = |record: &Record| record.cells.last().is_some_and(|it| !it.is_empty());
        let has_blanks = |record: &Record| record.cells.iter().any(String::is_empty);
        if lengths.iter().max() == Some(&side)
            && lengths.iter().filter(|&&length| length < side).count() > 1
            && self.records.iter().all(ends_in_value)
            && self.records.iter().any(has_blanks)
        {
            for record in &mut self.records {
                record.cells.resize(side, String::new());
            }
        }
    }

    /// Drops the empty columns, and any empty rows, that set the boxes of a sheet apart.
    fn drop_gutters(&mut self) {
        let (width, height) = (self.width(), self.records.len());
        let sizes = (Size::MIN..width).filter_map(|side| Size::new(side).ok());
        for size in sizes.filter(|size| size.side() + size.box_height() - 1 == width) {
            let is_gutter = |index: usize, run: usize| (index + 1).is_multiple_of(run + 1);
            let has_spacers = height == size.side() + size.box_width() - 1;
            let is_spacer = |row: usize| has_spacers && is_gutter(row, size.box_height());
            let fits = |(row, record): (usize, &Record)| {
                let mut filled = record.cells.iter().positions(|cell| !cell.is_empty());
                record.cells.len() == width
                    && filled.all(|column| !is_spacer(row) && !is_gutter(column, size.box_width()))
            };
            // A square sheet of a size of its own is just a sparse grid.
            let is_grid = width == height && Size::new(width).is_ok();
            let has_rows = has_spacers || height == size.side();
            if !is_grid && has_rows && self.records.iter().enumerate().all(fits) {
                remove_where(&mut self.records, is_spacer);
                for record in &mut self.records {
                    remove_where(&mut record.cells, |it| is_gutter(it, size.box_width()));
                }
                return;
            }
        }
    }

    /// Drops a line such as a year or a puzzle's number from above or below a whole grid.
    fn drop_strays(&mut self) {
        let width = self.width();
        let is_stray = |record: &&Record| record.cells.len().abs_diff(width) > 2;
        let above = self.records.iter().take_while(is_stray).count();
        let below = self.records.iter().rev().take_while(is_stray).count();
        let kept = self.records.len() - above - below;
        if above <= 2 && below <= 2 && (kept == width || kept + 1 == width || kept == width + 1) {
            let is_square = kept >= width || self.has_row_labels(above..above + kept, 0);
            if is_square {
                self.records.drain(..above);
                self.records.truncate(kept);
            }
        }
    }

    fn has_row_labels(&self, rows: Range<usize>, column: usize) -> bool {
        let labels = self.records[rows].iter().map(|it| it.cells.get(column));
        (labels.collect::<Option<Vec<_>>>()).is_some_and(|labels| counts_up(&labels))
    }

    /// Drops the numbers or letters that name the columns and the rows, if a square is left.
    fn drop_labels(&mut self) {
        let (width, height) = (self.width(), self.records.len());
        let is_header = |record: &Record, side: usize| {
            let labels = record.cells.iter().filter(|it| !it.is_empty()).collect_vec();
            (side..=side + 1).contains(&labels.len()) && counts_up(&labels[labels.len() - side..])
        };
        // The number of label rows above and below, and of label columns left and right.
        let layouts = [(1, 1), (1, 0), (0, 1), (0, 0)];
        for ((above, below), (left, right)) in layouts.into_iter().cartesian_product(layouts) {
            let side = height.saturating_sub(above + below);
            let body = above..above + side;
            let fits = Size::new(side).is_ok()
                && side + left + right == width
                && (above == 0 || is_header(&self.records[0], side))
                && (below == 0 || is_header(&self.records[height - 1], side))
                && (left == 0 || self.has_row_labels(body.clone(), 0))
                && (right == 0 || self.has_row_labels(body.clone(), width - 1));
            if fits {
                self.records = self.records.drain(body).collect();
                for record in &mut self.records {
                    record.cells.truncate(record.cells.len() - right);
                    record.cells.drain(..left);
                }
                return;
            }
        }
    }

    /// Drops the empty rows and columns around a grid in a sheet.
    ///
    /// An empty line of the grid itself looks the same, so this is done only where just one
    /// square covers all that is filled in.
    fn drop_margins(&mut self) {
        let (width, height) = (self.width(), self.records.len());
        let filled_rows = self.records.iter().positions(|record| !record.is_empty());
        let filled_columns = (self.records.iter())
            .flat_map(|record| record.cells.iter().positions(|cell| !cell.is_empty()));
        let (Some((top, bottom)), Some((left, right))) =
            (filled_rows.minmax().into_option(), filled_columns.minmax().into_option())
        else {
            return;
        };
        let (rows, columns) = (bottom - top + 1, right - left + 1);
        let is_even = self.records[top..=bottom].iter().all(|it| it.cells.len() == width);
        if !is_even || (width == height && Size::new(width).is_ok() && !self.holds_less(rows)) {
            return;
        }
        // A 9×9 may well have an empty first row and column, and must not pass for an 8×8.
        let classic = Some(Size::CLASSIC.side()).filter(|&side| side <= width.min(height));
        let side = rows.max(columns).max(classic.unwrap_or(0));
        let place = |first: usize, length: usize, room: usize| {
            let starts = (first + length).saturating_sub(side)..=first.min(room.checked_sub(side)?);
            starts.exactly_one().ok()
        };
        if let (Some(top), Some(left)) = (place(top, rows, height), place(left, columns, width)) {
            self.records = self.records.drain(top..top + side).collect();
            for record in &mut self.records {
                // An empty line above or below the cells may be shorter than the rest.
                record.cells.resize(record.cells.len().max(left + side), String::new());
                record.cells = record.cells.drain(left..left + side).collect();
            }
        } else if columns == width {
            self.drop_spacers(width);
        }
    }

    /// Whether the values are just those of a grid of `side`, which is smaller than the sheet.
    fn holds_less(&self, side: usize) -> bool {
        let cells = self.records.iter().flat_map(|record| &record.cells);
        let values = cells.filter(|cell| !cell.is_empty()).unique().collect_vec();
        let is_small = |cell: &&String| cell.parse().is_ok_and(|value: usize| value <= side);
        side < self.records.len() && values.len() >= side && values.iter().all(is_small)
    }

    /// Drops the empty rows between bands or between grids, if whole grids are left.
    fn drop_spacers(&mut self, width: usize) {
        let Ok(size) = Size::new(width) else {
            return;
        };
        let mut blocks = self.records.split(Record::is_empty);
        let are_bands = blocks.all(|block| block.len().is_multiple_of(size.box_height()));
        let filled = self.records.iter().filter(|it| !it.is_empty()).count();
        if are_bands && filled.is_multiple_of(width) {
            self.records.retain(|record| !record.is_empty());
        }
    }
}

fn remove_where<T>(items: &mut Vec<T>, is_unwanted: impl Fn(usize) -> bool) {
    let mut index = 0..;
    items.retain(|_| !index.next().is_some_and(&is_unwanted));
}

/// Whether labels run as `1 2 3`, `0 1 2`, `A B C` or `r1 r2 r3` do. Some lists of letters skip I.
pub fn counts_up(labels: &[&String]) -> bool {
    let number = |label: &&String| {
        let digits = label.trim_start_matches(['r', 'R', 'c', 'C', 'V']);
        let number = digits.trim_end_matches('.').parse::<usize>().ok();
        number.or_else(|| usize::from_str_radix(label, 36).ok())
    };
    let letters = labels.iter().join("").to_ascii_uppercase();
    let is_run =
        |first: usize| (labels.iter().map(number)).eq((first..).take(labels.len()).map(Some));
    let spells = |alphabet: &str| letters.len() == labels.len() && alphabet.starts_with(&letters);
    is_run(0) || is_run(1) || spells("ABCDEFGHIJKLMNOPQRSTUVWXYZ") || spells("ABCDEFGHJKLMNOPQ")
}
