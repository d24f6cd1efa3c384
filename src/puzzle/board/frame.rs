//! Lays the tiles of a board out, with lines around them and numbers along the axes.

use itertools::Itertools;

use super::strip::Strip;
use super::style::Ink;
use super::tile::Tile;
use super::{Board, Layout};
use crate::puzzle::Alphabet;

/// The characters of a line that crosses the board.
struct Rule {
    left: &'static str,
    fill: &'static str,
    between_cells: &'static str,
    between_boxes: &'static str,
    right: &'static str,
}

impl Rule {
    const fn new([left, fill, between_cells, between_boxes, right]: [&'static str; 5]) -> Rule {
        Rule { left, fill, between_cells, between_boxes, right }
    }
}

struct Frame {
    top: Rule,
    cells: Rule,
    between_rows: Option<Rule>,
    between_bands: Rule,
    bottom: Rule,
}

/// Lines around the boxes alone.
const LIGHT: Frame = Frame {
    top: Rule::new(["┌", "─", "", "┬", "┐"]),
    cells: Rule::new(["│", " ", "", "│", "│"]),
    between_rows: None,
    between_bands: Rule::new(["├", "─", "", "┼", "┤"]),
    bottom: Rule::new(["└", "─", "", "┴", "┘"]),
};

/// Heavy lines around the boxes, and light ones around the cells.
const HEAVY: Frame = Frame {
    top: Rule::new(["┏", "━", "┯", "┳", "┓"]),
    cells: Rule::new(["┃", " ", "│", "┃", "┃"]),
    between_rows: Some(Rule::new(["┠", "─", "┼", "╂", "┨"])),
    between_bands: Rule::new(["┣", "━", "┿", "╋", "┫"]),
    bottom: Rule::new(["┗", "━", "┷", "┻", "┛"]),
};

impl Board<'_> {
    pub(super) fn lines(&self) -> Vec<Strip> {
        let size = self.grid.size();
        let frame = match self.layout {
            Layout::Candidates => &HEAVY,
            _ => &LIGHT,
        };
        let tiles =
            (self.grid.iter()).map(|(position, cell)| self.tile(position, cell)).collect_vec();
        let widths = self.column_widths(&tiles);
        if let Some(walls) = self.walls() {
            return self.walled_lines(&walls, &tiles, &widths);
        }
        let rule = |rule: &Rule| {
            let fills = widths.iter().map(|&width| rule.fill.repeat(width));
            self.line(rule, None, fills.map(|fill| Strip::of(&fill, Ink::FAINT)))
        };

        let mut lines = Vec::new();
        lines.extend(self.axes.then(|| self.column_numbers(frame, &widths)));
        for (row, tiles) in tiles.chunks(size.side()).enumerate() {
            lines.extend(match row {
                0 => Some(rule(&frame.top)),
                _ if row.is_multiple_of(size.box_height()) && size.has_boxes() => {
                    Some(rule(&frame.between_bands))
                }
                _ => frame.between_rows.as_ref().map(rule),
            });
            let height = tiles[0].len();
            for depth in 0..height {
                let strips = tiles.iter().zip(&widths).map(|(tile, &width)| {
                    let mut strip = tile[depth].clone();
                    strip.pad_to(width);
                    strip
                });
                let number = (depth == (height - 1) / 2).then_some(row + 1);
                lines.push(self.line(&frame.cells, number, strips));
            }
        }
        lines.push(rule(&frame.bottom));
        lines
    }

    fn column_widths(&self, tiles: &[Tile]) -> Vec<usize> {
        let side = self.grid.size().side();
        let gap = usize::from(self.layout == Layout::Listed);
        let widest = |column: usize| {
            let widths = tiles[column..].iter().step_by(side).map(|tile| tile[0].width);
            widths.max().unwrap_or(0) + gap
        };
        (0..side).map(widest).collect()
    }

    fn column_numbers(&self, frame: &Frame, widths: &[usize]) -> Strip {
        let gap = if frame.between_rows.is_some() { " " } else { "" };
        let numbers = widths.iter().zip(1..).map(|(&width, number): (_, u8)| {
            let text = match self.layout {
                Layout::Compact => format!(" {}", Alphabet::narrow(self.grid.size()).spell(number)),
                Layout::Listed => format!("{:<width$}", format!(" {number}")),
                _ => format!("{:^width$}", format!("{number:>0$}", 2 - width % 2)),
            };
            Strip::of(&text, Ink::FAINT)
        });
        self.line(&Rule::new([" ", " ", gap, " ", " "]), None, numbers)
    }

    /// The start of a line, which has the row's number if there are axes.
    pub(super) fn margin(&self, row: Option<usize>) -> Strip {
        let number = row.map(|row| row.to_string()).unwrap_or_default();
        let width = Alphabet::NUMBERS.width(self.grid.size());
        if self.axes {
            Strip::of(&format!("{number:>width$} "), Ink::FAINT)
        } else {
            Strip::default()
        }
    }

    /// One line of the picture: a strip for each column, between the characters of `rule`.
    fn line(&self, rule: &Rule, row: Option<usize>, strips: impl Iterator<Item = Strip>) -> Strip {
        let size = self.grid.size();
        let (before_box, after_box) = match self.layout {
            Layout::Values => (rule.fill, rule.fill),
            Layout::Compact => ("", rule.fill),
            Layout::Candidates | Layout::Listed => ("", ""),
        };
        let mut line = self.margin(row);
        for (column, strip) in strips.enumerate() {
            let wall = match column {
                0 => [rule.left, before_box].concat(),
                _ if column.is_multiple_of(size.box_width()) => {
                    [after_box, rule.between_boxes, before_box].concat()
                }
                _ => rule.between_cells.to_owned(),
            };
            line.push(&wall, Ink::FAINT);
            line.append(&strip);
        }
        line.push(&[after_box, rule.right].concat(), Ink::FAINT);
        line
    }
}
