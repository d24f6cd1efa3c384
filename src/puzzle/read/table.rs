//! Cuts the rows of a drawn or saved grid into cells, and trims the labels and margins off them.

use itertools::Itertools;
use nom::bytes::complete::{take_till, take_till1};
use nom::multi::many0;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::classify::{self, DELIMITERS, TRIMMINGS, WALLS};
use super::symbols::Spacing;
use crate::puzzle::Size;

/// A line that may be a row of a grid.
pub struct Row {
    pub line: usize,
    pub text: String,
    /// What came between the row before and this one.
    pub gap: Gap,
    /// The character that fills it, if it could just as well be part of the frame.
    pub rule_fill: Option<char>,
    pub title: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    None,
    Rule,
    /// A blank line or a comment, or the end of one frame and the start of the next.
    Space,
    Prose,
}

/// A way to cut a row into cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// `;;3;;4`, as a spreadsheet saves it.
    Fields(char),
    /// `. . 3 | 12 4`
    Words,
    /// `..3|.4.`
    Characters,
    /// `|   | 3 |   |`, as in a Markdown table.
    Walls,
    /// `| 5 3   |   7   |`, with this many columns to a cell and spaces for blanks.
    Columns(usize),
    /// Cells of several lines, each a keypad of candidates.
    Keypads,
}

impl Cut {
    /// Every way, the more literal first.
    pub const ALL: [Cut; 10] = [
        Cut::Fields('\t'),
        Cut::Fields(';'),
        Cut::Fields(','),
        Cut::Words,
        Cut::Characters,
        Cut::Keypads,
        Cut::Walls,
        Cut::Columns(2),
        Cut::Columns(1),
        Cut::Columns(3),
    ];

    pub fn spacing(self) -> Spacing {
        match self {
            Cut::Characters | Cut::Columns(_) => Spacing::Packed,
            _ => Spacing::Apart,
        }
    }

    fn suits(self, rows: &[Row]) -> bool {
        let most_have = |signs: &[char], fewest: usize| {
            let has = |row: &&Row| row.text.matches(signs).count() >= fewest;
            rows.iter().filter(has).count() * 2 > rows.len()
        };
        match self {
            Cut::Fields(delimiter) => most_have(&[delimiter], 3),
            Cut::Words | Cut::Characters => true,
            Cut::Walls | Cut::Columns(_) => most_have(&WALLS, 3),
            Cut::Keypads => {
                most_have(&WALLS, 5)
                    && bands(rows).count() * 3 < rows.len() * 2
                    && bands(rows).count() > 3
            }
        }
    }

    fn cells(self, text: &str) -> Vec<String> {
        match self {
            Cut::Fields(delimiter) => fields(text, delimiter),
            Cut::Words => words(text).into_iter().map(without_author).collect(),
            Cut::Characters => (classify::groups(text).flat_map(characters))
                .map(str::to_owned)
                .collect(),
            Cut::Walls => walled(text).map(|it| words(it).join(" ")).collect(),
            Cut::Keypads => walled(text).map(|it| words(it).join(",")).collect(),
            Cut::Columns(pitch) => (walled(text).map(|segment| columns(segment, pitch)))
                .collect::<Option<Vec<_>>>()
                .map_or(Vec::new(), |segments| segments.concat()),
        }
    }
}

pub fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

/// The fields of a CSV record, unquoted and trimmed.
pub fn raw_fields(text: &str, delimiter: char) -> Vec<String> {
    if !text.contains('"') {
        return text.split(delimiter).map(|it| it.trim().into()).collect();
    }
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter as u8)
        .buffer_capacity(text.len())
        .from_reader(text.as_bytes());
    let record = reader.records().next().and_then(Result::ok);
    (record.iter().flatten().map(|it| it.trim().into())).collect()
}

/// The fields of a record as cells. Spreadsheets write 3 as `3.0` or `="3"`, and a blank as `NaN`.
pub fn fields(text: &str, delimiter: char) -> Vec<String> {
    let cell = |field: String| {
        let bare = field.trim_matches(|c| matches!(c, ' ' | '=') || TRIMMINGS.contains(&c));
        let is_decorated = [".0", ",0", "E+", "e+"]
            .iter()
            .any(|it| bare.find(it) > Some(0));
        match bare.replace(",0", ".0").parse::<f32>() {
            Ok(number) if number.is_nan() => String::new(),
            Ok(number) if is_decorated && bare.len() < 12 && number.fract() == 0.0 => {
                number.to_string()
            }
            _ => bare.to_owned(),
        }
    };
    raw_fields(text, delimiter).into_iter().map(cell).collect()
}

fn words(text: &str) -> Vec<&str> {
    let divides =
        |c: char| matches!(c, ' ' | '\t' | ';') || WALLS.contains(&c) || TRIMMINGS.contains(&c);
    let word = preceded(take_till(|c| !divides(c)), take_till1(divides));
    let parsed: IResult<&str, Vec<&str>> = many0(word).parse(text);
    let words = parsed.map(|(_, words)| words).unwrap_or_default();
    (words.into_iter().map(|word| word.trim_matches(DELIMITERS)))
        .filter(|word| !word.is_empty())
        .collect()
}

/// SadMan writes `u5` for a 5 that the player entered.
fn without_author(word: &str) -> String {
    match word.as_bytes() {
        [b'u', b'1'..=b'9'] => word[1..].to_owned(),
        _ => word.to_owned(),
    }
}

/// What stands between the walls of a row. A doubled wall counts once.
fn walled(text: &str) -> impl Iterator<Item = &str> {
    text.trim().split(WALLS).filter(|it| !it.is_empty())
}

