//! Frames a board whose regions or cages need a wall, or none, between any two cells.

use itertools::Itertools;

use super::strip::Strip;
use super::style::Ink;
use super::tile::Tile;
use super::{Board, Layout};
use crate::puzzle::{Position, Size, Unit};

/// Each junction, by its arms up, right, down and left as the digits of a number in base 3.
const JUNCTIONS: &str = " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳\
                         ╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈\
                         ╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wall {
    None,
    Light,
    Heavy,
    /// The edge of a box or a region, where a cage runs across it.
    Crossed,
}

impl Wall {
    fn weight(self) -> usize {
        (self as usize).min(Wall::Heavy as usize)
    }

    fn flat(self) -> &'static str {
        [" ", "─", "━", "┅"][self as usize]
    }

    fn upright(self) -> &'static str {
        [" ", "│", "┃", "┇"][self as usize]
    }
}

/// The region and the cage of each cell, in reading order.
pub struct Walls<'a> {
    size: Size,
    regions: Vec<Option<usize>>,
    cages: Vec<Option<usize>>,
    labels: Vec<&'a str>,
    /// Whether cells that are in no cage have lines between them.
    has_lattice: bool,
}

impl Walls<'_> {
    /// Rows and columns count from 1, so 0 and `side + 1` are outside.
    fn index(&self, column: usize, row: usize) -> Option<usize> {
        let position = Position { column: column as u8, row: row as u8 };
        self.size.contains(position).then(|| self.size.index(position))
    }

    fn between(&self, one: Option<usize>, other: Option<usize>) -> Wall {
        let (Some(one), Some(other)) = (one, other) else {
            return if one == other { Wall::None } else { Wall::Heavy };
        };
        let (cage, other_cage) = (self.cages[one], self.cages[other]);
        match (self.regions[one] == self.regions[other], cage == other_cage, cage.is_some()) {
            (false, true, true) => Wall::Crossed,
            (false, ..) => Wall::Heavy,
            (true, true, is_caged) if is_caged || !self.has_lattice => Wall::None,
            (true, ..) => Wall::Light,
        }
    }

    fn above(&self, column: usize, row: usize) -> Wall {
        self.between(self.index(column, row - 1), self.index(column, row))
    }

    fn left_of(&self, column: usize, row: usize) -> Wall {
        self.between(self.index(column - 1, row), self.index(column, row))
    }

    /// The junction at the top left of a cell.
    fn junction(&self, column: usize, row: usize) -> String {
        let (up, down) = (self.left_of(column, row - 1), self.left_of(column, row));
        let arms = [up, self.above(column, row), down, self.above(column - 1, row)];
        let number = arms.iter().fold(0, |number, arm| number * 3 + arm.weight());
        JUNCTIONS.chars().nth(number).into_iter().collect()
    }
}

impl<'a> Board<'a> {
    /// None if the boxes are all there is to draw.
    pub(super) fn walls(&self) -> Option<Walls<'a>> {
        let drawing = self.drawing.filter(|it| !it.has_boxes() || it.has_cages())?;
        let size = self.grid.size();
        let region = |at: Position| match (&drawing.regions, size.units(at)) {
            (Some(regions), _) => regions.iter().position(|region| region.contains(&at)),
            (None, [.., Unit::Box(number)]) => Some(number.into()),
            (None, _) => None,
        };
        let cage = |at| drawing.cages.iter().position(|(cage, _)| cage.contains(&at));
        let label = |at| {
            let starts =
                |cage: &[Position]| cage.iter().min_by_key(|it| (it.row, it.column)) == Some(&at);
            drawing.cages.iter().find(|it| starts(&it.0)).map_or("", |it| it.1.as_str())
        };
        Some(Walls {
            size,
            regions: size.positions().map(region).collect(),
            cages: size.positions().map(cage).collect(),
            labels: size.positions().map(label).collect(),
            has_lattice: self.layout == Layout::Candidates || !drawing.has_cages(),
        })
    }

    pub(super) fn walled_lines(
        &self,
        walls: &Walls,
        tiles: &[Tile],
        widths: &[usize],
    ) -> Vec<Strip> {
        let side = walls.size.side();
        let widths = widths.iter().map(|&width| width.max(3)).collect_vec();
        let mut lines = Vec::new();
        if self.axes {
            let numbers =
                widths.iter().zip(1..).map(|(width, it): (_, u8)| format!(" {it:^width$}"));
            let mut line = self.margin(None);
            line.push(&numbers.format("").to_string(), Ink::FAINT);
            lines.push(line);
        }
        for (row, tiles) in (1..).zip(tiles.chunks(side)) {
            lines.push(self.wall_above(walls, row, &widths));
            let height = tiles[0].len();
            for depth in 0..height {
                let mut line = self.margin((depth == (height - 1) / 2).then_some(row));
                for (column, (tile, width)) in (1..).zip(tiles.iter().zip(&widths)) {
                    line.push(walls.left_of(column, row).upright(), Ink::FAINT);
                    let end = line.width + width;
                    line.append(&tile[depth]);
                    line.pad_to(end);
                }
                line.push(Wall::Heavy.upright(), Ink::FAINT);
                lines.push(line);
            }
        }
        lines.push(self.wall_above(walls, side + 1, &widths));
        lines
    }

    /// A cage's label is written into the wall above its first cell.
    fn wall_above(&self, walls: &Walls, row: usize, widths: &[usize]) -> Strip {
        let mut line = self.margin(None);
        for (column, &width) in (1..).zip(widths) {
            let label = walls.index(column, row).map_or("", |index| walls.labels[index]);
            let label: String = label.chars().take(width).collect();
            line.push(&walls.junction(column, row), Ink::FAINT);
            line.push(&label, Ink::NONE);
            let rest = width - label.chars().count();
            line.push(&walls.above(column, row).flat().repeat(rest), Ink::FAINT);
        }
        line.push(&walls.junction(widths.len() + 1, row), Ink::FAINT);
        line
    }
}
