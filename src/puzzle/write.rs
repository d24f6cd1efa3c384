//! Writes grids as plain data. The reader reads all of these back.

use itertools::Itertools;
use serde_json::Value;

use super::{Cell, Grid};

impl Grid {
    /// The cells on one line: digits and dots up to size 9, and spaced numbers above that.
    ///
    /// Pencil marks are listed with commas, and then the cells are spaced at any size.
    pub fn to_line(&self) -> String {
        if self.size().side() <= 9 && !self.has_marks() {
            let digit = |cell: &Cell| {
                cell.value().map_or('.', |value| char::from_digit(value.into(), 10).unwrap_or('?'))
            };
            return self.cells().iter().map(digit).collect();
        }
        self.cells().iter().map(|&cell| number(cell)).join(" ")
    }

    /// A Prolog list of `X/Y/Value` for the values, and `X/Y/[V1,V2,…]` for the pencil marks.
    pub fn to_triples(&self) -> String {
        let triple = |(position, cell): (super::Position, Cell)| {
            let (x, y) = (position.column, position.row);
            match cell {
                Cell::Empty => None,
                Cell::Value(value) => Some(format!("{x}/{y}/{value}")),
                Cell::Marks(marks) => Some(format!("{x}/{y}/[{}]", marks.iter().join(","))),
            }
        };
        format!("[{}]", self.iter().filter_map(triple).join(", "))
    }

    /// A JSON array of rows, with 0 for a blank and an array for pencil marks.
    pub fn to_json(&self) -> String {
        let cell = |cell: &Cell| match *cell {
            Cell::Empty => Value::from(0),
            Cell::Value(value) => value.into(),
            Cell::Marks(marks) => marks.iter().collect(),
        };
        let rows = self.rows().map(|row| row.iter().map(cell).collect::<Value>());
        rows.collect::<Value>().to_string()
    }
}

fn number(cell: Cell) -> String {
    match cell {
        Cell::Empty => "0".to_owned(),
        Cell::Value(value) => value.to_string(),
        Cell::Marks(marks) if marks.is_empty() => "∅".to_owned(),
        Cell::Marks(marks) => marks.iter().join(","),
    }
}