/// The cells of one box's part of a row, if nothing stands between their columns.
fn columns(segment: &str, pitch: usize) -> Option<Vec<String>> {
    let slots = characters(segment).collect_vec();
    let (margin, spare) = (usize::from(pitch > 1), usize::from(pitch == 2));
    let cells = (slots.iter().skip(margin).step_by(pitch))
        .map(|slot| slot.trim().to_owned())
        .collect_vec();
    let is_aligned = cells.concat() == segment.replace(' ', "");
    (is_aligned && slots.len() == cells.len() * pitch + spare).then_some(cells)
}

/// A row of cells, and the line that it came from.
pub struct Record {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Record {
    fn is_empty(&self) -> bool {
        self.cells.iter().all(String::is_empty)
    }
}

/// Rows that were all cut in one way.
pub struct Table {
    pub records: Vec<Record>,
}

impl Table {
    pub fn cut(rows: &[Row], cut: Cut) -> Option<Table> {
        if !cut.suits(rows) {
            return None;
        }
        let record = |row: &Row| Record {
            line: row.line,
            cells: cut.cells(classify::without_remark(&row.text)),
        };
        let records = match cut {
            Cut::Keypads => keypads(rows),
            _ => rows.iter().map(record).collect(),
        };
        let mut table = Table { records };
        table.drop_rules(rows);
        table.records.retain(|record| !record.cells.is_empty());
        table.drop_strays();
        table.drop_labels();
        if matches!(cut, Cut::Fields(_) | Cut::Walls) {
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

        // Rules that look just like empty rows are known by their places between the bands.
        let Ok(size) = Size::new(self.width()) else {
            return;
        };
        let (period, bands) = (size.box_height() + 1, size.side() / size.box_height());
        let offset = match self.records.len().checked_sub(size.side() + bands - 1) {
            Some(0) => 1,
            Some(2) => 0,
            _ => return,
        };
        let is_between = |index: usize| (index + offset).is_multiple_of(period);
        let mut places = self.records.iter().enumerate();
        if places.all(|(index, record)| !is_between(index) || row_of(record).is_some()) {
            let mut index = 0..;
            self.records
                .retain(|_| !index.next().is_some_and(is_between));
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

    fn has_row_labels(&self, rows: std::ops::Range<usize>, column: usize) -> bool {
        let labels = self.records[rows].iter().map(|it| it.cells.get(column));
        (labels.collect::<Option<Vec<_>>>()).is_some_and(|labels| counts_up(&labels))
    }

    /// Drops the numbers or letters that name the columns and the rows, if a square is left.
    fn drop_labels(&mut self) {
        let (width, height) = (self.width(), self.records.len());
        let is_header = |record: &Record, side: usize| {
            let labels = record
                .cells
                .iter()
                .filter(|it| !it.is_empty())
                .collect_vec();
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
        let (Some((top, bottom)), Some((left, right))) = (
            filled_rows.minmax().into_option(),
            filled_columns.minmax().into_option(),
        ) else {
            return;
        };
        let (rows, columns) = (bottom - top + 1, right - left + 1);
        let is_even = self.records[top..=bottom]
            .iter()
            .all(|it| it.cells.len() == width);
        if !is_even || (width == height && Size::new(width).is_ok() && !self.holds_less(rows)) {
            return;
        }
        let side = rows.max(columns);
        let place = |first: usize, length: usize, room: usize| {
            let starts = (first + length).saturating_sub(side)..=first.min(room.checked_sub(side)?);
            starts.exactly_one().ok()
        };
        if let (Some(top), Some(left)) = (place(top, rows, height), place(left, columns, width)) {
            self.records = self.records.drain(top..top + side).collect();
            for record in &mut self.records {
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

/// The runs of lines between rules.
fn bands(rows: &[Row]) -> impl Iterator<Item = &[Row]> {
    rows.chunk_by(|above, below| below.gap == Gap::None && above.rule_fill.is_none())
}

/// Joins the lines between each pair of rules into one row of candidate lists.
fn keypads(rows: &[Row]) -> Vec<Record> {
    let join = |band: &[Row]| {
        let mut cells: Vec<String> = Vec::new();
        for row in band.iter().filter(|row| row.rule_fill.is_none()) {
            // Row numbers stand outside the frame, on just one line of each cell.
            let inside = row.text.find(WALLS).map_or("", |wall| &row.text[wall..]);
            let parts = Cut::Keypads.cells(&inside.replace('.', " "));
            cells.resize(cells.len().max(parts.len()), String::new());
            for (cell, part) in cells.iter_mut().zip(parts).filter(|it| !it.1.is_empty()) {
                *cell = [cell.as_str(), &part].join(if cell.is_empty() { "" } else { "," });
            }
        }
        let line = band[0].line;
        Record { line, cells }
    };
    bands(rows).map(join).collect()
}

/// Whether labels run as `1 2 3`, `0 1 2`, `A B C` or `r1 r2 r3` do. Some lists of letters skip I.
pub fn counts_up(labels: &[&String]) -> bool {
    let number = |label: &&String| {
        let digits = label.trim_start_matches(['r', 'R', 'c', 'C']);
        let number = digits.trim_end_matches('.').parse::<usize>().ok();
        number.or_else(|| usize::from_str_radix(label, 36).ok())
    };
    let letters = labels.iter().join("").to_ascii_uppercase();
    let is_run =
        |first: usize| (labels.iter().map(number)).eq((first..).take(labels.len()).map(Some));
    let spells = |alphabet: &str| letters.len() == labels.len() && alphabet.starts_with(&letters);
    is_run(0) || is_run(1) || spells("ABCDEFGHIJKLMNOPQRSTUVWXYZ") || spells("ABCDEFGHJKLMNOPQ")
}
