//! Lays the tiles of a board out, with walls around them and numbers along the axes.

use itertools::Itertools;

use super::strip::Strip;
use super::style::Ink;
use super::walls::Walls;
use super::{Board, Layout};
use crate::puzzle::Alphabet;

/// The room that a wall needs above a cell for the label of a cage.
const LABEL_WIDTH: usize = 3;

/// A board with its walls and the widths of its columns. Rows and columns count from 1.
struct Frame<'a> {
    board: &'a Board<'a>,
    walls: Walls<'a>,
    widths: Vec<usize>,
}

impl Board<'_> {
    pub(super) fn lines(&self) -> Vec<Strip> {
        let (side, walls) = (self.grid.size().side(), self.walls());
        let tiles =
            (self.grid.iter()).map(|(position, cell)| self.tile(position, cell)).collect_vec();
        let gap = usize::from(self.layout == Layout::Listed);
        let least = if walls.is_dense { LABEL_WIDTH } else { 0 };
        let widest = |column: usize| {
            let widths = tiles[column..].iter().step_by(side).map(|tile| tile[0].width + gap);
            widths.fold(least, usize::max)
        };
        let frame = Frame { board: self, walls, widths: (0..side).map(widest).collect() };

        let mut lines = Vec::from_iter(self.axes.then(|| frame.column_numbers()));
        for (row, tiles) in (1..).zip(tiles.chunks(side)) {
            lines.extend(frame.wall_above(row));
            let height = tiles[0].len();
            for depth in 0..height {
                let number = (depth == (height - 1) / 2).then_some(row);
                let wall = |column| frame.walls.left_of(column, row).upright();
                lines.push(frame.line(number, " ", wall, tiles.iter().map(|tile| &tile[depth])));
            }
        }
        lines.extend(frame.wall_above(side + 1));
        lines
    }
}

impl Frame<'_> {
    fn column_numbers(&self) -> Strip {
        let size = self.board.grid.size();
        let numbers = self.widths.iter().zip(1..).map(|(&width, number): (_, u8)| {
            let text = match self.board.layout {
                Layout::Compact => format!(" {}", Alphabet::narrow(size).spell(number)),
                Layout::Listed => format!(" {number}"),
                _ => format!("{:^width$}", format!("{number:>0$}", 2 - width % 2)),
            };
            Strip::of(&text, Ink::FAINT)
        });
        self.line(None, " ", |_| ' ', numbers.collect_vec().iter())
    }

    /// A cage's label is written into the wall above its first cell.
    fn wall_above(&self, row: usize) -> Option<Strip> {
        let walls = Some(&self.walls).filter(|walls| walls.has_room_above(row))?;
        let pieces = (1..).zip(&self.widths).map(|(column, &width)| {
            let label: String = walls.label(column, row).chars().take(width).collect();
            let mut piece = Strip::of(&label, Ink::NONE);
            piece.push(&walls.above(column, row).flat().repeat(width - piece.width), Ink::FAINT);
            piece
        });
        Some(self.line(
            None,
            "─",
            |column| walls.junction(column, row),
            pieces.collect_vec().iter(),
        ))
    }

    /// One line of the picture: the row's number, and a strip for each column. `wall` stands to
    /// the left of a column wherever there is room, with some `fill` beside it in airy layouts.
    fn line<'s>(
        &self,
        row: Option<usize>,
        fill: &str,
        wall: impl Fn(usize) -> char,
        strips: impl Iterator<Item = &'s Strip>,
    ) -> Strip {
        let (inside_left, inside_right) = match self.board.layout {
            Layout::Values if !self.walls.is_dense => (fill, fill),
            Layout::Compact if !self.walls.is_dense => ("", fill),
            _ => ("", ""),
        };
        let mut line = Strip::default();
        if self.board.axes {
            let number = row.map(|row| row.to_string()).unwrap_or_default();
            let width = Alphabet::NUMBERS.width(self.board.grid.size());
            line.push(&format!("{number:>width$} "), Ink::FAINT);
        }
        line.push(wall(1).encode_utf8(&mut [0; 4]), Ink::FAINT);
        for (column, (strip, width)) in (1..).zip(strips.zip(&self.widths)) {
            if self.walls.has_room_left_of(column) {
                line.push(inside_left, Ink::FAINT);
            }
            line.append(strip);
            line.pad_to(line.width + width.saturating_sub(strip.width));
            if self.walls.has_room_left_of(column + 1) {
                line.push(inside_right, Ink::FAINT);
                line.push(wall(column + 1).encode_utf8(&mut [0; 4]), Ink::FAINT);
            }
        }
        line
    }
}
