//! Which wall, if any, stands between two cells of a board.

use super::{Board, Layout};
use crate::puzzle::{Position, Size, Unit};

/// Each junction, by its arms up, right, down and left as the digits of a number in base 3.
const JUNCTIONS: &str = " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳\
                         ╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈\
                         ╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wall {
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

    pub fn flat(self) -> &'static str {
        [" ", "─", "━", "┅"][self as usize]
    }

    pub fn upright(self) -> char {
        [' ', '│', '┃', '┇'][self as usize]
    }
}

/// The region and the cage of each cell, in reading order.
pub struct Walls<'a> {
    size: Size,
    regions: Vec<Option<usize>>,
    cages: Vec<Option<usize>>,
    labels: Vec<&'a str>,
    /// Whether there is room for a wall between any two cells, and not only around the boxes.
    pub is_dense: bool,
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
        let edge = if self.is_dense { Wall::Heavy } else { Wall::Light };
        let (Some(one), Some(other)) = (one, other) else {
            return if one == other { Wall::None } else { edge };
        };
        let (cage, other_cage) = (self.cages[one], self.cages[other]);
        match (self.regions[one] == self.regions[other], cage == other_cage, cage.is_some()) {
            (false, true, true) => Wall::Crossed,
            (false, ..) => edge,
            (true, true, is_caged) if is_caged || !self.has_lattice => Wall::None,
            (true, ..) => Wall::Light,
        }
    }

    pub fn has_room_above(&self, row: usize) -> bool {
        let band = if self.size.has_boxes() { self.size.box_height() } else { self.size.side() };
        self.is_dense || (row - 1).is_multiple_of(band)
    }

    pub fn has_room_left_of(&self, column: usize) -> bool {
        self.is_dense || (column - 1).is_multiple_of(self.size.box_width())
    }

    pub fn label(&self, column: usize, row: usize) -> &str {
        self.index(column, row).map_or("", |index| self.labels[index])
    }

    pub fn above(&self, column: usize, row: usize) -> Wall {
        self.between(self.index(column, row - 1), self.index(column, row))
    }

    pub fn left_of(&self, column: usize, row: usize) -> Wall {
        self.between(self.index(column - 1, row), self.index(column, row))
    }

    /// The junction at the top left of a cell.
    pub fn junction(&self, column: usize, row: usize) -> char {
        let (up, down) = (self.left_of(column, row - 1), self.left_of(column, row));
        let arms = [up, self.above(column, row), down, self.above(column - 1, row)];
        let number = arms.iter().fold(0, |number, arm| number * 3 + arm.weight());
        JUNCTIONS.chars().nth(number).unwrap_or(' ')
    }
}

impl<'a> Board<'a> {
    pub(super) fn walls(&self) -> Walls<'a> {
        let size = self.grid.size();
        let regions = self.drawing.and_then(|drawing| drawing.regions.as_ref());
        let cages = self.drawing.map_or(&[][..], |drawing| &drawing.cages);
        let region = |at: Position| match (regions, size.units(at)) {
            (Some(regions), _) => regions.iter().position(|region| region.contains(&at)),
            (None, [.., Unit::Box(number)]) if size.has_boxes() => Some(number.into()),
            (None, _) => None,
        };
        let cage = |at| cages.iter().position(|(cage, _)| cage.contains(&at));
        let label = |at| {
            let starts =
                |cage: &[Position]| cage.iter().min_by_key(|it| (it.row, it.column)) == Some(&at);
            cages.iter().find(|it| starts(&it.0)).map_or("", |it| it.1.as_str())
        };
        let has_keypads = self.layout == Layout::Candidates;
        Walls {
            size,
            regions: size.positions().map(region).collect(),
            cages: size.positions().map(cage).collect(),
            labels: size.positions().map(label).collect(),
            is_dense: has_keypads || regions.is_some() || !cages.is_empty(),
            has_lattice: has_keypads || regions.is_some() && cages.is_empty(),
        }
    }
}
